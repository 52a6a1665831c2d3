"""What a host meets between getting a release and running it."""

import os
import shutil
import subprocess
import sys

import pytest

from benchmarks.loopback.process import ROOT
from tests.process.test_command_line import assert_one_line


@pytest.mark.parametrize("command", ["", "doctor"])
@pytest.mark.parametrize(
    ("before", "wanted"),
    [
        ("sys.version_info = (3, 10, 9)", "This is Python 3.10, and the bot needs 3.11"),
        ("sys.modules['dotenv'] = None", "run `make install`"),
        ("sys.modules['discord'] = None", "run `make install`"),
    ],
)
def test_an_old_python_or_a_missing_package_is_one_line(tmp_path, command, before, wanted):
    script = f"import runpy, sys; {before}; sys.argv[1:] = {command.split()}; runpy.run_module('bot', run_name='x')"
    environ = os.environ | {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": "never.sent.anywhere"}
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environ, capture_output=True, text=True)
    assert_one_line((done.returncode, done.stderr), wanted)


PYTHON = """#!/bin/sh
# Stands in for the system's Python: it has a version, and notes what it is asked to do.
case "$*" in
    *getcwd*) echo "$PWD $(cat version)" ;;
    *"-m venv"*) rm -rf .venv; mkdir -p .venv/bin; ln -s ../../python3 .venv/bin/python; echo venv >> done ;;
    *"-m pip"*) echo pip >> done ;;
esac
"""


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_goes_by_the_interpreter_and_by_what_the_requirements_say(tmp_path):
    def make():
        (tmp_path / "done").write_text("")
        environ = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
        subprocess.run(["make", "install"], cwd=tmp_path, env=environ, check=True, capture_output=True)
        return (tmp_path / "done").read_text().split()

    for name in ("Makefile", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "python3").write_text(PYTHON)
    (tmp_path / "python3").chmod(0o755)
    (tmp_path / "version").write_text("3 11")
    assert (make(), make()) == (["venv", "pip"], [])
    (tmp_path / "requirements.txt").touch()
    assert make() == []
    (tmp_path / "requirements.txt").write_text("another==1")
    os.utime(tmp_path / "requirements.txt", (0, 0))
    assert (make(), make()) == (["pip"], [])
    (tmp_path / "version").write_text("3 12")
    assert (make(), make()) == (["venv", "pip"], [])

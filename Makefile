PYTHON ?= python3
BIN := .venv/bin
# Many tests wait for a process or a timer, so a few to a core is quickest.
JOBS ?= $(shell $(PYTHON) -c 'import os; print(min(os.cpu_count() + 3, 12))')

.PHONY: run install demo test orders format bench screenshots ALWAYS

# With no token, the bot asks for one on a terminal, where Enter alone opens the demo.
run: .venv/requirements.stamp
	@if $(BIN)/python -c 'import sys, bot.config; sys.exit(not bot.config.lacks_token())'; then \
		$(MAKE) --no-print-directory -s .venv/requirements-demo.stamp || exit; \
		[ -t 0 ] || echo 'DISCORD_TOKEN is not set, so this is the demo. README.md says how to get a token.'; \
		[ -t 0 ] || exec $(BIN)/python -m bot demo; \
	fi; \
	exec $(BIN)/python -m bot

install: .venv/requirements.stamp

demo: .venv/requirements-demo.stamp
	@exec $(BIN)/python -m bot demo

# The tests start the bot over a hundred times, so its bytecode has to be kept.
test: .venv/requirements-dev.stamp
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n $(JOBS) --maxschedchunk 1

orders: .venv/requirements-dev.stamp
	EVENTS=3 $(BIN)/python -m pytest -n 3 -rP tests/delivery/test_every_order.py

format: .venv/requirements-dev.stamp
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

bench: .venv/requirements-dev.stamp
	$(BIN)/python -m benchmarks

screenshots: .venv/requirements-dev.stamp
	$(BIN)/python -m tests.browser.screenshots

# A virtual environment works only in the folder, and with the version of Python, that it was made for.
MADE_FOR := import os, sys; print(os.getcwd(), *sys.version_info[:2])
INTERPRETER := $(if $(filter file,$(origin PYTHON)),$(BIN)/python,$(PYTHON))
.venv/made-for: ALWAYS
	@[ -x $(BIN)/python ] && [ "$$(cat $@ 2>/dev/null)" = "$$($(INTERPRETER) -c '$(MADE_FOR)' || echo none)" ] || { \
		$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or newer: make PYTHON=python3.12")' \
		&& $(PYTHON) -m venv --clear .venv && $(BIN)/python -c '$(MADE_FOR)' > $@; }

# A stamp holds a checksum of what was installed from, since dates say nothing of a release that was unpacked.
WANTED := $(shell cat pyproject.toml requirements*.txt | cksum)
.venv/%.stamp: %.txt .venv/made-for ALWAYS
	@[ "$$(cat $@ 2>/dev/null)" = "$(WANTED)" ] || { \
		echo 'Installing $<'; rm -f $$(grep -sLx "$(WANTED)" .venv/*.stamp); \
		$(BIN)/python -m pip install --quiet -r $< --editable . && echo "$(WANTED)" > $@; }

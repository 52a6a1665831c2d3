PYTHON ?= python3
BIN := .venv/bin
# Many tests wait for a process or a timer, so a few to a core is quickest.
JOBS ?= $(shell $(PYTHON) -c 'import os; print(min(os.cpu_count() + 3, 12))')

.PHONY: run demo test orders format bench screenshots

run: .venv/requirements.stamp
	@if $(BIN)/python -c 'import sys, bot.config; sys.exit(not bot.config.lacks_token())'; then \
		echo 'DISCORD_TOKEN is not set, so this is the demo. README.md says how to get a token.'; \
		exec $(MAKE) --no-print-directory demo; \
	else \
		exec $(BIN)/python -m bot; \
	fi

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

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or newer: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/%.stamp: %.txt $(wildcard requirements*.txt) pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet -r $< --editable .
	@touch $@

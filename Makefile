PYTHON ?= python3
BIN := .venv/bin
# Many tests wait for a process or a timer, so a few to a core is quickest.
JOBS ?= $(shell $(PYTHON) -c 'import os; print(min(os.cpu_count() + 3, 12))')

.PHONY: run demo test orders format bench screenshots

# With no token, the bot asks for one on a terminal, where Enter alone opens the demo.
run: .venv/requirements.stamp
	@if $(BIN)/python -c 'import sys, bot.config; sys.exit(not bot.config.lacks_token())'; then \
		$(MAKE) --no-print-directory -s .venv/requirements-demo.stamp || exit; \
		[ -t 0 ] || echo 'DISCORD_TOKEN is not set, so this is the demo. README.md says how to get a token.'; \
		[ -t 0 ] || exec $(BIN)/python -m bot demo; \
	fi; \
	exec $(BIN)/python -m bot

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

# A virtual environment works only where it was made, so it is made again if the checkout has moved.
ifneq ($(shell cat .venv/made-in 2>/dev/null),$(CURDIR))
.PHONY: .venv/made-in
endif
.venv/made-in:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or newer: make PYTHON=python3.12")'
	$(PYTHON) -m venv --clear .venv
	@pwd -P > $@

.venv/%.stamp: %.txt $(wildcard requirements*.txt) pyproject.toml .venv/made-in
	$(BIN)/python -m pip install --quiet -r $< --editable .
	@touch $@

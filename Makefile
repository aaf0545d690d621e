PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench reproduce

run: .venv/installed
	@exec $(BIN)/hedgeapp serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	HEDGEAPP_HOME=.venv/mypy-home $(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

reproduce: .venv/installed
	$(BIN)/python -m benchmarks.reproduce $(ARGS)

.venv/installed: pyproject.toml constraints.txt
	@echo "Setting up .venv, which takes a minute or two the first time"
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	@touch $@

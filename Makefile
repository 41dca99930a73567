PYTHON ?= python3
SCRIPTS := $(if $(filter Windows_NT,$(OS)),Scripts,bin)
BIN := .venv/$(SCRIPTS)
LOWEST ?= build/lowest
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: run test test-install test-lowest lint bench pins

run: .venv/app-installed
	$(BIN)/aggviz $(ARGS)

# The slow browser tests stand together, so a worker that has finished must take some from the other.
test: .venv/tools-installed
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

test-install: .venv/tools-installed
	$(BIN)/pytest -m install

# The test tools have no bounds, so the app's versions are fixed first, and the tools are fitted to them.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/$(SCRIPTS)/python -m pip install --quiet -c requirements-dev.txt uv
	$(LOWEST)/$(SCRIPTS)/uv pip compile --quiet -p $(LOWEST) --resolution lowest-direct pyproject.toml -o $(LOWEST)/pins.txt
	$(LOWEST)/$(SCRIPTS)/uv pip install --quiet -p $(LOWEST) -r $(LOWEST)/pins.txt --group test -e .
	$(LOWEST)/$(SCRIPTS)/pytest --ignore tests/browser $(ARGS)

lint: .venv/tools-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --yes oxlint@1.99.0 --deny-warnings aggviz benchmarks

bench: .venv/tools-installed
	$(BIN)/python -m benchmarks $(ARGS)

pins: .venv/tools-installed
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) --group dev -c requirements.txt -o requirements-dev.txt

.venv/app-installed: requirements.txt pyproject.toml
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'aggviz needs Python 3.11 or later. Try: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	@touch $@

.venv/tools-installed: .venv/app-installed requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@

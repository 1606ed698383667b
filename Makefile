# Each target sets up what it needs in .venv.
PYTHON ?= python3
CONFIG ?= configs/family.yaml
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: ui run test test-quick test-numba lint bench studies schema

run: .venv/has-product
	@$(BIN)/cardslap-sim run $(CONFIG)

ui: .venv/has-product
	@$(BIN)/cardslap-sim ui

test: .venv/has-tools
	$(BIN)/python -m pytest -n auto --dist worksteal

test-quick: .venv/has-tools
	$(BIN)/python -m pytest -n auto --dist worksteal -m "not slow"

# It installs each version in a temporary folder, and takes about two minutes for each.
test-numba: .venv/has-product
	$(BIN)/python tests/numba_versions.py

lint: .venv/has-tools node_modules/has-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/has-tools
	$(BIN)/python benchmarks/bench.py

studies: .venv/has-tools
	$(BIN)/python results/studies.py

schema: .venv/has-product
	$(BIN)/cardslap-sim schema > configs/config.schema.json

# An editable install copies the shipped configs, so an edit to one installs again.
.venv/has-product: pyproject.toml $(wildcard configs/*.yaml)
	@echo "Setting up .venv ..."
	@$(PYTHON) -c "import sys; sys.exit(None if sys.version_info >= (3, 11) else 'This needs Python 3.11 or later: make PYTHON=python3.12')"
	@$(PYTHON) -m venv .venv
	@$(PIP) --editable .
	@touch $@

.venv/has-tools: .venv/has-product
	$(PIP) --editable ".[test,lint]"
	@touch $@

# Only `make lint` needs Node. `npm run format` lays out the scripts and style sheets as it wants them.
node_modules/has-tools: package.json
	npm install --silent
	@touch $@

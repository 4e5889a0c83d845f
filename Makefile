PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin

.PHONY: setup run test chromium

setup: .venv/.installed node_modules/.installed

run: setup
	$(BIN)/haven serve --port $(PORT)

test: setup chromium
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/pytest --numprocesses 3 --dist worksteal

chromium: .venv/.installed
	$(BIN)/python -m tests.support.install_chromium

.venv/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Python 3.11 or newer is needed. Name one, as in: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@

node_modules/.installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo "npm is needed: install Node.js 20 or newer." >&2; exit 1; }
	npm ci --include=dev --ignore-scripts --no-audit --no-fund
	@touch $@

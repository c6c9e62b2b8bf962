PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo install test lint bench-install train-install

demo: install ## Crawl the sample web on loopback and serve the search UI. ARGS go to `onefold demo`.
	$(BIN)/onefold demo $(ARGS)

install: $(VENV)/installed

test: $(VENV)/installed-test ## All tests that need nothing but Python. ARGS go to pytest.
	$(BIN)/pytest -q --numprocesses=auto --maxprocesses=4 $(ARGS)

lint: $(VENV)/installed-test $(VENV)/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

bench-install: $(VENV)/installed-bench ## The peers that benchmarks/ runs.

train-install: $(VENV)/installed-train ## What training/ needs.

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Onefold needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

$(VENV)/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[$*]'
	touch $@

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet
PYTEST := "$(abspath $(BIN))/python" -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal --quiet
KERNEL := $(wildcard sparse_mines/_kernel/*.py sparse_mines/_kernel/*.pxd) setup.py
FUZZ_SECONDS ?= 180

.PHONY: build demo test lint bench stress test-checked test-oldest fuzz clean

build: $(VENV)/.built

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# An editable install compiles the kernel beside its source, and again whenever that changes.
$(VENV)/.built: $(KERNEL) pyproject.toml | $(BIN)/python
	$(PIP) install --editable .
	@touch $@

$(VENV)/.extra-%: pyproject.toml | $(VENV)/.built
	$(BIN)/python tests/requirements.py $* > $@.txt
	$(PIP) install --requirement $@.txt
	@touch $@

demo: build
	@$(BIN)/python -m sparse_mines demo

test: build $(VENV)/.extra-test
	$(PYTEST)
	SPARSE_MINES_PURE=1 $(PYTEST) tests

lint: build $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: build $(VENV)/.extra-bench
	$(BIN)/python -m benchmarks $(ONLY)

stress: build
	$(BIN)/python -m benchmarks.stress $(ONLY)

# The whole suite and a long Hypothesis run, on a copy whose kernel checks every index.
test-checked: $(VENV)/.extra-test
	rm -rf build/checked && mkdir -p build/checked
	SPARSE_MINES_CHECKED=1 $(PIP) install --no-deps --target build/checked .
	cp -R tests docs README.md pyproject.toml build/checked
	cd build/checked && SPARSE_MINES_CHECKED=1 HYPOTHESIS_PROFILE=long $(PYTEST)

test-oldest:
	$(PYTHON) -m venv .venv-oldest
	$(PYTHON) tests/requirements.py --oldest test > .venv-oldest/oldest.txt
	.venv-oldest/bin/python -m pip --quiet install --requirement .venv-oldest/oldest.txt
	$(MAKE) test VENV=.venv-oldest

fuzz: build $(VENV)/.extra-fuzz
	for reader in saved columns grid literal list mbf; do \
		$(BIN)/python -m tests.fuzz $$reader -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

clean:
	rm -rf .venv* build dist *.egg-info sparse_mines/_kernel/*.so

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet
PYTEST := "$(abspath $(BIN))/python" -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal --quiet
C_TYPES := $(shell find sparse_mines -name '*.pxd')
COMPILED := $(C_TYPES) $(C_TYPES:.pxd=.py) setup.py
BUILDS := $(shell find sparse_mines -name '*.so')
BIOME := npx --yes @biomejs/biome@2.2.4
FUZZ_SECONDS ?= 180

.PHONY: build demo play test lint docs bench stress test-checked test-oldest fuzz clean

build: $(VENV)/.built

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

# An editable install compiles modules beside their source, and again whenever that changes. A build
# whose .pxd has gone is deleted, or it would be imported in place of its source.
$(VENV)/.built: $(COMPILED) pyproject.toml | $(BIN)/python
	@for built in $(filter-out sparse_mines/_base/cython_support.%,$(BUILDS)); do test -e $${built%%.*}.pxd || rm $$built; done
	$(PIP) install --editable .
	@touch $@

$(VENV)/.extra-%: pyproject.toml | $(VENV)/.built
	$(BIN)/python tests/requirements.py $* > $@.txt
	$(PIP) install --requirement $@.txt
	@touch $@

demo: build
	@$(BIN)/python -m sparse_mines demo

play: build $(VENV)/.extra-play
	@$(BIN)/python -m sparse_mines play $(FILE)

test: build $(VENV)/.extra-test
	$(PYTEST)
	SPARSE_MINES_PURE=1 $(PYTEST) -rfE tests $(addprefix --ignore=tests/,cli viewer formats/text)

lint: build $(VENV)/.extra-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings --config-path tests/viewer sparse_mines/_viewer/static

docs: build $(VENV)/.extra-docs
	$(BIN)/python -m sphinx --quiet --fail-on-warning --fresh-env docs build/site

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
	for reader in saved columns database changes grid literal list mbf; do \
		$(BIN)/python -m tests.fuzz $$reader -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

clean:
	rm -rf .venv* build dist *.egg-info $(BUILDS)

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet
PYTEST_OPTIONS := -m pytest --numprocesses auto --maxprocesses 4 --dist worksteal --quiet
PYTEST := "$(abspath $(BIN))/python" $(PYTEST_OPTIONS)
C_TYPES := $(shell find sparse_mines -name '*.pxd')
COMPILED := $(C_TYPES) $(C_TYPES:.pxd=.py) setup.py
BUILDS := $(shell find sparse_mines -name '*.so')
FIRST_UNCOMPILED := tests/game/test_rules.py tests/dense/test_games.py
NEED_EXTRAS = $(shell grep -lrE --include='*.py' '^(from|import) (PIL|pandas|scipy)' tests)
BIOME := npx --yes @biomejs/biome@2.2.4
# CI runs the long checks in short, by setting these.
FUZZ_SECONDS ?= 180
HYPOTHESIS ?= long
TESTS ?=

.PHONY: build demo play test test-all test-wheel lint docs bench stress test-checked test-oldest test-windows fuzz soak clean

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
	$(PYTEST) -m "not slow"
	SPARSE_MINES_PURE=1 $(PYTEST) -rfE $(FIRST_UNCOMPILED)

test-all: test
	$(PYTEST) -m slow
	SPARSE_MINES_PURE=1 $(PYTEST) -rfE tests \
		$(addprefix --ignore=,tests/cli tests/viewer tests/formats/text $(FIRST_UNCOMPILED))

# The suite against a wheel, from a folder where the source cannot be imported.
test-wheel: $(VENV)/.extra-test
	rm -rf build/wheel && mkdir -p build/wheel
	$(PIP) install --no-deps --target build/wheel/installed .
	cp -R tests docs README.md CHANGELOG.md pyproject.toml build/wheel
	cd build/wheel && PYTHONPATH="$$PWD/installed" $(PYTEST) $(TESTS)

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

# The whole suite and a long Hypothesis run, on a copy whose kernel checks indices and shifts.
test-checked: $(VENV)/.extra-test
	rm -rf build/checked && mkdir -p build/checked
	SPARSE_MINES_CHECKED=1 $(PIP) install --no-deps --target build/checked .
	cp -R tests docs README.md CHANGELOG.md pyproject.toml build/checked
	cd build/checked && SPARSE_MINES_CHECKED=1 HYPOTHESIS_PROFILE=$(HYPOTHESIS) $(PYTEST) $(TESTS)

# The kernel needs no part of NumPy to compile, so the usual build serves here too.
test-oldest: build
	$(PYTHON) -m venv .venv-oldest
	$(PYTHON) tests/requirements.py --oldest test > .venv-oldest/oldest.txt
	.venv-oldest/bin/python -m pip --quiet install --requirement .venv-oldest/oldest.txt
	PYTHONPATH="$(CURDIR)" .venv-oldest/bin/python $(PYTEST_OPTIONS) $(TESTS)

test-windows: build/windows/python.exe
	tests/wine.sh build/windows -m pytest --quiet -rfE $(or $(TESTS),tests) \
		$(addprefix --ignore=,tests/terrain tests/viewer tests/test_docstrings.py $(NEED_EXTRAS))

build/windows/python.exe:
	micromamba create --yes --quiet --prefix "$(abspath build/windows)" --platform win-64 \
		--channel conda-forge python=3.11 numpy sortedcontainers pytest hypothesis

fuzz: build $(VENV)/.extra-fuzz
	for reader in saved columns database changes grid literal list mbf; do \
		$(BIN)/python -m tests.fuzz $$reader -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

soak: build $(VENV)/.extra-test
	$(BIN)/python -m tests.soak 1000000

clean:
	rm -rf .venv* build dist *.egg-info $(BUILDS)

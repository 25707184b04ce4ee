# Every target sets up what it needs in .venv. Choose an interpreter with PYTHON=...
PYTHON ?= $(shell for p in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
UV := $(BIN)/uv
PAGE_TOOLS := scripts/page_lint
# Installing compiles the kernels, so a change to one installs again.
KERNEL_TYPES := $(shell find src -name '*.pxd')
BUILD := pyproject.toml setup.py $(KERNEL_TYPES) $(KERNEL_TYPES:.pxd=.py)

.PHONY: play test test-long test-bounds test-windows test-lowest lint lint-page format format-page clean

play: .venv/.play
	@$(BIN)/gridcade $(ARGS)

test: .venv/.dev
	$(BIN)/python -m pytest --numprocesses auto -m "not long" $(ARGS)

test-long: .venv/.dev
	$(BIN)/python -m pytest --numprocesses auto -m long $(ARGS)

# The tests of the kernels, on a copy of the package in which they check every array index.
test-bounds: .venv/.dev
	GRIDCADE_BOUNDS_CHECKS=1 $(BIN)/python setup.py --quiet build --build-base build/checked \
		--build-lib build/checked/lib
	PYTHONPATH=$(CURDIR)/build/checked/lib GRIDCADE_TEST_BOUNDS=1 $(BIN)/python -m pytest tests/sokoban/solver tests/snake/bots \
		tests/envs/test_vector.py \
		--numprocesses auto -m "not long" -k "not (dask or compiler or microban or _long or servers or beats)" $(ARGS)

# The tests on a Windows Python under Wine, with kernels that MinGW compiles.
test-windows: .venv/.dev $(UV)
	$(BIN)/python -m scripts.wine $(ARGS)

# The tests on the lowest version that pyproject.toml allows of each dependency.
test-lowest: .venv/.dev $(UV)
	$(UV) venv --quiet --clear --python $(BIN)/python build/lowest
	$(UV) pip install --quiet --python build/lowest --resolution lowest-direct \
		--requirements pyproject.toml --extra dev --editable .
	build/lowest/bin/python -m pytest $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/mypy --strict --platform win32 --cache-dir build/mypy-windows
	$(BIN)/lint-imports --no-logo

# The guest's page. Only these two targets need Node.
lint-page: $(PAGE_TOOLS)/node_modules
	npm --prefix $(PAGE_TOOLS) run --silent lint

format-page: $(PAGE_TOOLS)/node_modules
	npm --prefix $(PAGE_TOOLS) run --silent format

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

clean:
	rm -rf .venv build dist src/*.egg-info
	find src -name '*.so' -delete
	rm -rf $(PAGE_TOOLS)/node_modules

$(PAGE_TOOLS)/node_modules: $(PAGE_TOOLS)/package-lock.json
	@npm --prefix $(PAGE_TOOLS) ci --silent --no-audit --no-fund --ignore-scripts
	@touch $@

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "gridcade needs Python 3.11 or newer." >&2; exit 1; }
	@echo "Setting up .venv (first run only, about half a minute)..."
	@$(PYTHON) -m venv .venv

# Unlike pip, it can resolve for another system, and for the lowest versions.
$(UV): | $(BIN)/pip
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/.play: $(BUILD) | $(BIN)/pip
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/.dev: $(BUILD) | $(BIN)/pip
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@$(BIN)/python -m compileall -q src
	@touch $@ .venv/.play

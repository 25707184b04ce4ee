# Every target sets up what it needs in .venv. Choose an interpreter with PYTHON=...
FOUND = $(shell for p in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
# It is looked for once, and only when it is needed.
PYTHON ?= $(eval PYTHON := $(FOUND))$(PYTHON)
BIN := .venv/bin
UV := $(BIN)/uv
PAGE_TOOLS := scripts/page_lint
KERNELS := $(foreach types,$(shell find src -name '*.pxd'),$(types) $(types:.pxd=.py))

# Putting pip into .venv first takes seconds, so Python's own is used if it knows --python.
HAS_PIP = $(shell $(PYTHON) -c 'import pip; print(int(pip.__version__.split(".")[0]) >= 23 or "")' \
	2>/dev/null)
PIP = $(if $(HAS_PIP),$(PYTHON) -m pip --python $(BIN)/python,$(BIN)/python -m pip)
# The build tools start several times, so they keep their bytecode whatever the user's setting.
CACHING := PYTHONDONTWRITEBYTECODE=
INSTALL = $(CACHING) $(PIP) install --quiet --disable-pip-version-check --no-compile
# Bytecode is made in advance so that the game starts quickly, but not for these.
SELDOM_IMPORTED := /(Cython|pip|setuptools|lexers|examples|tests)/

.PHONY: play site play-site test test-long test-bounds test-windows test-lowest lint lint-page format format-page clean

play: .venv/.play
	@$(BIN)/gridcade $(ARGS)

site: site/node_modules .venv/.play
	@$(BIN)/python -m scripts.site $(ARGS)

play-site: site/node_modules .venv/.play
	@$(BIN)/python -m scripts.site --serve $(ARGS)

test: .venv/.dev
	$(BIN)/python -m pytest --numprocesses auto -m "not long" $(ARGS)

test-long: .venv/.dev
	$(BIN)/python -m pytest --numprocesses auto -m long $(ARGS)

# The tests of the kernels, on a copy of the package in which they check every array index.
test-bounds: .venv/.dev
	GRIDCADE_BOUNDS_CHECKS=1 $(BIN)/python setup.py --quiet build --build-base build/checked \
		--build-lib build/checked/lib
	PYTHONPATH=$(CURDIR)/build/checked/lib GRIDCADE_TEST_BOUNDS=1 $(BIN)/python -m pytest tests/sokoban/solver tests/snake/bots \
		tests/snake/contests tests/envs/test_vector.py \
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

# The JavaScript of the guest's page and of the web site.
lint-page: $(PAGE_TOOLS)/node_modules site/node_modules
	npm --prefix $(PAGE_TOOLS) run --silent lint

format-page: $(PAGE_TOOLS)/node_modules
	npm --prefix $(PAGE_TOOLS) run --silent format

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

clean:
	rm -rf .venv build dist src/*.egg-info
	find src -name '*.so' -delete
	rm -rf $(PAGE_TOOLS)/node_modules site/node_modules

%/node_modules: %/package-lock.json
	@command -v node >/dev/null && command -v npm >/dev/null || { echo "This needs Node 20 or" \
		"newer, with npm: see https://nodejs.org. \`make play\` and \`make test\` do not." >&2; exit 1; }
	@npm --prefix $* ci --loglevel=error --no-audit --no-fund --ignore-scripts
	@touch $@

# What building needs. It is installed once, and not again in an isolated place for each build.
.venv/.tools: pyproject.toml
	@test -n "$(PYTHON)" || { echo "gridcade needs Python 3.11 or newer." >&2; exit 1; }
	@test -d .venv || echo "Setting up .venv (first run only, about half a minute)..."
	@test -x $(BIN)/python || $(PYTHON) -m venv --without-pip .venv
	@$(if $(HAS_PIP),true,$(BIN)/python -m ensurepip --default-pip >/dev/null)
	@$(INSTALL) $$($(BIN)/python -c 'import tomllib; \
		print(*tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"])')
	@touch $@

# The kernels compile while the packages download.
.venv/.play .venv/.dev: .venv/.tools setup.py $(KERNELS)
	@$(MAKE) --silent --no-print-directory --jobs 2 .venv/.kernels $@-packages
	@touch $@

# Only what has changed is compiled again. A module whose source has gone must not stay.
.venv/.kernels: .venv/.tools setup.py $(KERNELS)
	@find src -name '*.so' -delete
	@$(CACHING) $(BIN)/python setup.py --quiet build_ext --inplace >$@.log 2>&1 || \
		{ cat $@.log >&2; exit 1; }
	@touch $@

.venv/.play-packages: PROJECT := .
.venv/.dev-packages: PROJECT := .[dev]
.venv/.play-packages .venv/.dev-packages: .venv/.tools
	@GRIDCADE_SKIP_KERNELS=1 $(INSTALL) --no-build-isolation pip --editable '$(PROJECT)'
	@$(BIN)/python -m compileall -qq -x '$(SELDOM_IMPORTED)' src .venv/lib/*/site-packages || true
	@touch $@ .venv/.play-packages

# Unlike pip, it can resolve for another system, and for the lowest versions.
$(UV): | .venv/.tools
	@$(INSTALL) uv

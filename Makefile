PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
LAYERS := envs policies evaluation training app
PARALLEL := -n auto --maxprocesses 4
MAIN_TESTS := --ignore tests/browser --ignore tests/test_libraries.py

# Two more venvs lie inside .venv.
BOUNDS := .venv/bounds
LIBRARIES := .venv/libraries
ENV_TESTS := $(wildcard $(patsubst %,tests/test_%.py, \
	compiled crossword_* every_game fuzz_games greedy_kernels gymnasium lexicon lucky* new_game pipeline \
	policies processes recorded_games search soak unscrabbled wrappers))

.PHONY: demo test test-slow test-bounds test-libraries test-browser test-install lint benchmarks

demo: $(READY)
	$(BIN)/wordzoo train quickstart

test: $(READY)
	$(BIN)/python tests/compiling.py
	$(BIN)/pytest -q $(PARALLEL) $(MAIN_TESTS) -m "not slow"

test-slow: $(READY)
	$(BIN)/pytest -q $(PARALLEL) $(MAIN_TESTS) -m slow

# The env tests again: on Python 3.13 and the oldest gymnasium, without torch, and with kernels that check every index.
test-bounds: $(BOUNDS)/installed
	NUMBA_BOUNDSCHECK=1 $(BOUNDS)/bin/python tests/compiling.py
	NUMBA_BOUNDSCHECK=1 $(BOUNDS)/bin/pytest -q $(PARALLEL) $(ENV_TESTS) -m "not slow"

test-libraries: $(LIBRARIES)/installed
	$(LIBRARIES)/bin/python -m pytest -q tests/test_libraries.py

test-browser: $(READY)
	$(BIN)/pytest -q tests/browser

test-install: $(READY)
	$(BIN)/python scripts/check_install.py

# mypy knows a package by its folder's name, so it is shown the repository under the name `wordzoo`.
lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	links=$$(mktemp -d) && ln -s "$(CURDIR)" "$$links/wordzoo" && cd "$$links" && \
	"$(CURDIR)/$(BIN)/mypy" --config-file wordzoo/pyproject.toml --cache-dir "$(CURDIR)/.mypy_cache" \
		$(addprefix -p wordzoo.,$(LAYERS) benchmarks examples scripts); status=$$?; rm -r "$$links"; exit $$status

benchmarks: $(READY)
	$(BIN)/pip install -q -c constraints.txt -e ".[benchmarks]"
	for script in benchmarks/*.py; do $(BIN)/python $$script || exit 1; done

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "WordZoo needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -c constraints.txt -e ".[train,ray,dev]"
	touch $@

$(BOUNDS)/installed: pyproject.toml constraints.txt
	python=$$(scripts/find_python.sh 3.13) && "$$python" -m venv $(BOUNDS)
	grep -v '^gymnasium==' constraints.txt > $(BOUNDS)/constraints.txt
	$(BOUNDS)/bin/pip install -q --no-compile -c $(BOUNDS)/constraints.txt -e . gymnasium==1.2.2 hypothesis pytest-xdist
	touch $@

# It sees the packages of .venv behind its own. With --no-deps, pip cannot fetch another torch.
SITE := -c 'import sysconfig; print(sysconfig.get_path("purelib"))'
$(LIBRARIES)/installed: $(READY) examples/constraints.txt
	$(BIN)/python -m venv --without-pip $(LIBRARIES)
	echo "import site; site.addsitedir('$$($(BIN)/python $(SITE))')" > "$$($(LIBRARIES)/bin/python $(SITE))/base.pth"
	$(LIBRARIES)/bin/python -m pip install -q --no-compile --no-deps -r examples/constraints.txt
	$(LIBRARIES)/bin/python -m pip check
	touch $@

PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
LAYERS := envs policies evaluation training app

.PHONY: demo test test-bounds test-install lint benchmarks

demo: $(READY)
	$(BIN)/wordzoo train quickstart

test: $(READY)
	$(BIN)/pytest -q -n auto --maxprocesses 4

# The game tests again, with kernels that check every index. The kernel cache keeps the two builds apart.
test-bounds: $(READY)
	NUMBA_BOUNDSCHECK=1 $(BIN)/pytest -q -n auto --maxprocesses 4 \
		$(patsubst %,--ignore tests/test_%.py,package runs shipped_checkpoints training)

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
	$(BIN)/pip install -q -c constraints.txt open-spiel
	for script in benchmarks/*.py; do $(BIN)/python $$script || exit 1; done

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "WordZoo needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -c constraints.txt -e ".[train,dev]"
	touch $@

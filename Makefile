PYTHON ?= python3
BIN := .venv/bin
LAYERS := envs policies evaluation training app
PARALLEL := -n auto --maxprocesses 4 --dist worksteal
MAIN_TESTS := --ignore tests/app/browser --ignore tests/test_libraries.py
NEEDING_TORCH := tests/training

# .venv is filled in two stages, so that the demo does not wait for Ray, Playwright and the linters.
TRAINING_READY := .venv/installed-for-training
READY := .venv/installed

# Three more venvs lie inside .venv.
OLDEST := .venv/oldest
OLDEST_TRAINING := .venv/oldest-training
LIBRARIES := .venv/libraries
FLOORS := .venv/floors.txt

.PHONY: demo venvs kernels lint benchmarks
.PHONY: test test-slow test-oldest test-oldest-training test-libraries test-browser test-install

demo: $(TRAINING_READY)
	$(BIN)/wordzoo train demo

venvs: $(OLDEST)/installed $(OLDEST_TRAINING)/installed $(LIBRARIES)/installed

kernels: $(READY)
	$(BIN)/python tests/compiling.py

test: kernels
	$(BIN)/pytest -q $(PARALLEL) $(MAIN_TESTS) -m "not slow"

test-slow: kernels
	$(BIN)/pytest -q $(PARALLEL) $(MAIN_TESTS) -m slow

# This runs on Python 3.13 and the oldest versions allowed, without torch, and with kernels that check every index.
test-oldest: $(OLDEST)/installed
	NUMBA_BOUNDSCHECK=1 $(OLDEST)/bin/python tests/compiling.py
	NUMBA_BOUNDSCHECK=1 $(OLDEST)/bin/pytest -q $(PARALLEL) $(MAIN_TESTS) $(addprefix --ignore ,$(NEEDING_TORCH)) \
		-m "not slow" $(addprefix tests/,$(filter-out training,$(LAYERS)))

# This runs what test-oldest leaves out, on the oldest versions of the extra `train` other than torch.
test-oldest-training: $(OLDEST_TRAINING)/installed kernels
	$(OLDEST_TRAINING)/bin/python -m pytest -q $(NEEDING_TORCH) -m "not slow"

test-libraries: $(LIBRARIES)/installed kernels
	$(LIBRARIES)/bin/python -m pytest -q tests/test_libraries.py

test-browser: kernels
	$(BIN)/pytest -q $(PARALLEL) tests/app/browser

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

$(TRAINING_READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "WordZoo needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -c constraints.txt -e ".[train]"
	touch $@

$(READY): $(TRAINING_READY)
	$(BIN)/pip install -q -c constraints.txt -e ".[train,llm,ray,dev]"
	touch $@

$(FLOORS): $(READY) tests/floors.py
	$(BIN)/python tests/floors.py > $@

$(OLDEST)/installed: $(FLOORS)
	python=$$(scripts/find_python.sh 3.13) && "$$python" -m venv $(OLDEST)
	$(OLDEST)/bin/pip install -q --no-compile -c $(FLOORS) -e . hypothesis pytest-xdist
	touch $@

# This makes a venv that sees the packages of .venv behind its own, so that torch is not installed again.
SITE := -c 'import sysconfig; print(sysconfig.get_path("purelib"))'
define overlay
$(BIN)/python -m venv --clear --without-pip $(@D)
echo "import site; site.addsitedir('$$($(BIN)/python $(SITE))')" > "$$($(@D)/bin/python $(SITE))/base.pth"
endef

$(OLDEST_TRAINING)/installed: $(FLOORS)
	$(overlay)
	$(@D)/bin/python -m pip install -q --no-compile -c $(FLOORS) onnx onnxruntime onnxscript safetensors sb3-contrib tensorboard
	touch $@

# With --no-deps, pip cannot fetch another torch.
$(LIBRARIES)/installed: $(READY) examples/constraints.txt
	$(overlay)
	$(@D)/bin/python -m pip install -q --no-compile --no-deps -r examples/constraints.txt
	$(@D)/bin/python -m pip check
	touch $@

.DELETE_ON_ERROR:

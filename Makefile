VENV ?= .venv
PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
# One for each core, up to 16.
PHONES = $(shell $(PYTHON) -c "import os; print(min(os.cpu_count() or 1, 16))")
QUICK_TESTS := tests/released tests/agents/model tests/simulator/ui tests/simulator/system \
	tests/runner/test_live_episode.py tests/runner/test_settings.py tests/results/test_tables.py

.PHONY: run test quick bench check install

run: install $(VENV)/.chromium
	@$(BIN)/aw run $(or $(ARGS),--parallel $(PHONES))

test: install $(VENV)/.chromium
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

quick: install
	$(BIN)/pytest -n auto --dist worksteal $(QUICK_TESTS) $(ARGS)

bench: install $(VENV)/.chromium
	@$(BIN)/python -m benchmarks $(ARGS)

check: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: $(INSTALLED) .env

$(INSTALLED): pyproject.toml constraints.txt
	@echo "Installing into $(VENV) ..." >&2
	@if command -v uv >/dev/null; then \
		{ test -x $(BIN)/python || uv venv -q --python $(PYTHON) $(VENV); } && \
		uv pip install -q --compile-bytecode --python $(BIN)/python -c constraints.txt -e '.[dev]'; \
	else \
		{ test -x $(BIN)/python || $(PYTHON) -m venv $(VENV); } && \
		$(BIN)/python -m pip install -q -c constraints.txt -e '.[dev]'; \
	fi
	@touch $@

# Tried once, and never fatal: without a Chromium, only the tasks on web pages cannot run.
$(VENV)/.chromium: | $(INSTALLED)
	@$(BIN)/python -m aw_pipeline.simulator.web --install
	@touch $@

# Lets plain `dagster dev` share the history that `aw run` and `aw ui` write.
.env: | $(INSTALLED)
	@AW_HOME= AW_EXECUTOR= $(BIN)/python -m aw_pipeline.pipeline.dagster_home > $@.new
	@mv $@.new $@

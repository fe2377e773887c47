# Each target does its own set-up in .venv, and needs only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

# uv does not read pip's settings, so it is handed the mirror that pip uses, if there is one.
MIRROR = $(or $(UV_DEFAULT_INDEX),$(PIP_INDEX_URL),$(shell $(BIN)/python -m pip config get global.index-url 2>/dev/null))
UV = $(foreach url,$(MIRROR),UV_DEFAULT_INDEX='$(url)') $(BIN)/uv --quiet
# Without --no-config, the PyJWT override in pyproject.toml would replace the lock file's pin.
INSTALL = $(UV) pip install --no-config --python $(BIN)/python --compile-bytecode --no-deps
COMPILE = $(UV) pip compile --python $(BIN)/python --universal --python-version 3.11 --generate-hashes \
	--custom-compile-command 'make lock' $(ARGS)

.PHONY: help install demo test check lock

help:
	@echo 'make demo     Play an incident on a simulated network (ARGS="--scenario wan-loss" picks another)'
	@echo 'make install  Install the command as $(BIN)/wansleuth'
	@echo 'make test     Run the tests (ARGS goes to pytest)'
	@echo 'make check    Check style, types and the imports between parts'
	@echo 'make lock     Bring the lock files in line with pyproject.toml (ARGS=--upgrade moves the pins)'

install: .venv/.installed

demo: .venv/.installed
	@$(BIN)/wansleuth demo $(ARGS)

# Tests spend almost half their time waiting, so two cores carry four of them.
test: .venv/.installed-dev
	$(BIN)/pytest -n 4 $(ARGS)

check: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lock: | $(BIN)/uv
	@$(COMPILE) pyproject.toml --output-file requirements.lock
	@$(COMPILE) --group dev --constraints requirements.lock --output-file requirements-dev.lock

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'Python 3.11 or later is needed. Name one, as in: make demo PYTHON=python3.12' >&2; exit 1; }
	@echo 'Setting up .venv'
	@test -x $(BIN)/python || $(PYTHON) -m venv .venv
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip >/dev/null
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check 'uv>=0.13,<0.14'

.venv/.installed: pyproject.toml requirements.lock | $(BIN)/uv
	@echo 'Installing wansleuth and its dependencies'
	@$(INSTALL) --require-hashes --requirements requirements.lock
	@$(INSTALL) --editable .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/.installed-dev: .venv/.installed requirements-dev.lock
	@echo 'Installing the development tools'
	@$(INSTALL) --require-hashes --requirements requirements-dev.lock
	@touch $@

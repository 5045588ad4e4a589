PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-postgresql test-models lint

run: .venv/run.stamp
	$(BIN)/python manage.py serve $(ARGS)

test: .venv/test.stamp
	$(BIN)/python -m pytest -n auto $(ARGS)

test-postgresql: .venv/test.stamp
	$(BIN)/python -m tests.services $(BIN)/python -m pytest -n auto -m database $(ARGS)

# The tests of thorough mode are skipped without these. They take 1.6 GB.
test-models: .venv/test.stamp
	WHILST_DATA=build/thorough $(BIN)/python manage.py download_model

lint: .venv/test.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Not bin/python, which venv leaves behind when it fails for want of Debian's python3-venv.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Whilst needs Python 3.11 or later: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements.txt | $(BIN)/pip
	@echo "Installing the libraries into .venv. This is done once, and takes a minute or two."
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/test.stamp: $(wildcard requirements*.txt) | $(BIN)/pip
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench bench-gpu reports

demo: .venv/installed
	$(BIN)/fairfang run vampire-die

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python -m pip install --quiet -e ".[bench,cluster]"
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/peers.py
	$(BIN)/python benchmarks/waiting.py
	$(BIN)/python benchmarks/every_command.py
	$(BIN)/python benchmarks/scale.py
	$(BIN)/python benchmarks/search.py
	$(BIN)/python benchmarks/learned.py
	$(BIN)/python benchmarks/worth.py
	$(BIN)/python benchmarks/games.py
	$(BIN)/python benchmarks/language.py
	$(BIN)/python benchmarks/turns.py
	$(BIN)/python benchmarks/pages.py
	$(BIN)/python benchmarks/cluster.py

bench-gpu: .venv/installed
	$(BIN)/python -m pip install --quiet -e ".[cuda]"
	$(BIN)/python benchmarks/gpu.py

reports: .venv/installed
	$(BIN)/python reports/draw.py

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile -e ".[dev]"
	touch $@ .venv/installed

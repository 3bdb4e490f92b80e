import os
import subprocess
import sys

import pytest


@pytest.fixture(scope="session", autouse=True)
def kernel_cache(tmp_path_factory):
    """One for the whole session and all its workers, apart from the user's own."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    os.environ["FAIRFANG_CACHE_DIR"] = str(shared / "kernels")


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(here):
    def run(*words, **environment):
        return subprocess.run(
            [sys.executable, "-m", "fairfang", *map(str, words)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"COLUMNS": "80", "PYTHONIOENCODING": "utf-8"} | environment,
            timeout=120,
        )

    return run

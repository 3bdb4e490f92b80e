import gc
import os
import subprocess
import sys
import uuid

import pytest

from fairfang.execution import checkpoints


def pytest_collection_finish():
    """Or the collector would go through every imported library again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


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


@pytest.fixture(autouse=True)
def saved(tmp_path_factory, monkeypatch):
    """It lists the checkpoints. Each test has its own, or it could carry on another's run."""
    folder = tmp_path_factory.getbasetemp() / "progress" / uuid.uuid4().hex
    monkeypatch.setattr(checkpoints, "folder", lambda: folder)
    return lambda: sorted(folder.glob("*"))


@pytest.fixture
def own_cache(tmp_path):
    """For a command: a cache with the session's kernels, and no progress."""
    (tmp_path / "cache").mkdir()
    for entry in os.scandir(os.environ["FAIRFANG_CACHE_DIR"]):
        if entry.name.endswith((".kernel", ".passed")):
            (tmp_path / "cache" / entry.name).symlink_to(entry.path)
    return tmp_path / "cache"

import gc
import io
import os
import shutil
import signal
import subprocess
import sys
import uuid
from contextlib import redirect_stderr, redirect_stdout

import pytest

from fairfang.cli import main
from fairfang.execution import checkpoints, preflight


def pytest_configure(config):
    """Set what the tests, and the processes that they start, would otherwise inherit."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl-C
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin
    os.environ["COLUMNS"] = "80"
    os.environ["FAIRFANG_PATIENCE"] = "5"  # with all cores busy, the best code seldom pays
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):  # which slows every new process
        os.environ["PYTHONPYCACHEPREFIX"] = str(config.cache.mkdir("bytecode"))
    if not hasattr(config, "workerinput"):
        os.environ["FAIRFANG_CACHE_DIR"] = str(kept_kernels(config))


def kept_kernels(config):
    """A cache apart from the user's. Only its machine code lasts from one run to the next."""
    folder = config.cache.mkdir("kernels")
    for each in folder.iterdir():
        if each.is_dir():
            shutil.rmtree(each)
        elif each.suffix not in (".kernel", ".portable", ".ptx"):
            each.unlink()
    return folder


@pytest.fixture(autouse=True)
def one_garbage_collection():
    """Or the collector would go through all that Numba keeps, again and again."""
    gc.disable()
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture
def no_quick_check(monkeypatch):
    """For tests of figures, where checking each set of rules would take much of the time."""
    monkeypatch.setattr(preflight.QuickCheck, "run", lambda self, plan, kernel: None)


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(here, monkeypatch):
    """It runs a command in this process, which spares a start-up."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["fairfang", *map(str, words)])
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stop:
            main()
        return subprocess.CompletedProcess(words, stop.value.code, out.getvalue(), err.getvalue())

    usual = signal.getsignal(signal.SIGTERM)  # `main` sets its own
    yield run
    signal.signal(signal.SIGTERM, usual)


@pytest.fixture
def fresh_cli(here):
    """It runs a command in a new process, with any variables added to its environment."""

    def run(*words, **environment):
        return subprocess.run(
            [sys.executable, "-m", "fairfang", *map(str, words)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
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
        if entry.name.endswith((".kernel", ".portable", ".passed")):
            shutil.copyfile(entry.path, tmp_path / "cache" / entry.name)
    return tmp_path / "cache"

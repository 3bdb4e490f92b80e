"""What the command does about early Ctrl-C, scarce memory, and other ways to install Python."""

import os
import runpy
import subprocess
import sys
import sysconfig
import threading
import tomllib
import typing

import pytest
from packaging.requirements import Requirement

from fairfang_kernels.engine.match import Match
from fairfang_kernels.support import importer
from helpers import EXAMPLES, ROOT, linked

PIG = "run", EXAMPLES / "pig.py", "--games", 50, "--players", 2


@pytest.mark.parametrize(
    ("words", "is_the_command"),
    [
        (["-m", "fairfang", "games"], True),
        (["-mfairfang"], True),
        (["bin/fairfang", "games"], True),
        (["bin/study.py", "fairfang"], False),
    ],
)
def test_ctrl_c_during_the_imports_stops_the_command_quietly(here, words, is_the_command):
    (here / "bin").mkdir()
    for script in "fairfang", "study.py":
        (here / "bin" / script).write_text("from fairfang.cli import main\nmain()")
    (here / "pydantic.py").write_text("import signal\nsignal.raise_signal(signal.SIGINT)")
    path = {"PYTHONPATH": os.pathsep.join([str(here), *sys.path])}
    done = subprocess.run([sys.executable, *words], env=os.environ | path, capture_output=True)
    if is_the_command:
        assert (done.returncode, done.stderr) == (130, b"")
    else:
        assert done.stderr.splitlines()[-1] == b"KeyboardInterrupt"


def test_ctrl_c_that_a_later_import_makes_an_error_of_is_still_a_quiet_stop(cli, here):
    (here / "game.py").write_text('raise ImportError("failed to start") from KeyboardInterrupt()')
    done = cli("run", "game.py")
    assert (done.returncode, done.stderr) == (130, "")


def test_more_threads_than_the_system_gives_are_refused_and_let_go(cli, monkeypatch):
    start, started = threading.Thread.start, []

    def at_most_three(thread):
        if sum(each.is_alive() for each in started) == 3:
            raise RuntimeError("can't start new thread")
        start(thread)
        started.append(thread)

    monkeypatch.setattr(threading.Thread, "start", at_most_three)
    done = cli(*PIG, "--threads", 1024)
    assert done.returncode == 2 and "--threads: the system has room for only 3 of" in done.stderr
    for thread in started:
        thread.join(10)
        assert not thread.is_alive()


def test_running_out_of_memory_is_no_fault_of_the_games(cli, monkeypatch):
    def no_memory(*arguments):
        raise MemoryError

    monkeypatch.setattr(Match, "batch", no_memory)
    done = cli(*PIG)
    assert done.returncode == 2 and "not enough memory" in done.stderr


def test_the_standard_library_is_known_where_sysconfig_names_it_through_a_link(here, monkeypatch):
    if not linked(here / "opt", sysconfig.get_path("stdlib")):
        pytest.skip("this user may not make links")
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(here / "opt"))
    is_standard = runpy.run_path(importer.__file__)["is_standard"]
    assert is_standard("typing", typing.__file__)
    assert not is_standard("typing", str(here / "typing.py"))


def test_the_cuda_extra_rules_out_the_numpy_that_its_numba_cuda_cannot_import():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = {
        r.name: r.specifier for r in map(Requirement, project["optional-dependencies"]["cuda"])
    }
    assert "2.4.6" in needs["numpy"] and "2.5.0" not in needs["numpy"]

"""The drafts of a killed run are removed, and those of a living one are not."""

import subprocess
import sys

import pytest

import fairfang
from fairfang.execution import checkpoints
from fairfang_kernels.native import cache
from fairfang_kernels.support import files
from fairfang_kernels.support.files import remove_abandoned_drafts, replace_file, replacing
from helpers import PIG_IN_MOVES

PIG = PIG_IN_MOVES
WRITER = """
import contextlib, pathlib, sys
from fairfang_kernels.support.files import replacing
with contextlib.ExitStack() as stack:
    for folder in sys.argv[1:]:
        stack.enter_context(replacing(pathlib.Path(folder, "games.csv"))).write(b"1" * 99_999)
    print(flush=True)
    input()
"""


def hidden(folder):
    return sorted(folder.glob(".*"))


def test_the_next_run_clears_up_after_a_kill_and_not_before(cli, here, own_cache, monkeypatch):
    monkeypatch.setenv("FAIRFANG_CACHE_DIR", str(own_cache))
    folders = here, here / "out", cache.folder(), checkpoints.folder()
    for folder in folders:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".mine.0123456789abcdef.tmp").touch()
    own = list(map(hidden, folders))
    words = "run", PIG, "--games", 5, "--players", 2, "--games-out", "out/other.csv"
    command, pipe = [sys.executable, "-c", WRITER, *folders], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as writer:
        writer.stdout.readline()
        drafts = list(map(hidden, folders))
        assert cli(*words).returncode == 0
        assert list(map(hidden, folders)) == drafts and list(map(len, drafts)) == [3] * 4
        writer.kill()
    assert cli(*words).returncode == 0
    assert list(map(hidden, folders)) == own


def test_a_draft_outlasts_another_of_the_same_file_in_the_same_process(here):
    with replacing(here / "r.json") as file:
        file.write(b"last")
        replace_file(here / "r.json", b"first")
    assert [path.read_bytes() for path in here.iterdir()] == [b"last"]


def test_a_claim_that_is_removed_before_it_is_held_is_made_again(here, monkeypatch):
    hold = files._hold

    def too_late(claim):
        monkeypatch.setattr(files, "_hold", hold)
        remove_abandoned_drafts(here)
        hold(claim)

    monkeypatch.setattr(files, "_hold", too_late)
    with replacing(here / "r.json"):
        remove_abandoned_drafts(here)
        assert len(hidden(here)) == 2
    assert [path.name for path in here.iterdir()] == ["r.json"]


def test_a_run_that_finishes_leaves_an_equal_runs_draft_of_its_progress(saved, monkeypatch):
    def ctrl_c(self, games):
        raise KeyboardInterrupt

    scenario = {"game": str(PIG), "players": 2, "games": 500}
    with pytest.raises(KeyboardInterrupt):
        fairfang.run(scenario, progress=type("Stop", (fairfang.Progress,), {"played": ctrl_c})())
    (progress,) = saved()
    with replacing(progress):
        fairfang.run(scenario)
        assert not progress.exists()
    assert saved() == [progress]

"""A kernel starts on quick code, and moves over to the best, with the very same results."""

import subprocess
import sys
import time

import pytest

import fairfang
from fairfang_kernels import Dice, native
from fairfang_kernels.engine import compile_units
from fairfang_kernels.engine.match import compiled, interpreted
from fairfang_kernels.native import machine_code, workshop
from helpers import EXAMPLES, PIG_IN_MOVES, edited, match


@pytest.fixture(autouse=True)
def kernels(monkeypatch, tmp_path):
    """Those that a test loads, with nothing left from any other."""
    monkeypatch.setenv("FAIRFANG_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(native, "_loaded", loaded := {})
    return loaded.values()


def pig(here, sides):
    """A game that this process has not met."""
    change = "dice.roll(6)", f"dice.roll({sides})"
    return match({"game": str(edited(here, PIG_IN_MOVES, change)), "players": 2})


def is_quick(code):
    return bool(code._orders)


@pytest.mark.parametrize(("name", "is_large"), [("orchard", False), ("clans", True)])
def test_both_kinds_of_code_play_the_same_games(name, is_large, kernels, monkeypatch):
    monkeypatch.setattr(compile_units, "LARGE", 0 if is_large else compile_units.LARGE)
    own = match({"game": str(EXAMPLES / f"{name}.py"), "players": 3})
    kernel, games = compiled(own, level=1), range(1, 2001)  # a level that other tests leave alone
    before = own.play(kernel, 1, games)
    assert all(map(is_quick, kernels))
    with native.only_the_best_code():
        assert (own.play(kernel, 1, games) == before).all()
    assert not any(map(is_quick, kernels))


def test_a_kernel_that_is_kept_busy_moves_over_by_itself(here, kernels, monkeypatch):
    monkeypatch.setattr(machine_code, "PATIENCE", 0.01)
    own, deadline = pig(here, 61), time.monotonic() + 100
    kernel, (code,) = compiled(own), kernels
    first = own.play(kernel, 1, range(1, 200))
    while is_quick(code) and time.monotonic() < deadline:
        assert (own.play(kernel, 1, range(1, 200)) == first).all()
        time.sleep(0.01)
    assert not is_quick(code)
    assert native.cache.read(code._best.key)  # for the next run


def test_a_workshop_that_is_stopped_costs_only_time(here, kernels):
    own = pig(here, 62)
    kernel, (code,) = compiled(own), kernels
    before = own.play(kernel, 1, range(1, 50))
    code.order_the_best()
    code._workshops[0]._process.kill()
    code.take_delivery(waits=True)
    assert not is_quick(code) and (own.play(kernel, 1, range(1, 50)) == before).all()


def test_a_workshop_outlasts_a_short_run_and_imports_no_file_of_the_authors(here, tmp_path):
    (here / "llvmlite.py").write_text("raise SystemExit('imported')")
    script = (
        "import fairfang; from fairfang_kernels import native; "
        f"fairfang.run({str(PIG_IN_MOVES)!r}, players=2, games=10); "
        "code = next(iter(native._loaded.values())); code.order_the_best(); print(code._best.key)"
    )
    key = subprocess.check_output([sys.executable, "-P", "-c", script], text=True).strip()
    deadline = time.monotonic() + 100
    while not native.cache.read(key) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert native.cache.read(key)


def test_a_patience_that_is_no_number_is_refused(fresh_cli):
    done = fresh_cli("run", PIG_IN_MOVES, FAIRFANG_PATIENCE="soon")
    assert (done.returncode, "FAIRFANG_PATIENCE: should be" in done.stderr) == (2, True)


def test_a_kernel_that_was_begun_elsewhere_is_not_compiled_here(monkeypatch):
    monkeypatch.setattr(native, "usable_cores", lambda: 2)
    compiles, kinds = [], (Dice, int, int, int)
    native.begin_elsewhere(Dice.start, kinds)
    ours, theirs = Dice(), Dice()
    native.load(Dice.start, kinds, lambda: compiles.append(1))(ours, 1, 2, 3)
    theirs.start(1, 2, 3)
    assert ours.word() == theirs.word() and not compiles and not native._elsewhere


def test_long_orders_are_made_side_by_side(here, monkeypatch):
    monkeypatch.setattr(compile_units, "LARGE", 0)
    monkeypatch.setattr(workshop, "WORTH_A_PROCESS", 0)
    monkeypatch.setattr(workshop, "usable_cores", lambda: 2)
    made, usual = [], workshop.made_here
    monkeypatch.setattr(workshop, "made_here", lambda order: made.append(order) or usual(order))
    own = pig(here, 63)
    rows = own.play(compiled(own), 1, range(1, 20))
    assert 0 < len(made) < len(list(native.cache.folder().glob("*.kernel")))
    assert (rows == own.play(interpreted(own.game), 1, range(1, 20))).all()


def test_only_the_strategies_that_play_are_compiled_and_no_other_can_be_played(here):
    broken = (
        "def hold(",
        "def broken(rules, state, moves, dice):\n    return eval('0')\n\n\ndef hold(",
    )
    game = str(edited(here, PIG_IN_MOVES, broken, ("[hold, random]", "[hold, broken, random]")))
    kernel = compiled(match({"game": game, "players": 2}))
    other = match({"game": game, "players": 2, "strategies": "broken"})
    with pytest.raises(fairfang.GameError, match="need another kernel"):
        other.play(kernel, 1, range(1, 2))
    with pytest.raises(fairfang.GameError, match="does not compile"):
        compiled(other)

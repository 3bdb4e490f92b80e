"""An edit always reaches the next run, and the cache can never break one."""

import ctypes
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from types import ModuleType

import pytest

import fairfang
from fairfang_kernels import Record, native
from fairfang_kernels.native import cache
from fairfang_kernels.native.pipeline.linker import CALLS_OUT
from fairfang_kernels.primitives import text
from helpers import HIGH_ROLL


class Out(Record):
    value: int


SOURCE = """
LIMIT = 1
TABLE = [0, 10] * 9
class Local(Record):
    pad: int
    def get(self): return 100
def inner(extra=1000): return extra
def kernel(out): out.value = LIMIT + TABLE[1] + Local().get() + inner() + helper.bonus()
"""


def evaluate(source, bonus="10000"):
    """As a notebook would: no file stands behind this code."""
    helper = ModuleType("helper")
    exec(f"BONUS = {bonus}\ndef bonus(): return BONUS", vars(helper))
    scope = {"__name__": "notebook", "Record": Record, "helper": helper}
    exec(source, scope)
    out = Out()
    native.load(scope["kernel"], [Out], lambda: None)(out)
    return out.value


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("LIMIT = 1", "LIMIT = 2", 11112),
        ("[0, 10]", "[0, 20]", 11121),
        ("return 100", "return 200", 11211),
        ("extra=1000", "extra=2000", 12111),
        ("LIMIT + TABLE", "LIMIT - TABLE", 11091),
    ],
)
def test_an_edit_in_the_same_process_is_seen(old, new, expected):
    assert evaluate(SOURCE) == 11111
    assert evaluate(SOURCE.replace(old, new)) == expected
    assert evaluate(SOURCE) == 11111


def test_an_edit_to_a_constant_in_another_module_is_seen():
    assert (evaluate(SOURCE), evaluate(SOURCE, bonus="20000")) == (11111, 21111)


@pytest.fixture
def play(fresh_cli, here):
    """Runs a copy of High Roll in a new process; gives the mean roll, and whether it compiled."""
    (here / "game.py").write_text(HIGH_ROLL.read_text())
    (here / "s.toml").write_text(
        'game = "game.py"\nplayers = 2\ngames = 10\nstrategies = "always(move=1)"\nrules.sides = 1'
    )

    def run(folder=here / "cache"):
        variables = {"FAIRFANG_CACHE_DIR": str(folder), "PYTHONPROFILEIMPORTTIME": "1"}
        done = fresh_cli("run", "s.toml", "--json", **variables)
        assert done.returncode == 0, done.stderr
        run.imported_numba = bool(re.search(r"\| +numba$", done.stderr, re.MULTILINE))
        roll = json.loads(done.stdout)["cells"][0]["metrics"]["rolled"]["mean"]
        return roll, "Compiling" in done.stderr

    return run


def test_a_warm_run_compiles_nothing_and_an_edited_file_does(play, here):
    assert [play(), play()] == [(2, True), (2, False)]
    assert not play.imported_numba
    game = here / "game.py"
    stamp = game.stat()
    game.write_text(game.read_text().replace("BOOST = 1", "BOOST = 5"))
    os.utime(game, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert play() == (6, True)
    assert play.imported_numba


# The first needs no library.
MATHS = [
    "math.sqrt(x) + round(x) + math.floor(x) + math.ceil(x) + abs(x) + round(x, 1)",
    "x**1.3",
    "math.log(x)",
    "x % 1.5",
    "math.atan2(x, 2)",
    "x**2",
]
WORK_OUT = """
import math, sys
from fairfang_kernels import Record, native
class Number(Record):
    x: float
def work_out(term, on_compile):
    scope = {"math": math}
    exec(f"def kernel(own): x = own.x; own.x = {term}", scope)
    compiled, plain = Number(x=2.25), Number(x=2.25)
    native.load(scope["kernel"], [Number], on_compile)(compiled)
    scope["kernel"](plain)
    return math.isclose(compiled.x, plain.x, rel_tol=1e-15)
"""


def test_cached_code_finds_its_maths_in_a_new_process(here, monkeypatch):
    monkeypatch.setenv("FAIRFANG_CACHE_DIR", str(here))
    scope, needs = {"__name__": "__main__"}, []
    exec(WORK_OUT, scope)
    for term in MATHS:
        before = set(here.glob("*.kernel"))
        assert scope["work_out"](term, lambda: None)
        (file,) = set(here.glob("*.kernel")) - before
        needs.append(cache.read(file.stem).startswith(CALLS_OUT))
    assert needs == [False, *[True] * 5]
    warm = f"for term in {MATHS}: print(work_out(term, sys.exit), 'numba' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", WORK_OUT + warm], capture_output=True, text=True)
    assert done.stdout.splitlines() == [f"True {need}" for need in needs], done.stderr


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:900] + bytes(200) + data[1100:]]
)
def test_a_damaged_cache_is_rebuilt(play, here, damage):
    play()
    for kernel in [*(here / "cache").glob("*.kernel"), *(here / "cache").glob("*.portable")]:
        kernel.write_bytes(damage(kernel.read_bytes()))
    assert [play(), play()] == [(2, True), (2, False)]


def test_a_cache_that_cannot_be_written_only_costs_time(play, here):
    (here / "file").touch()  # unlike permissions, this stops root too
    assert play(here / "file" / "cache") == (2, True)


def test_two_first_runs_at_once(play, here):
    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(play), pool.submit(play)]
    assert [run.result()[0] for run in runs] == [2, 2]
    assert play() == (2, False)
    assert len(list((here / "cache").glob("*.kernel"))) == 2  # the game's, and the tally's


def test_the_cache_keeps_only_the_recent(here, monkeypatch):
    monkeypatch.setenv("FAIRFANG_CACHE_DIR", str(here))
    monkeypatch.setattr(cache, "KEEP", 2)
    for age, key in enumerate("abc"):
        cache.write(key, key.encode())
        os.utime(here / f"{key}.kernel", (age, age))
    assert [cache.read(key) for key in "abc"] == [None, b"b", b"c"]


def test_new_rules_and_parameters_compile_nothing(here):
    class Listener(fairfang.Progress):
        def compiling(self, title):
            sys.exit("compiled again")

    fairfang.run({"game": "vampire-game", "games": 1, "strategies": "cautious"})
    rules = {"board": "gauntlet", "player_die": "2d6", "strategies": "cautious(caution=3)"}
    result = fairfang.run({"game": "vampire-game", "games": 1}, rules=rules, progress=Listener())
    assert result.cells[0].strategies[0] == "cautious(caution=3)"


def test_ctrl_c_inside_a_callback_from_llvm_is_not_lost():
    def interrupt():
        raise KeyboardInterrupt

    def compiling():
        ctypes.CFUNCTYPE(None)(interrupt)()
        for _ in range(3000):  # a single sleep would not wake for it
            time.sleep(0.01)

    def kernel(out):
        out.value = 42

    with pytest.raises(KeyboardInterrupt):
        native.load(kernel, [Out], compiling)


def test_python_can_read_a_text_that_only_cached_machine_code_has_written(monkeypatch):
    class Note(Record):
        word: str

    def write(note):
        note.word = "quince"

    native.load(write, [Note])
    monkeypatch.delitem(text._texts, text.code("quince"))
    text.code.cache_clear()
    native.load(write, [Note], on_compile=pytest.fail)(note := Note())
    assert note.word == "quince"

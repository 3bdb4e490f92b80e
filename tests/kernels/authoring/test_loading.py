"""Every way to hand over a game or a strategy, and that an edit always reaches the next run."""

import importlib
import json
import os
import signal
import subprocess
import sys
import time
from types import ModuleType

import pytest

import fairfang
from helpers import PIG_IN_MOVES, ROOT, edited, vampire

PIG = PIG_IN_MOVES
GAME = """
from fairfang import Game, Metric, Table
{imports}

class State(Table):
    seen: int

def apply(rules, state, move, dice):
    state.seen = {value}
    state.win(0)

GAME = Game(title="Probe", players=[1], state=State, apply=apply, metrics=[Metric("seen")])
"""


def seen(game):
    return fairfang.run({"game": game, "games": 3}).cells[0].metrics["seen"].mean


def rewrite(path, old, new):
    """Keeping its size and its time, which is all that Python's own cache looks at."""
    stamp = path.stat()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))


@pytest.fixture
def importing(here, monkeypatch):
    """As a notebook in this folder would."""
    monkeypatch.syspath_prepend(here)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    yield importlib.import_module
    for name in "bonus", "probe":
        sys.modules.pop(name, None)


@pytest.mark.parametrize(
    ("imports", "value"),
    [
        ("import bonus", "bonus.BONUS"),
        ("from bonus import BONUS", "BONUS"),
        ("from bonus import extra", "extra()"),
        ("from bonus import TABLE", 'TABLE["x"]'),
    ],
)
def test_an_edit_to_a_helper_is_seen_in_the_same_process(here, importing, imports, value):
    (here / "bonus.py").write_text('BONUS = 11\nTABLE = {"x": BONUS}\ndef extra(): return BONUS')
    (here / "probe.py").write_text(GAME.format(imports=imports, value=value))
    own, path = importing("bonus"), list(sys.path)
    assert seen("./probe.py") == 11
    rewrite(here / "bonus.py", "11", "22")
    assert seen("./probe.py") == 22
    assert (sys.modules["bonus"], own.BONUS, sys.path) == (own, 11, path)
    assert "probe" not in sys.modules


def test_two_games_may_each_have_a_helper_of_the_same_name(here):
    for number in 1, 2:
        (folder := here / str(number)).mkdir()
        (folder / "helpers.py").write_text(f"BONUS = {number}")
        (folder / "random.py").write_text(
            GAME.format(imports="import helpers", value="helpers.BONUS")
        )
    assert [seen("1/random.py"), seen("2/random.py")] == [1, 2]


def test_a_helper_may_have_the_name_of_a_module_of_pythons_own(here):
    (here / "turtle.py").write_text("BONUS = 11")
    (here / "probe.py").write_text(GAME.format(imports="import turtle", value="turtle.BONUS"))
    assert seen("probe.py") == 11
    rewrite(here / "turtle.py", "11", "22")
    assert seen("probe.py") == 22


def test_a_package(here):
    (package := here / "my_game").mkdir()
    (package / "a.py").write_text("A = 10")
    (package / "b.py").write_text("B = 3")
    imports = "from .a import A\nfrom my_game.b import B"
    (package / "__init__.py").write_text(GAME.format(imports=imports, value="A + B"))
    assert seen("./my_game") == 13
    rewrite(package / "a.py", "10", "20")
    assert seen("my_game") == 23


def test_an_installed_entry_point(fresh_cli, here):
    (info := here / "site" / "probe-1.0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: probe\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[fairfang.games]\nmy-probe = probe:GAME\nbad = nowhere")
    (here / "site/probe.py").write_text(GAME.format(imports="", value=5))
    site = {"PYTHONPATH": str(here / "site")}
    done = fresh_cli("run", "my-probe", "--games", 3, "--json", **site)
    assert json.loads(done.stdout)["cells"][0]["metrics"]["seen"]["mean"] == 5
    assert all(words in fresh_cli("games", **site).stdout for words in ("Probe", "does not load"))


def test_a_game_in_a_notebook_follows_its_cells(monkeypatch):
    notebook = ModuleType("notebook")
    monkeypatch.setitem(sys.modules, "notebook", notebook)
    exec(GAME.format(imports="BONUS = [1]", value="BONUS[0]"), vars(notebook))
    assert seen(notebook.GAME) == 1
    exec("BONUS[0] = 2", vars(notebook))
    assert seen(notebook.GAME) == 2
    exec("def apply(rules, state, move, dice): state.lose()", vars(notebook))
    with pytest.raises(fairfang.InputError, match="`apply` was defined again"):
        seen(notebook.GAME)


def test_a_game_object_never_plays_a_file_that_has_since_been_edited(here, importing):
    (here / "probe.py").write_text(GAME.format(imports="", value=111))
    probe = importing("probe")
    assert seen(probe.GAME) == 111
    (here / "probe.py").write_text(GAME.format(imports="", value=2))
    with pytest.raises(fairfang.InputError, match="probe was edited"):
        seen(probe.GAME)
    assert seen(importlib.reload(probe).GAME) == 2


def test_strategies_from_a_file(here):
    edited(here, PIG)
    (here / "bots.py").write_text(
        "from pig import HOLD, ROLL, hold\n"
        "def twin(rules, state, moves, dice, at=20):\n"
        "    return HOLD if state.pot >= at else ROLL\n"
    )
    scenario = {"game": "pig.py", "strategy_files": "bots.py", "players": 2, "games": 500}
    scenario["sweep"] = {"strategies": ["hold(at=15)", "twin(at=15)"]}
    theirs, ours = fairfang.run(scenario).cells
    assert (ours.wins, ours.turns) == (theirs.wins, theirs.turns)
    rewrite(here / "bots.py", ">= at", "<= at")
    assert fairfang.run(scenario, rules={"max_turns": 50}).cells[1].unfinished == 500


def test_the_docs_strategy_for_the_vampire_game_works(here):
    text = (ROOT / "docs/vampire-game.md").read_text("utf-8")
    (here / "bots.py").write_text(text.split("```python\n")[1].split("```")[0])
    scenario = vampire(strategy_files=["bots.py"], players=2, strategies=["hoarder", "random"])
    hoarder, at_random = fairfang.run(scenario, games=2000).cells[0].win_rate
    assert hoarder.low > at_random.high


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def helper(x): pass", "has no strategy"),
        ("def hold(rules, state, moves, dice): pass", 'line 1: .*"hold" is there twice'),
        ("def mine(rules, state, moves, dice, at): pass", "line 1: .*a default for any more"),
    ],
)
def test_a_bad_strategy_file(here, code, message):
    (here / "bots.py").write_text(code)
    with pytest.raises(fairfang.GameError, match=message):
        fairfang.run({"game": PIG, "strategy_files": ["bots.py"]})


def test_a_new_game_works_with_every_command(cli, here):
    assert cli("new", "--game", "my-race").returncode == 0
    (here / "sub").mkdir()
    for words in (
        "check my-race.py --games 200",
        "games my-race.py",
        "run my-race --games 200",
        "replay my-race.toml",
        "tune my-race --games 200",
        "sensitivity my-race --games 200",
        "bench my-race --games 200 --threads 1",
        "new sub/other --from my-race.py",
        "run sub/other --games 200",
    ):
        done = cli(*words.split())
        assert done.returncode == 0, done.stderr
        assert "My Race" in done.stdout or words.startswith(("bench", "new"))
    (here / "my-race.toml").unlink()
    assert cli("new", "--game", "my-race").returncode == 2
    assert not (here / "my-race.toml").exists()


def test_interpreted_play_prints_and_runs_what_does_not_compile(cli, here):
    talking = "        roll = [dice.roll(6)].pop()\n        print('rolled', roll, state.points)\n"
    edited(here, PIG, ("        roll = dice.roll(6)\n", talking))
    assert cli("run", "pig.py").returncode == 1
    words = "--games", 3, "--players", 2, "--json"
    done = cli("run", "pig.py", "--interpreted", *words)
    assert "rolled" in done.stderr.splitlines()[0]
    assert done.stderr.splitlines()[0].endswith(" [0, 0]")
    assert json.loads(done.stdout)["cells"] == json.loads(cli("run", PIG, *words).stdout)["cells"]


def test_a_debugger_gets_the_keyboard(here):
    edited(here, PIG, ("    state.pot = 0\n", "    breakpoint()\n    state.pot = 0\n"))
    command = [sys.executable, "-m", "fairfang", "run", "pig.py", "--interpreted"]
    done = subprocess.run(command, input="p state.turns * 777\nq\n", capture_output=True, text=True)
    assert "(Pdb) 777" in done.stdout
    assert "Traceback" not in done.stderr
    assert done.returncode in (0, 1, 130)  # newer debuggers exit by themselves


@pytest.mark.parametrize(
    ("command", "when"), [("check", "True"), ("run", "True"), ("run", "dice.roll(10**7) == 1")]
)
def test_ctrl_c_ends_a_kernel_that_is_stuck(here, command, when):
    stuck = (
        f"    if {when}:\n        for _ in range(10**18):\n            state.pot ^= dice.roll(9)\n"
    )
    edited(here, PIG, ("    state.pot = 0\n", f"{stuck}    state.pot = 0\n"))
    with subprocess.Popen(
        [sys.executable, "-m", "fairfang", command, "pig.py", "--games", "1e8"],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"FAIRFANG_CACHE_DIR": str(here / "cache")},
    ) as process:
        while process.poll() is None and not any(here.glob("cache/*.kernel")):
            time.sleep(0.1)
        time.sleep(3)
        assert process.poll() is None
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=30)[1]
    assert process.returncode == 130
    assert "Traceback" not in errors

"""The examples against answers that were computed without sampling."""

import re
import shlex

import pytest

import fairfang
from helpers import EXAMPLES, ROOT, covers, near

GAMES = 400_000


def near_rate(seen, truth):
    return near(seen.mean, truth, truth * (1 - truth), GAMES)


@pytest.fixture
def tutorial(here):
    """The files that the tutorial has its reader write."""
    text = (ROOT / "docs/tutorial.md").read_text("utf-8")
    blocks = re.findall(r"```(\w+)\n(.*?)```", text, re.S)
    for kind, name in ("python", "pig.py"), ("toml", "pig.toml"):
        (here / name).write_text("\n\n".join(code for own, code in blocks if own == kind))
    return [line for kind, code in blocks if kind == "sh" for line in code.splitlines()]


def test_the_tutorial_is_the_example_and_is_short(tutorial, here):
    for name in "pig.py", "pig.toml":
        assert (here / name).read_text().split() == (EXAMPLES / name).read_text().split()
    assert len((EXAMPLES / "pig.py").read_text().splitlines()) < 70


def test_the_tutorials_commands_work(tutorial, cli):
    commands = [
        shlex.split(line, comments=True) for line in tutorial if line.startswith("fairfang")
    ]
    assert len(commands) >= 6
    for _, *words in commands:
        fewer = ["--games", "300"] * (words[0] != "new" and "--games" not in words)
        done = cli(*words, *fewer, *["--iterations", 8] * (words[0] == "ladder"))
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("strategies", "truth"),
    [
        ("hold(at=20)", 0.534698),
        ("hold(at=25)", 0.529756),
        (["hold(at=20)", "hold(at=25)"], 0.520034),
        (["hold(at=25)", "hold(at=20)"], 0.543482),
        ("random", 0.51266),
    ],
)
def test_pig(tutorial, strategies, truth):
    scenario = {"game": "./pig.py", "players": 2, "games": GAMES, "strategies": strategies}
    assert near_rate(fairfang.run(scenario).cells[0].win_rate[0], truth)


def test_tic_tac_toe():
    (cell,) = fairfang.run(EXAMPLES / "tic_tac_toe.py", games=GAMES).cells
    assert near_rate(cell.win_rate[0], 737 / 1260)
    assert near_rate(cell.win_rate[1], 121 / 420)
    assert near_rate(cell.draw_rate, 8 / 63)
    assert (cell.lengths.histogram.first, cell.losses) == (5, 0)
    for games, ways in zip(cell.lengths.histogram.games, (120, 111, 333, 252, 444), strict=True):
        assert near(games / GAMES, ways / 1260, ways / 1260 * (1 - ways / 1260), GAMES)


def test_chutes_and_ladders():
    one, two, _, four = fairfang.run(EXAMPLES / "chutes_and_ladders.py", games=GAMES).cells
    assert near(one.turns.mean, 39.225122, 25.225**2, GAMES)
    assert one.examples["shortest"].turns == 7
    assert covers(one.lengths.percentiles["50"], 32)
    assert (one.table_win_rate.mean, one.verdict) == (1, None)
    assert near_rate(two.win_rate[0], 0.507912)
    assert near(two.turns.mean, 52.154, (2 * 25.225) ** 2, GAMES)  # a bound on its variance
    assert all(map(near_rate, four.win_rate, (0.260079, 0.253225, 0.246575, 0.240122)))


@pytest.mark.parametrize("scenario", sorted(EXAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_each_scenario_runs_and_replays(cli, scenario):
    done = cli("run", scenario, "--games", 300, "--full", "--out", "r.csv", "--out", "r.json")
    assert done.returncode == 0, done.stderr
    assert max(len(line) for line in done.stdout.splitlines() if "fairfang" not in line) <= 80
    told = []
    fairfang.replay(scenario, 2, say=told.append)
    assert re.search(r"after \d+ turns", told[-1])

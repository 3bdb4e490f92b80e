"""What the bundled games import; and Nosferatu and Jagd der Vampire through every command."""

import ast
import json
import subprocess
import sys

import pytest

import fairfang
import fairfang_kernels
from fairfang.reports.output import render
from fairfang_kernels.engine.crosscheck import CrossCheck
from fairfang_kernels.engine.match import compiled
from fairfang_kernels.model.settings import guesses_in, mark_of
from fairfang_kernels.play.game_row import ENDING, UNFINISHED
from helpers import ROOT, match
from script import seeded

pytestmark = pytest.mark.usefixtures("no_quick_check")

NOSFERATU, JAGD = "nosferatu", "jagd-der-vampire"


@pytest.mark.parametrize("name", [NOSFERATU, JAGD])
def test_under_any_guesses_invariants_hold_nobody_peeks_and_python_agrees(name):
    """Each strategy plays, and the guesses are drawn by lot."""
    usual, dice = match({"game": name}), seeded(7)
    game, settings = usual.game, usual.settings
    for place, strategy in enumerate(game.strategies):
        marks = {key: mark_of(settings, key) for key in guesses_in(settings)}
        values = {key: mark.plausible(mark.folder) for key, mark in marks.items()}
        values |= {key: [False, True] for key, value in settings if type(value) is bool}
        rules = {key: own[dice.below(len(own))] for key, own in values.items()}
        players = game.players[place % len(game.players)]
        scenario = {"players": players, "strategies": strategy.__name__}
        own = match({"game": name, **scenario, "rules": rules | {"max_rounds": 15}})
        trial = CrossCheck(own, compiled(own), seed=place)
        trial.play(3000)
        trial.compare(steps=400, seconds=60)
        assert trial.compared and not trial.endless()


def test_nosferatus_json_and_report_lead_with_the_sides(cli):
    (cell,) = json.loads(cli("run", NOSFERATU, "--players", 6, "--games", 999, "--json").stdout)[
        "cells"
    ]
    endings = cell["endings"]
    assert cell["sides"] == {
        "hunters": endings["staked"],
        "vampire": endings["bitten"] + endings["wrong_stake"],
    }
    assert cell["wins"][0] == cell["sides"]["vampire"]
    assert {"rounds", "bites", "rituals"} < set(cell["metrics"])
    report = render(fairfang.run(NOSFERATU, games=99), "md")
    assert (
        "the balance of sides is" in report.splitlines()[2] and "- Games won by hunters:" in report
    )
    assert "Table talk is not modelled" in report


def test_each_of_nosferatus_strategies_beats_random():
    """The lurker is made for hunters who stake readily, so it meets the hasty ones."""
    for hunter, skipped in ("pile_reader", ("lurker",)), ("hasty", ("greedy",)):
        scenario = {"game": NOSFERATU, "players": 7, "strategies": hunter, "games": 10_000}
        duels = [duel for each in fairfang.tournament(scenario).contests for duel in each.duels]
        ours = [d for d in duels if d.against == "random" and not d.strategy.startswith(skipped)]
        assert len(ours) == 7 and all(duel.beats for duel in ours)


def test_each_of_jagds_strategies_beats_random():
    (contest,) = fairfang.tournament(JAGD, players=3, games=300).contests
    rates = [duel.win_rate.low for duel in contest.duels if duel.against == "random"]
    assert len(rates) == 4 and min(rates) > 0.9


def test_jagds_bots_finish_their_games():
    for strategy in "runner", "hoarder", "card_counter", "brawler":
        own = match({"game": JAGD, "players": 6, "strategies": strategy})
        assert UNFINISHED not in own.play(compiled(own), 1, range(1, 5001))[:, ENDING]


@pytest.mark.parametrize(
    ("name", "strategies", "figure"),
    [
        (NOSFERATU, {"hunter": "search(iterations=100, rollout=pile_reader)"}, "win_rate.hunters"),
        (JAGD, ["search(iterations=30, rollout=runner)", "random"], "win_rate.1"),
    ],
    ids=[NOSFERATU, JAGD],
)
def test_search_beats_random(name, strategies, figure):
    weak = {"hunter": "random"} if name == NOSFERATU else "random"
    scenario = {"game": name, "players": 5 if name == NOSFERATU else 2, "games": 100}
    goals = {f"versus_baseline.{figure}": {"min": 0.1}}
    variants = {"search": {"strategies": strategies}}
    result = fairfang.run(scenario | {"strategies": weak, "variants": variants, "goals": goals})
    assert result.goals[1].worst.value.low > 0.1


@pytest.mark.parametrize(
    ("name", "rules", "words"),
    [
        (NOSFERATU, {"bite_loss": "random"}, ["The pile holds", "loses a", "is revealed as"]),
        (JAGD, {"strategies": "brawler"}, ["The duel:", "fate card is", "It holds the tomato"]),
    ],
)
def test_replays_tell_the_games_that_were_played(name, rules, words):
    (games,), said = fairfang.raw_games(name, players=5, games=4, rules=rules), []
    for number, turns in zip(games.game.tolist(), games.turns, strict=True):
        fairfang.replay(name, number, players=5, rules=rules, say=said.append)
        assert f"after {turns} turns" in said[-1]
    assert all(any(word in line for line in said) for word in words)


def test_tune_finds_the_clock_that_evens_out_five_players():
    goals = {"sides.hunters": {"min": 0.48, "max": 0.53}}
    scenario = {"game": NOSFERATU, "players": 5, "games": 10_000, "goals": goals}
    found = fairfang.tune(scenario | {"tune": {"clock_nights": [3, 6, 9]}})
    assert (found.meets_goals, found.finalists[0].changes) == (True, {"clock_nights": 6})


def test_a_vampire_game_run_imports_no_other_game():
    script = (
        "import sys, fairfang; fairfang.run('vampire-game', games=1);"
        "print(sorted({m.split('.')[2] for m in sys.modules if 'kernels.games.' in m}))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True) == "['vampire_game']\n"
    )


def test_the_bundled_games_import_only_what_fairfang_exports():
    imported = set()
    for file in (ROOT / "kernels/fairfang_kernels/games").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module == "fairfang_kernels":
                imported |= {each.name for each in node.names}
            elif isinstance(node, ast.Import):  # it would hide the names that are used
                assert not any(each.name.startswith("fairfang") for each in node.names), file
    assert {"Game", "Board"} < imported <= set(fairfang_kernels.__all__) <= set(fairfang.__all__)
    for name in fairfang_kernels.__all__:
        assert getattr(fairfang, name) is getattr(fairfang_kernels, name)

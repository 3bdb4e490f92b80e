"""`learn`: the curve, the habits, and the search for an exploit."""

import csv

import pytest

import fairfang
from fairfang.reports.pages.dispatch import summary
from fairfang.stats.habits import NamedChoice, habits_in
from helpers import EXAMPLES, TOY_GAMES

EFFORT = 0.0025
CLUES = {"game": str(TOY_GAMES / "clues.py"), "players": 2}
PIG = {"game": str(EXAMPLES / "pig.py"), "players": 2}


def answer(result):
    return " ".join(claim.text for claim in summary(result).claims)


def test_the_curve_runs_from_luck_to_mastery_and_the_moves_have_the_games_names():
    result = fairfang.learn(CLUES, players=1, rules={"clue": "pile"}, effort=EFFORT)
    (case,) = result.cases
    assert [case.curve[0].trained, case.curve[-1].trained] == [0, 1]
    assert case.curve[0].value.mean < 0.5 and case.curve[-1].value.mean > 0.97
    assert {habit.move for habit in case.habits} == {"ace", "two", "three"}
    for share in (habit.overall for habit in case.habits):
        assert share.mean == pytest.approx(1 / 3, abs=4 * (2 / 9 / case.choices) ** 0.5)
    # Neither of the game's strategies can read the pile, so each is right one time in three.
    assert case.departure_rate.low < 2 / 3 < case.departure_rate.high
    assert answer(result).startswith("The learned player beats the game's best strategy")


def test_it_shows_the_learners_that_a_run_plays():
    scenario = CLUES | {"strategies": f"learned(effort={EFFORT})", "games": 10}
    assert fairfang.learn(scenario).strengths == fairfang.run(scenario).strengths


def test_it_finds_how_to_exploit_a_strategy():
    result = fairfang.learn(PIG, against="hold(at=8)", effort=0.02)
    (case,) = result.cases
    assert (case.strength.against, case.strength.verdict) == ("hold(at=8)", "better")
    first = case.departures[0]
    assert (first.move, first.instead_of) == ("roll", "hold")
    assert first.when.field == "pot" and 8 <= first.when.value < first.when.otherwise
    assert "trained against hold(at=8) beats a table of them" in answer(result)


def test_with_sides_an_exploit_is_sought_in_the_roles_that_face_the_strategy():
    plot = {"game": str(TOY_GAMES / "plot.py"), "players": 4}
    result = fairfang.learn(plot, against="keen", effort=0.001)
    assert [case.role for case in result.cases] == ["spy"]


def test_it_gets_out_of_hiding_with_no_strategy_to_copy():
    ledge = {"game": str(TOY_GAMES / "ledge.py"), "strategies": "learned(effort=0.08)"}
    (cell,) = fairfang.run(ledge, games=2000).cells
    assert cell.unfinished == 0 and cell.ending_rate["crossed"].mean > 0.5
    assert fairfang.learn(ledge).cases[0].stalemates


def test_early_and_late_are_the_outer_thirds_of_the_choices():
    own = [NamedChoice(t, "sow" if t < 5 else "reap", "sow", {"turn": t}) for t in range(1, 10)]
    found = habits_in([own * 30] * 4)
    assert (found["early_until"], found["late_from"]) == (3, 7)
    shares = {h.move: (h.early.mean, h.late.mean, h.rival.mean) for h in found["habits"]}
    assert shares == {"sow": (1, 0, 1), "reap": (0, 1, 0)}
    (departure,) = found["departures"]
    assert (departure.share.mean, departure.when.value, departure.when.otherwise) == (5 / 9, 7, 2)


def test_a_game_with_no_choices_has_no_habits():
    found = habits_in([[]] * 4)
    assert (found["habits"], found["departures"], found["departure_rate"]) == ([], [], None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"against": "search"}, "--against: cannot train against search; name one of first"),
        ({"against": "learned"}, "--against: cannot train against learned"),
        ({"against": "frist"}, "--against: .*first"),
        ({"against": "first", "players": 1}, "--against: nobody has a rival"),
        ({"against": "first,reader"}, "--against: .* names several"),
        ({"rules": {"strategies": "first"}}, "to face first, use --against"),
        ({"effort": 0}, "effort: .*0"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(fairfang.InputError, match=message):
        fairfang.learn(CLUES, **options)


def test_the_command_saves_a_result_that_opens_compares_and_says_how_to_get_it_again(cli, here):
    words = ["learn", CLUES["game"], "--players", "2", "--against", "first", "--effort", "0.0025"]
    done = cli(*words, "--set", "clue=pile", "--out", "r.json", "--out", "r.csv")
    assert done.returncode == 0 and "can first be exploited?" in done.stdout
    result = fairfang.load("r.json")
    assert cli(*result.command).stdout == done.stdout
    rows = list(csv.DictReader((here / "r.csv").read_text("utf-8-sig").splitlines()))
    assert {row["move"]: float(row["rival.mean"]) for row in rows}["ace"] == 1
    other = fairfang.learn(CLUES, against="first", rules={"clue": "none"}, effort=EFFORT)
    assert fairfang.compare(result, other).figures[0].stands

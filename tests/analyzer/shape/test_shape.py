import json
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from truth import TUG, exact, tug

import fairfang
from fairfang.analyses.run import play
from fairfang.analyses.shape.lead_changes import AGAINST, FOR, GameChances
from fairfang.execution.runner import Runner
from fairfang.planning.plan import make_plan
from fairfang.planning.scenario import load_scenario
from fairfang.reports.output import render
from fairfang.results.base import Z
from fairfang.results.figures import SHAPE_FIGURES
from fairfang.stats.shape import SEEN, estimate
from helpers import EXAMPLES, TOY_GAMES, at_least, covers, edited, figures, write

pytestmark = pytest.mark.usefixtures("no_quick_check")

NOISY = "lead_changes", "comebacks", "settled", "real_choices"
SLACK = 36


def shape(games=30, playouts=200, **scenario):
    looking = {"games": games, "playouts": playouts}
    return fairfang.run(tug(shape=looking, **scenario), maps=False).cells[0].shape


@cache
def readings(games, playouts):
    """By figure, and then by game."""
    scenario = tug(shape={"games": games, "playouts": playouts}, rules={"slack": SLACK})
    (sample,) = play(make_plan(load_scenario(scenario)), Runner(1, None, False))
    names = (name.removeprefix("shape.") for name in SHAPE_FIGURES)
    return dict(zip(names, sample.tally.shape.values.swapaxes(0, 1), strict=True))


def interval(name, own, less=None):
    return estimate(own, SHAPE_FIGURES[f"shape.{name}"].is_rate, Z, less)


def test_each_interval_covers_its_truth_even_with_few_playouts():
    truths, lots = exact(slack=SLACK), 50
    for name in NOISY:
        parts = np.split(readings(2000, 100)[name], lots)
        hits = sum(covers(interval(name, part), truths[name]) for part in parts)
        assert hits >= at_least(0.95, lots), name
        assert covers(interval(name, readings(2000, 100)[name]), truths[name]), name
        nothing = (covers(interval(name, *pair), 0) for pair in pairwise(parts))
        assert sum(nothing) >= at_least(0.95, lots - 1), name


def test_with_the_usual_playouts_each_figure_is_near_its_truth():
    found, truths = readings(200, 4000), exact(slack=SLACK)
    for name in NOISY:
        seen = found[name][:, SEEN]
        assert abs(seen.mean() - truths[name]) <= 4 * seen.std() / len(seen) ** 0.5, name


def test_the_looks_that_are_passed_over_could_not_have_narrowed_a_figure(monkeypatch):
    def in_doubt(chances):
        leads, is_open = (own[AGAINST] != own[FOR] for own in (chances.leads, chances.is_open))
        return set(np.flatnonzero(leads.any(axis=1) | is_open).tolist())

    found = readings(200, 4000)
    monkeypatch.setattr(GameChances, "_doubts_that_matter", in_doubt)
    thorough = readings.__wrapped__(200, 4000)
    for name in NOISY:
        # A further look at a doubt can, by luck, also undo what seemed sure.
        assert (found[name] != thorough[name]).any(axis=1).mean() <= 0.02, name


def test_noise_makes_no_lead_changes_where_the_chances_stay_even():
    """Tilt draws its winner at the very end, so nobody ever leads before it."""
    scenario = {"game": str(TOY_GAMES / "tilt.py"), "players": 2, "games": 100, "shape": True}
    found = fairfang.run(scenario, rules={"rounds": 10}).cells[0].shape
    assert found["lead_changes"].mean == found["comebacks"].mean == 0
    assert found["settled"].mean == 1
    assert found["choices"].mean == found["real_choices"].mean == 0


def test_options_that_are_all_alike_are_a_choice_but_no_real_one():
    found = shape(rules={"slack": 0, "grips": 3})
    assert (found["choices"].mean, found["real_choices"].mean) == (1, 0)


def test_only_turns_with_a_choice_count():
    found = shape(rules={"pulls": 1, "slack": 100}), shape(rules={"choosing": 4})
    assert found[0]["real_choices"].mean == 1
    assert found[1]["choices"].mean == pytest.approx(2 / 11)
    assert found[1]["real_choices"].mean <= 2 / 11


def test_too_many_options_to_tell_apart_leave_the_interval_open():
    found = shape(games=5, playouts=100, rules={"grips": 300, "slack": 0})["real_choices"]
    assert (found.mean, found.high) == (0, 1)


def test_playouts_do_not_see_secrets():
    found = shape(games=100, rules={"stacked": True, "slack": SLACK})
    assert all(covers(found[name], exact(slack=SLACK)[name]) for name in NOISY)
    assert found["settled"].low > 0.5


def toy(mode, players, games=60):
    scenario = {"game": str(TOY_GAMES / "last_word.py"), "players": players, "games": games}
    return fairfang.run(scenario, rules={"mode": mode}, shape=True).cells[0]


def test_a_win_that_may_be_shared_is_not_settled_until_it_is():
    assert toy("shared", 2).shape["settled"].mean == 1


def test_a_secret_that_one_seat_knows_gives_nobody_the_lead():
    found = toy("ace", 3).shape
    assert found["lead_changes"].mean == found["comebacks"].mean == 0


def test_a_table_that_loses_from_ahead_makes_no_comeback():
    cell = toy("likely", 1)
    assert cell.shape["comebacks"].mean == 0
    assert cell.shape["lead_changes"].mean == cell.loss_rate.mean > 0


def test_how_long_a_player_sits_out():
    found = shape(players=3, games=5)
    assert found["sitting_out"].mean == 8
    assert found["time_out"].mean == pytest.approx(8 / 33)
    assert "sitting_out" not in shape(games=5)


@pytest.mark.parametrize("rules", [{"pulls": 0}, {"pulls": 2}, {"max_turns": 3}])
def test_games_that_end_at_once_in_a_draw_or_never(rules):
    result = fairfang.run(tug(shape={"games": 8, "playouts": 100}, rules=rules))
    assert result.cells[0].shape["lead_changes"].mean <= 1
    assert "The shape of the game" in render(result, "md")


def test_threads_and_python_change_nothing():
    scenario = tug(shape={"games": 3, "playouts": 100}, rules={"pulls": 3}, games=20)
    runs = [fairfang.run(scenario, **how) for how in ({"threads": 1}, {"threads": 3})]
    assert figures(runs[0]) == figures(runs[1]) == figures(fairfang.run(scenario, interpreted=True))


def test_the_shape_changes_no_other_figure_and_is_left_out_unless_asked_for():
    plain, shaped = (fairfang.run(tug(games=30), shape=asked) for asked in (False, True))
    assert not plain.cells[0].shape and "shape.settled" not in plain.figures
    others = {"exclude": {"shape", "shape_games"}}
    assert plain.cells[0].model_dump(**others) == shaped.cells[0].model_dump(**others)


def test_a_variant_is_compared_on_the_same_games():
    variants = {"tame": {"slack": 0}, "same": {}}
    scenario = tug(shape={"games": 60, "playouts": 200}, rules={"slack": 90}, variants=variants)
    _, tame, same = (cell.versus_baseline for cell in fairfang.run(scenario).cells)
    assert tame.shape["real_choices"].high < 0 and tame.differs.shape["real_choices"]
    assert tame.shape["settled"].mean == 0 and not tame.differs.shape["lead_changes"]
    assert same.shape["real_choices"] == fairfang.Estimate(0, 0, 0)


def test_tune_finds_rules_with_a_shape():
    scenario = tug(
        players=3,
        games=200,
        rules={"slack": 0},
        goals={"shape": {"real_choices": {"min": 0.4}}, "sitting_out": {"max": 4}},
        tune={"slack": [0, 100], "benched": [1, 2, 3, 9]},
        shape={"games": 60, "playouts": 1000},
    )
    found = fairfang.tune(scenario)
    assert found.finalists[0].changes == {"slack": 100, "benched": 9}
    assert found.meets_goals and found.rounds


def test_a_table_with_no_rivals_plays_against_the_game_and_sides_against_each_other():
    looking = {"games": 20, "playouts": 100}
    scenario = {"game": str(TOY_GAMES / "tilt.py"), "players": 1, "games": 5, "shape": looking}
    assert fairfang.run(scenario).cells[0].shape["settled"].mean == 0  # a sure win
    plot = scenario | {"game": str(TOY_GAMES / "plot.py"), "players": 4, "shape": True}
    blind, told = fairfang.run(plot | {"sweep": {"leak": [0.0, 1.0]}}).cells
    assert (blind.shape["real_choices"].mean, blind.shape["settled"].mean) == (0, 1)
    assert (told.shape["real_choices"].mean, told.shape["settled"].mean) == (1, 0)


def test_cards_with_no_redeal_are_refused(here):
    game = edited(here, EXAMPLES / "clans.py", ("    redeal=redeal,\n", ""))
    scenario = {"game": str(game), "players": 2, "strategies": "random", "games": 5}
    with pytest.raises(fairfang.InputError, match="playouts would see every card"):
        fairfang.run(scenario, shape=True, interpreted=True)
    told = fairfang.story(scenario)
    assert "`redeal`" in told.no_chances and not any(step.chances for step in told.steps)
    fairfang.save(told, "page.html")


def test_a_fault_in_a_playout_names_its_line(here):
    board = ("../../examples/data", "data")
    fault = (
        "if rules.stacked else 0",
        "if rules.stacked else 1 // (state.turns != 2 or state._mid_turn)",
    )
    with pytest.raises(fairfang.GameError, match=r"(?s)line \d+: division by zero.*in a playout"):
        fairfang.run(tug(game=str(edited(here, TUG, board, fault))), shape=True, maps=False)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"shape": {"playouts": 5}}, "shape.playouts: should be greater than or equal to 100"),
        ({"shape": {"game": 5}}, 'did you mean "games"'),
        ({"goals": {"shape": {"comeback": {"min": 0.2}}}}, 'did you mean "shape.comebacks"'),
        ({"goals": {"shape.settled": {"min": 80}}}, "as fractions"),
    ],
)
def test_bad_input(keys, message):
    with pytest.raises(fairfang.InputError, match=message):
        fairfang.run(tug(**keys))


def test_the_command_gives_each_figure_with_its_definition(cli, here):
    name = write(here / "s.toml", tug(players=3, games=20))
    assert "Comeback wins" in cli("run", name, "--shape", "--out", "r.json").stdout
    text = " ".join(cli("report", "r.json", "--full").stdout.split())
    saved = json.loads((here / "r.json").read_text())
    assert len(saved["cells"][0]["shape"]) == len(SHAPE_FIGURES)
    assert all(figure.definition in text for figure in SHAPE_FIGURES.values())
    assert saved["command"] == ["run", name, "--shape"]


def test_an_agents_cell_has_no_figures_that_need_chances():
    agent = "flat(iterations=4)"
    scenario = tug(games=6, shape={"games": 3, "playouts": 100}, rules={"pulls": 4})
    result = fairfang.run(scenario | {"variants": {"v": {"strategies": agent}}}, interpreted=True)
    plain, searched = result.cells
    assert "settled" in plain.shape and searched.shape.keys() == {"choices", "time_out"}
    assert "settled" not in searched.versus_baseline.shape
    assert "an agent is too slow for those" in render(result, "md")
    story = fairfang.story(scenario | {"strategies": agent}, interpreted=True)
    assert "flat is too slow" in story.no_chances and not any(s.chances for s in story.steps)
    with pytest.raises(fairfang.InputError, match=r"shape\.settled: needs chances of winning"):
        fairfang.run(scenario | {"strategies": agent, "goals": {"settled": {"min": 0.5}}})

import pytest

import fairfang
from fairfang import Estimate
from fairfang.reports import output
from helpers import at_least, covers, high_roll, tilt, vampire

pytestmark = pytest.mark.usefixtures("no_quick_check")


def changes(cell):
    found = cell.versus_baseline
    rates = [*found.win_rate, *found.ending_rate.values(), found.shared_rate, found.draw_rate]
    return [*rates, found.seat_gap, found.turns, *found.metrics.values()]


def test_a_variant_equal_to_the_baseline_differs_by_exactly_zero():
    variants = {"same": {"bites_to_lose": 3}, "idle": {"max_turns": 9999}}
    result = fairfang.run(vampire(players=4, games=3000, variants=variants))
    _, same, idle = result.cells
    assert set(changes(same)) == {Estimate(0, 0, 0)}
    assert {change.mean for change in changes(idle)} == {0}
    assert [each.unchanged for each in result.ranking] == [False, True, False]
    assert result.ranking[1].worst_gap_change.within == 0


def test_changes_are_the_differences_between_the_cells():
    result = fairfang.run(vampire(players=3, games=4000, variants={"v": {"finish_round": True}}))
    base, cell = result.cells
    for name in result.figures:
        expected = cell.figure(name).mean - base.figure(name).mean
        assert cell.versus_baseline.figure(name).mean == pytest.approx(expected, abs=1e-9)
    assert cell.versus_baseline.differs.shared_rate
    assert cell.versus_baseline.differs.turns


def test_the_ranking_goes_by_the_worst_case_not_the_average():
    variants = {
        "patchy": {"left": 7, "for_players": {"3": {"left": 14}}},
        "steady": {"left": 10},
        "worse": {"left": 20},
        "long": {"rounds": 3, "prize": 3},
    }
    scenario = tilt(players=[2, 3, 4], rules={"left": 12}, variants=variants, games=60_000)
    ranking = {each.variant: each for each in fairfang.run(scenario).ranking}
    assert list(ranking) == ["steady", "baseline", "long", "patchy", "worse"]
    verdicts = {
        name: each.worst_gap_change.verdict for name, each in ranking.items() if each.effects
    }
    assert verdicts == {
        "steady": "better",
        "long": "no difference",
        "patchy": "worse",
        "worse": "worse",
    }
    patchy, long = ranking["patchy"], ranking["long"].effects
    assert (patchy.worst_gap.players, patchy.fair) == (3, 2)
    assert (patchy.effects["seat_gap"].verdict, patchy.effects["seat_gap"].down) == ("mixed", 2)
    assert (long["turns"].value.mean, long["turns"].largest.value.mean) == (6, 8)
    assert (long["turns"].verdict, long["won"].verdict) == ("higher", "no difference")
    assert covers(long["winning_score"].value, 1)


def test_a_goal_says_which_way_is_better():
    goals = {"turns": {"max": 3}, "score": {"min": 0.1}}
    scenario = tilt(games=2000, variants={"v": {"rounds": 3, "prize": 3}}, goals=goals)
    effects = fairfang.run(scenario).ranking[1].effects
    assert (effects["turns"].verdict, effects["score"].verdict) == ("worse", "better")


def test_a_variant_cannot_lead_by_leaving_games_unfinished():
    scenario = tilt(games=2000, rules={"left": 20}, variants={"stuck": {"max_turns": 1}})
    _, stuck = fairfang.run(scenario).ranking
    assert (stuck.variant, stuck.worst_gap_change.verdict) == ("stuck", "no difference")
    assert stuck.worst_gap_change.within > 0.5


@pytest.mark.parametrize(("left", "shuffle"), [(7, 1), (8, 0), (12, 1)])
def test_intervals_on_the_worst_gap_and_its_change_keep_their_coverage(left, shuffle):
    """The baseline's gaps are 2 and 4 points."""
    variants = {"v": {"left": left, "shuffle": shuffle, "prize": 5}}
    scenario = tilt(
        players=[2, 3], games=3000, rules={"left": 8}, variants=variants, sweep={"slope": [0, 1]}
    )
    gap, trials, hits = 0.02 * (left - 7 + 1), 60, [0, 0, 0]
    for seed in range(trials):
        (own,) = [each for each in fairfang.run(scenario, seed=seed).ranking if each.effects]
        hits[0] += covers(own.worst_gap.value, gap)
        hits[1] += covers(own.worst_gap_change.value, gap - 0.04)
        hits[2] += covers(own.effects["score"].value, (2 / 2 + 2 / 3) / 2)
    assert min(hits) >= at_least(0.95, trials)


def test_among_many_variants_that_change_nothing_real_few_runs_find_any_difference():
    variants = {f"v{n}": {"shuffle": n} for n in range(1, 26)}
    scenario = tilt(players=3, games=400, rules={"prize": 6, "left": 9}, variants=variants)
    trials, clean, tempted = 60, 0, 0
    for seed in range(trials):
        result = fairfang.run(scenario, seed=seed)
        rivals = [each for each in result.ranking if each.effects]
        verdicts = {
            c.verdict for each in rivals for c in (each.worst_gap_change, *each.effects.values())
        }
        seats = [any(cell.versus_baseline.differs.win_rate) for cell in result.cells[1:]]
        clean += verdicts == {"no difference"} and not any(seats)
        tempted += any(not covers(e, 0) for cell in result.cells[1:] for e in changes(cell))
    assert clean >= at_least(0.95, trials)
    assert tempted > trials / 2  # so the allowance is what keeps them clean


def test_with_no_rivals_the_goals_set_the_order():
    variants = {"d2": {"sides": 2}, "d20": {"sides": 20}}
    scenario = high_roll(players=1, games=2000, variants=variants, goals={"win_rate": {"min": 0.9}})
    result = fairfang.run(scenario)
    assert [each.variant for each in result.ranking] == ["d20", "baseline", "d2"]
    assert 'The cure is "d20"' in output.render(result, "md")


def test_the_report_leads_with_the_cure_and_has_the_ranking():
    text = output.render(
        fairfang.run(tilt(rules={"left": 12}, variants={"fix": {"left": 7}})), "md"
    )
    assert text.split("\n\n")[1].endswith("from 10.1 to 0.0 points and is fair.")
    assert "## Ranking" in text and "| 1. fix |" in text


def test_a_sweep_over_one_setting_is_a_curve():
    text = output.render(fairfang.run(tilt(sweep={"left": {"min": 3, "max": 11, "step": 2}})), "md")
    *rows, axis = text.split("By left\n")[1].split("\n```")[0].splitlines()
    assert axis.split() == ["3", "5", "7", "9", "11"]
    heights = [
        next(float(row.split()[0]) for row in rows if row.ljust(99)[axis.index(label)] == "2")
        for label in axis.split()
    ]
    assert heights == pytest.approx([8, 4, 0, 4, 8], abs=1)  # the height of a row


def test_a_sweep_over_two_settings_is_a_grid():
    sweep = {"left": [7, 12], "right": [32, 33, 42]}
    text = output.render(fairfang.run(tilt(sweep=sweep)), "md")
    header, _, _, *rows = text.split("## Seat gap, points\n\n")[1].split("\n\n")[0].splitlines()
    assert header == "| right | left = 7 | left = 12 |"
    gaps = [float(entry.split()[0]) for row in rows for entry in row.split(" | ")[1:]]
    assert gaps == pytest.approx([0, 10, 2, 12, 20, 30], abs=400 / 100_000**0.5)

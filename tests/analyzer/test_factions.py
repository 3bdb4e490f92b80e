import csv
from collections import Counter
from itertools import permutations, product
from statistics import fmean

import numpy as np
import pytest

import fairfang
from clash import ROLES
from fairfang import InputError
from fairfang.analyses.run import play
from fairfang.execution.runner import Runner
from fairfang.planning.plan import make_plan
from fairfang.planning.scenario import load_scenario
from fairfang.reports.output import render
from fairfang_kernels.engine import line_ups
from fairfang_kernels.engine.line_ups import LineUps
from helpers import TOY_GAMES, at_least, cells, covers, edited, figures, near

pytestmark = pytest.mark.usefixtures("no_quick_check")

CLASH = TOY_GAMES / "clash.py"
UNEVEN = {"ant": 20, "bee": 10, "cat": 10, "dog": 5}


def clash(**scenario):
    return {"game": CLASH, "players": 2, **scenario}


def exact(role, players, weights=UNEVEN, edge=1, seat=None, against=None, repeats=False):
    rates = []
    for line_up in product(ROLES, repeat=players) if repeats else permutations(ROLES, players):
        own = [weights[each] * (1 if place else edge) for place, each in enumerate(line_up)]
        for place, each in enumerate(line_up):
            if each == role and seat in (None, place) and against in (None, *line_up):
                rates.append(own[place] / sum(own))
    return fmean(rates)


def exact_gap(*where, **how):
    rates = [exact(role, *where, **how) for role in ROLES]
    return max(rates) - min(rates)


@pytest.mark.parametrize(
    ("roles", "players", "repeats"), [(4, 2, False), (5, 5, False), (3, 4, True)]
)
def test_every_line_up_is_played_equally_often(roles, players, repeats):
    cast = LineUps(roles, players, repeats, None)
    dealt = Counter(map(tuple, cast.deal(7, range(1, 3 * cast.count + 1)).tolist()))
    every = (
        product(range(roles), repeat=players) if repeats else permutations(range(roles), players)
    )
    assert dealt == dict.fromkeys(every, 3)


@pytest.mark.parametrize("repeats", [False, True])
def test_a_sample_seats_each_role_everywhere_equally_and_mixes_opponents(repeats):
    cast, games = LineUps(20, 6, repeats, None), 40_000
    dealt = cast.deal(2**64 - 1, range(1, games + 1))
    assert cast.count > line_ups.MOST_LISTED
    assert {tuple(np.bincount(seat)) for seat in dealt.T} == {(games // 20,) * 20}
    assert repeats or all(len(set(row)) == 6 for row in dealt.tolist())
    chance = 1 / 400 if repeats else 1 / 380
    pairs = Counter(zip(dealt[:, 0].tolist(), dealt[:, 3].tolist(), strict=True))
    assert all(near(pairs[0, other] / games, chance, chance, games) for other in range(1, 20))
    assert (cast.deal(2**64 - 1, range(1234, 1300)) == dealt[1233:1299]).all()


@pytest.mark.parametrize(("roles", "repeats"), [(3, False), (4, False), (9, False), (3, True)])
def test_no_matchup_effect_inflates_a_samples_variance_past_the_allowance(
    monkeypatch, roles, repeats
):
    monkeypatch.setattr(line_ups, "MOST_LISTED", 1)
    cast, blocks = LineUps(roles, 2, repeats, None), 40_000
    dealt = cast.deal(1, range(1, roles * blocks + 1)).astype(int)
    pairs = np.unique(dealt[:, 0] * roles + dealt[:, 1], return_inverse=True)[1]
    met = np.eye(cast.count)[pairs].reshape(blocks, roles, -1).sum(axis=1)
    worst = np.linalg.eigvalsh(np.cov(met.T)).max() * cast.count / roles
    noise = (1 + np.sqrt(cast.count / blocks)) ** 2 + 4 * np.sqrt(2 / blocks)
    assert 1 < worst <= cast.inflation(blocks) * noise


@pytest.mark.parametrize("players", [2, 3])
def test_strength_is_told_apart_from_seat_order(players):
    games = 120_000
    scenario = clash(players=players, games=games, rules={"weight": UNEVEN, "edge": 2})
    (cell,) = fairfang.run(scenario).cells
    factions = cell.factions
    for role, own in factions.each.items():
        assert near(own.win_rate.mean, exact(role, players, edge=2), 0.25, games * players / 4)
        assert near(own.by_seat[1].mean, exact(role, players, edge=2, seat=1), 0.25, games / 4)
    versus = factions.each["ant"].against
    assert near(versus["dog"].mean, exact("ant", players, edge=2, against="dog"), 0.25, games / 6)
    assert versus["ant"] is None
    assert (factions.verdict, factions.strongest, factions.weakest) == ("unfair", "ant", "dog")
    assert (factions.line_ups, factions.every_line_up) == (12 * (players - 1), True)


def test_a_seats_edge_is_no_faction_gap_and_the_reverse():
    scenario = clash(
        games=150_000, rules={"edge": 3}, variants={"v": {"edge": 1, "weight": UNEVEN}}
    )
    seats, factions = fairfang.run(scenario).cells
    assert (seats.verdict, seats.factions.verdict) == ("unfair", "fair")
    assert (factions.verdict, factions.factions.verdict) == ("fair", "unfair")


def test_factions_that_beat_each_other_in_a_circle_are_even_but_for_the_matrix():
    (cell,) = fairfang.run(clash(games=120_000, rules={"circle": True})).cells
    against = cell.factions.each["ant"].against
    assert [against[role].mean for role in ROLES[1:]] == [1, 0.5, 0]
    assert (cell.faction_gap.mean, cell.factions.verdict) == (0, "fair")


@pytest.mark.parametrize(
    ("games", "repeats"), [(7, False), (90, False), (1500, False), (300, True)]
)
def test_each_interval_covers_the_truth(here, games, repeats):
    game = edited(here, CLASH, ("roles=ROLES,", f"roles=ROLES, repeat_roles={repeats},"))
    milder, how = UNEVEN | {"ant": 12}, {"edge": 2, "repeats": repeats}
    scenario = clash(game=game, players=3, games=games, rules={"weight": UNEVEN, "edge": 2})
    loaded = load_scenario(scenario | {"variants": {"v": {"weight.ant": 12}}})
    truths = {
        "win_rate.ant": exact("ant", 3, milder, **how),
        "faction_gap": exact_gap(3, milder, **how),
        "versus_baseline.win_rate.dog": exact("dog", 3, milder, **how) - exact("dog", 3, **how),
        "versus_baseline.faction_gap": exact_gap(3, milder, **how) - exact_gap(3, **how),
    }
    hits, trials, runner = Counter(), 200, Runner(1, None, False)
    for seed in range(trials):
        _, sample = play(make_plan(loaded.with_keys(seed=seed)), runner)
        hits.update(name for name, truth in truths.items() if covers(sample.measure(name), truth))
        in_seat, against = sample.factions.in_seat(0, 1), sample.factions.against(0, 3)
        hits["seat"] += not in_seat or covers(in_seat, exact("ant", 3, milder, seat=1, **how))
        truth = exact("ant", 3, milder, against="dog", **how)
        hits["matchup"] += repeats or not against or covers(against, truth)
    assert len(hits) == 6
    assert min(hits.values()) >= at_least(0.95, trials), hits


@pytest.mark.parametrize(("repeats", "first_seat"), [(False, 1 / 2), (True, 5 / 9)])
def test_a_sample_of_line_ups_is_not_fooled_by_a_circle(here, monkeypatch, repeats, first_seat):
    """With nine roles, the fewest that need a sample unless they repeat, and no luck at all."""
    monkeypatch.setattr(line_ups, "MOST_LISTED", 1)
    more = ('"dog"]', '"dog", *"efghi"]'), ("roles=ROLES,", f"roles=ROLES, repeat_roles={repeats},")
    scenario = clash(game=edited(here, CLASH, *more), games=450, rules={"circle": True})
    loaded, runner, trials = load_scenario(scenario), Runner(1, None, False), 400
    samples = [play(make_plan(loaded.with_keys(seed=seed)), runner)[0] for seed in range(trials)]
    for figure, truth in ("win_rate.1", first_seat), ("win_rate.ant", 0.5), ("faction_gap", 0):
        assert sum(covers(s.measure(figure), truth) for s in samples) >= at_least(0.95, trials)


def test_figures_do_not_depend_on_threads_or_on_compiling():
    scenario = clash(players=[2, 3], games=700, variants={"v": {"weight": UNEVEN}})
    ways = [{"threads": 1}, {"threads": 3}, {"interpreted": True}]
    first, *others = (figures(fairfang.run(scenario, **way)) for way in ways)
    assert others == [first, first]


def test_too_few_games_or_unfinished_ones_decide_nothing():
    (few,) = fairfang.run(clash(games=1)).cells
    assert (few.factions.verdict, few.factions.every_line_up) == ("undecided", False)
    assert sum(each.win_rate is None for each in few.factions.each.values()) == 2
    assert "undecided" in render(fairfang.run(clash(games=1)), "md")
    (stuck,) = fairfang.run(clash(games=12_000, rules={"stalls": "ant", "max_turns": 4})).cells
    assert stuck.faction_gap.low > 0.1
    assert stuck.factions.verdict == "undecided"


def test_roles_fixed_by_seat():
    result = fairfang.run(clash(roles=["dog", "ant", "bee"], rules={"weight": UNEVEN}))
    (cell,) = result.cells
    assert (cell.roles, cell.factions, result.headline) == (["dog", "ant"], None, "seat_gap")
    assert near(cell.win_rate[0].mean, 0.2, 0.16, cell.games)
    assert all(words in render(result, "md") for words in ("mixes their strength", "Seat 2 (ant)"))


def test_strategies_by_role_follow_their_role():
    scenario = clash(strategies={"cat": "keen"}, variants={"v": {"strategies.ant": "keen"}})
    baseline, variant = fairfang.run(scenario).cells
    assert near(baseline.factions.each["cat"].win_rate.mean, 2 / 3, 2 / 9, baseline.games / 2)
    assert variant.strategies == {"ant": "keen", "bee": "idle", "cat": "keen", "dog": "idle"}
    (fixed,) = fairfang.run(scenario | {"variants": {}, "roles": ["bee", "cat"]}, games=9).cells
    assert fixed.strategies == ["idle", "keen"]


def test_variants_are_ranked_and_tuned_by_the_faction_gap():
    variants = {"worse": {"weight.ant": 40}, "better": {"weight.ant": 10}}
    scenario = clash(games=60_000, rules={"weight": UNEVEN}, variants=variants)
    result = fairfang.run(scenario)
    assert [each.variant for each in result.ranking] == ["better", "baseline", "worse"]
    assert result.ranking[0].worst_gap_change.verdict == "better"
    assert "Matchups" in render(result, "md")
    opened = {"weight.ant": [5, 10, 15], "weight.dog": [10, 20]}
    tuning = fairfang.tune(scenario | {"goals": {"faction_gap": {"max": 0.03}}, "tune": opened})
    assert tuning.finalists[0].changes == {"weight.ant": 10, "weight.dog": 10}


def test_a_replay_and_the_raw_games_agree_on_who_was_who(here):
    (raw,) = fairfang.raw_games(clash(players=3, games=30))
    fairfang.run(clash(players=3, games=30), games_out="games.csv")
    rows = list(csv.DictReader((here / "games.csv").read_text().splitlines()))
    told = []
    fairfang.replay(clash(players=3), 17, say=told.append)
    cast = [line.split()[-1].rstrip(".") for line in told if " plays " in line]
    assert cast == raw.roles[16].tolist() == [rows[16][f"role.{seat}"] for seat in "123"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"roles": ["ant", "dgo"]}, 'roles: unknown role "dgo"; did you mean "dog"'),
        ({"roles": ["ant", "ant"]}, 'only one seat may take "ant"'),
        ({"roles": ["ant"]}, "roles: lists 1 seats, too few for 2"),
        ({"roles": "every"}, 'should be "all", or a list'),
        ({"strategies": {"cow": "keen"}}, 'unknown role "cow"'),
        ({"variants": {"v": {"roles": ["ant", "bee"]}}}, "use one way in each scenario"),
        ({"rules": {"weight.antt": 3}}, 'weight: unknown entry "antt"; did you mean "ant"'),
        ({"roles": ROLES, "goals": {"faction_gap": {"max": 0.1}}}, 'needs roles = "all"'),
    ],
)
def test_bad_roles(keys, message):
    with pytest.raises(InputError, match=message):
        cells(clash(**keys))


def test_a_misspelt_role_in_the_rules_does_not_compile(here):
    game = edited(here, CLASH, ("== rules.stalls", '== "Ant"'))
    with pytest.raises(fairfang.GameError, match='never "Ant"; did you mean "ant"'):
        fairfang.run(game)

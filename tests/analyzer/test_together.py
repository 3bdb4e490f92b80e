"""Co-operative and solo games."""

import pytest

import fairfang
from fairfang.analyses.run import play
from fairfang.execution.runner import Runner
from fairfang.planning.plan import make_plan
from fairfang.planning.scenario import load_scenario
from fairfang.reports.output import render
from helpers import EXAMPLES, TOY_GAMES, at_least, covers, edited, near

SIEGE = TOY_GAMES / "siege.py"


def siege(**scenario):
    return {"game": SIEGE, **scenario}


def test_the_table_wins_or_loses_as_one():
    for cell in fairfang.run(siege(games=40_000)).cells:
        truth, games = 1 - 0.2 * cell.players, cell.games
        assert near(cell.table_win_rate.mean, truth, truth * (1 - truth), games)
        assert near(cell.lost_by["flood"].mean, 0.1, 0.09, games)
        assert [rate.mean for rate in cell.win_rate] == [cell.table_win_rate.mean] * cell.players
        assert (cell.draws, cell.shared, cell.losses) == (0, 0, games - cell.endings["held"])
        assert (cell.seat_gap, cell.verdict, list(cell.lost_by)) == (None, None, ["flood", "fire"])
        assert near(cell.score.mean, 5.5 * cell.players, 8.25 * cell.players, games)


def test_the_report_leads_with_wins_losses_and_scores_and_judges_no_seat():
    text = render(fairfang.run(siege(games=5000, players=[2, 3])), "md")
    first, second, third = [line for line in text.splitlines() if line.startswith("- ")][:3]
    assert first.startswith("- The table wins ")
    assert 'The commonest loss is "fire"' in second.replace("\\", "")
    assert third.startswith("- The median score is 11 ")
    assert all(words in text for words in ("How games are lost", "95th percentile"))
    assert not any(word in text.lower() for word in ("seat", "fair ", "drawn"))


def test_rivals_may_all_lose_and_that_is_no_draw(here):
    game = edited(here, SIEGE, ("cooperative=True", "cooperative=False"))
    result = fairfang.run(game, games=20_000)
    solo, pair, _ = result.cells
    assert (solo.verdict, pair.table_win_rate, pair.verdict) == (None, None, "unfair")
    assert (pair.draws, pair.wins[1], pair.losses) == (0, 0, pair.games - pair.wins[0])
    assert near(pair.score.mean, 7.15, 5.6, pair.games)  # the higher of two d10
    assert all(words in render(result, "md") for words in ("The player wins", "Nobody wins some"))


@pytest.mark.parametrize(
    ("games", "sides", "debt"),
    [(3, 100, 0), (200, 100, 500), (3000, 10**8, 0), (3000, 10**8, 10**8)],
)
def test_score_percentiles_cover_the_truth(games, sides, debt):
    loaded = load_scenario(siege(players=1, games=games, rules={"sides": sides, "debt": debt}))
    trials, runner = 150, Runner(1, None, False)
    samples = [play(make_plan(loaded.with_keys(seed=seed)), runner)[0] for seed in range(trials)]
    for figure, share in ("score.p5", 5), ("score.median", 50), ("score.p95", 95):
        hits = sum(covers(s.measure(figure), sides * share // 100 - debt) for s in samples)
        assert hits >= at_least(0.95, trials)


def test_a_tally_of_scores_stays_small():
    scenario = siege(players=1, games=300_000, rules={"sides": 10**9})
    (sample,) = play(make_plan(load_scenario(scenario)), Runner(1, None, False))
    assert len(sample.tally.scores) < 30_000


def test_one_tune_finds_the_difficulty_for_every_count():
    opened = {f"for_players.{count}.difficulty": {"min": 1, "max": 50} for count in (1, 2, 3)}
    goals = {"win_rate": {"min": 0.55, "max": 0.65}}
    tuning = fairfang.tune(siege(games=20_000, goals=goals, tune=opened))
    best = tuning.finalists[0]
    assert best.status == "met"
    assert "| Variant | 1 player | 2 players | 3 players |" in render(tuning, "md")
    assert best.changes.keys() == {"for_players.1.difficulty", "for_players.3.difficulty"}
    assert all(35 < value * int(key.split(".")[1]) < 45 for key, value in best.changes.items())


def test_variants_and_guesses_are_judged_by_the_win_rate():
    scenario = siege(players=[1, 2], games=4000, variants={"hard": {"difficulty": 40}})
    change = fairfang.run(scenario).cells[1].versus_baseline
    assert near(change.table_win_rate.mean, -0.2, 0.16, 4000)
    assert change.differs.table_win_rate
    study = fairfang.sensitivity(scenario)
    assert {each.text: each.holds for each in study.conclusions} == {
        "The win rate is lower with 2 players than with 1": 3,
        "Variant hard lowers the win rate": 3,
    }
    assert "Win rate, %" in render(study, "md")


def test_there_is_no_seat_gap_to_ask_for():
    with pytest.raises(fairfang.InputError, match='unknown figure "seat_gap"'):
        fairfang.run(siege(goals={"seat_gap": {"max": 0.02}}))


def test_a_replay_tells_how_it_ended():
    (raw,) = fairfang.raw_games(EXAMPLES / "wildfire.py", players=2, games=40)
    for number in raw.game[~raw.won[:, 0]][0], raw.game[raw.won[:, 0]][0]:
        told, at = [], number - 1
        fairfang.replay(EXAMPLES / "wildfire.py", int(number), players=2, say=told.append)
        ending = raw.ending[at].replace("_", " ")
        assert told[-1] == (
            f"The game is {'won' if raw.won[at, 0] else 'lost'} ({ending}) after "
            f"{raw.turns[at]} turns, with a score of {raw.score[at]}."
        )

import json

import numpy as np
import pytest

import fairfang
from fairfang.execution import tasks
from fairfang.execution.progress import Progress
from fairfang_kernels.engine.match import compiled
from fairfang_kernels.play.game_row import ENDING, METRICS, RESULT, TURNS, UNFINISHED
from helpers import cells, figures, high_roll, vampire

RIVALS = vampire(players=[2, 4], games=3000, variants={"same": {}, "frail": {"bites_to_lose": 1}})


def test_threads_and_job_sizes_change_nothing(monkeypatch):
    one = figures(fairfang.run(RIVALS, threads=1))
    assert figures(fairfang.run(RIVALS, threads=5)) == one
    monkeypatch.setattr(tasks, "MAX_ROWS", 37)
    assert figures(fairfang.run(RIVALS, threads=2)) == one
    assert figures(fairfang.run(RIVALS, seed=2))["cells"] != one["cells"]


def test_a_cell_does_not_depend_on_its_neighbours():
    alone = fairfang.run(vampire(players=4, games=3000, rules={"bites_to_lose": 1})).cells[0]
    among = fairfang.run(RIVALS).cells[-1]
    assert (alone.wins, alone.turns, alone.metrics) == (among.wins, among.turns, among.metrics)


def test_figures_are_those_of_the_raw_games():
    scenario = vampire(players=3, games=5000, rules={"max_turns": 70})
    (planned,), (cell,) = cells(scenario), fairfang.run(scenario).cells
    rows = planned.match.play(compiled(planned.match), 1, range(1, 5001))
    turns, stuck = rows[:, TURNS], rows[:, ENDING] == UNFINISHED
    bites, _, _, out, when, _ = rows[:, METRICS:].reshape(-1, 6, 3).transpose(1, 0, 2)
    assert cell.wins == [int((rows[:, RESULT] == 1 << seat).sum()) for seat in range(3)]
    assert (cell.unfinished, cell.draws) == (stuck.sum(), 0)
    assert sum(cell.wins) + cell.unfinished == cell.games == 5000
    assert cell.win_rate[0].mean == cell.wins[0] / 5000
    assert (cell.verdict, cell.lengths.lower_bounds) == ("undecided", True)
    assert cell.turns.mean == pytest.approx(turns.mean())
    assert cell.metrics["bites"].mean == pytest.approx(bites.mean())
    assert cell.metrics_by_seat["bites"][2].mean == pytest.approx(bites[:, 2].mean())
    assert cell.metrics["eliminated_turn"].mean == pytest.approx(when[out == 1].mean())
    for percent, found in cell.lengths.percentiles.items():
        assert found.mean == np.percentile(turns, int(percent), method="inverted_cdf")
    bars = cell.lengths.histogram
    assert bars.games == np.bincount((turns - bars.first) // bars.width).tolist()
    assert {kind: example.game - 1 for kind, example in cell.examples.items()} == {
        "typical": np.argmax(turns == cell.lengths.percentiles["50"].mean),
        "shortest": turns.argmin(),
        "longest": np.where(stuck, 0, turns).argmax(),
        "unfinished": stuck.argmax(),
    }


def test_variants_are_compared_game_by_game():
    base, same, frail = fairfang.run(RIVALS, players=4).cells
    assert base.versus_baseline is None
    nothing, change = same.versus_baseline, frail.versus_baseline
    assert {e.mean for e in (*nothing.win_rate, nothing.seat_gap, nothing.turns)} == {0}
    assert not any([*nothing.differs.win_rate, nothing.differs.seat_gap, nothing.differs.turns])
    assert nothing.win_rate[0].high < (base.win_rate[0].high - base.win_rate[0].mean) / 5
    assert change.turns.mean == pytest.approx(frail.turns.mean - base.turns.mean)
    assert change.seat_gap.mean == pytest.approx(frail.seat_gap.mean - base.seat_gap.mean)
    assert change.differs.turns


def test_differs_allows_for_the_number_of_comparisons():
    """Seats are alike under every die, so no win rate truly changes."""
    variants = {f"d{sides}": {"sides": sides} for sides in range(5, 45)}
    scenario = high_roll(players=3, games=500, rules={"needed": 1}, variants=variants)
    alone = together = 0
    for seed in range(20):
        changes = [cell.versus_baseline for cell in fairfang.run(scenario, seed=seed).cells[1:]]
        alone += any(not e.low <= 0 <= e.high for change in changes for e in change.win_rate)
        together += any(any(change.differs.win_rate) for change in changes)
    assert together <= 20 * 0.05 + 2 * (20 * 0.05 * 0.95) ** 0.5 < alone


def test_an_interrupted_run_equals_a_shorter_one():
    class Impatient(Progress):
        jobs = 0

        def played(self, games):
            self.jobs += 1
            if self.jobs == 12:
                raise KeyboardInterrupt

    with pytest.raises(fairfang.Interrupted) as stop:
        fairfang.run(RIVALS, players=2, games=10**9, progress=Impatient())
    partial = stop.value.result
    whole = fairfang.run(RIVALS, players=2, games=partial.cells[0].games)
    assert (partial.partial, whole.partial) == (True, False)
    assert partial.cells == whole.cells


def test_the_json_contract(cli, here):
    (here / "s.toml").write_text('game = "vampire-game"\n[variants.v]\nvampire_die = "d6"')
    words = [
        "--games",
        "1e3",
        "--seed",
        "7",
        "--players",
        "3",
        "--set",
        "bites_to_lose=2",
        "--threads",
        "2",
        "--json",
    ]
    result = json.loads(cli("run", "s.toml", *words).stdout)
    assert (result["format"], result["seed"], list(result["timing"])) == (1, 7, ["play_seconds"])
    base, cell = result["cells"]
    assert (base["variant"], cell["variant"], cell["players"], cell["sweep"]) == (
        "baseline",
        "v",
        3,
        {},
    )
    assert (cell["settings"]["bites_to_lose"], cell["settings"]["vampire_die"]) == (2, "d6")
    assert cell["games"] == sum(cell["wins"]) == sum(cell["endings"].values()) == 1000
    assert (cell["shared"], cell["draws"], cell["unfinished"]) == (0, 0, 0)
    assert cell["verdict"] in ("fair", "unfair", "undecided")
    for part in cell, cell["versus_baseline"]:
        assert len(part["win_rate"]) == 3
        for e in *part["win_rate"], part["seat_gap"], part["turns"], *cell["metrics"].values():
            assert list(e) == ["mean", "low", "high"]
            assert e["low"] <= e["mean"] <= e["high"]
    assert fairfang.Result.model_validate(result).model_dump(mode="json") == result

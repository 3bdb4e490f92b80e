import csv

import numpy as np
import pytest

import fairfang
from fairfang import InputError
from fairfang.analyses import games_file
from fairfang.execution import tasks
from helpers import tilt, vampire, write

SCENARIO = vampire(
    players=[2, 3],
    games=700,
    rules={"max_turns": 70},
    variants={"=é,": {"finish_round": True}},
    sweep={"board": ["lanes", "gauntlet"]},
)


def test_the_arrays_are_the_games_that_run_measures():
    for raw, cell in zip(fairfang.raw_games(SCENARIO), fairfang.run(SCENARIO).cells, strict=True):
        assert (raw.cell, raw.variant, raw.sweep) == (cell.number, cell.variant, cell.sweep)
        assert raw.game.tolist() == list(range(1, 701))
        assert raw.won.sum(axis=0).tolist() == cell.wins
        assert raw.turns.mean() == pytest.approx(cell.turns.mean)
        assert (raw.ending == "unfinished").sum() == cell.unfinished
        assert (raw.ending == "survival").sum() == cell.endings["survival"]
        for name, value in cell.metrics.items():
            assert np.nanmean(raw.metrics[name]) == pytest.approx(value.mean)


def test_the_file_holds_the_same_games_on_any_threads(here, monkeypatch):
    fairfang.run(SCENARIO, games_out="one.csv", threads=1)
    monkeypatch.setattr(tasks, "MAX_ROWS", 37)
    fairfang.run(SCENARIO, games_out=here / "many.csv", threads=4)
    assert (here / "one.csv").read_bytes() == (here / "many.csv").read_bytes()
    with (here / "one.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 8 * 700
    raw, own = fairfang.raw_games(SCENARIO)[5], [row for row in rows if row["cell"] == "6"]
    labels = {(row["variant"], row["players"], row["sweep.board"], row["won.3"]) for row in own}
    assert labels == {("'=é,", "2", "gauntlet", "")}
    assert [row["ending"] for row in own] == raw.ending.tolist()
    columns = {"game": raw.game, "turns": raw.turns, "won.2": raw.won[:, 1]}
    for name, values in (
        columns | {"first_bite_turn.1": raw.metrics["first_bite_turn"][:, 0]}
    ).items():
        np.testing.assert_array_equal([float(row[name] or "nan") for row in own], values)


@pytest.mark.parametrize(
    "values",
    [[0], [True, False], [0, 7, -7, 10, -100, 2**31 - 1, -(2**31)], ["a", 'b "c", é', "long"]],
)
def test_values_are_written_as_the_csv_module_would(values):
    written = games_file._fields(np.array(values))
    lines = [row.tobytes().replace(games_file.PADDING, b"").decode() for row in written]
    expected = [["", each if isinstance(each, str) else str(int(each))] for each in values]
    assert list(csv.reader(lines)) == expected


def test_a_precision_streams_every_game_once(cli, here):
    done = cli("run", write(here / "s.toml", tilt(precision=0.01)), "--games-out", "g.csv")
    numbers = [
        int(row["game"]) for row in csv.DictReader((here / "g.csv").read_text().splitlines())
    ]
    assert numbers == list(range(1, fairfang.run("s.toml").cells[0].games + 1))
    assert "Wrote g.csv" in done.stderr


def test_an_interrupted_run_leaves_the_old_file(here):
    class Impatient(fairfang.Progress):
        def played(self, games):
            raise KeyboardInterrupt

    (here / "g.csv").write_text("old")
    with pytest.raises(fairfang.Interrupted):
        fairfang.run(tilt(), games_out="g.csv", progress=Impatient())
    assert [path.read_text() for path in here.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("name", "games", "message"),
    [
        ("s.toml", 5, "should end in .csv"),
        ("no/g.csv", 5, "does not exist"),
        ("g.csv", 10**10, "GB"),
    ],
)
def test_a_file_that_cannot_be_written_is_refused_before_play(here, name, games, message):
    with pytest.raises(InputError, match=message):
        fairfang.run(tilt(sweep={"left": list(range(99))}), games=games, games_out=name)
    assert not list(here.iterdir())


def test_too_many_for_memory():
    with pytest.raises(InputError, match="held in memory"):
        fairfang.raw_games(tilt(games=10**9))

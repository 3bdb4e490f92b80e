"""Files of version 0.1.0 open whole. It saved the results in `format_1`: never remake them.

Nor remake `format_1_boards`, where each board file lies beside what that version read from it.
"""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

import fairfang
from fairfang.analyses.board import read_board
from fairfang_kernels.model.settings import guesses_in
from helpers import cells

SAMPLES = Path(__file__).with_name("format_1")
BOARDS = Path(__file__).with_name("format_1_boards")


def holds(now, stored):
    """A later version may add keys, but keeps every value."""
    if isinstance(stored, dict):
        return all(key in now and holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(holds, now, stored))
    return now == stored


@pytest.mark.parametrize("name", ["run", "tune", "sensitivity", "tournament", "ladder", "changes"])
def test_a_saved_result_opens_whole_and_can_be_shown(name, capsys):
    file = SAMPLES / f"{name}.json"
    result = fairfang.load(file)
    assert holds(result.model_dump(mode="json"), json.loads(file.read_text("utf-8")))
    fairfang.show(result, full=True)
    assert "Race" in capsys.readouterr().out


def test_a_scenario_with_its_board_cards_and_data_is_read_as_it_was():
    stored, planned = fairfang.load(SAMPLES / "run.json").cells, cells(SAMPLES / "scenario.toml")
    for before, cell in zip(stored, planned, strict=True):
        settings = cell.match.settings
        assert (cell.variant, cell.sweep) == (before.variant, before.sweep)
        assert (settings.model_dump(mode="json"), guesses_in(settings)) == (
            before.settings,
            before.guesses,
        )
    rules = planned[0].match.rules
    assert [(c.name, c.copies, c.squares) for c in rules.cards] == [("Walk", 3, 2), ("Run", 1, 5)]
    assert [list(rules.board.neighbours[square]) for square in (1, 6, 7)] == [[0, 2], [5, 7], [8]]
    assert (rules.board.jump(3), list(rules.board.groups["safe"])) == (8, [0, 6])


@pytest.mark.parametrize(
    "name", ["plain", "vampire-lanes", "vampire-tiny", "jagd-stand-in", "jagd-tiny"]
)
def test_a_board_file_gives_the_same_squares_numbers_and_drawing(name, monkeypatch):
    monkeypatch.chdir(BOARDS)
    drawing, notices = read_board(f"{name}.toml", None)
    read = json.dumps(asdict(drawing) | {"notices": notices})
    assert read == json.dumps(json.loads(Path(f"{name}.json").read_text("utf-8")))  # in order

"""Board files written for version 0.1.0, each beside what that version read from it."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest

from fairfang.analyses.board import read_board

SAMPLES = Path(__file__).with_name("released_boards")


@pytest.mark.parametrize(
    "name", ["plain", "vampire-lanes", "vampire-tiny", "jagd-stand-in", "jagd-tiny"]
)
def test_a_released_file_gives_the_same_squares_numbers_and_drawing(name, monkeypatch):
    monkeypatch.chdir(SAMPLES)
    drawing, notices = read_board(f"{name}.toml", None)
    read = json.dumps(asdict(drawing) | {"notices": notices})
    assert read == json.dumps(json.loads(Path(f"{name}.json").read_text("utf-8")))  # in order

"""`board`: reading a board file as the game that it is written for would."""

from pathlib import Path
from typing import Any

from fairfang_kernels import Board, Drawing, Settings
from fairfang_kernels.model.catalog import bundled_games
from fairfang_kernels.model.settings import changed_settings, notices_on
from fairfang_kernels.parts.drawing import boards_in
from fairfang_kernels.support.faults import authors_code
from fairfang_kernels.support.inputs import InputError, errors_in, read_toml

from ..planning.scenario import load_scenario


def read_board(name: str, game: str | None) -> tuple[Drawing, list[str]]:
    """A board's drawing and its notices. Unless a game is named, the file's keys tell whose."""
    if game:
        if not (owners := _owners(game)):
            raise InputError(f"--game: {game} has no board among its settings")
        return _as_setting(name, *owners[0][:2])
    with errors_in(name):
        if not Path(name).exists():
            raise InputError("there is no such file; for a bundled board, add --game and its game")
        keys = read_toml(Path(name)).keys()
        if "game" in keys:
            raise InputError("is a scenario; give the board's own file")
    usual = len(keys & Board.FORM.model_fields.keys())
    owners = [] if usual == len(keys) else [o for each in bundled_games() for o in _owners(each)]
    fits = [len(keys & board.FORM.model_fields.keys()) for *_, board in owners]
    if max(fits, default=0) > usual:
        return _as_setting(name, *owners[fits.index(max(fits))][:2])
    board = Board.read(name)
    return board.drawing(), board.notices


def _owners(game: str) -> list[tuple[Settings, str, Any]]:
    """The game's settings, with the name and the value of each one that is a board."""
    settings = load_scenario(game).defaults
    return [(settings, key, board) for key, board in boards_in(settings).items()]


def _as_setting(name: str, settings: Settings, key: str) -> tuple[Drawing, list[str]]:
    with authors_code():
        changed = changed_settings(settings, {key: name})
        drawing: Drawing = getattr(changed, key).drawing()
    return drawing, [notice for notice in notices_on(changed) if name in notice]

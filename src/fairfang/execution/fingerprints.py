"""Digests that tell whether two processes would play the very same games."""

import hashlib
from functools import cache
from pathlib import Path

import fairfang_kernels
from fairfang_kernels import native
from fairfang_kernels.model.catalog import sources_loaded
from fairfang_kernels.model.game import Game
from fairfang_kernels.play.playout import playout
from fairfang_kernels.play.secrets.redealing import redealer

PACKAGES = Path(__file__).parents[1], Path(fairfang_kernels.__file__).parent


def digest(*parts: object) -> str:
    """A short hash of the parts' `repr`, which must therefore be the same in every process."""
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:32]


@cache
def of_fairfang() -> str:
    """A digest of fairfang's own source, since two checkouts may share a version number."""
    files = (
        file for package in PACKAGES for file in sorted(package.rglob("*.py"), key=Path.as_posix)
    )
    return digest([file.read_text("utf-8") for file in files])


def of_code(game: Game) -> str:
    """A digest of all the code that a game's kernels can reach, and all that it declares."""
    key, _ = native.digest_of(playout(game), redealer(game), tuple(game.maps.values()))
    counted = game.metrics, game.usage, game.endings, game.score, game.stages, game.move_names
    seated = list(game.players), game.cooperative, game.roles, game.repeat_roles, game.sides
    return digest(key, counted, seated, list(game.counted_moves))


def of_game(game: Game) -> str:
    """A digest of a game's code, its source files as they were loaded, and fairfang's source."""
    sources = [text.splitlines() for text in sources_loaded.get(game, ())]  # whatever ends a line
    return digest(of_code(game), sources, of_fairfang())

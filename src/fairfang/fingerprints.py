"""Digests that tell whether two processes would play the very same games."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import fairfang_kernels
from fairfang_kernels import native
from fairfang_kernels.game import Game
from fairfang_kernels.playout import playout

PACKAGES = Path(__file__).parent, Path(fairfang_kernels.__file__).parent


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:32]


@cache
def of_fairfang() -> str:
    """Two checkouts may differ under one version number."""
    files = (file for each in PACKAGES for file in sorted(each.rglob("*.py")))
    return digest([file.read_text("utf-8") for file in files])


def of_code(game: Game) -> tuple[str, list[str]]:
    """Of all that its kernels can reach; and the files that hold that."""
    key, codes = native.reach(playout(game), game.redeal, tuple(game.maps.values()))
    return key, list(dict.fromkeys(code.co_filename for code in codes))


def of_game(game: Game) -> str:
    """With the text of its files."""
    (key, files), texts = of_code(game), []
    for file in files:
        with suppress(OSError):  # a notebook's cell has none
            texts.append(Path(file).read_bytes())
    return digest(key, texts, of_fairfang())

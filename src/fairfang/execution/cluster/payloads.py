"""What workers are sent: a game's files, and each cell's rules as kernels read them."""

import os
import pickle
import sys
import threading
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from fairfang_kernels.engine.match import Match
from fairfang_kernels.model.catalog import bundled_games, load_game, source_of
from fairfang_kernels.model.game import Game
from fairfang_kernels.primitives.packing import Parcel
from fairfang_kernels.support.faults import BUNDLED, authors_code
from fairfang_kernels.support.inputs import InputError, files_read, locate

from ...planning.cells import PlannedCell
from ...planning.scenario import Scenario
from ...utils import own_version
from .. import fingerprints
from ..jobs import Job

MOST_BYTES = 50_000_000  # in a game's files


@cache
def versions() -> dict[str, str]:
    """All that must agree, for two machines to play the same games."""
    own = f"{own_version()} ({fingerprints.of_fairfang()[:8]})"
    python = ".".join(map(str, sys.version_info[:2]))
    return {"Python": python, "fairfang": own} | {
        name: version(name) for name in ("numba", "numpy")
    }


@dataclass(frozen=True)
class GameBundle:
    """A game. Each path is given as its parts, less its root, to be laid out under another."""

    game: str | tuple[str, ...]  # an installed one's name, or its file
    strategy_files: list[tuple[str, ...]]
    files: dict[tuple[str, ...], bytes]
    code: str  # its fingerprint

    @classmethod
    def of(cls, scenario: Scenario) -> "GameBundle":
        name = _findable(scenario.file.game)
        source = source_of(name, scenario.folder)
        extras = [locate(each, scenario.folder).resolve() for each in scenario.file.strategy_files]
        with _noting_files() as opened, redirect_stdout(None):
            rules_kind(load_game(name, scenario.folder, scenario.file.strategy_files))
        homes = [file.parent for file in filter(None, [source, *extras])]
        homes = [home.parent if (home / "__init__.py").exists() else home for home in homes]
        own = [file for file in opened if _is_the_games(file, homes)]
        if sum(file.stat().st_size for file in own) > MOST_BYTES:
            raise InputError(f"the game's files are over the limit of {MOST_BYTES:,} bytes")
        files = {file.parts[1:]: file.read_bytes() for file in own}
        code = fingerprints.of_code(scenario.game)
        return cls(source.parts[1:] if source else name, [f.parts[1:] for f in extras], files, code)

    def opened(self, root: Path) -> Game:
        for parts, data in self.files.items():
            root.joinpath(*parts[:-1]).mkdir(parents=True, exist_ok=True)
            root.joinpath(*parts).write_bytes(data)
        name = self.game if isinstance(self.game, str) else str(root.joinpath(*self.game))
        game = load_game(name, root, [str(root.joinpath(*each)) for each in self.strategy_files])
        if fingerprints.of_code(game) != self.code:
            raise InputError("its code comes out differently there, or was edited just now")
        return game


def rules_kind(game: Game) -> type:
    """It is the same whatever the settings."""
    with authors_code():
        defaults = game.settings.defaults()
        for players in game.players[1:]:
            with suppress(InputError):
                return type(game.prepare(defaults, players))
        return type(game.prepare(defaults, game.players[0]))


def _findable(game: str | Game) -> str:
    """A name or a path."""
    if isinstance(game, str):
        return game
    script = sys.modules["__main__"]  # which has other names too, and must not run again
    for name, module in list(sys.modules.items()):  # the first is the one that made it
        scope = getattr(module, "__dict__", {})
        if scope.get("GAME") is game and module is not script and scope.get("__file__"):
            bundled = name.removeprefix(f"{BUNDLED}.").replace("_", "-")
            return bundled if bundled in bundled_games() else str(scope["__file__"])
    raise InputError("workers need the game as a file; save it in a .py file, and give that path")


def _is_the_games(file: Path, homes: list[Path]) -> bool:
    """Not what some library reads for itself."""
    if not homes or not file.is_file() or file.suffix == ".pyc":
        return False
    installed = Path(sys.prefix), Path(sys.base_prefix), *fingerprints.PACKAGES
    elsewhere = [each for each in installed if not any(h.is_relative_to(each) for h in homes)]
    is_near = file.resolve() in files_read or any(map(file.is_relative_to, homes))
    return is_near and not any(map(file.is_relative_to, elsewhere))


_noting: dict[int, list[Any]] = {}  # by thread


@contextmanager
def _noting_files() -> Iterator[set[Path]]:
    """A game may read its data in any way that it likes."""
    _start_listening()
    opened, names = set[Path](), _noting.setdefault(threading.get_ident(), [])
    try:
        yield opened
    finally:
        del _noting[threading.get_ident()]
    # By the names that the game uses, which may be links.
    paths = (os.path.abspath(os.fsdecode(n)) for n in names if not isinstance(n, int))  # noqa: PTH100
    opened.update(map(Path, paths))


@cache
def _start_listening() -> None:
    def hear(event: str, details: tuple[Any, ...]) -> None:
        if _noting and event == "open":
            _noting.get(threading.get_ident(), []).append(details[0])

    sys.addaudithook(hear)


def packed(value: object) -> bytes:
    return zlib.compress(pickle.dumps(value), 1)


def unpacked(data: bytes) -> Any:
    return pickle.loads(zlib.decompress(data))


def parcel_of(match: Match) -> bytes:
    return packed(Parcel([match.rules], ()))


def stripped(job: Job[Any]) -> Job[Any]:
    """With no game, and with a digest in place of each cell's rules."""
    return replace(job, group=tuple(map(_stripped, job.group)))


def _stripped(cell: PlannedCell) -> PlannedCell:
    match: Any = cell.match
    # All that play reads of the settings, whose own classes may not travel.
    lists = {u.names: u.names_in(match.settings) for u in match.game.usage if type(u.names) is str}
    settings = SimpleNamespace(**lists, max_turns=match.settings.max_turns)
    parts: Any = {"game": None, "settings": settings, "rules": match.rules_digest}
    return replace(cell, sweep={}, command=(), match=replace(match, **parts))

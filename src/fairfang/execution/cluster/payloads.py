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

from fairfang_kernels.engine.learners import Learners
from fairfang_kernels.engine.match import Match
from fairfang_kernels.model.catalog import bundled_games, load_game, source_of
from fairfang_kernels.model.game import Game
from fairfang_kernels.model.settings import default_settings
from fairfang_kernels.primitives.packing import PackedRecords
from fairfang_kernels.support.faults import BUNDLED, authors_code
from fairfang_kernels.support.inputs import InputError, files_read, locate

from ...planning.cells import PlannedCell
from ...planning.scenario import Scenario
from ...utils import fairfang_version
from .. import fingerprints
from ..jobs import Job

MOST_BYTES = 50_000_000  # in a game's files


@cache
def versions() -> dict[str, str]:
    """The versions that must agree for two machines to play the same games, by name."""
    fairfang = f"{fairfang_version()} ({fingerprints.of_fairfang()[:8]})"
    python = ".".join(map(str, sys.version_info[:2]))
    return {"Python": python, "fairfang": fairfang} | {
        name: version(name) for name in ("numba", "numpy")
    }


@dataclass(frozen=True)
class GameBundle:
    """A game's files, for a worker to load it from.

    Each path is given as its parts, less its root, to be laid out under another root.
    """

    game: str | tuple[str, ...]  # an installed game's name, or the path of its file
    strategy_files: list[tuple[str, ...]]
    files: dict[tuple[str, ...], bytes]
    code: str  # the digest of its code, which the worker's copy must match

    @classmethod
    def of(cls, scenario: Scenario) -> "GameBundle":
        """Bundle a scenario's game, by loading it again and noting which files it reads."""
        name = _findable(scenario.file.game)
        source = source_of(name, scenario.folder)
        extras = [locate(file, scenario.folder).resolve() for file in scenario.file.strategy_files]
        with _noting_files() as opened, redirect_stdout(None):
            rules_kind(load_game(name, scenario.folder, scenario.file.strategy_files))
        homes = [file.parent for file in filter(None, [source, *extras])]
        homes = [home.parent if (home / "__init__.py").exists() else home for home in homes]
        needed = [file for file in opened if _belongs_to_game(file, homes)]
        if sum(file.stat().st_size for file in needed) > MOST_BYTES:
            raise InputError(f"the game's files are over the limit of {MOST_BYTES:,} bytes")
        files = {file.parts[1:]: file.read_bytes() for file in needed}
        code = fingerprints.of_code(scenario.game)
        return cls(source.parts[1:] if source else name, [f.parts[1:] for f in extras], files, code)

    def opened(self, root: Path) -> Game:
        """Write the files under `root`, and load the game from there."""
        for parts, data in self.files.items():
            root.joinpath(*parts[:-1]).mkdir(parents=True, exist_ok=True)
            root.joinpath(*parts).write_bytes(data)
        name = self.game if isinstance(self.game, str) else str(root.joinpath(*self.game))
        game = load_game(name, root, [str(root.joinpath(*parts)) for parts in self.strategy_files])
        if fingerprints.of_code(game) != self.code:
            raise InputError("its code comes out differently there, or was edited just now")
        return game


def rules_kind(game: Game) -> type:
    """The type of the record that a game's `prepare` gives, which no setting changes."""
    with authors_code():
        defaults = default_settings(game.settings)
        for players in game.players[1:]:
            with suppress(InputError):
                return type(game.prepare(defaults, players))
        return type(game.prepare(defaults, game.players[0]))


def _findable(game: str | Game) -> str:
    """The name or the path by which a worker can load a game."""
    if isinstance(game, str):
        return game
    script = sys.modules["__main__"]  # which has other names too, and must not run again
    for name, module in list(sys.modules.items()):  # the first is the one that made it
        scope = getattr(module, "__dict__", {})
        if scope.get("GAME") is game and module is not script and scope.get("__file__"):
            bundled = name.removeprefix(f"{BUNDLED}.").replace("_", "-")
            return bundled if bundled in bundled_games() else str(scope["__file__"])
    raise InputError("workers need the game as a file; save it in a .py file, and give that path")


def _belongs_to_game(file: Path, homes: list[Path]) -> bool:
    """Whether an opened file is the game's, and not one that a library reads for itself."""
    if not homes or not file.is_file() or file.suffix == ".pyc":
        return False
    installed = Path(sys.prefix), Path(sys.base_prefix), *fingerprints.PACKAGES
    elsewhere = [root for root in installed if not any(h.is_relative_to(root) for h in homes)]
    is_near = file.resolve() in files_read or any(map(file.is_relative_to, homes))
    return is_near and not any(map(file.is_relative_to, elsewhere))


_opened_by_thread: dict[int, list[Any]] = {}  # for each thread that is in `_noting_files`


@contextmanager
def _noting_files() -> Iterator[set[Path]]:
    """Collect the files that this thread opens, since a game may read its data in any way.

    The set is filled when the block ends.
    """
    _start_listening()
    opened = set[Path]()
    names = _opened_by_thread.setdefault(threading.get_ident(), [])
    try:
        yield opened
    finally:
        del _opened_by_thread[threading.get_ident()]
    # By the names that the game uses, which may be links.
    paths = (os.path.abspath(os.fsdecode(n)) for n in names if not isinstance(n, int))  # noqa: PTH100
    opened.update(map(Path, paths))


@cache
def _start_listening() -> None:
    """Add the audit hook that hears of opened files: only once, since it cannot be removed."""

    def hear(event: str, details: tuple[Any, ...]) -> None:
        if _opened_by_thread and event == "open":
            _opened_by_thread.get(threading.get_ident(), []).append(details[0])

    sys.addaudithook(hear)


def packed(value: object) -> bytes:
    """A value pickled and compressed, to send."""
    return zlib.compress(pickle.dumps(value), 1)


def unpacked(data: bytes) -> Any:
    """The value that `packed` was given."""
    return pickle.loads(zlib.decompress(data))


def parcel_of(match: Match) -> bytes:
    """A match's rules, with all that they point at, packed to send."""
    return packed(PackedRecords([match.rules], ()))


def stripped(job: Job[Any]) -> Job[Any]:
    """A job made light enough to send: with no game, and a digest for each cell's rules."""
    return replace(job, group=tuple(map(_stripped, job.group)))


def _stripped(cell: PlannedCell) -> PlannedCell:
    match: Any = cell.match
    # All that play reads of the settings, whose own classes may not travel.
    tables = match.game.usage_tables()
    lists = {u.names: u.names_in(match.settings) for u in tables if type(u.names) is str}
    settings = SimpleNamespace(**lists, max_turns=match.settings.max_turns)
    parts: Any = {"game": None, "settings": settings, "rules": match.rules_digest}
    parts["learners"] = Learners(match.learners.seed, panels=match.panels)
    return replace(cell, sweep={}, command=(), match=replace(match, **parts))

"""Finding a game: a folder under `games/`, an author's file or package, or an entry point."""

import importlib
import inspect
import os
import pkgutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from ..support.faults import BUNDLED, CORE, GameError, Line, authors_code
from ..support.importer import Importer, fresh_imports, note_imports
from ..support.inputs import InputError, did_you_mean, errors_in, locate, unknown_name
from .game import Game
from .game_checks import HOOKS
from .strategies import STRATEGY_ARGUMENTS, Strategy

ENTRY_POINTS = "fairfang.games"

# The text of each author's file that was read to load a game
sources_loaded = WeakKeyDictionary[Game, list[bytes]]()


def bundled_games() -> list[str]:
    """The names of the games that come with fairfang, as a scenario writes them."""
    found = pkgutil.iter_modules([str(CORE / "games")])
    return sorted(module.name.replace("_", "-") for module in found)


def known_games() -> list[str]:
    """The names of the bundled games, and then of those that installed packages declare."""
    return list(dict.fromkeys([*bundled_games(), *sorted(entry_points(group=ENTRY_POINTS).names)]))


def source_of(name: str, folder: Path = Path()) -> Path | None:
    """The file of a game that is given by its path; None for any other game."""
    path = locate(name, folder)
    source = path if path.suffix == ".py" else path / "__init__.py"
    return source.resolve() if name not in bundled_games() and _is_file(source) else None


def load_game(game: str | Game, folder: Path = Path(), strategy_files: Sequence[str] = ()) -> Game:
    """Load a game by its name or path, with any strategies from `strategy_files` added.

    Paths are relative to `folder`. Every call reads an author's files again. A game that is given
    as an object is refused if its code has been replaced since it was made.
    """
    with errors_in("strategy_files"):
        extras = [_strategy_file(name, folder) for name in strategy_files]
    source = source_of(game, folder) if isinstance(game, str) else None
    if isinstance(game, Game):
        _check_current(game)
    elif game in bundled_games():
        game = importlib.import_module(f"{BUNDLED}.{game.replace('-', '_')}").GAME
    if isinstance(game, Game) and not extras:
        return game
    files = [source, *extras] if source else extras
    homes = [file.parents[1] if file.name == "__init__.py" else file.parent for file in files]
    with fresh_imports(homes) as importer, authors_code():
        if isinstance(game, str):
            with errors_in("game"):
                game = _game_in(_import(game, source, folder, importer), game)
        added = [new for file in extras for new in _strategies_in(importer.load(file), game)]
        loaded = _with_strategies(game, added) if added else game
    sources_loaded[loaded] = importer.texts
    return loaded


def _is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (never raises)


def _import(name: str, source: Path | None, folder: Path, importer: Importer) -> Any:
    """The module at `source`, or else what the entry point of this name holds."""
    if source:
        return importer.load(source)
    for entry in entry_points(group=ENTRY_POINTS, name=name):
        return entry.load()
    path = locate(name, folder)
    nearby = [str(Path(name).with_name(file.name)) for file in sorted(path.parent.glob("*.py"))]
    if path.suffix == ".py":
        hint = f"; {did_you_mean(name, nearby)}" if nearby else ""
        raise InputError(f"there is no file {path}{hint}")
    raise unknown_name("game", name, [*known_games(), *nearby])


def _game_in(found: Any, name: str) -> Game:
    game = getattr(found, "GAME", found)
    if not isinstance(game, Game):
        raise GameError(f"{name} defines no game; add `GAME = Game(...)`")
    return game


def _strategy_file(name: str, folder: Path) -> Path:
    path = locate(name, folder)
    if path.suffix != ".py" or not _is_file(path):
        raise InputError(f"there is no Python file {path}")
    return path.resolve()


def _strategies_in(module: ModuleType, game: Game) -> list[Strategy]:
    """The strategies and presets in a strategy file, but for those that the game has."""
    found = [
        function
        for name, function in vars(module).items()
        if inspect.isfunction(function)
        if function.__globals__ is vars(module) or hasattr(function, "preset_of")
        if name == function.__name__ and not name.startswith("_")
        if list(inspect.signature(function).parameters)[:4] == STRATEGY_ARGUMENTS.split(", ")
    ]
    if not found:
        signature = f"def my_way({STRATEGY_ARGUMENTS}):"
        raise GameError(f"{module.__file__} has no strategy; write one as `{signature}`")
    return [strategy for strategy in found if strategy not in game.strategies]


def _with_strategies(game: Game, added: list[Strategy]) -> Game:
    sensible = game.sensible_anywhere()  # a file's strategies play only where they are named
    for strategy in added:
        try:
            game = replace(game, strategies=[*game.strategies, strategy], sensible_play=sensible)
        except TypeError as error:
            raise GameError(str(error), Line.of(strategy)) from None
    return game


def _check_current(game: Game) -> None:
    """A game that is given as an object must not play code that its author has replaced."""
    if edited := note_imports():
        raise InputError(
            f"game: the module {edited[0]} was edited after Python imported it. Give the game by "
            "its path, which always reads the files again; or reload the module, and make the "
            "Game again"
        )
    hooks = [getattr(game, name) for name in HOOKS]
    for part in (
        *hooks,
        *game.strategies,
        *game.invariants,
        *game.maps.values(),
        game.state,
        game.settings,
    ):
        module = sys.modules.get(getattr(part, "__module__", ""))
        scope = getattr(part, "__globals__", None) or getattr(module, "__dict__", {})
        name = getattr(part, "__qualname__", "")
        if (now := scope.get(name, part)) is not part and type(now) is type(part):
            raise InputError(
                f"game: `{name}` was defined again after this Game was made; make the Game again"
            )

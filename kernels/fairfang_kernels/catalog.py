"""Finding a game: a folder under `games/`, or a user's module. Either holds a `GAME`."""

import importlib
import importlib.util
import itertools
import pkgutil
import sys
from pathlib import Path
from types import ModuleType

from .game import Game
from .inputs import InputError, locate, unknown

_loads = itertools.count()


def bundled_games() -> list[str]:
    found = pkgutil.iter_modules([str(Path(__file__).with_name("games"))])
    return sorted(module.name.replace("_", "-") for module in found)


def load_game(name: str, folder: Path = Path()) -> Game:
    if name in bundled_games():
        module = importlib.import_module(f"{__package__}.games.{name.replace('-', '_')}")
    else:
        path = locate(name, folder)
        source = path if path.suffix == ".py" else path / "__init__.py"
        if not source.is_file():
            if path.suffix == ".py":
                raise InputError(f"there is no file {path}")
            raise unknown("game", name, bundled_games())
        module = _import(source)
    game = getattr(module, "GAME", None)
    if not isinstance(game, Game):
        raise InputError(f"{name} defines no game; add `GAME = Game(...)`")
    return game


def _import(source: Path) -> ModuleType:
    """Under a new name and without bytecode files, so that every load sees the latest edit."""
    spec = importlib.util.spec_from_file_location(f"fairfang_game_{next(_loads)}", source)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise InputError(f"{source} does not load: {type(error).__name__}: {error}") from None
    finally:
        sys.dont_write_bytecode = before
    return module

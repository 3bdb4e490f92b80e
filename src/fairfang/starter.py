"""`new`: a commented scenario to start from, with copies of the game's data files."""

import os
import textwrap
from pathlib import Path

from fairfang_kernels.catalog import bundled_games, load_game
from fairfang_kernels.game import Game
from fairfang_kernels.inputs import InputError, shown, toml, unknown, within


def write_starter(name: str, game_name: str | None) -> list[Path]:
    """Returns the files written, the scenario first. It never overwrites one."""
    if not Path(name).stem.strip(". ") or not name.isprintable():
        raise InputError(f"{shown(name)} is not a file name; try `fairfang new my-rules`")
    path = Path(name if name.endswith(".toml") else f"{name}.toml")
    game_name = _pick_game(game_name, path.stem)
    game = load_game(game_name)
    copies = {
        key: path.with_name(f"{path.stem}-{key}{source.suffix}")
        for key, source in game.starter_files.items()
    }
    files = {path: _scenario(game_name, game, path, copies).encode()}
    files |= {copies[key]: source.read_bytes() for key, source in game.starter_files.items()}
    if not path.parent.is_dir():
        raise InputError(f"{path}: the folder {path.parent} does not exist; create it first")
    for file in files:
        if os.path.lexists(file):
            raise InputError(f"{file}: already exists; choose another name, or remove it first")
    for file, content in files.items():
        with file.open("xb") as new:
            new.write(content)
    return list(files)


def _pick_game(asked: str | None, stem: str) -> str:
    names = bundled_games()
    if asked is not None and asked not in names:
        with within("--from"):
            raise unknown("game", asked, names)
    if asked or stem in names:
        return asked or stem
    return next(name for name in names if load_game(name).introductory)


def _scenario(name: str, game: Game, path: Path, copies: dict[str, Path]) -> str:
    defaults, strategies = game.settings().model_dump(mode="json"), game.strategies
    rules = []
    for key, field in game.settings.model_fields.items():
        about = f"{game.settings.source(key).capitalize()}: {field.description}"
        rules += textwrap.wrap(about, 100, initial_indent="# ", subsequent_indent="# ")
        line = f"{key} = {toml(copies[key].name if key in copies else defaults[key])}"
        rules += [line if key in copies else f"# {line}", ""]
    counted = next((key for key in reversed(defaults) if type(defaults[key]) is int), "max_turns")
    return TEMPLATE.format(
        title=game.title,
        file=path.name,
        game=name,
        players=list(game.players),
        strategy=strategies[0].__name__,
        strategies=toml([strategy.__name__ for strategy in strategies]),
        rules="\n".join(rules),
        span=f"{counted} = {{min = {defaults[counted]}, max = {defaults[counted] + 3}}}",
        change=f"{counted} = {defaults[counted] + 1}",
    )


TEMPLATE = """\
# A scenario for {title}. Play it with: fairfang run {file}
# Remove the # from a line to use it. `fairfang games {game}` explains the names.

game = "{game}"
players = {players}
strategies = "{strategy}"  # one for all seats, or a list by seat
games = 100_000  # for each number of players, variant and point of the sweep
# Or, in place of games, `precision = 0.002` plays until each win rate is known that closely.
seed = 1
# tolerance = 0.02  # seats are fair when their win rates are within 2 points

[rules]  # changes to the game's defaults; together they are the "baseline"

{rules}
# A variant is a rival to the baseline: changes on top of [rules], on the same dice.
# [variants.my-fix]
# {change}

# Goals say what good means. With --strict, a run exits with 1 unless they are met.
# [goals]
# seat_gap = {{max = 0.02}}

# `fairfang tune {file}` searches these values for rules that meet the goals.
# [tune]
# {span}

# A sweep plays everything above under each combination of its values.
# [sweep]
# strategies = {strategies}
"""

"""`new`: a scenario to start from, with a game to edit or with copies of a game's data files."""

import os
import re
import textwrap
from pathlib import Path

from fairfang_kernels.model.catalog import bundled_games, load_game, source_of
from fairfang_kernels.model.game import Game
from fairfang_kernels.model.settings import data_file_of, default_settings, mark_of, settings_marked
from fairfang_kernels.support.faults import authors_code
from fairfang_kernels.support.inputs import InputError, as_written, errors_in, toml, unknown_name

from ..planning.scenario import shipped_folder
from ..text import as_typed
from ..utils import flatten

TEMPLATES = Path(__file__).with_name("templates")
DATA = "data"  # the scenario's key for a game's data file
LONGEST_LINE = 120  # a table of settings that is longer is shown by its first entry


def write_game(name: str) -> list[Path]:
    """Write a small game to edit, and its scenario. Give their paths, the scenario's first."""
    code = _file_named(name.removesuffix(".toml"), ".py")
    path = code.with_suffix(".toml")
    title = toml(code.stem.replace("_", " ").replace("-", " ").title())
    names = {"game": as_typed([code.name]), "file": as_typed([path.name])}
    scenario = _template("game.toml").format(quoted=toml(f"./{code.name}"), **names)
    game = _template("game.py").replace('"My Game"', title)
    return _write({path: scenario.encode(), code: game.encode()})


def example_names() -> list[str]:
    """The names of the small games that `write_example` can copy."""
    return sorted(path.stem for path in shipped_folder("examples").glob("*.toml"))


def write_example(name: str) -> list[Path]:
    """Copy an example here, with its scenario and its data. Give their paths, in that order."""
    folder, stem = shipped_folder("examples"), Path(name).stem.lower().replace("-", "_")
    if stem not in example_names():
        raise unknown_name("example", name, example_names())
    code = (folder / f"{stem}.py").read_text("utf-8")
    files = [
        Path(each) for each in (f"{stem}.toml", f"{stem}.py", *re.findall(r'"(data/.+?)"', code))
    ]
    for file in files:
        file.parent.mkdir(exist_ok=True)
    return _write({file: (folder / file).read_bytes() for file in files})


def write_starter(name: str, game_name: str | None) -> list[Path]:
    """Write a scenario, and copies of its game's files. Give their paths, the scenario's first."""
    path = _file_named(name, ".toml")
    game_name = game_name or _usual_game(path.stem)
    with errors_in("--from"):
        game = load_game(game_name)
    if source_of(game_name):
        game_name = Path(os.path.relpath(Path(game_name).expanduser(), path.parent)).as_posix()
    data = data_file_of(game.settings)
    sources = {**game.starter_files, **({DATA: data} if data else {})}
    copies = {key: path.with_name(f"{path.stem}-{key}{s.suffix}") for key, s in sources.items()}
    contents = {key: source.read_bytes() for key, source in sources.items()}
    in_rules = dict(copies)
    # If the data file has an entry for a copied file, the copy is named there, beside its source.
    for key in game.starter_files if data else ():
        entry = rf'(?m)^({key} = {{ value = )"[^"]*"'.encode()
        if found := re.search(entry, contents[DATA]):
            named = found[1] + toml(in_rules.pop(key).name).encode()
            contents[DATA] = contents[DATA].replace(found[0], named)
    files = {path: _scenario_text(game_name, game, path, in_rules).encode()}
    return _write(files | {copies[key]: content for key, content in contents.items()})


def _file_named(name: str, suffix: str) -> Path:
    if not Path(name).stem.strip(". ") or not name.isprintable():
        raise InputError(f"{as_written(name)} is not a file name; try my-rules")
    return Path(name if name.endswith(suffix) else f"{name}{suffix}")


def _toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else toml(name)


def _template(name: str) -> str:
    return (TEMPLATES / name).read_text("utf-8")


def _write(files: dict[Path, bytes]) -> list[Path]:
    """Write these new files; or none, if one exists already or its folder does not."""
    for file in files:
        if not file.parent.is_dir():
            raise InputError(f"{file}: the folder {file.parent} does not exist; create it first")
        if os.path.lexists(file):
            raise InputError(f"{file}: already exists; choose another name, or remove it first")
    for file, content in files.items():
        with file.open("xb") as new:
            new.write(content)
    return list(files)


def _usual_game(stem: str) -> str:
    """The bundled game of this name, or else the one that is meant as an introduction."""
    names = bundled_games()
    return stem if stem in names else next(name for name in names if load_game(name).introductory)


def _scenario_text(name: str, game: Game, path: Path, copies: dict[str, Path]) -> str:
    """A starter scenario that lists every setting. `copies` has the files to point it at."""
    with authors_code():
        settings = default_settings(game.settings)
    defaults = settings.model_dump(mode="json")
    rules = []
    for key, field in game.settings.model_fields.items():
        about = f"{mark_of(settings, key).source.capitalize()}: {field.description or key}"
        rules += textwrap.wrap(about, 100, initial_indent="# ", subsequent_indent="# ")
        line = f"{key} = {toml(copies[key].name if key in copies else defaults[key])}"
        if len(line) > LONGEST_LINE and isinstance(defaults[key], dict):  # one entry shows the way
            entry, value = next(iter(flatten({key: defaults[key]}).items()))
            line = f"{'.'.join(map(_toml_key, entry.split('.')))} = {toml(value)}"
        rules += [line if key in copies else f"# {line}", ""]
    numbers = [key for key in settings_marked(settings, "rulebook") if type(defaults[key]) is int]
    example = numbers[-1] if numbers else "max_turns"  # the setting that the examples change
    gap = "side_gap" if game.sides else "faction_gap" if game.roles else "seat_gap"
    has_rivals = game.parties(max(game.players)).are_rivals
    by_role = {_toml_key(role): game.strategies_for(role)[0] for role in game.roles}
    seating = (
        f"{toml(by_role)}  # by role"
        if game.plays_by_role
        else f'"{game.strategies[0].__name__}"  # one for all seats, or a list by seat'
    )
    role = next(iter(game.role_strategies), None)
    swept_key = f"strategies.{_toml_key(role)}" if role else "strategies"
    more = []
    if game.factions:
        more.append(f'roles = "all"  # every line-up, or a list by seat from {toml(game.roles)}\n')
    if DATA in copies:
        more.append(f"{DATA} = {toml(copies[DATA].name)}  # correct the game's values there\n")
    return _template("scenario.toml").format(
        title=" ".join(game.title.split()),
        file=path.name,
        game=name,
        quoted=toml(name),
        players=list(game.players),
        strategy=game.strategies[0].__name__,
        swept=f"{swept_key} = {toml(game.strategies_for(role))}",
        seating=seating,
        more="".join(more),
        rules="\n".join(rules),
        goal=f"{gap} = {{max = 0.02}}" if has_rivals else "win_rate = {min = 0.55, max = 0.65}",
        span=f"{example} = {{min = {defaults[example]}, max = {defaults[example] + 3}}}",
        change=f"{example} = {defaults[example] + 1}",
    )

"""A scenario: the file as written, and what the command line puts over it."""

import math
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, StrictInt, field_validator, model_validator

from fairfang_kernels.model.catalog import known_games, load_game, source_of
from fairfang_kernels.model.game import Game
from fairfang_kernels.model.settings import (
    Settings,
    corrected_settings,
    default_settings,
    settings_marked,
)
from fairfang_kernels.support.faults import DataError, authors_code
from fairfang_kernels.support.inputs import (
    F,
    Form,
    InputError,
    as_written,
    did_you_mean,
    errors_in,
    fill,
    locate,
    read_toml,
    toml,
)

from ..results.base import Names, Z
from ..text import bare
from ..utils import fairfang_version, flatten
from .names import NamesTable

MAX_GAMES = 10**10  # in one cell
MAX_SAMPLED = MAX_PLAYOUTS = 100_000  # for the shape: games in a cell, and playouts from a position

Players = int | Sequence[int] | str | None  # the numbers of players, such as 3, [2, 4] or "2-4"


def _parse_counts(text: str) -> list[int]:
    counts: list[int] = []
    for part in text.strip("[]").replace(",", " ").split():
        match = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", part)
        if not match:
            raise InputError(f"write counts as 3, 2,4 or 2-4, not {as_written(part)}")
        first, last = sorted((int(match[1]), int(match[2] or match[1])))
        counts += range(first, last + 1)
    return counts


class Overrides(Form):
    """The keys of a scenario that the command line can override."""

    players: Annotated[list[StrictInt], Field(min_length=1)] | None = None
    games: int = Field(100_000, ge=1, le=MAX_GAMES)
    precision: float | None = Field(None, examples=[0.001])
    seed: int = Field(1, ge=0, lt=2**64)
    rules: dict[str, Any] = Field(default_factory=dict)

    @field_validator("players", mode="before")
    @classmethod
    def _one_or_several(cls, players: Any) -> Any:
        if isinstance(players, str):
            players = _parse_counts(players)
        if players is not None and not isinstance(players, list | tuple | range):
            return [players]
        if players is not None and not players:
            raise InputError("is empty; list at least one number of players")
        return players

    @field_validator("precision", "tolerance", check_fields=False)
    @classmethod
    def _is_a_fraction(cls, share: float | None) -> float | None:
        if share is not None and not 0 < share < 1:
            raise InputError("should be between 0 and 1; write 0.02 for 2 points")
        return share

    @model_validator(mode="after")
    def _one_size(self) -> Self:
        if self.precision and "games" in self.model_fields_set:
            raise InputError(
                "precision: takes the place of games; remove one (max_games caps a precision)"
            )
        return self

    def as_typed(self) -> list[str]:
        """These overrides as command-line words, less the number of games, which alters no game."""
        words = ["--seed", str(self.seed)] if "seed" in self.model_fields_set else []
        if self.players:
            words += ["--players", ",".join(map(str, self.players))]
        for key, value in flatten(self.rules).items():
            words += ["--set", f"{key}={value if isinstance(value, str | Path) else toml(value)}"]
        return words


class Shape(Form):
    """The [shape] table: how many games to sample, and the most playouts from one position."""

    games: int | None = Field(default=None, ge=1, le=MAX_SAMPLED)  # in each cell
    playouts: int = Field(default=4000, ge=100, le=MAX_PLAYOUTS)


class ScenarioFile(Overrides, title="scenario file"):
    """Every key of a scenario file. Most tables are checked later, by what uses them."""

    game: Any
    question: str = ""
    conclusion: str = ""
    names: NamesTable = Field(default_factory=NamesTable)
    data: str | None = Field(None, examples=["my-data.toml"])
    strategy_files: list[str] = Field(default_factory=list, examples=[["bots.py"]])
    strategies: Any = None
    roles: Any = None
    tolerance: float = Field(0.02, examples=[0.02])
    watch: list[str] | None = Field(None, examples=[["a metric", "an ending"]])
    max_games: int = Field(10_000_000, ge=1, le=MAX_GAMES)
    variants: dict[str, dict[str, Any]] = Field(default_factory=dict)
    sweep: dict[str, Any] = Field(default_factory=dict)
    goals: dict[str, Any] = Field(default_factory=dict)
    tune: dict[str, Any] = Field(default_factory=dict)
    sensitivity: dict[str, Any] = Field(default_factory=dict)
    tournament: dict[str, Any] = Field(default_factory=dict)
    ladder: dict[str, Any] = Field(default_factory=dict)
    shape: Shape | None = Field(None, examples=[True])
    unfold: bool = False

    @field_validator("game")
    @classmethod
    def _is_a_game(cls, game: Any) -> str | Game:
        if not isinstance(game, str | os.PathLike | Game):
            raise InputError(f"should be a game's name or file, not {as_written(game)}")
        return game if isinstance(game, Game) else os.fspath(game)

    @field_validator("shape", mode="before")
    @classmethod
    def _on_or_off(cls, shape: Any) -> Any:
        return ({} if shape else None) if isinstance(shape, bool) else shape

    @field_validator("data", mode="before")
    @classmethod
    def _may_be_a_path(cls, file: Any) -> Any:
        return os.fspath(file) if isinstance(file, os.PathLike) else file

    @field_validator("strategy_files", mode="before")
    @classmethod
    def _one_file_or_several(cls, files: Any) -> Any:
        listed = files if isinstance(files, list | tuple) else [files]
        return [os.fspath(file) if isinstance(file, os.PathLike) else file for file in listed]

    @field_validator("variants", mode="before")
    @classmethod
    def _each_is_named(cls, variants: Any) -> Any:
        for key, value in variants.items() if isinstance(variants, Mapping) else ():
            if not isinstance(value, Mapping):
                raise InputError(f"{key}: put it under a variant's name, as in [variants.my-fix]")
        return variants

    @model_validator(mode="after")
    def _caps_a_precision(self) -> Self:
        if "max_games" in self.model_fields_set and not self.precision:
            raise InputError("max_games: caps a precision; add one, or write games instead")
        return self


@dataclass(frozen=True)
class Scenario:
    """A loaded scenario: its file, its game, and the command's overrides."""

    name: str  # as the user gave it; empty for one given as a dict
    folder: Path  # paths are relative to it
    game: Game
    game_defaults: Settings  # kept, since making them may read files
    defaults: Settings  # the game's defaults, with the scenario's `data` on top
    file: ScenarioFile  # with all of `overrides` but the rules put over it
    overrides: Overrides
    names: Names
    command_words: Sequence[str] = ()  # the command's name, and then its options

    @property
    def game_name(self) -> str:
        """The game's name or path, as a command typed in the current folder would give it."""
        name = self.file.game
        if isinstance(name, Game):
            return name.title
        return str(locate(name, self.folder) if source_of(name, self.folder) else name)

    @property
    def most_games(self) -> int:
        """The most games that one cell may play: its `games`, or the cap on a precision."""
        return self.file.max_games if self.file.precision else self.file.games

    @property
    def usual_games(self) -> int:
        """About how many games one cell will play.

        For a precision, that is as many as an even game of two needs; no game needs many more.
        """
        if precision := self.file.precision:
            return min(math.ceil((Z / 2 / precision) ** 2), self.most_games)
        return self.file.games

    def about(self) -> dict[str, Any]:
        """The fields of a result's `About`, all but its notices."""
        words = self.command_words
        return {
            "version": fairfang_version(),
            "command": [words[0], self.name, *words[1:]] if self.name and words else [],
            "game": self.game_name,
            "title": self.game.title,
            "question": self.file.question,
            "conclusion": self.file.conclusion.strip(),
            "names": self.names,
            "seed": self.file.seed,
            "has_secrets": self.game.has_secrets,
            "sides": {side: list(roles) for side, roles in self.game.sides.items()},
            "defaults": self.game_defaults.model_dump(mode="json"),
            "limits": settings_marked(self.defaults, "limit"),
            "rulings": list(self.game.rulings),
            "caveats": list(self.game.caveats),
        }

    def with_command(self, command: str, *flags: str, **options: Any) -> "Scenario":
        """The scenario with a note of the command that asked for it, for its result to quote.

        `flags` and `options` are the command's own. A list repeats an option, and None omits it.
        """
        given = self.overrides.model_dump(include={"games", "precision"}, exclude_unset=True)
        words = [command, *self.overrides.as_typed(), *flags]
        for key, value in (given | options).items():
            if value is not None:
                for item in value if isinstance(value, list) else [value]:
                    words += [f"--{key}", bare(item)]
        return replace(self, command_words=words)

    def with_keys(self, **keys: Any) -> "Scenario":
        """The scenario with these keys of its file changed. `games` displaces a precision."""
        displaced = {"precision": None} if "games" in keys else {}
        return replace(self, file=self.file.model_copy(update=keys | displaced))


def shipped_folder(name: str) -> Path:
    """A folder that lies at the top of a clone, and inside the package once that is installed."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parents[1] / name


def bundled_scenarios() -> dict[str, Path]:
    """The file of each scenario that ships with fairfang, by its name."""
    folder = shipped_folder("scenarios")
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


# A file, a bundled name, a dict laid out like a file, a game, or a scenario that is loaded already
Source = str | os.PathLike[str] | Mapping[str, Any] | Game | Scenario


def load_scenario(source: Source, **overrides: Any) -> Scenario:
    """Read a scenario and its game, unless that is done, and put the command's options over it.

    A game stands for the scenario that sets nothing else. `overrides` are the fields of
    `Overrides`, unchecked; None leaves the file's value.
    """
    scenario = source if isinstance(source, Scenario) else _read(source)
    given = typed_options(Overrides, overrides)
    keys = given.model_dump(exclude_unset=True, exclude={"rules"})
    return replace(scenario, overrides=given).with_keys(**keys)


def _read(source: str | os.PathLike[str] | Mapping[str, Any] | Game) -> Scenario:
    name = "" if isinstance(source, Mapping | Game) else os.fspath(source)
    with errors_in(name):
        table, folder = _written(source)
        _check_placement(table, folder)
        file = fill(ScenarioFile, table)
        game = load_game(file.game, folder, file.strategy_files)
    try:
        with authors_code():
            game_defaults = default_settings(game.settings)
    except InputError as error:
        raise DataError(f"{game.title}: {error}") from None
    with errors_in(name), errors_in("data"), authors_code():
        defaults = (
            corrected_settings(game_defaults, locate(file.data, folder))
            if file.data
            else game_defaults
        )
    with errors_in(name), errors_in("names"):
        names = file.names.read(game, file.variants, file.goals, file.sweep)
    return Scenario(name, folder, game, game_defaults, defaults, file, fill(Overrides, {}), names)


def _written(source: Any) -> tuple[Mapping[str, Any], Path]:
    """A scenario's keys, and the folder that its paths start from."""
    if isinstance(source, Mapping):
        return source, Path()
    if not isinstance(source, Game) and (path := _find(os.fspath(source))):
        return read_toml(path), path.parent
    return {"game": source}, Path()


def typed_options(form: type[F], given: Mapping[str, Any]) -> F:
    """Check a command's options against a form, skipping None. An error names the `--option`."""
    try:
        return fill(form, {key: value for key, value in given.items() if value is not None})
    except InputError as error:
        raise InputError(f"--{error}") from None


def _check_placement(table: Mapping[str, Any], folder: Path) -> None:
    """Refuse a setting that is written at the top of the file, and not under [rules]."""
    strays = [key for key in table if key not in ScenarioFile.model_fields]
    if strays and isinstance(table.get("game"), str):
        settings = load_game(table["game"], folder).settings.model_fields
        if strays[0] in (*settings, "for_players"):
            raise InputError(f"{strays[0]}: belongs under [rules], or under a variant")


def _find(name: str) -> Path | None:
    """The file of the scenario with this name; None if the name is a game's."""
    bundled, stem = bundled_scenarios(), Path(name).stem
    is_an_example = Path(name).parent == Path("examples") and not Path("examples").exists()
    if is_an_example and stem in (each.stem for each in shipped_folder("examples").glob("*.py")):
        raise InputError(f"this is no clone; `fairfang new --example {stem}` copies that out")
    if name.endswith(".py"):
        return None
    for path in Path(name), Path(f"{name}.toml"), bundled.get(name):
        if path and os.path.exists(path) and not path.is_dir():  # noqa: PTH110 (never raises)
            return path
    games = known_games()
    if name in games or (name and source_of(name)):
        return None
    nearby = [str(p) for kind in ("*.toml*", "*.py") for p in sorted(Path(name).parent.glob(kind))]
    hint = did_you_mean(name, [*bundled, *games, *nearby])
    raise InputError(f"there is no such scenario or game; {hint}")

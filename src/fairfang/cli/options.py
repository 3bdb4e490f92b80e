"""The options that commands share, and reading what is typed for them."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from fairfang_kernels.support.inputs import InputError, shown, typed_value


def option(about: str, metavar: str, *names: str) -> Any:
    return typer.Option(*names, help=about, metavar=metavar, show_default=False)


def flag(name: str, about: str) -> Any:
    return typer.Option(name, help=about)


Scenario = Annotated[
    str, typer.Argument(help="A scenario file, or a bundled scenario's name, or a game.")
]
Games = Annotated[str | None, option("Games in each cell, such as 1_000_000 or 1e6.", "N")]
Seed = Annotated[int | None, option("The seed for all dice.", "N")]
Players = Annotated[list[str] | None, option("Player counts, such as 3, 2,4 or 2-4.", "COUNTS")]
Set = Annotated[list[str] | None, option("Change a rule; repeat for more.", "RULE=VALUE", "--set")]
Threads = Annotated[int | None, option("Threads to use; by default, one for each core.", "N")]
Device = Annotated[str, option("cpu (the default), or cuda for an NVIDIA GPU.", "NAME")]
Cluster = Annotated[str | None, option("Or: play on a Dask scheduler's workers.", "ADDRESS")]
Precision = Annotated[
    str | None, option("Or: play until each win rate is this close, such as 0.001.", "SHARE")
]
Interpreted = Annotated[
    bool, flag("--interpreted", "Play in plain Python: slow, but print and a debugger work.")
]
Full = Annotated[bool, flag("--full", "Show everything in detail.")]
Json = Annotated[bool, flag("--json", "Print JSON, not a report.")]
Out = Annotated[
    list[Path] | None, option("Also write .html, .md, .json or .csv; repeat for more.", "FILE")
]


def overrides(
    games: str | None, seed: int | None, players: list[str] | None, changes: list[str] | None
) -> dict[str, Any]:
    counts = ",".join(players) if players else None
    return {
        "games": typed_number(games),
        "seed": seed,
        "players": counts,
        "rules": _changes(changes),
    }


def typed_number(text: str | None) -> Any:
    """A number as people type it; the library says what is wrong with anything else."""
    if text is None:
        return None
    value = typed_value(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _changes(texts: list[str] | None) -> dict[str, Any]:
    changes = {}
    for text in texts or ():
        key, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"--set: write RULE=VALUE, not {shown(text)}")
        changes[re.sub(r'"([^".]*)"', r"\1", key.strip())] = typed_value(value)
    return changes

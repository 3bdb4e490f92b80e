"""The command line: it parses, calls the library and shows what comes back."""

import io
import re
import sys
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

import typer

from fairfang_kernels.catalog import bundled_games, load_game
from fairfang_kernels.engine import GameError
from fairfang_kernels.inputs import InputError, shown, typed_value

from . import analysis, doubting, retelling, tuning
from . import bench as benchmark
from .delivery import Delivery, tell
from .progress import ShownProgress
from .reports import listings, terminal
from .reports.document import Paragraph, command
from .scenario import bundled_scenarios
from .starter import write_starter

GAME_FAULT, BAD_INPUT, CLOSED_PIPE = 1, 2, 141

app = typer.Typer(
    help="Play a tabletop game millions of times, and see whether it is fair.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _option(about: str, metavar: str, *names: str) -> Any:
    return typer.Option(*names, help=about, metavar=metavar, show_default=False)


def _flag(name: str, about: str) -> Any:
    return typer.Option(name, help=about)


Scenario = Annotated[str, typer.Argument(help="A scenario file, or a bundled scenario's name.")]
Games = Annotated[str | None, _option("Games in each cell, such as 1_000_000 or 1e6.", "N")]
Seed = Annotated[int | None, _option("The seed for all dice.", "N")]
Players = Annotated[list[str] | None, _option("Player counts, such as 3, 2,4 or 2-4.", "COUNTS")]
Set = Annotated[list[str] | None, _option("Change a rule; repeat for more.", "RULE=VALUE", "--set")]
Threads = Annotated[int | None, _option("Threads to use; by default, one for each core.", "N")]
Precision = Annotated[
    str | None, _option("Or: play until each win rate is this close, such as 0.001.", "SHARE")
]
Full = Annotated[bool, _flag("--full", "Show everything in detail.")]
Json = Annotated[bool, _flag("--json", "Print JSON, not a report.")]
Out = Annotated[
    list[Path] | None, _option("Also write a .json, .csv or .md file; repeat for more.", "FILE")
]


@app.callback(invoke_without_command=True)
def _top(
    show: Annotated[bool, _flag("--version", "Show the version.")] = False,
) -> None:
    if show:
        print(f"fairfang {version('fairfang')}")
        raise typer.Exit


@app.command()
def run(
    scenario: Scenario,
    games: Games = None,
    precision: Precision = None,
    seed: Seed = None,
    players: Players = None,
    changes: Set = None,
    threads: Threads = None,
    full: Full = False,
    as_json: Json = False,
    out: Out = None,
    games_out: Annotated[Path | None, _option("Write every game to a .csv file.", "FILE")] = None,
    strict: Annotated[bool, _flag("--strict", "Exit with 1 unless every goal is met.")] = False,
) -> None:
    """Play a scenario and report on its balance."""
    if games_out and games_out.resolve() in (path.resolve() for path in out or ()):
        raise InputError(f"--games-out {games_out}: is also given to --out; choose another name")
    options = _overrides(games, seed, players, changes)
    analyse = partial(
        analysis.run, precision=_number(precision), threads=threads, games_out=games_out, **options
    )
    Delivery(full, as_json, out or [], strict, games_out).make(analyse, scenario)


@app.command()
def tune(
    scenario: Scenario,
    games: Games = None,
    precision: Precision = None,
    seed: Seed = None,
    players: Players = None,
    changes: Set = None,
    threads: Threads = None,
    full: Full = False,
    as_json: Json = False,
    out: Out = None,
    strict: Annotated[
        bool, _flag("--strict", "Exit with 1 unless a finalist meets the goals.")
    ] = False,
) -> None:
    """Search for the fewest rule changes that meet a scenario's goals."""
    options = _overrides(games, seed, players, changes)
    analyse = partial(tuning.tune, precision=_number(precision), threads=threads, **options)
    Delivery(full, as_json, out or [], strict).make(analyse, scenario)


@app.command()
def sensitivity(
    scenario: Scenario,
    sets: Annotated[int | None, _option("Sets of guesses to try; by default, 40.", "N")] = None,
    games: Games = None,
    seed: Seed = None,
    players: Players = None,
    changes: Set = None,
    threads: Threads = None,
    full: Full = False,
    as_json: Json = False,
    out: Out = None,
    strict: Annotated[
        bool, _flag("--strict", "Exit with 1 unless every set meets the goals.")
    ] = False,
) -> None:
    """See whether a scenario's conclusions hold when the guesses about its game are wrong."""
    options = _overrides(games, seed, players, changes)
    analyse = partial(doubting.sensitivity, sets=sets, threads=threads, **options)
    Delivery(full, as_json, out or [], strict).make(analyse, scenario)


@app.command()
def replay(
    scenario: Scenario,
    game: Annotated[str, _option("The game's number, from 1 (the default).", "N")] = "1",
    cell: Annotated[int | None, _option("The cell's number, as in the report.", "N")] = None,
    variant: Annotated[str | None, _option("Or: the first cell of this variant.", "NAME")] = None,
    seed: Seed = None,
    players: Players = None,
    changes: Set = None,
    games: Annotated[str | None, typer.Option(hidden=True)] = None,  # so `run`'s options can stay
    precision: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Retell one game of a scenario, turn by turn."""
    number = _number(game)
    if type(number) is not int:
        raise InputError(f"--game: should be a game's number, not {shown(game)}")
    options = _overrides(None, seed, players, changes)
    del options["games"]
    retelling.replay(scenario, number, cell=cell, variant=variant, say=terminal.say, **options)


@app.command()
def games(name: Annotated[str | None, typer.Argument(help="A game to describe.")] = None) -> None:
    """List the games, or one game's settings, strategies and guesses."""
    if name:
        terminal.show(listings.describe(name, load_game(name)))
    else:
        bundled = {each: load_game(each) for each in bundled_games()}
        terminal.show(listings.catalog(bundled, list(bundled_scenarios())))


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="The new scenario's name.")],
    game: Annotated[
        str | None, _option("The bundled game to start from.", "GAME", "--from")
    ] = None,
) -> None:
    """Write a starter scenario, with a copy of the game's data to edit."""
    written = write_starter(name, game)
    listed = " and ".join(map(str, written))
    terminal.show([Paragraph(f"Wrote {listed}. Play it with:"), command("run", str(written[0]))])


@app.command()
def bench(
    scenario: Annotated[
        str | None, typer.Argument(help="By default, each game with the most players it takes.")
    ] = None,
    games: Annotated[str | None, _option("Games in each cell, for each thread.", "N")] = None,
    threads: Annotated[int | None, _option("The most threads to try.", "N")] = None,
) -> None:
    """Measure games and turns a second, by number of threads."""
    subjects: dict[str, Any] = {scenario: scenario} if scenario else {}
    for name in [] if scenario else bundled_games():
        most = load_game(name).players[-1]
        subjects[f"{name}, {most} players"] = {"game": name, "players": most}
    for title, source in subjects.items():
        with ShownProgress() as progress:
            speeds = list(benchmark.bench(source, _number(games), threads, progress))
        terminal.show(listings.speeds(title, speeds))


def _overrides(
    games: str | None, seed: int | None, players: list[str] | None, changes: list[str] | None
) -> dict[str, Any]:
    counts = ",".join(players) if players else None
    return {"games": _number(games), "seed": seed, "players": counts, "rules": _changes(changes)}


def _number(text: str | None) -> Any:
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
        changes[key.strip()] = typed_value(value)
    return changes


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name must not crash a finished run
    try:
        app(prog_name="fairfang")
    except (InputError, OSError) as error:
        tell(f"fairfang: {error}")
        sys.exit(BAD_INPUT)
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # as under `| head`; it is no fault
            sys.exit(CLOSED_PIPE)
        raise
    except GameError as error:
        for line in f"fairfang: {error}".splitlines():
            tell(line)
        sys.exit(GAME_FAULT)

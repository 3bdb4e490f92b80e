"""The commands, and `main`. A command's docstring is its `--help`."""

import io
import signal
import sys
from bdb import BdbQuit
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

import fairfang
from fairfang_kernels.model.catalog import bundled_games, known_games, load_game
from fairfang_kernels.model.game import Game
from fairfang_kernels.support.faults import GameError
from fairfang_kernels.support.inputs import InputError, as_written

from ..analyses.bench import measure_speeds
from ..analyses.board import read_board
from ..early_stop import INTERRUPTED, stop_at_once
from ..planning.scenario import bundled_scenarios, load_scenario
from ..reports import terminal
from ..reports.document.blocks import Paragraph, command
from ..reports.document.wording import listed
from ..reports.output import check_path
from ..reports.pages import check as check_page
from ..utils import fairfang_version
from . import listings
from .new import write_example, write_game, write_starter
from .options import Options, ScenarioName, flag, option, typed_number, with_options_of
from .output import CommandOutput, print_to_stderr, write_drawing
from .progress_bar import ShownProgress

GAME_FAULT, BAD_INPUT, CLOSED_PIPE = 1, 2, 141  # exit codes

app = typer.Typer(
    help="Play a tabletop game millions of times, and see whether it is fair.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


@app.callback(invoke_without_command=True)
def _top(
    show: Annotated[bool, flag("--version", "Show the version.")] = False,
) -> None:
    if show:
        print(f"fairfang {fairfang_version()}")
        raise typer.Exit


@app.command()
@with_options_of(fairfang.run)
def run(
    scenario: ScenarioName,
    options: Options,
    output: CommandOutput,
    shape: Annotated[
        bool, flag("--shape", "Also measure lead changes, comebacks and choices.")
    ] = False,
    unfold: Annotated[
        bool, flag("--unfold", "Also follow the score and metrics by round.")
    ] = False,
    games_out: Annotated[Path | None, option("Write every game to a .csv file.", "FILE")] = None,
    strict: Annotated[bool, flag("--strict", "Exit with 1 unless every goal is met.")] = False,
) -> None:
    """Play a scenario and report on its balance."""
    if games_out and games_out.resolve() in map(Path.resolve, output.out):
        raise InputError(f"--games-out {games_out}: is also given to --out; choose another name")
    maps = bool(output.as_json or output.out)  # a terminal shows none
    extra = {"shape": shape, "unfold": unfold, "maps": maps, "games_out": games_out}
    output.deliver(fairfang.run, scenario, options | extra, strict)


@app.command()
@with_options_of(fairfang.tune)
def tune(
    scenario: ScenarioName,
    options: Options,
    output: CommandOutput,
    strict: Annotated[
        bool, flag("--strict", "Exit with 1 unless a finalist meets the goals.")
    ] = False,
) -> None:
    """Search for the fewest rule changes that meet a scenario's goals."""
    output.deliver(fairfang.tune, scenario, options, strict)


@app.command()
@with_options_of(fairfang.sensitivity)
def sensitivity(
    scenario: ScenarioName,
    *,
    sets: Annotated[int | None, option("Sets of guesses to try; by default, 40.", "N")] = None,
    options: Options,
    output: CommandOutput,
    strict: Annotated[
        bool, flag("--strict", "Exit with 1 unless every set meets the goals.")
    ] = False,
) -> None:
    """See whether a scenario's conclusions hold when the guesses about its game are wrong."""
    output.deliver(fairfang.sensitivity, scenario, options | {"sets": sets}, strict)


@app.command()
@with_options_of(fairfang.tournament, games="Games for each line-up.")
def tournament(
    scenario: ScenarioName,
    *,
    strategy: Annotated[list[str] | None, option("An entrant; repeat for more.", "NAME")] = None,
    options: Options,
    output: CommandOutput,
) -> None:
    """Play strategies against each other in every seat, or tune one against the rest."""
    output.deliver(fairfang.tournament, scenario, options | {"strategies": strategy or ()})


@app.command()
@with_options_of(fairfang.ladder, games="Games for each figure, search's too.")
def ladder(
    scenario: ScenarioName,
    *,
    strategy: Annotated[list[str] | None, option("A rung; repeat for more.", "NAME")] = None,
    iterations: Annotated[str | None, option("Search's top budget; by default, 256.", "N")] = None,
    options: Options,
    output: CommandOutput,
) -> None:
    """Measure skill against luck, and how the game changes as its players get better."""
    extra = {"strategies": strategy or (), "iterations": typed_number(iterations)}
    output.deliver(fairfang.ladder, scenario, options | extra)


@app.command()
@with_options_of(fairfang.learn)
def learn(
    scenario: ScenarioName,
    *,
    against: Annotated[list[str] | None, option("Find the play that beats this.", "NAME")] = None,
    effort: Annotated[
        str | None, option("Scales the training: 1 takes about 2 minutes, 0.1 a tenth.", "N")
    ] = None,
    options: Options,
    output: CommandOutput,
) -> None:
    """Have a player teach itself the game, and see how strong it gets and how it plays."""
    if against and against[1:]:
        raise InputError("--against: give one strategy, and run the command again for another")
    extra = {"against": against[0] if against else None, "effort": typed_number(effort)}
    output.deliver(fairfang.learn, scenario, options | extra)


@app.command()
@with_options_of(fairfang.worth, games="Games for each line-up, if not the scenario's or 10,000.")
def worth(
    scenario: ScenarioName,
    *,
    card: Annotated[list[str] | None, option("Only this one; repeat for more.", "NAME")] = None,
    price: Annotated[
        str | None, option("Also try other values of this, such as cost.", "FIELD")
    ] = None,
    effort: Annotated[str | None, option("Scales the training; by default, 1.", "N")] = None,
    options: Options,
    output: CommandOutput,
) -> None:
    """Measure what each card or action is worth, and what it should cost."""
    extra = {"cards": card or (), "price": price, "effort": typed_number(effort)}
    output.deliver(fairfang.worth, scenario, options | extra)


@app.command()
@with_options_of(fairfang.replay, interpreted="Let search think in Python too.")
def replay(
    scenario: ScenarioName,
    *,
    game: Annotated[str, option("The game's number, from 1 (the default).", "N")] = "1",
    cell: Annotated[int | None, option("The cell's number, as in the report.", "N")] = None,
    variant: Annotated[str | None, option("Or: the first cell of this variant.", "NAME")] = None,
    options: Options,
    # These two are ignored, so that a `run` command can be edited into a replay with them left in.
    games: Annotated[str | None, typer.Option(hidden=True)] = None,
    precision: Annotated[str | None, typer.Option(hidden=True)] = None,
    out: Annotated[Path | None, option("Or write a page to step through.", "FILE.html")] = None,
) -> None:
    """Retell one game of a scenario, turn by turn."""
    number = _game_number(game)
    options |= {"cell": cell, "variant": variant}
    with ShownProgress(plain=options["interpreted"]) as progress:
        if not out:
            return fairfang.replay(scenario, number, say=terminal.say, progress=progress, **options)
        check_path(out, [".html"])
        story = fairfang.story(scenario, number, progress=progress, **options)
    fairfang.save(story, out)
    terminal.show([Paragraph(line) for line in (story.outcome, story.no_chances) if line])
    return print_to_stderr(f"Wrote {out}")


@app.command()
@with_options_of(fairfang.play)
def play(
    scenario: ScenarioName,
    *,
    against: Annotated[
        str | None, option("The others' strategy, if not the scenario's.", "NAME")
    ] = None,
    seat: Annotated[int, option("Your seat, from 1 (the default).", "N")] = 1,
    game: Annotated[str, option("The game's number, which fixes the deal.", "N")] = "1",
    turn: Annotated[int, option("Take over that game at this turn.", "N")] = 1,
    cell: Annotated[int | None, option("The cell's number, as in the report.", "N")] = None,
    variant: Annotated[str | None, option("Or: the first cell of this variant.", "NAME")] = None,
    options: Options,
) -> None:
    """Play a game yourself, against any strategy."""
    options |= {"against": against, "seat": seat, "turn": turn, "cell": cell, "variant": variant}
    with ShownProgress(plain=True) as progress:
        fairfang.play(scenario, _game_number(game), say=terminal.say, progress=progress, **options)


def _game_number(text: str) -> int:
    if type(number := typed_number(text)) is not int:
        raise InputError(f"--game: should be a game's number, not {as_written(text)}")
    return number


@app.command()
@with_options_of(fairfang.load)
def report(
    results: Annotated[list[Path], typer.Argument(help="A saved .json result, or two to compare.")],
    output: CommandOutput,
    conclusion: Annotated[
        str | None, option("Your own conclusion, to go under the answer.", "TEXT")
    ] = None,
) -> None:
    """Show a saved result again, in any format, or what changed between two. It plays nothing."""
    output.show_saved(results, conclusion)


@app.command()
def board(
    file: Annotated[str, typer.Argument(help="A board file; with --game, also a board's name.")],
    game: Annotated[
        str | None, option("Whose board it is, if its keys do not say.", "GAME")
    ] = None,
    out: Annotated[
        list[Path] | None, option("An .html or .svg file; by default, NAME.drawing.html.", "FILE")
    ] = None,
) -> None:
    """Draw a board file, to check what you typed."""
    drawing, notices = read_board(file, game)
    out = out or [Path(f"{Path(file).stem}.drawing.html")]
    for path in out:
        check_path(path, [".html", ".svg"])
    write_drawing(drawing, notices, out)


@app.command()
@with_options_of(fairfang.check, games="Games for each table; by default, 10,000.")
def check(
    game: Annotated[str, typer.Argument(help="A game's file or name, or a scenario.")],
    options: Options,
) -> None:
    """Test a game for faults, compiled and in plain Python. Exit with 1 if there are any."""
    with ShownProgress() as progress:
        found = fairfang.check(game, progress=progress, **options)
    terminal.show(check_page.report(found))
    raise typer.Exit(0 if found.passed else GAME_FAULT)


@app.command()
def games(name: Annotated[str | None, typer.Argument(help="A game to describe.")] = None) -> None:
    """List the games, or one game's settings, strategies and guesses."""
    if name:
        terminal.show(listings.describe(load_scenario(name)))
    else:
        known = {game: _if_it_loads(game) for game in known_games()}
        terminal.show(listings.catalog(known, list(bundled_scenarios())))


def _if_it_loads(name: str) -> Game | None:
    try:
        return load_game(name)
    except (GameError, InputError):
        return None


@app.command()
def new(
    name: Annotated[str | None, typer.Argument(help="The new scenario's name.")] = None,
    base: Annotated[str | None, option("The game that it plays.", "GAME", "--from")] = None,
    game: Annotated[str | None, option("Or: write a new game, with its scenario.", "NAME")] = None,
    example: Annotated[str | None, option("Or: copy an example, such as pig.", "NAME")] = None,
) -> None:
    """Write a starter scenario for a game, or a small game of your own to edit."""
    if example is not None:
        if name or base or game:
            raise InputError("--example: names its own files, so give it alone: new --example pig")
        written = write_example(example)
    elif game is not None:
        if name or base:
            raise InputError("--game: names both new files, so give it alone: new --game my_game")
        written = write_game(game)
    elif name is not None:
        written = write_starter(name, base)
    else:
        raise InputError("name a new scenario, as in `new my-rules`, or use `new --game my_game`")
    terminal.show(
        [Paragraph(f"Wrote {listed(written)}. Play it with:"), command("run", str(written[0]))]
    )


@app.command()
def bench(
    scenario: Annotated[
        str | None, typer.Argument(help="By default, each game with the most players it takes.")
    ] = None,
    games: Annotated[str | None, option("Games in each cell, for each thread.", "N")] = None,
    threads: Annotated[int | None, option("The most threads to try.", "N")] = None,
    device: Annotated[str, option("cuda also measures an NVIDIA GPU.", "NAME")] = "cpu",
) -> None:
    """Measure games and turns a second, by number of threads."""
    subjects: dict[str, Any] = {scenario: scenario} if scenario else {}
    for name in [] if scenario else bundled_games():
        most = load_game(name).players[-1]
        subjects[f"{name}, {most} players"] = {"game": name, "players": most}
    for title, source in subjects.items():
        with ShownProgress() as progress:
            speeds = list(measure_speeds(source, typed_number(games), threads, device, progress))
        terminal.show(listings.speeds(title, speeds))


@contextmanager
def _unwrapping_ctrl_c() -> Iterator[None]:
    """Raise Ctrl-C as itself, where a library that was being imported made an error of it."""
    try:
        yield
    except Exception as error:
        cause = error.__cause__
        while isinstance(cause, Exception):
            cause = cause.__cause__
        if isinstance(cause, KeyboardInterrupt):
            raise cause from None
        raise


def main() -> None:
    """Run the command line, and turn any error into one message and an exit code."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too saves progress
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name must not crash a finished run
    try:
        if signal.getsignal(signal.SIGINT) is stop_at_once:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        with _unwrapping_ctrl_c():
            app(prog_name="fairfang")
    except (InputError, OSError) as error:
        print_to_stderr(f"fairfang: {error}")
        sys.exit(BAD_INPUT)
    except MemoryError:
        print_to_stderr("fairfang: there is not enough memory; free some, or use fewer --threads")
        sys.exit(BAD_INPUT)
    except (BdbQuit, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # as under `| head`; it is no fault
            sys.exit(CLOSED_PIPE)
        raise
    except GameError as error:
        for line in f"fairfang: {error}".splitlines():
            print_to_stderr(line)
        sys.exit(GAME_FAULT)

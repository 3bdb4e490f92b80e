"""What a command does with a result: it prints it, writes its files and picks the exit code."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from fairfang_kernels import Drawing
from fairfang_kernels.support.files import remove_abandoned_drafts
from fairfang_kernels.support.inputs import InputError

from ..analyses.compare import compare
from ..analyses.session import Interrupted
from ..early_stop import INTERRUPTED
from ..planning.scenario import load_scenario
from ..reports import output, terminal
from ..reports.document.wording import listed
from ..reports.output import show
from ..reports.pages import board as board_report
from ..reports.pages.dispatch import report
from ..results.saved import AnyResult, WithGoals, concluded, damaged, load
from ..results.sensitivity import Sensitivity
from ..results.tune import Tuning
from ..text import printable
from .progress_bar import ShownProgress

GOALS_NOT_MET = 1  # an exit code
FIRST_FORMATS = ".json", ".csv"  # these draw nothing, and all else can be made from the first


class _ProgressKeepingCheckpoint(ShownProgress):
    """Keeps a run's checkpoint until its files are written, so a failure there loses no play."""

    forget: Callable[[], None] = staticmethod(lambda: None)

    def finished(self, forget: Callable[[], None]) -> None:
        self.forget = forget


@dataclass(frozen=True)
class CommandOutput:
    """Where a command's result goes, as `--full`, `--json` and `--out` have it."""

    full: bool
    as_json: bool
    out: list[Path]

    def deliver(
        self,
        analyse: Callable[..., AnyResult],
        name: str,
        options: Mapping[str, Any],
        strict: bool = False,
    ) -> None:
        """Run an analysis of a scenario with its progress shown, and then hand over its result."""
        progress = _ProgressKeepingCheckpoint(plain=options.get("interpreted", False))
        remove_abandoned_drafts(Path())
        try:
            # What a game prints must not end up in the JSON.
            with redirect_stdout(sys.stderr if self.as_json else sys.stdout):
                scenario = load_scenario(name)  # first, so that no output replaces a game's file
                for path in self.out:
                    output.check_path(path)
                if strict and not scenario.file.goals:
                    raise InputError(f"--strict: {name} has no [goals] to check; add some")
                with progress:
                    result = analyse(scenario, progress=progress, **options)
        except Interrupted as stop:
            result = stop.result
        except KeyboardInterrupt:
            print_to_stderr("Stopped before there was anything to report. No file was written.")
            raise typer.Exit(INTERRUPTED) from None
        # The files go first, since a closed pipe ends the program. The report follows regardless.
        try:
            self._write(result, streamed=options.get("games_out"))
            progress.forget()
        finally:
            self._print(result)
        if result.partial:
            raise typer.Exit(INTERRUPTED)
        if strict and isinstance(result, WithGoals) and not result.meets_goals:
            print_to_stderr(f"fairfang: --strict: {_why_unmet(result)}")
            raise typer.Exit(GOALS_NOT_MET)

    def show_saved(self, files: list[Path], conclusion: str | None = None) -> None:
        """Hand over one saved result again, or the changes between two, with any conclusion."""
        if len(files) > 2:
            raise InputError(f"give one result, or two to compare, not {len(files)}")
        for path in self.out:
            output.check_path(path)
            if path.resolve() in map(Path.resolve, files):
                raise InputError(
                    f"--out {path}: is a result that is being read; choose another name"
                )
        with _blaming_damage(files):
            result = compare(*files) if len(files) == 2 else load(files[0])
            if conclusion is not None:
                result = concluded(result, conclusion)
            report(result, self.full)  # so that no file is written from one that is damaged
            try:
                self._save_each(result)
            finally:
                self._print(result)

    def _write(self, result: AnyResult, streamed: Path | None) -> None:
        """Write the `--out` files, and name each. The analysis has written `streamed` itself."""
        if result.partial:
            for path in filter(None, [streamed, *self.out]):
                print_to_stderr(f"{path} was not written: the result is partial.")
            return
        if streamed:
            print_to_stderr(f"Wrote {streamed}")
        self._save_each(result)

    def _save_each(self, result: AnyResult) -> None:
        """Write the `--out` files, and name each. One that fails does not stop the others."""
        first = [path for kind in FIRST_FORMATS for path in self.out if path.suffix.lower() == kind]
        failures = []
        for path in dict.fromkeys([*first, *self.out]):
            try:
                output.save(result, path, self.full)
                print_to_stderr(f"Wrote {path}")
            except InputError as error:
                failures.append(error)
        for failure in failures[:-1]:
            print_to_stderr(f"fairfang: {failure}")
        if failures:
            raise failures[-1]

    def _print(self, result: AnyResult) -> None:
        if self.as_json:
            print(output.render(result, "json"), end="")
        else:
            show(result, self.full)


def print_to_stderr(message: str) -> None:
    """Print a line on standard error, apart from the report."""
    print(printable(message), file=sys.stderr)


@contextmanager
def _blaming_damage(files: list[Path]) -> Iterator[None]:
    """Report an error in showing these saved results as damage to them.

    Parts that are each in order may still not fit together.
    """
    try:
        yield
    except InputError:
        raise
    except (LookupError, ArithmeticError, AssertionError, ValueError) as error:
        names = " or ".join(map(str, files))
        raise InputError(f"{names}: {damaged('its parts do not fit together')}") from error


def write_drawing(board: Drawing, notices: list[str], out: list[Path]) -> None:
    """Write a board to each `.html` or `.svg` file, and describe it on the terminal."""
    from ..reports.formats import html
    from ..reports.svg.render import svg

    blocks = list(board_report.report(board, notices))
    for path in out:
        is_page = path.suffix.lower() == ".html"
        output.write(path, html.page(blocks) if is_page else svg(board_report.picture(board)))
        print_to_stderr(f"Wrote {path}")
    terminal.show(blocks)


def _why_unmet(result: WithGoals) -> str:
    """One line on why a result does not meet its goals."""
    if isinstance(result, Tuning):
        return "no finalist is shown to meet every goal"
    if isinstance(result, Sensitivity):
        sets = listed(guesses.number for guesses in result.sets if guesses.goals != "met")
        return f"the goals are not all shown to be met in these sets: {sets}"
    failing = [judgement for judgement in result.goals if judgement.status != "met"]
    return listed((f'"{j.goal.text}" is {j.status} in {j.variant}' for j in failing), most=3)

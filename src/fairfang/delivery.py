"""Running an analysis for the command line: its progress, report, files and exit code."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import typer

from fairfang_kernels import Drawing
from fairfang_kernels.inputs import InputError

from .analysis import Interrupted
from .changes import compare
from .findings import Findings, WithGoals
from .progress import ShownProgress
from .reports import board as board_report
from .reports import output, terminal
from .reports.pages import report, show, unmet
from .saved import damaged, load
from .scenario import load_scenario
from .text import printable

GOALS_NOT_MET, INTERRUPTED = 1, 130


@dataclass(frozen=True)
class Delivery:
    full: bool
    as_json: bool
    out: list[Path]
    strict: bool
    interpreted: bool
    streamed: Path | None = None  # a file that the analysis writes itself

    def make(self, analyse: Callable[..., Findings], scenario: str) -> None:
        for path in self.out:
            output.check(path)
        try:
            # What a game prints must not end up in the JSON.
            with redirect_stdout(sys.stderr if self.as_json else sys.stdout):
                if self.strict and not load_scenario(scenario).file.goals:
                    raise InputError(f"--strict: {scenario} has no [goals] to check; add some")
                with ShownProgress(plain=self.interpreted) as progress:
                    result = analyse(scenario, interpreted=self.interpreted, progress=progress)
        except Interrupted as stop:
            result = stop.result
        except KeyboardInterrupt:
            tell("Stopped before there was anything to report. No file was written.")
            raise typer.Exit(INTERRUPTED) from None
        try:  # files first, since a closed pipe ends the program; the report even if they fail
            self._write(result)
        finally:
            _print(result, self.full, self.as_json)
        if result.partial:
            raise typer.Exit(INTERRUPTED)
        if self.strict and isinstance(result, WithGoals) and not result.meets_goals:
            tell(f"fairfang: --strict: {unmet(result)}")
            raise typer.Exit(GOALS_NOT_MET)

    def _write(self, result: Findings) -> None:
        for path in filter(None, [self.streamed, *self.out]):
            if result.partial:
                tell(f"{path} was not written: the result is partial.")
                continue
            if path is not self.streamed:
                output.save(result, path, self.full)
            tell(f"Wrote {path}")


def render_again(files: list[Path], full: bool, as_json: bool, out: list[Path]) -> None:
    """One saved result, or the changes between two."""
    if len(files) > 2:
        raise InputError(f"give one result, or two to compare, not {len(files)}")
    for path in out:
        output.check(path)
        if path.resolve() in map(Path.resolve, files):
            raise InputError(f"--out {path}: is a result that is being read; choose another name")
    with _sound(files):
        result = compare(*files) if len(files) == 2 else load(files[0])
        report(result, full)  # so that no file is written from one that is damaged
        for path in out:
            output.save(result, path, full)
            tell(f"Wrote {path}")
        _print(result, full, as_json)


@contextmanager
def _sound(files: list[Path]) -> Iterator[None]:
    """Parts that are each in order may still not fit together."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, ArithmeticError, AssertionError, ValueError) as error:
        names = " or ".join(map(str, files))
        raise InputError(f"{names}: {damaged('its parts do not fit together')}") from error


def _print(result: Findings, full: bool, as_json: bool) -> None:
    if as_json:
        print(output.render(result, "json"), end="")
    else:
        show(result, full)


def draw(board: Drawing, notices: list[str], out: list[Path]) -> None:
    from .reports import art
    from .reports.formats import html

    blocks = list(board_report.report(board, notices))
    for path in out:
        is_page = path.suffix.lower() == ".html"
        output.write(path, html.page(blocks) if is_page else art.svg(board_report.picture(board)))
        tell(f"Wrote {path}")
    terminal.show(blocks)


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)

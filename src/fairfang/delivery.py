"""Running an analysis for the command line: its progress, report, files and exit code."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import typer

from fairfang_kernels.support.inputs import InputError

from .analysis import Interrupted
from .findings import Findings, WithGoals
from .progress import ShownProgress
from .reports import output
from .reports.pages import show, unmet
from .scenario import load_scenario
from .text import printable

GOALS_NOT_MET, INTERRUPTED = 1, 130


class _Holding(ShownProgress):
    """Saved progress stays until the files are written, so that a failure there loses no play."""

    forget: Callable[[], None] = staticmethod(lambda: None)

    def finished(self, forget: Callable[[], None]) -> None:
        self.forget = forget


@dataclass(frozen=True)
class Delivery:
    full: bool
    as_json: bool
    out: list[Path]
    strict: bool
    interpreted: bool
    streamed: Path | None = None  # a file that the analysis writes itself

    def make(self, analyse: Callable[..., Findings], scenario: str) -> None:
        if any(path.suffix.lower() == ".csv" and path.exists() for path in self.out):
            with redirect_stdout(sys.stderr):
                load_scenario(scenario)  # to learn whether it is one of the game's own files
        for path in self.out:
            output.check(path)
        progress = _Holding(plain=self.interpreted)
        try:
            # What a game prints must not end up in the JSON.
            with redirect_stdout(sys.stderr if self.as_json else sys.stdout):
                if self.strict and not load_scenario(scenario).file.goals:
                    raise InputError(f"--strict: {scenario} has no [goals] to check; add some")
                with progress:
                    result = analyse(scenario, interpreted=self.interpreted, progress=progress)
        except Interrupted as stop:
            result = stop.result
        except KeyboardInterrupt:
            tell("Stopped before there was anything to report. No file was written.")
            raise typer.Exit(INTERRUPTED) from None
        try:  # files first, since a closed pipe ends the program; the report even if they fail
            self._write(result)
            progress.forget()
        finally:
            print_result(result, self.full, self.as_json)
        if result.partial:
            raise typer.Exit(INTERRUPTED)
        if self.strict and isinstance(result, WithGoals) and not result.meets_goals:
            tell(f"fairfang: --strict: {unmet(result)}")
            raise typer.Exit(GOALS_NOT_MET)

    def _write(self, result: Findings) -> None:
        for path in filter(None, [self.streamed, *sorted(self.out, key=_risk)]):
            if result.partial:
                tell(f"{path} was not written: the result is partial.")
                continue
            if path is not self.streamed:
                output.save(result, path, self.full)
            tell(f"Wrote {path}")


def _risk(path: Path) -> bool:
    """The JSON goes first, since all else can be made from it."""
    return path.suffix.lower() != ".json"


def print_result(result: Findings, full: bool, as_json: bool) -> None:
    if as_json:
        print(output.render(result, "json"), end="")
    else:
        show(result, full)


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)

"""The commands that play nothing: `report` and `board`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairfang_kernels import Drawing
from fairfang_kernels.support.inputs import InputError

from .changes import compare
from .delivery import print_result, tell
from .reports import board as board_report
from .reports import output, terminal
from .reports.pages import report
from .saved import damaged, load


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
        print_result(result, full, as_json)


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


def draw(board: Drawing, notices: list[str], out: list[Path]) -> None:
    from .reports import art
    from .reports.formats import html

    blocks = list(board_report.report(board, notices))
    for path in out:
        is_page = path.suffix.lower() == ".html"
        output.write(path, html.page(blocks) if is_page else art.svg(board_report.picture(board)))
        tell(f"Wrote {path}")
    terminal.show(blocks)

"""Printing a result, or writing it to a file in the format that the extension names."""

import importlib
import pkgutil
import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from urllib.parse import quote

from fairfang_kernels.support.files import check_writable, replace_file
from fairfang_kernels.support.inputs import InputError, errors_in, unknown_name

from ..results.saved import AnyResult, as_result
from ..results.story import Story
from . import formats, screen, terminal
from .document.blocks import Attach
from .pages.dispatch import report, summary

CHART = r"chart-\d+\.svg"  # the names of the files that hold a Markdown report's charts


def check_path(path: Path, extensions: Sequence[str] = ()) -> None:
    """Refuse a path that cannot be written, or whose extension is not among those given.

    By default, the extension may be that of any module in `formats`.
    """
    known = extensions or [f".{module.name}" for module in pkgutil.iter_modules(formats.__path__)]
    with errors_in(f"--out {path}"):
        if path.suffix.lower() not in known:
            raise unknown_name("extension", path.suffix, known)
        check_writable(path)
        if path.suffix.lower() == ".md" and _charts(path).exists():
            with errors_in(_charts(path)):
                check_writable(_charts(path) / "chart-1.svg")


def render(
    result: AnyResult, extension: str, full: bool = False, attach: Attach | None = None
) -> str:
    """A result as the text of a file. `extension` has no dot, as in "md"."""
    module = importlib.import_module(f"{formats.__name__}.{extension}")
    text: str = module.render(result, full, attach)
    return text


def save(result: AnyResult | Story, path: str | PathLike[str], full: bool = False) -> None:
    """Write a result to a file, as `--out` would. The path's extension picks the format.

        result = fairfang.run("vampire-rulebook")
        fairfang.save(result, "report.html")

    `.html` is the report as one page with its charts. `.md` is the same in Markdown, and the
    charts of `report.md` go into the folder `report-charts`. `.csv` has the figures for a
    spreadsheet. `.json` is the whole result, and the only format that `load` reads back.
    A `Story` can be saved only as `.html`.

    A page cuts the longest tables of a large result, unless `full` asks for every detail, as
    `--full` does. That makes no difference to `.csv` or `.json`.

    A file that is already there is replaced. Raises `InputError` if the extension is unknown, the
    folder does not exist, or the file cannot be written. It does so too if the charts cannot be
    drawn, once it has written the report without them.
    """
    from .svg.chart_process import ChartError

    path = Path(path)
    if isinstance(result, Story):
        from .replay_page import page

        check_path(path, [".html"])
        try:
            write(path, page(result))
        except ChartError as error:
            raise InputError(f"--out {path}: cannot be drawn, since {error}") from None
        return

    charts: dict[Path, str] = {}

    def attach(svg: str) -> str:
        file = _charts(path) / f"chart-{len(charts) + 1}.svg"
        charts[file] = svg
        return quote(f"{file.parent.name}/{file.name}")

    check_path(path)
    result, extension, failure = as_result(result), path.suffix[1:].lower(), None
    try:
        text = render(result, extension, full, attach)
    except ChartError as error:
        charts.clear()
        text, failure = _without_charts(result, extension, full), error
    for file, svg in charts.items():
        write(file, svg)
    write(path, text)
    if extension == "md":  # remove any charts left over from an earlier report
        for file in _charts(path).glob("*"):
            if re.fullmatch(CHART, file.name) and file not in charts:
                file.unlink()
    if failure:
        raise InputError(f"--out {path}: is written without its charts, since {failure}")


def _without_charts(result: AnyResult, extension: str, full: bool) -> str:
    from .formats.html import without_pictures

    return without_pictures(result, full) if extension == "html" else render(result, "md", full)


def write(path: Path, text: str) -> None:
    """Write or replace a file in UTF-8, making its folder if need be."""
    try:
        path.parent.mkdir(exist_ok=True)
        replace_file(path, text.encode())
    except OSError as error:
        raise InputError(f"--out {path}: cannot be written ({error.strerror})") from None


def _charts(path: Path) -> Path:
    """The folder that holds the charts of a Markdown report."""
    return path.with_name(f"{path.stem}-charts")


def show(result: AnyResult, full: bool = False) -> None:
    """Print the report on a result, as its command would.

        fairfang.show(fairfang.run("vampire-rulebook"))

    `result` comes from `run`, `tune`, `sensitivity`, `tournament`, `ladder`, `learn`, `compare` or
    `load`.
    It prints one screen, with the answer and its evidence. `full` adds the rest, as `--full` does.

    This prints only text. For the pictures too, `save` the result as `.html`, or make it the last
    line of a notebook's cell.
    """
    if full:
        terminal.show(report(as_result(result), full))
    else:
        screen.show(summary(as_result(result)))

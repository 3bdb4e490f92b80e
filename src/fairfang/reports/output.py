"""Writing a result to a file, in the format that its extension names."""

import importlib
import pkgutil
import re
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from urllib.parse import quote

from fairfang_kernels.support.files import check_writable, replace_file
from fairfang_kernels.support.inputs import InputError, unknown, within

from ..results.saved import AnyResult, as_result
from ..results.story import Story
from . import formats, terminal
from .document.blocks import Attach
from .pages.dispatch import report

CHART = r"chart-\d+\.svg"


def check_path(path: Path, extensions: Sequence[str] = ()) -> None:
    """By default, it may be in any format of a result."""
    known = extensions or [f".{module.name}" for module in pkgutil.iter_modules(formats.__path__)]
    with within(f"--out {path}"):
        if path.suffix.lower() not in known:
            raise unknown("extension", path.suffix, known)
        check_writable(path)
        if path.suffix.lower() == ".md" and _charts(path).exists():
            with within(_charts(path)):
                check_writable(_charts(path) / "chart-1.svg")


def render(
    result: AnyResult, extension: str, full: bool = False, attach: Attach | None = None
) -> str:
    module = importlib.import_module(f"{formats.__name__}.{extension}")
    text: str = module.render(result, full, attach)
    return text


def save(result: AnyResult | Story, path: str | PathLike[str], full: bool = False) -> None:
    """As --out would. The charts of `report.md` go into the folder `report-charts`."""
    path, charts = Path(path), dict[Path, str]()
    if isinstance(result, Story):
        from .replay_page import page

        check_path(path, [".html"])
        return write(path, page(result))

    def attach(svg: str) -> str:
        file = _charts(path) / f"chart-{len(charts) + 1}.svg"
        charts[file] = svg
        return quote(f"{file.parent.name}/{file.name}")

    check_path(path)
    text = render(as_result(result), path.suffix[1:].lower(), full, attach)
    for file, svg in charts.items():
        write(file, svg)
    write(path, text)
    for stale in _charts(path).glob("*") if path.suffix.lower() == ".md" else ():
        if re.fullmatch(CHART, stale.name) and stale not in charts:
            stale.unlink()
    return None


def write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(exist_ok=True)
        replace_file(path, text.encode())
    except OSError as error:
        raise InputError(f"--out {path}: cannot be written ({error.strerror})") from None


def _charts(path: Path) -> Path:
    return path.with_name(f"{path.stem}-charts")


def show(result: AnyResult, full: bool = False) -> None:
    """Print its report, as the command would."""
    terminal.show(report(as_result(result), full))

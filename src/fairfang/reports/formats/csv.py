"""One row for each cell, for a spreadsheet."""

import csv
import io
from collections.abc import Iterator
from typing import Any

from ...result import Result
from ..document import printable
from ..wording import bare

AS_WRITTEN = "sweep", "settings"  # their values stay whole, in one column each


def render(result: Result, full: bool) -> str:
    rows = []
    for cell in result.cells:
        values = cell.model_dump(exclude={"lengths": {"histogram"}})
        for key in AS_WRITTEN:
            values[key] = {
                name: value if isinstance(value, int | float) else bare(value)
                for name, value in values[key].items()
            }
        rows.append(dict(_columns({**values, "game": result.game, "seed": result.seed})))
    # The fullest rows set the order, so that each seat's columns stay beside the others'.
    header = dict.fromkeys(key for row in sorted(rows, key=len, reverse=True) for key in row)
    text = io.StringIO()
    writer = csv.DictWriter(text, header)
    writer.writeheader()
    writer.writerows(rows)
    # Without this mark, Excel reads anything beyond ASCII in a local code page.
    return ("" if text.getvalue().isascii() else "\ufeff") + text.getvalue()


def _columns(value: Any, name: str = "") -> Iterator[tuple[str, object]]:
    """Nested values under dotted names. Lists go by seat, from 1."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _columns(item, f"{name}.{key}" if name else str(key))
    elif isinstance(value, str):
        text = printable(value)
        is_formula = text.lstrip().startswith(("=", "+", "-", "@"))
        yield name, f"'{text}" if is_formula else text
    elif value is not None:
        yield name, value

"""One margin for a whole table, where its entries share it."""

import re
from dataclasses import replace

from .blocks import Bar, Judged, TableBlock

MARGIN = re.compile(r" (±[\d.]+)")
LOPSIDED = re.compile(r"\d \([-+\d]")
FEWEST = 3  # entries that share a margin, for it to be worth a line of its own


def with_one_margin(table: TableBlock) -> TableBlock:
    """The table with its margin said once, below it; or as it is, unless they all have the same."""
    texts = [str(entry) for row in table.rows for entry in row[1:]]
    margins = [margin for text in texts for margin in MARGIN.findall(text)]
    if len(margins) < FEWEST or len(set(margins)) > 1 or any(map(LOPSIDED.search, texts)):
        return table

    def shortened(entry: str | Judged | Bar) -> str | Judged | Bar:
        if isinstance(entry, Judged):
            return replace(entry, figure=MARGIN.sub("", entry.figure))
        return MARGIN.sub("", entry) if isinstance(entry, str) else entry

    rows = [[row[0], *map(shortened, row[1:])] for row in table.rows]
    return replace(table, rows=rows, note=f"Each is within {margins[0]}.")

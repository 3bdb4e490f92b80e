"""The picture at the top of the README, put together from the charts of one report."""

import re
from html import escape

from commands import FOLDER, PICTURED
from excerpts import excerpt

from fairfang.reports.svg import style

PICTURE = FOLDER.parent / "docs" / "picture.svg"
# Words of each chart's title, and its left, top, width and height
PLACES = {
    "win rate": (16, 40, 400, 300),
    "length 4": (16, 372, 400, 180),
    "where bites": (440, 40, 440, 516),
}


def picture():
    """The whole picture, as SVG."""
    parts = []
    for words, (x, y, width, height) in PLACES.items():
        chart = excerpt(PICTURED, "chart", words)
        box = f'x="{x}" y="{y}" width="{width}" height="{height}"'
        parts.append(f'<text x="{x}" y="{y - 10}" font-weight="bold">{escape(chart.title)}</text>')
        parts.append(re.sub(r'width="[\d.]+" height="[\d.]+"', box, chart.svg, count=1))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="896" height="566" viewBox="0 0 896 566" '
        f'font-family="{style.FONT}" font-size="15" fill="{style.INK}">'
        f'<rect width="100%" height="100%" rx="8" fill="white"/>{"".join(parts)}</svg>\n'
    )

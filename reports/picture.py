"""Draw the picture at the top of the README, from the pictures of one report."""

import re
from html import escape
from pathlib import Path

import fairfang
from fairfang.reports.document.pictures import Bars, Map, Ranges
from fairfang.reports.pages.dispatch import illustrated
from fairfang.reports.svg import style
from fairfang.reports.svg.render import svg

PICTURE = Path(__file__).parents[1] / "docs" / "picture.svg"
# Which picture of each kind, and its left, top, width and height
PLACES = {Ranges: (0, 16, 40, 400, 300), Bars: (-1, 16, 372, 400, 180), Map: (0, 440, 40, 440, 516)}


def main():
    blocks, parts = illustrated(fairfang.run("vampire-rulebook"), full=False), []
    for kind, (which, x, y, width, height) in PLACES.items():
        picture = [block for block in blocks if isinstance(block, kind)][which]
        box = f'x="{x}" y="{y}" width="{width}" height="{height}"'
        parts.append(
            f'<text x="{x}" y="{y - 10}" font-weight="bold">{escape(picture.title)}</text>'
        )
        parts.append(re.sub(r'width="[\d.]+" height="[\d.]+"', box, svg(picture), count=1))
    PICTURE.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="896" height="566" viewBox="0 0 896 566" '
        f'font-family="{style.FONT}" font-size="15" fill="{style.INK}">'
        f'<rect width="100%" height="100%" rx="8" fill="white"/>{"".join(parts)}</svg>\n',
        "utf-8",
    )


if __name__ == "__main__":
    main()

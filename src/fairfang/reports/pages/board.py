"""A board file drawn, for its owner to check."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from fairfang_kernels.parts.drawing import Drawing, Links

from ...text import capital, counted
from ..document.blocks import Block, Bullets, Heading, Paragraph, TableBlock, TableRow
from ..document.pictures import Map
from ..document.wording import listed, spelt


def report(board: Drawing, notices: Sequence[str]) -> Iterator[Block]:
    """What `fairfang board` shows: the board's picture, its groups and links, and any notices."""
    names = board.names
    steps = {(a, b) for a, neighbours in enumerate(board.neighbours) for b in neighbours}
    one_way = sum((b, a) not in steps for a, b in steps)
    paths = counted((len(steps) + one_way) // 2, "link")
    if one_way:
        paths += f", {one_way:,} of them one way"
    yield Heading("The board, as it was read", 1)
    yield Bullets([f"It has {counted(len(names), 'square')} and {paths}.", *notices])
    yield picture(board)
    rows: list[TableRow] = [
        [spelt(name), f"{len(squares):,}", " ".join(names[square] for square in squares)]
        for name, squares in board.groups.items()
    ]
    for name, links in board.links.items():
        rows.append([capital(name), f"{len(links.pairs):,}", _in_words(links, names)])
    ways = Counter(a for a, _ in steps | {(b, a) for a, b in steps})
    if ends := [names[square] for square in sorted(ways) if ways[square] == 1]:
        rows.append(
            ["Ends of paths, where a misspelt name would show", f"{len(ends):,}", " ".join(ends)]
        )
    if rows:
        yield TableBlock(["Part", "Count", "Squares"], rows)
    if len(board.places) < len(names):
        unplaced = [name for square, name in enumerate(names) if square not in board.places]
        which = f" for {listed(unplaced)}" if board.places else ""
        yield Paragraph(
            f"The drawing follows the links alone{which}. To "
            "match the real board, give squares their places in the file, under [places]: a1 = "
            '[0, 0] for one, or "a2..a9" = [[1, 0], [8, 0]] for a line of them.'
        )


def _in_words(links: Links, names: Sequence[str]) -> str:
    """Links as "a and b, c and d"; or if they are one way, in chains such as "a to b to c"."""
    text = ""
    for (_, last), (a, b) in pairwise([(-1, -1), *links.pairs]):
        if a != last or not links.one_way:
            text += f", {names[a]}"
        text += f" {'to' if links.one_way else 'and'} {names[b]}"
    return text.removeprefix(", ")


def picture(board: Drawing) -> Map:
    """The board as an unshaded map, titled by its file's name."""
    return Map(Path(board.title).name, "", board)

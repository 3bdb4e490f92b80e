"""A board file drawn, for its owner to check."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from fairfang_kernels.parts.drawing import Drawing

from ...text import capital, counted
from ..document.blocks import Block, Bullets, Heading, Paragraph, Row, TableBlock
from ..document.pictures import Map
from ..document.wording import listed, spelt


def report(board: Drawing, notices: Sequence[str]) -> Iterator[Block]:
    names, steps = board.names, {(a, b) for a, own in enumerate(board.neighbours) for b in own}
    one_way = sum((b, a) not in steps for a, b in steps)
    links = counted((len(steps) + one_way) // 2, "link") + f", {one_way:,} of them one way" * bool(
        one_way
    )
    yield Heading("The board, as it was read", 1)
    yield Bullets([f"It has {counted(len(names), 'square')} and {links}.", *notices])
    yield picture(board)
    rows: list[Row] = [
        [spelt(name), f"{len(own):,}", " ".join(names[square] for square in own)]
        for name, own in board.groups.items()
    ]
    for name, own in board.links.items():
        told = ""
        for (_, last), (a, b) in pairwise([(-1, -1), *own.pairs]):
            told += f", {names[a]}" * (a != last or not own.one_way)
            told += f" {'to' if own.one_way else 'and'} {names[b]}"
        rows.append([capital(name), f"{len(own.pairs):,}", told.removeprefix(", ")])
    ways = Counter(a for a, _ in steps | {(b, a) for a, b in steps})
    if ends := [names[square] for square in sorted(ways) if ways[square] == 1]:
        rows.append(
            ["Ends of paths, where a misspelt name would show", f"{len(ends):,}", " ".join(ends)]
        )
    if rows:
        yield TableBlock(["Part", "Count", "Squares"], rows)
    if len(board.places) < len(names):
        left = [name for square, name in enumerate(names) if square not in board.places]
        yield Paragraph(
            f"The drawing follows the links alone{f' for {listed(left)}' * bool(board.places)}. To "
            "match the real board, give squares their places in the file, under [places]: a1 = "
            '[0, 0] for one, or "a2..a9" = [[1, 0], [8, 0]] for a line of them.'
        )


def picture(board: Drawing) -> Map:
    return Map(Path(board.title).name, "", board)

"""A board as shapes, for a template to write out. Points are complex numbers."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from statistics import median

from fairfang_kernels.parts.drawing import Drawing

from ..document.pictures import Map
from . import style
from .board_layout import lay_out

# In pixels
RADIUS = 14  # of a square
GAP = 40  # between the middles of neighbouring squares
MARGIN = 12
LETTER = 5.8  # the width of one, roughly
LEGEND_ROW = 24

LETTERS_INSIDE = 4  # the most letters of a name that fit in its square
LETTERS_SHOWN = 20  # the most letters of a name that are shown
STEPS = 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8  # where along a link to look for squares in its way
# Each shape's number of corners, and the angle of the first. A circle has none.
SHAPES = (0, 0), (4, 45), (4, 0), (6, 0), (5, -90), (3, -90), (8, 22.5), (3, 90)
FILLS = "#d9d4ec", "#bfe0f5", "#c4ead9", "#fbd9a8", "#f3c4dc", "#f5efad", "#d8d8d8", "#f5b9a0"
NAMED_FILLS = dict(
    zip(["purple", "blue", "green", "orange", "pink", "yellow", "grey", "red"], FILLS, strict=True)
)
HEAT = (255, 250, 235), (246, 170, 92), (190, 60, 40), (80, 10, 50)  # a map's shades, in RGB


@dataclass(frozen=True)
class DrawnSquare:
    """One square of a board, or one key of its legend, ready for the template."""

    at: complex
    outline: str  # an SVG path
    fill: str
    name: str = ""
    about: str = ""  # its tooltip
    ink: str = style.INK  # the colour of a name that lies inside it
    label: complex = 0  # how far the middle of its name is from `at`


@dataclass(frozen=True)
class Stroke:
    """A line between two squares, or one in the legend, as SVG paths."""

    path: str
    head: str = ""  # of an arrow
    colour: str = "#9aa0ab"
    dashes: str = ""


@dataclass
class DrawnBoard:
    """All that `board.svg` shows of a board, with its size in pixels."""

    width: float
    height: float
    strokes: list[Stroke] = field(default_factory=list)
    squares: list[DrawnSquare] = field(default_factory=list)
    keys: list[DrawnSquare] = field(default_factory=list)  # the legend's


def draw(picture: Map) -> DrawnBoard:
    """Lay a board out as squares, lines and a legend."""
    board = picture.board
    names = [
        name[: LETTERS_SHOWN - 1] + "…" if len(name) > LETTERS_SHOWN else name
        for name in board.names
    ]
    is_wordy = median(map(len, names)) > LETTERS_INSIDE
    gap = max(LETTER * max(map(len, names)) + 10, 2 * GAP) if is_wordy else GAP
    places = [place * gap for place in lay_out(board)]
    labels = [
        _label_offset(name, at, places, is_wordy) for name, at in zip(names, places, strict=True)
    ]
    # The middle of each square and of each name, with half its width
    extents: list[tuple[complex, float]] = [(at, RADIUS) for at in places]
    for at, label, name in zip(places, labels, names, strict=True):
        extents.append((at + label, LETTER * len(name) / 2))
    xs = [at.real + way * half for at, half in extents for way in (-1, 1)]
    ys = [at.imag for at, _ in extents]
    width = max(max(xs) - min(xs) + 2 * MARGIN, 0.9 * style.WIDTH)
    shift = complex((width - max(xs) - min(xs)) / 2, RADIUS + MARGIN - min(ys))
    places = [place + shift for place in places]
    drawn = DrawnBoard(width, max(ys) + shift.imag + RADIUS + MARGIN)
    drawn.strokes += _strokes(board, places)
    drawn.squares += (
        replace(square, name=name, label=at)
        for square, name, at in zip(_squares(picture, places), names, labels, strict=True)
    )
    _add_legend(drawn, picture)
    return drawn


def _label_offset(name: str, at: complex, places: list[complex], is_wordy: bool) -> complex:
    """Where a name goes, from its square: inside if it fits, or on the side with most room.

    On a board whose names are mostly long, they all go below.
    """
    if is_wordy:
        return (RADIUS + 10) * 1j
    if len(name) <= LETTERS_INSIDE:
        return 0
    half = LETTER * len(name) / 2
    near = [p - at for p in places if 0 < abs(p - at) < 5 * GAP]

    def room(label: complex) -> float:
        gaps = (max(abs((p - label).real) - half, abs((p - label).imag) - 6) for p in near)
        return min([*gaps, 2 * RADIUS])

    aside = RADIUS + 6 + half
    return max([(RADIUS + 11) * 1j, (RADIUS + 11) * -1j, aside, -aside], key=room)


def _point(at: complex) -> str:
    return f"{at.real:z.1f},{at.imag:z.1f}"


def _outline(at: complex, shape: int, radius: float = RADIUS) -> str:
    corners, turn = SHAPES[shape % len(SHAPES)]
    if not corners:
        return f"M{_point(at - radius)}" + "".join(
            f"a{radius},{radius} 0 1 0 {way * 2 * radius},0" for way in (1, -1)
        )
    reach = radius / math.cos(math.pi / corners) ** 0.65
    angles = (math.radians(turn) + math.tau * corner / corners for corner in range(corners))
    return "M" + "L".join(_point(at + cmath.rect(reach, angle)) for angle in angles) + "Z"


def _line(
    start: complex, end: complex, one_way: bool, bend: float = 0, clear: float = RADIUS
) -> tuple[str, str]:
    """The SVG paths of a line and of any arrowhead, which stops `clear` short of its end."""
    via = (start + end) / 2 + cmath.rect(bend, cmath.phase(end - start) - math.pi / 2)
    way = cmath.rect(1, cmath.phase(end - via))
    tip = end - way * (clear + 1)
    head = "M" + "L".join(_point(tip - way * side) for side in (0, 7 + 4j, 7 - 4j)) + "Z"
    if bend:
        start += cmath.rect(clear, cmath.phase(via - start))
    last = tip - 5 * way if one_way else tip if bend else end
    return f"M{_point(start)}Q{_point(via)} {_point(last)}", head if one_way else ""


def _link_look(kind: int) -> tuple[str, str]:
    """The colour and the dashes of one kind of link."""
    place = 1 + kind % (len(style.SERIES) - 1)  # the first is a solid line
    return style.SERIES[place], " ".join(map(str, style.DASHES[place]))


def _clearest_bend(start: complex, end: complex, places: list[complex]) -> float:
    """The bend that keeps a link furthest from other squares."""
    middle, length = (start + end) / 2, abs(end - start)
    near = [p for p in places if p not in (start, end) and abs(p - middle) < length / 2 + GAP]

    def room(bend: float) -> float:
        via = middle + cmath.rect(bend, cmath.phase(end - start) - math.pi / 2)
        along = [(1 - t) ** 2 * start + 2 * t * (1 - t) * via + t * t * end for t in STEPS]
        return min([RADIUS + 4, *(abs(at - place) for at in along for place in near)])

    return max((length / 8, -length / 8, length / 2, -length / 2), key=room)


def _strokes(board: Drawing, places: list[complex]) -> Iterator[Stroke]:
    for square, others in enumerate(board.neighbours):
        for other in others:
            if (one_way := square not in board.neighbours[other]) or square < other:
                yield Stroke(*_line(places[square], places[other], one_way))
    for kind, links in enumerate(board.links.values()):
        for a, b in links.pairs:
            bend = 22 if b in board.neighbours[a] else _clearest_bend(places[a], places[b], places)
            yield Stroke(*_line(places[a], places[b], links.one_way, bend), *_link_look(kind))


def _group_looks(board: Drawing) -> dict[str, tuple[int, str]]:
    """Each group's shape and fill, the largest group's first. One named for a colour gets that."""
    order = sorted(board.groups, key=lambda name: -len(board.groups[name]))
    spare = [fill for name, fill in NAMED_FILLS.items() if name not in board.groups] or list(FILLS)
    return {
        name: (1 + place % (len(SHAPES) - 1), NAMED_FILLS.get(name, spare[place % len(spare)]))
        for place, name in enumerate(order)
    }


def _heat(share: float) -> str:
    """The shade for a square that has this share of the highest figure."""
    step, part = divmod(min(share, 0.999) * (len(HEAT) - 1), 1)
    mixed = zip(HEAT[int(step)], HEAT[int(step) + 1], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * part):02x}" for a, b in mixed)


def _hottest(picture: Map) -> float:
    return max(mark.value.mean for mark in picture.marks) or 1


def _fills(board: Drawing) -> list[str]:
    """Each square's fill: a colour that it or its group is named for, or its smallest group's."""
    looks = _group_looks(board)
    fills = ["white"] * len(board.names)
    for group in sorted(looks, key=lambda name: name in NAMED_FILLS):
        for square in board.groups[group]:
            fills[square] = looks[group][1]
    return [NAMED_FILLS.get(name, fill) for name, fill in zip(board.names, fills, strict=True)]


def _squares(picture: Map, places: list[complex]) -> Iterator[DrawnSquare]:
    board = picture.board
    looks, fills = _group_looks(board), _fills(board)
    groups: list[list[str]] = [[] for _ in places]
    for group in looks:
        for square in board.groups[group]:
            groups[square].append(group)
    hottest = _hottest(picture) if picture.marks else 1
    for square, (name, at, among) in enumerate(zip(board.names, places, groups, strict=True)):
        shape, fill = (
            looks[among[-1]][0] if among else 0,
            fills[square],
        )  # the smallest group's shape
        about = ", ".join(among)
        share = picture.marks[square].value.mean / hottest if picture.marks else 0
        if picture.marks:
            fill, about = _heat(share) if share else "white", picture.marks[square].text
        ink = "white" if share > 0.52 else style.INK
        yield DrawnSquare(
            at, _outline(at, shape), fill, name, f"{name}: {about}" if about else name, ink
        )


def _add_legend(drawn: DrawnBoard, picture: Map) -> None:
    at = complex(16, drawn.height + 6)

    def next_place(text: str, more: float = 0) -> complex:
        nonlocal at
        room = style.width_of(text) + 36 + more
        if at.real + room - 16 > drawn.width and at.real > 16:
            at = complex(16, at.imag + LEGEND_ROW)
        at += room
        drawn.height = at.imag + LEGEND_ROW * 0.7
        return at - room + more

    if picture.marks:
        for step in range(5 if any(mark.value.mean for mark in picture.marks) else 1):
            text = f"{_hottest(picture) * step / 4:.2g}"
            key = next_place(text)
            drawn.keys.append(
                DrawnSquare(key, _outline(key, 0, 8), _heat(step / 4) if step else "white", text)
            )
        at = complex(16, at.imag + LEGEND_ROW)
    fills = _fills(picture.board)
    for name, (shape, fill) in _group_looks(picture.board).items():
        key = next_place(name)
        alike = [fills[square] == fill for square in picture.board.groups[name]]
        is_seen = not picture.marks and 2 * sum(alike) >= len(
            alike
        )  # or its shape alone is its key
        drawn.keys.append(
            DrawnSquare(key, _outline(key, shape, 7), fill if is_seen else "white", name)
        )
    for kind, (name, links) in enumerate(picture.board.links.items()):
        key = next_place(name, more=18)
        drawn.strokes.append(
            Stroke(*_line(key - 26, key + 9, links.one_way, clear=0), *_link_look(kind))
        )
        drawn.keys.append(DrawnSquare(key, "", "none", name))

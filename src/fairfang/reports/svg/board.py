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

RADIUS, GAP, MARGIN, LETTER = 14, 40, 12, 5.8
INSIDE, LONGEST = 4, 20  # letters of a name: that fit in a square, and that are shown
LEGEND_ROW = 24
STEPS = 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8  # along a link
CORNERS = (0, 0), (4, 45), (4, 0), (6, 0), (5, -90), (3, -90), (8, 22.5), (3, 90)  # and their turn
FILLS = "#d9d4ec", "#bfe0f5", "#c4ead9", "#fbd9a8", "#f3c4dc", "#f5efad", "#d8d8d8", "#f5b9a0"
NAMED = dict(
    zip(["purple", "blue", "green", "orange", "pink", "yellow", "grey", "red"], FILLS, strict=True)
)
HEAT = (255, 250, 235), (246, 170, 92), (190, 60, 40), (80, 10, 50)  # ever darker


@dataclass(frozen=True)
class Square:
    at: complex
    outline: str  # a path
    fill: str
    name: str = ""
    about: str = ""
    ink: str = style.INK
    label: complex = 0  # the middle of its name, from its own


@dataclass(frozen=True)
class Stroke:
    path: str
    head: str = ""  # of an arrow
    colour: str = "#9aa0ab"
    dashes: str = ""


@dataclass
class Sheet:
    width: float
    height: float
    strokes: list[Stroke] = field(default_factory=list)
    squares: list[Square] = field(default_factory=list)
    keys: list[Square] = field(default_factory=list)  # the legend's


def draw(picture: Map) -> Sheet:
    board = picture.board
    names = [name[: LONGEST - 1] + "…" if len(name) > LONGEST else name for name in board.names]
    is_wordy = median(map(len, names)) > INSIDE
    gap = max(LETTER * max(map(len, names)) + 10, 2 * GAP) if is_wordy else GAP
    places = [place * gap for place in lay_out(board)]
    labels = [_label(name, at, places, is_wordy) for name, at in zip(names, places, strict=True)]
    reach = [
        (at + label, LETTER * len(n) / 2)
        for at, label, n in zip(places, labels, names, strict=True)
    ]
    xs = [
        x + way * half
        for x, half in [*((p.real, RADIUS) for p in places), *((p.real, h) for p, h in reach)]
        for way in (-1, 1)
    ]
    ys = [at.imag for at in (*places, *(at for at, _ in reach))]
    width = max(max(xs) - min(xs) + 2 * MARGIN, 0.9 * style.WIDTH)
    shift = complex((width - max(xs) - min(xs)) / 2, RADIUS + MARGIN - min(ys))
    places = [place + shift for place in places]
    sheet = Sheet(width, max(ys) + shift.imag + RADIUS + MARGIN)
    sheet.strokes += _strokes(board, places)
    sheet.squares += (
        replace(s, name=n, label=at)
        for s, n, at in zip(_squares(picture, places), names, labels, strict=True)
    )
    _add_legend(sheet, picture)
    return sheet


def _label(name: str, at: complex, places: list[complex], is_wordy: bool) -> complex:
    """A name that does not fit inside goes on the side with the most room."""
    if is_wordy or len(name) <= INSIDE:
        return (RADIUS + 10) * 1j * is_wordy
    half, near = LETTER * len(name) / 2, [p - at for p in places if 0 < abs(p - at) < 5 * GAP]

    def room(label: complex) -> float:
        gaps = (max(abs((p - label).real) - half, abs((p - label).imag) - 6) for p in near)
        return min([*gaps, 2 * RADIUS])

    aside = RADIUS + 6 + half
    return max([(RADIUS + 11) * 1j, (RADIUS + 11) * -1j, aside, -aside], key=room)


def _point(at: complex) -> str:
    return f"{at.real:z.1f},{at.imag:z.1f}"


def _outline(at: complex, shape: int, radius: float = RADIUS) -> str:
    corners, turn = CORNERS[shape % len(CORNERS)]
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
    """Its path, and its arrowhead."""
    via = (start + end) / 2 + cmath.rect(bend, cmath.phase(end - start) - math.pi / 2)
    way = cmath.rect(1, cmath.phase(end - via))
    tip = end - way * (clear + 1)
    head = "M" + "L".join(_point(tip - way * side) for side in (0, 7 + 4j, 7 - 4j)) + "Z"
    start += cmath.rect(clear, cmath.phase(via - start)) * bool(bend)
    last = tip - 5 * way if one_way else tip if bend else end
    return f"M{_point(start)}Q{_point(via)} {_point(last)}", head * one_way


def _link_look(kind: int) -> tuple[str, str]:
    place = 1 + kind % (len(style.SERIES) - 1)  # the first is a solid line
    return style.SERIES[place], " ".join(map(str, style.DASHES[place]))


def _clearest(start: complex, end: complex, places: list[complex]) -> float:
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
            bend = 22 if b in board.neighbours[a] else _clearest(places[a], places[b], places)
            yield Stroke(*_line(places[a], places[b], links.one_way, bend), *_link_look(kind))


def _looks(board: Drawing) -> dict[str, tuple[int, str]]:
    """Each group's shape and fill, the largest group's first. One named for a colour gets that."""
    order = sorted(board.groups, key=lambda name: -len(board.groups[name]))
    spare = [fill for name, fill in NAMED.items() if name not in board.groups] or list(FILLS)
    return {
        name: (1 + place % (len(CORNERS) - 1), NAMED.get(name, spare[place % len(spare)]))
        for place, name in enumerate(order)
    }


def _heat(share: float) -> str:
    step, part = divmod(min(share, 0.999) * (len(HEAT) - 1), 1)
    mixed = zip(HEAT[int(step)], HEAT[int(step) + 1], strict=True)
    return "#" + "".join(f"{round(a + (b - a) * part):02x}" for a, b in mixed)


def _hottest(picture: Map) -> float:
    return max(mark.value.mean for mark in picture.marks) or 1


def _squares(picture: Map, places: list[complex]) -> Iterator[Square]:
    board, looks = picture.board, _looks(picture.board)
    groups: list[list[str]] = [[] for _ in places]
    for group in looks:
        for square in board.groups[group]:
            groups[square].append(group)
    hottest = _hottest(picture) if picture.marks else 1
    for square, (name, at, own) in enumerate(zip(board.names, places, groups, strict=True)):
        shape, fill, about = (
            looks[own[-1]][0] if own else 0,
            looks[own[0]][1] if own else "white",
            ", ".join(own),
        )
        share = picture.marks[square].value.mean / hottest if picture.marks else 0
        if picture.marks:
            fill, about = _heat(share) if share else "white", picture.marks[square].text
        ink = "white" if share > 0.52 else style.INK
        yield Square(
            at, _outline(at, shape), fill, name, f"{name}: {about}" if about else name, ink
        )


def _add_legend(sheet: Sheet, picture: Map) -> None:
    at = complex(16, sheet.height + 6)

    def next_place(text: str, more: float = 0) -> complex:
        nonlocal at
        room = style.width_of(text) + 36 + more
        if at.real + room - 16 > sheet.width and at.real > 16:
            at = complex(16, at.imag + LEGEND_ROW)
        at += room
        sheet.height = at.imag + LEGEND_ROW * 0.7
        return at - room + more

    if picture.marks:
        for step in range(5 if any(mark.value.mean for mark in picture.marks) else 1):
            text = f"{_hottest(picture) * step / 4:.2g}"
            key = next_place(text)
            sheet.keys.append(
                Square(key, _outline(key, 0, 8), _heat(step / 4) if step else "white", text)
            )
        at = complex(16, at.imag + LEGEND_ROW)
    for name, (shape, fill) in _looks(picture.board).items():
        key = next_place(name)
        sheet.keys.append(
            Square(key, _outline(key, shape, 7), "white" if picture.marks else fill, name)
        )
    for kind, (name, links) in enumerate(picture.board.links.items()):
        key = next_place(name, more=18)
        sheet.strokes.append(
            Stroke(*_line(key - 26, key + 9, links.one_way, clear=0), *_link_look(kind))
        )
        sheet.keys.append(Square(key, "", "none", name))

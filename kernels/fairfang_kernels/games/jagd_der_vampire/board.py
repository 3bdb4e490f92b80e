"""A board file: read, checked, and with its spaces numbered."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from pydantic import Field

from fairfang_kernels import (
    NO_ROUTE,
    Drawing,
    Form,
    InputError,
    Links,
    Name,
    Names,
    Paths,
    Place,
    Places,
    fill,
    locate,
    read_places,
    read_toml,
    shown,
    steps_from,
    suggestion,
    within,
)

BUNDLED = Path(__file__).with_name("boards")
MAX_SPACES, MAX_GAPS, MAX_COLOURS = 150, 16, 6
NO_COLOUR = -1


class BoardFile(Form, title="board file"):
    name: str = ""  # a note for its owner
    start: Name
    duel_free: Name
    yard: Name
    dungeon_exit: Name
    paths: list[Names] = Field(examples=[["start a1..a9"]])
    gaps: list[Names] = Field(examples=[["a2 a6", "a9 yard"]])
    colours: dict[str, Names]
    places: Places = Field(default_factory=dict)


@dataclass(frozen=True)
class Board:
    """Spaces are numbered from 0 as the paths first name them, and the yard comes last."""

    source: str = field(compare=False)  # as the scenario names it
    names: tuple[str, ...]
    neighbours: tuple[tuple[int, ...], ...]
    start: int
    duel_free: int
    dungeon_exit: int
    roads: tuple[tuple[int, int], ...]  # the gaps between two spaces
    doors: tuple[int, ...]  # the spaces with a gap into the yard
    colours: tuple[str, ...]
    colour_of: tuple[int, ...]
    places: tuple[tuple[int, Place], ...]

    FORM: ClassVar = BoardFile

    def gaps(self) -> list[tuple[int, int]]:
        return [*self.roads, *((door, len(self.neighbours)) for door in self.doors)]

    def gap_names(self) -> list[str]:
        return [f"{self.names[one]} to {self.names[other]}" for one, other in self.gaps()]

    def drawing(self) -> Drawing:
        groups = {
            name: [space for space, own in enumerate(self.colour_of) if own == colour]
            for colour, name in enumerate(self.colours)
        }
        groups |= {key: [getattr(self, key)] for key in ("start", "duel_free", "dungeon_exit")}
        groups["yard"], links = [len(self.neighbours)], {"gaps": Links(self.gaps(), one_way=False)}
        neighbours = *self.neighbours, ()
        return Drawing.of(self.source, self.names, neighbours, links, groups, self.places)


def load_board(name: str, folder: Path) -> Board:
    bundled = {path.stem: path for path in sorted(BUNDLED.glob("*.toml"))}
    path = bundled.get(name) or locate(name, folder)
    if not path.suffix and name not in bundled:
        hint = suggestion(name, bundled)
        raise InputError(f"{shown(name)} is neither one of our boards nor a .toml file; {hint}")
    with within(path):
        if "source" in (table := read_toml(path)):
            raise InputError("source: goes in the data file, in the entry for board")
        return _numbered(name, fill(BoardFile, table))


def _numbered(source: str, file: BoardFile) -> Board:
    with within("paths"):
        paths = Paths(file.paths)
        if len(paths.names) > MAX_SPACES:
            raise InputError(f"{len(paths.names)} spaces are over the limit of {MAX_SPACES}")
        if file.yard in paths.names:
            raise InputError(f"{shown(file.yard)} is the yard, which only gaps may lead to")
    places = {}
    for key in "start", "duel_free", "dungeon_exit":
        with within(key):
            (places[key],) = paths.squares([getattr(file, key)])
            if key != "start" and places[key] == places["start"]:
                raise InputError("should be a coloured space, and the start is none")
    start, first = places["start"], places["duel_free"]
    if first not in paths.neighbours[start]:
        raise InputError(f"duel_free: is the first space, so it lies next to {shown(file.start)}")
    steps = steps_from(first, paths.neighbours, stops={start})
    if NO_ROUTE in steps:
        raise InputError(
            f"paths: nothing joins {shown(paths.names[steps.index(NO_ROUTE)])} to "
            f"{shown(file.duel_free)}; the coloured spaces must connect without bridges"
        )
    if len(steps) < 3:
        raise InputError("paths: needs at least two coloured spaces, to move between")
    with within("gaps"):
        roads, doors = _gaps(file, paths)
    with within("colours"):
        colour_of = _colours(file, paths)
    return Board(
        source,
        (*paths.names, file.yard),
        paths.neighbours,
        **places,
        roads=roads,
        doors=doors,
        colours=tuple(file.colours),
        colour_of=colour_of,
        places=tuple(read_places(file.places, (*paths.names, file.yard)).items()),
    )


def _gaps(file: BoardFile, paths: Paths) -> tuple[tuple[tuple[int, int], ...], tuple[int, ...]]:
    if len(file.gaps) > MAX_GAPS:
        raise InputError(f"{len(file.gaps)} are over the limit of {MAX_GAPS}")
    if not any(file.yard in ends for ends in file.gaps):
        raise InputError(f"none leads to {shown(file.yard)}, the yard, so nobody could win")
    gaps: list[list[int]] = []
    for ends in file.gaps:
        with within(shown(" ".join(ends))):
            if len(ends) != 2 or ends[0] == ends[1]:
                raise InputError('should be its two ends, as in "a2 a6"')
            if file.start in ends:
                raise InputError("no gap may touch the start")
            spaces = sorted(paths.squares([end for end in ends if end != file.yard]))
            if spaces in gaps:
                raise InputError("is listed twice; remove one")
            if spaces[-1] in paths.neighbours[spaces[0]]:
                raise InputError("a path joins these already, so this is no gap")
        gaps.append(spaces)
    doors = tuple(gap[0] for gap in gaps if len(gap) == 1)
    return tuple((gap[0], gap[1]) for gap in gaps if len(gap) == 2), doors


def _colours(file: BoardFile, paths: Paths) -> tuple[int, ...]:
    if len(file.colours) > MAX_COLOURS:
        raise InputError(f"{len(file.colours)} are over the limit of {MAX_COLOURS}")
    colour_of = [NO_COLOUR] * len(paths.names)
    for colour, (name, listed) in enumerate(file.colours.items()):
        with within(name):
            if file.start in listed or file.yard in listed:
                raise InputError("the start and the yard have no colour; remove them")
            for space in paths.squares(listed):
                if colour_of[space] != NO_COLOUR:
                    other = list(file.colours)[colour_of[space]]
                    raise InputError(f"{shown(paths.names[space])} is {other} already")
                colour_of[space] = colour
    for name, colour in zip(paths.names, colour_of, strict=True):
        if colour == NO_COLOUR and name != file.start:
            raise InputError(f"{shown(name)} has none; give it one, or check its spelling in paths")
    return tuple(colour_of)

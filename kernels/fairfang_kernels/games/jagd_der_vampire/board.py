"""The board of Jagd der Vampire: the keys of its file, and what they must satisfy."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import Field

from fairfang_kernels import (
    NO_ROUTE,
    Board,
    BoardSquare,
    BoardSquares,
    Drawing,
    InputError,
    Links,
    as_written,
    errors_in,
)

BUNDLED = Path(__file__).with_name("boards")
MAX_SPACES, MAX_GAPS, MAX_COLOURS = 150, 16, 6
NO_COLOUR = -1


class JagdBoard(Board):
    """A board of coloured spaces, with gaps for bridges. The yard is numbered after the spaces."""

    folder = BUNDLED
    without = "one_way", "jumps", "groups"
    off_paths = ("yard",)

    name: str = ""  # a note for its owner
    start: BoardSquare
    duel_free: BoardSquare
    yard: BoardSquare
    dungeon_exit: BoardSquare
    gaps: list[BoardSquares] = Field(examples=[["a2 a6", "a9 yard"]])
    colours: dict[str, BoardSquares]

    def __init__(self, source: str, table: Mapping[str, Any]) -> None:
        if "source" in table:
            raise InputError("source: goes in the data file, in the entry for board")
        super().__init__(source, table)

    def check(self) -> None:
        """Refuse a board that lacks what the rules need, or on which nobody could win."""
        self._check_spaces()
        with errors_in("gaps"):
            self._check_gaps()
        with errors_in("colours"):
            self._check_colours()

    def _check_spaces(self) -> None:
        if self.neighbours[self.yard]:
            yard = as_written(self.file.yard)
            raise InputError(f"paths: {yard} is the yard, which only gaps may lead to")
        if self.yard > MAX_SPACES:
            raise InputError(f"paths: {self.yard} spaces are over the limit of {MAX_SPACES}")
        for key in "start", "duel_free", "dungeon_exit":
            if getattr(self, key) == self.yard:
                raise InputError(f"{key}: should be a space on a path, and the yard is none")
            if key != "start" and getattr(self, key) == self.start:
                raise InputError(f"{key}: should be a coloured space, and the start is none")
        if self.duel_free not in self.neighbours[self.start]:
            start = as_written(self.file.start)
            raise InputError(f"duel_free: is the first space, so it lies next to {start}")
        steps = self.steps_between_spaces(self.duel_free)
        if NO_ROUTE in steps:
            raise InputError(
                f"paths: nothing joins {as_written(self.names[steps.index(NO_ROUTE)])} to "
                f"{as_written(self.file.duel_free)}; the coloured spaces must connect without "
                "bridges"
            )
        if len(steps) < 3:
            raise InputError("paths: needs at least two coloured spaces, to move between")

    def _check_gaps(self) -> None:
        file, seen = self.file, []
        if len(file.gaps) > MAX_GAPS:
            raise InputError(f"{len(file.gaps)} are over the limit of {MAX_GAPS}")
        if not any(file.yard in ends for ends in file.gaps):
            raise InputError(
                f"none leads to {as_written(file.yard)}, the yard, so nobody could win"
            )
        for ends in file.gaps:
            with errors_in(as_written(" ".join(ends))):
                if len(ends) != 2 or ends[0] == ends[1]:
                    raise InputError('should be its two ends, as in "a2 a6"')
                if file.start in ends:
                    raise InputError("no gap may touch the start")
                one, other = sorted(self.squares(ends))
                if (one, other) in seen:
                    raise InputError("is listed twice; remove one")
                if other in self.neighbours[one]:
                    raise InputError("a path joins these already, so this is no gap")
            seen.append((one, other))

    def _check_colours(self) -> None:
        file, painted = self.file, dict[int, str]()
        if len(file.colours) > MAX_COLOURS:
            raise InputError(f"{len(file.colours)} are over the limit of {MAX_COLOURS}")
        for colour, listed in file.colours.items():
            with errors_in(colour):
                if file.start in listed or file.yard in listed:
                    raise InputError("the start and the yard have no colour; remove them")
                for space in self.squares(listed):
                    if (other := painted.setdefault(space, colour)) != colour:
                        raise InputError(f"{as_written(self.names[space])} is {other} already")
        for space in sorted(set(range(self.yard)) - {self.start, *painted}):
            name = as_written(self.names[space])
            raise InputError(f"{name} has none; give it one, or check its spelling in paths")

    def steps_between_spaces(self, space: int) -> list[int]:
        """The steps from one space to each, over no bridge and never across the start."""
        return self.steps_from(space, {self.start})[: self.yard]

    @cached_property
    def roads(self) -> list[tuple[int, int]]:
        """The gaps between two spaces, each with its lower number first."""
        return [(min(gap), max(gap)) for gap in self.gaps if self.yard not in gap]

    @cached_property
    def doors(self) -> list[int]:
        """The spaces with a gap into the yard."""
        return [min(gap) for gap in self.gaps if self.yard in gap]

    @cached_property
    def colour_of(self) -> list[int]:
        """Each space's colour, as a place in `colours`. The start has NO_COLOUR."""
        colours = enumerate(self.colours.values())
        painted = {space: colour for colour, spaces in colours for space in spaces}
        return [painted.get(space, NO_COLOUR) for space in range(self.yard)]

    def gap_ends(self) -> list[tuple[int, int]]:
        """The ends of each gap, as the rules number the gaps: the roads, and then the doors."""
        return [*self.roads, *((door, self.yard) for door in self.doors)]

    def gap_names(self) -> list[str]:
        """Each gap in words, such as "a2 to a6", in the order of `gap_ends`."""
        return [f"{self.names[one]} to {self.names[other]}" for one, other in self.gap_ends()]

    def drawing(self) -> Drawing:
        """The board as pages draw it, with its colours and gaps."""
        groups = {colour: sorted(spaces) for colour, spaces in self.colours.items()}
        for key in "start", "duel_free", "dungeon_exit", "yard":
            groups[key] = [getattr(self, key)]
        links = {"gaps": Links(self.gap_ends(), one_way=False)}
        return Drawing.of(self.source, self.names, self.neighbours, links, groups, self.places)

    def identity(self) -> object:
        """Two boards are equal if they have the same spaces, gaps and colours, however typed."""
        spaces = self.names, self.neighbours, self.start, self.duel_free, self.dungeon_exit
        return spaces, self.gap_ends(), list(self.colours), self.colour_of, self.places

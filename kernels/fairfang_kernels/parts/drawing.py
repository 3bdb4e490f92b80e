"""A board as it is to be drawn, whatever its game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Self

from pydantic import BeforeValidator

from ..support.inputs import InputError, as_written, errors_in
from .paths import MAX_SQUARES, NamedSquares, read_names

NOWHERE = -1  # as a square
FARTHEST = 10**6

DrawnAt = tuple[float, float]  # to the right, and down


def _ends(value: Any) -> list[Any]:
    """One place, or the two ends of a line, as a list."""
    is_nested = isinstance(value, list) and value and isinstance(value[0], list | tuple)
    ends = value if is_nested else [value]
    if len(ends) > 2 or not all(map(_is_place, ends)):
        raise InputError(
            f"{as_written(value)} is not a place; write [x, y], "
            "or [[x, y], [x, y]] for a line's ends"
        )
    return ends


def _is_place(value: Any) -> bool:
    is_pair = isinstance(value, list | tuple) and len(value) == 2
    return is_pair and all(type(n) in (int, float) and abs(n) <= FARTHEST for n in value)


Places = dict[str, Annotated[list[DrawnAt], BeforeValidator(_ends)]]  # as a board file has them


def read_places(written: Places, names: Sequence[str]) -> dict[int, DrawnAt]:
    """The place of each square in a file's `[places]`. Several names share out a line evenly."""
    known, places = NamedSquares(names), dict[int, DrawnAt]()
    for key, ends in written.items():
        with errors_in(f"places: {as_written(key)}"):
            squares = known.squares([key] if key in names else read_names(key))
            if not squares or (len(squares) > 1) != (len(ends) > 1):
                raise InputError("give one square [x, y], or several [[x, y], [x, y]] to spread on")
            for step, square in enumerate(squares):
                share = step / max(len(squares) - 1, 1)
                x, y = (
                    round(a + (b - a) * share, 6) for a, b in zip(ends[0], ends[-1], strict=True)
                )
                if places.setdefault(square, (x, y)) != (x, y):
                    raise InputError(
                        f"{as_written(names[square])} is at {as_written(places[square])} already"
                    )
    taken: dict[DrawnAt, int] = {}
    for square, place in places.items():
        if (other := taken.setdefault(place, square)) != square:
            both = f"{as_written(names[other])} and {as_written(names[square])}"
            raise InputError(f"places: {both} are both at {as_written(place)}; move one")
    return places


@dataclass(frozen=True)
class Links:
    """Pairs of squares that a Drawing joins besides the paths, such as jumps.

    Each pair is two squares' numbers. With `one_way`, it is drawn from the first to the second.
    """

    pairs: list[tuple[int, int]]
    one_way: bool = True


@dataclass(frozen=True)
class Drawing:
    """A board as pages draw it: squares, the paths between them, and what to mark.

    A Board makes its own. For a board that no file holds, a Narrator's `board` returns
    `Drawing.of(...)`.
    """

    title: str
    names: list[str]  # by square
    neighbours: list[list[int]]
    links: dict[str, Links] = field(default_factory=dict)
    groups: dict[str, list[int]] = field(default_factory=dict)
    places: dict[int, DrawnAt] = field(default_factory=dict)  # any others are laid out

    def __post_init__(self) -> None:
        if not 0 < len(self.names) == len(self.neighbours) <= MAX_SQUARES:
            raise ValueError(
                f"a drawing has 1 to {MAX_SQUARES:,} squares, each with its neighbours"
            )

    @classmethod
    def of(
        cls,
        title: str,
        names: Iterable[str],
        neighbours: Iterable[Iterable[int]],
        links: Mapping[str, Links] | None = None,
        groups: Mapping[str, Iterable[int]] | None = None,
        places: Mapping[int, DrawnAt] | Iterable[tuple[int, DrawnAt]] = (),
    ) -> Self:
        """Make a drawing. Squares are numbered from 0, in the order of their `names`.

        `neighbours` lists, for each square, those that it leads to. `links` and `groups` are
        further connections and sets of squares, each under its label. `places` gives (x, y), to the
        right and down, for any squares; the others are laid out around them.
        """
        return cls(
            title,
            list(names),
            list(map(list, neighbours)),
            {name: own for name, own in (links or {}).items() if own.pairs},
            {name: list(own) for name, own in (groups or {}).items()},
            dict(places),
        )


def boards_in(settings: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """The settings that are boards, by name. Each has `drawing()`, and the `FORM` of its file."""
    return {name: value for name, value in settings if hasattr(type(value), "drawing")}

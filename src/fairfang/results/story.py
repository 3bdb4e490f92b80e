"""One game, turn by turn, with all that its page shows."""

from fairfang_kernels.parts.drawing import Drawing

from .base import About, Conditions, Estimate, Frozen

# Each piece's seat or name; and its square, or the two squares that it lies between
Pieces = list[tuple[int | str, list[int]]]


class StoryStep(Frozen):
    """One turn of a story, or its setup, with the pieces and chances as they stand after it."""

    title: str
    lines: list[str]
    pieces: Pieces
    standing: dict[str, list[str]]  # by heading and seat
    chances: list[Estimate]  # by party
    out: list[int]  # the parties that are knocked out, and have no chance left


class Story(About):
    """One game told turn by turn, from `fairfang.story`, with its board and chances of winning.

    Save it as .html with `fairfang.save`, or show it in a notebook. For the text alone, use
    `fairfang.replay`.

        number      the game's number, which with `seed` decides its dice
        conditions  its variant, players and settings; `cell` names the cell in words
        outcome     how it ended, in words
        parties     who can win: each seat, each side, or the table
        steps       the setup and each turn: a `title`, the `lines` that tell it, the `pieces`
                    on the board, the seats' `standing`, and each party's `chances` after it
        no_chances  why the steps have no chances, if they have none

    The fields on the game itself, such as `title`, are as in docs/results.md.
    """

    number: int
    cell: str
    outcome: str
    conditions: Conditions
    strategies: list[str]
    board: Drawing | None
    seats: list[str]  # their names
    parties: list[str]
    party_of: list[int]  # each seat's place in `parties`; with no rivals, the seat itself
    playouts: int  # from each position, to estimate its chances
    no_chances: str
    steps: list[StoryStep]

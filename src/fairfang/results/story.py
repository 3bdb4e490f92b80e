"""One game, turn by turn, with all that its page shows."""

from fairfang_kernels.parts.drawing import Drawing

from .base import About, Conditions, Estimate, Frozen

Pieces = list[tuple[int | str, list[int]]]  # a seat or a name; its square, or the two beside it


class StoryStep(Frozen):
    """A turn, or the setup. Its pieces and chances are as it leaves them."""

    title: str
    lines: list[str]
    pieces: Pieces
    chances: list[Estimate]  # by party
    out: list[int]  # the parties that are knocked out, and have no chance left


class Story(About):
    number: int
    cell: str
    outcome: str
    conditions: Conditions
    strategies: list[str]
    board: Drawing | None
    parties: list[str]  # who can win: each seat, each side, or the table
    party_of: list[int]  # by seat; with no rivals, the seat itself
    playouts: int  # for each chance
    no_chances: str  # why, if there are none
    steps: list[StoryStep]

"""What `check` found."""

from dataclasses import dataclass, field
from typing import Any

from fairfang_kernels.support.faults import GameError

from .base import RENDERERS


@dataclass
class Check:
    """What `fairfang.check` found: whether a game `passed`, and if not, its `faults`.

        faults          a `GameError` for each different fault; print one for its cause and line
        notices         possible slips, which do not fail the check
        unseen_endings  the endings that no game reached
        cells           how many mixes of players, rules and strategies were tried
        compiled        how many games were played as machine code
        interpreted     how many of those were played again in Python, and compared
        invariants      how many invariants were tested in those
        tested_peeking  whether strategies were tested for using secrets, if the game has any
        redealt         the fields that are dealt again, which are all that `learned` cannot see

    A fault in the game is listed here, not raised. See docs/commands.md for what is tested.
    """

    title: str
    faults: list[GameError] = field(default_factory=list)
    cells: int = 0
    compiled: int = 0
    interpreted: int = 0
    invariants: int = 0
    tested_peeking: bool = False
    redealt: list[str] = field(default_factory=list)
    dealt_in_part: list[str] = field(default_factory=list)  # piles, among those
    seen_piles: list[str] = field(default_factory=list)  # which `redeal` leaves as they are
    remembered: list[str] = field(default_factory=list)  # piles in which a seat knew a card
    has_cards: bool = False
    open_roles: bool = False  # the game has sides, and no redeal changed a role
    notices: list[str] = field(default_factory=list)
    unseen_endings: list[str] = field(default_factory=list)

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(RENDERERS["check"](self))

    @property
    def passed(self) -> bool:
        """Whether no fault was found. Notices and unseen endings do not count against it."""
        return not self.faults

"""What `check` found."""

from dataclasses import dataclass, field

from fairfang_kernels.support.faults import GameError


@dataclass
class Check:
    title: str
    faults: list[GameError] = field(default_factory=list)
    cells: int = 0
    compiled: int = 0  # games
    interpreted: int = 0
    invariants: int = 0
    tested_peeking: bool = False
    has_cards: bool = False
    open_roles: bool = False  # it has sides, and no redeal changed a role
    notices: list[str] = field(default_factory=list)
    unseen_endings: list[str] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.faults

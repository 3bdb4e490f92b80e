"""Invented boards, numbered, that have all that the rulebook describes.

Each has a village of four homes, a castle with one door, two garlic spaces on detours next to the
castle, and a closed circuit of bat squares that nobody can reach the castle without crossing.
Saved scenarios name these boards, so a number must always give the same one.
"""

from itertools import count
from typing import Any

from fairfang_kernels import Dice

HOMES = "red", "green", "blue", "yellow"


def generate(number: int) -> dict[str, Any]:
    """The generated board of this number, as the table that its file would hold."""
    draft = BoardDraft(number)
    draft.add_village()
    draft.add_castle()
    for _ in range(draft.between(0, 3)):
        draft.add_crossing()
    for _ in range(draft.between(0, 2)):
        draft.add_shelter()
    return {
        "stand_in": True,
        "homes": list(HOMES),
        "castle": "castle",
        "garlic": ["west-garlic", "east-garlic"],
        "circuit": draft.circuit,
        "vampire_start": draft.bat(draft.between(1, len(draft.circuit))),
        "paths": draft.paths,
    }


class BoardDraft:
    """A generated board in the making.

    The village joins the circuit at b1, and the castle at the bat numbered `gate` from 0.
    """

    def __init__(self, number: int) -> None:
        self.dice = Dice()  # unlike Python's generators, it draws the same in every version
        self.dice.start(number, 0, 0)
        bats = self.between(16, 48)
        self.circuit = [f"b{place + 1}" for place in range(bats)]
        self.gate = self.between(bats * 3 // 10, bats * 7 // 10)
        self.paths = [[*self.circuit, self.circuit[0]]]
        self.numbers = count(1)

    def between(self, least: int, most: int) -> int:
        """A random number from `least` to `most`, both included."""
        return least + self.dice.below(most - least + 1)

    def bat(self, place: int) -> str:
        """The name of the bat square at this place, counted round the circuit from 0."""
        return self.circuit[place % len(self.circuit)]

    def lane(self, letter: str, least: int, most: int) -> list[str]:
        """Names for a run of new squares, from `least` to `most` of them."""
        return [f"{letter}{next(self.numbers)}" for _ in range(self.between(least, most))]

    def add_village(self) -> None:
        """Add homes that are equally far from everything, so that only turn order parts them."""
        street = self.lane("v", 1, 5)
        self.paths += [[home, street[0]] for home in HOMES]
        self.paths.append([*street, self.bat(0)])
        if self.between(0, 2) == 0:  # a second way out
            self.paths.append([street[-1], *self.lane("v", 1, 3), self.bat(-self.between(2, 5))])

    def add_castle(self) -> None:
        """Add the castle, its drive, and a detour to a garlic space on either side."""
        drive = self.lane("c", 1, 4)
        self.paths.append([self.bat(self.gate), *drive, "castle"])
        from_circuit = self.between(0, 1)
        for side, space in (-1, "west-garlic"), (1, "east-garlic"):
            away = self.between(1, 3) * from_circuit
            fork = self.bat(self.gate + side * away)
            inward = self.lane("g", 1, 2)
            # Longer than the direct way to the door, by a few steps.
            rest = max(away + len(drive) - len(inward) - 2, 0) + self.between(1, 3)
            self.paths.append([fork, *inward, space, *self.lane("g", rest, rest), drive[-1]])

    def add_crossing(self) -> None:
        """Add a safe lane through the middle, from near the village to near the castle."""
        near = len(self.circuit) // 9
        start, end = self.between(-near, near), self.gate + self.between(-near, near)
        round_about = min(end - start, len(self.circuit) - (end - start))
        lane = self.lane("x", max(round_about // 2, 1), round_about + 2)
        self.paths.append([self.bat(start), *lane, self.bat(end)])

    def add_shelter(self) -> None:
        """Add a short loop beside the circuit."""
        start, skipped = self.between(1, len(self.circuit)), self.between(2, 5)
        lane = self.lane("s", skipped - 1, skipped + 1)
        self.paths.append([self.bat(start), *lane, self.bat(start + skipped)])

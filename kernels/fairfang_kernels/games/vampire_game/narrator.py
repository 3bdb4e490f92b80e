"""The Vampire Game in words, for replays."""

from typing import Any

from fairfang_kernels import Narrator

from .move_codes import end_of, space_of
from .rules import steered
from .settings import VampireSettings
from .state import NOBODY, NOWHERE, TWO_DICE, Rules, State


class VampireNarrator(Narrator):
    """Tells a replay of The Vampire Game, with the squares by name."""

    settings: VampireSettings
    rules: Rules

    def seat(self, seat: int) -> str:
        """A seat's number and its home."""
        return f"seat {seat + 1} ({self._name(self.rules.home[seat])})"

    def __standing__(self, state: State) -> dict[str, list[Any]]:
        """Each seat's princesses and bites, and what it holds."""
        seats = range(state.players)
        return {
            "princesses": [state.rescued[seat] for seat in seats],
            "bites": [state.bites[seat] for seat in seats],
            "carrying": [state.carrying[seat] for seat in seats],
            "garlic": [state.garlic[seat] > 0 for seat in seats],
        }

    def setup(self, state: State) -> list[str]:
        """Where the Vampire starts, and who starts with garlic."""
        said = [f"Every piece is at home. The Vampire starts on {self._vampire(state)}."]
        holders = [seat for seat in range(state.players) if state.garlic[seat]]
        return said + [f"Seat {seat + 1} starts with garlic." for seat in holders]

    def begin_turn(self, before: State, after: State) -> list[str]:
        """Where the player stands and what it rolls; and the flight, unless it is to be steered."""
        seat, die = before.seat, self.settings.vampire_die[str(before.still_in)]
        things = {"a princess": before.carrying[seat], "garlic": before.garlic[seat]}
        held = " and ".join(thing for thing, has_it in things.items() if has_it)
        extra = before.head_start[seat]
        roll = f"{after.roll - extra} plus a head start of {extra}" if extra else after.roll
        second = f" and {after.other_flight}" if self.rules.steering == TWO_DICE else ""
        said = [
            f"On {self._name(before.square[seat])}{' with ' if held else ''}{held}, "
            f"rolls {roll} to walk and {after.flight}{second} on the Vampire's {die}."
        ]
        return said if after.steering else said + self._flight(before, after)

    def option(self, state: State, move: int) -> str:
        """A move in words: a flight, or the square to end on with any garlic taken."""
        if state.steering:
            flight, way = steered(state, move)
            return f"fly {flight}{' backwards' if way < 0 else ''}"
        name = self._name(end_of(move))
        if space_of(move):
            return f"{name} with garlic from {self._name(self.rules.garlic_square[space_of(move)])}"
        return f"stay on {name}" if end_of(move) == state.square[state.seat] else name

    def apply(self, before: State, after: State) -> list[str]:
        """What a move led to: a steered flight, a princess, a rescue or another go."""
        if before.steering:
            return self._flight(before, after)
        seat, said = before.seat, []
        if after.carrying[seat] and not before.carrying[seat]:
            said.append("Takes a princess from the castle.")
        if after.rescued[seat] > before.rescued[seat]:
            said.append(
                f"Rescues princess {after.rescued[seat]} of {self.rules.princesses_to_win}."
            )
        if after.last_round and not before.last_round and not after.over:
            said.append("The round is played out.")
        if after.again and not after.over:
            limit = f"No more goes: the limit is {before.streak} in a row."
            said.append("Goes again, for the attack." if after.seat == seat else limit)
        return said

    def pieces(self, state: State) -> list[Any]:
        """The players' pieces and the Vampire, each with its square."""
        return [*super().pieces(state), ("Vampire", state.vampire)]

    def _flight(self, before: State, after: State) -> list[str]:
        start, end = self._vampire(before), self._vampire(after)
        if after.victim == NOBODY:
            flight = f"flies from {start} to {end}" if after.flight else f"stays on {start}"
            return [f"The Vampire {flight}."]
        attack = f"The Vampire flies from {start}, and attacks {self.seat(after.victim)} on {end}."
        return [attack, *self._attack(before, after, after.victim)]

    def _attack(self, before: State, after: State, victim: int) -> list[str]:
        said = ["The princess returns to the castle."] if before.carrying[victim] else []
        who = f"Seat {victim + 1}"
        if before.garlic[victim]:
            space = self._name(self.rules.garlic_square[before.garlic[victim]])
            return [*said, f"{who} is saved by garlic, returns the card to {space} and goes home."]
        if after.square[victim] == NOWHERE:
            fate = "is out of the game"
        else:
            fate = "stays under the Vampire" if self.rules.bitten_stays else "goes home"
        bites = f"bite {after.bites[victim]} of {self.rules.bites_to_lose}"
        return [*said, f"{who} takes {bites} and {fate}."]

    def _name(self, square: int) -> str:
        return self.settings.board.names[square]

    def _vampire(self, state: State) -> str:
        return self._name(state.vampire)

"""The Vampire Game in words, for replays."""

from fairfang_kernels import Narrator

from .rules import ahead_of_vampire
from .settings import VampireSettings
from .state import NOBODY, NOWHERE, Rules, State, end_of, space_of


class VampireNarrator(Narrator):
    settings: VampireSettings
    rules: Rules

    def seat(self, seat: int) -> str:
        return f"seat {seat + 1} ({self._name(self.rules.home[seat])})"

    def setup(self, state: State) -> list[str]:
        return [f"Every piece is at home. The Vampire starts on {self._vampire(state)}."]

    def begin_turn(self, before: State, after: State) -> list[str]:
        seat, die = before.seat, self.settings.vampire_die[str(before.still_in)]
        held = ["a princess"] * before.carrying[seat] + ["garlic"] * bool(before.garlic[seat])
        said = [
            f"On {self._name(before.square[seat])}{' with ' * bool(held)}{' and '.join(held)}, "
            f"rolls {after.roll} to walk and {after.flight} on the Vampire's {die}."
        ]
        start, end = self._vampire(before), self._vampire(after)
        if after.victim == NOBODY:
            flight = f"flies from {start} to {end}" if after.flight else f"stays on {start}"
            return [*said, f"The Vampire {flight}."]
        flown = ahead_of_vampire(self.rules, before, before.square[after.victim])
        victim = self.seat(after.victim)
        said.append(f"The Vampire flies {flown} from {start}, and attacks {victim} on {end}.")
        return said + self._attack(before, after, after.victim)

    def option(self, state: State, move: int) -> str:
        name = self._name(end_of(move))
        if space_of(move):
            return f"{name} with garlic from {self._name(self.rules.garlic_square[space_of(move)])}"
        return f"stay on {name}" if end_of(move) == state.square[state.seat] else name

    def apply(self, before: State, after: State) -> list[str]:
        seat, said = before.seat, []
        if after.carrying[seat] > before.carrying[seat]:
            said.append("Takes a princess from the castle.")
        if after.rescued[seat] > before.rescued[seat]:
            said.append(
                f"Rescues princess {after.rescued[seat]} of {self.rules.princesses_to_win}."
            )
        if before.again and not after.over:
            limit = f"No more goes: the limit is {before.streak} in a row."
            said.append("Goes again, for the attack." if after.seat == seat else limit)
        return said

    def _attack(self, before: State, after: State, victim: int) -> list[str]:
        said = ["The princess returns to the castle."] * before.carrying[victim]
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
        return self._name(self.rules.circuit[state.bat])

"""Jagd der Vampire in words, for replays. It tells the secrets too."""

from collections.abc import Iterable, Iterator
from typing import Any

from fairfang_kernels import Moves, Narrator

from .cards import SPELLS, fate_name
from .legal_moves import legal
from .rules import steps_to
from .settings import JagdSettings
from .state import DUNGEON, STOP, Rules, State, fare

FIXED = {
    "act": ("move", "resupply", "pay the fee", "roll for a double"),
    "flight": ("fly", "peek"),
    "tempt fate": ("no fate card", "draw a fate card"),
}
VERBS = {"cast": "play", "attack": "play", "defend": "play", "rob what": "steal"}
STOPS = {"cast": "no more spells", "pick": "take no more", "discard": "discard no more"}


class JagdNarrator(Narrator):
    """Tells a replay of Jagd der Vampire, with the tomato's tower in view."""

    settings: JagdSettings
    rules: Rules

    def setup(self, state: State) -> list[str]:
        """Where the tomato is, and what each seat starts with."""
        hands = [f"Seat {seat + 1} has {_supplies(state, seat)}." for seat in range(state.players)]
        return [f"The tomato is in tower {state.tomato + 1}.", *hands]

    def begin_turn(self, before: State, after: State) -> list[str]:
        """Where the player stands, and what it holds."""
        place = after.place[after.seat]
        where = f"{'in' if place == DUNGEON else 'on'} {self._name(place)}"
        return [f"Is {where}, with {_supplies(after, after.seat)}."]

    def option(self, state: State, move: int) -> str:
        """A move in words; or "" for a step that leaves no choice."""
        step = state.step
        if step in FIXED:
            return FIXED[step][move]
        if step == "walk":
            bottles = fare(steps_to(self.rules, state, move), state.turn.speeds)
            return f"{self._name(move)} for {bottles}" if bottles else self._name(move)
        if step == "fly":
            return self._name(move)
        if step in ("peek", "open"):
            return f"{step} tower {move + 1}"
        if step in ("lift bridge", "lay bridge"):
            return f"{step} {self.settings.board.gap_names()[move]}"
        if step == "rob whom":
            return f"rob seat {move + 1}"
        if step in ("duel", "retreat", "fate", "fill up", "toll"):
            return ""
        if move == STOP:
            legal(self.rules, state, moves := Moves())
            return STOPS.get(step, "no duel card") if len(moves) > 1 else ""
        if step == "pick":
            return f"take {SPELLS[state.display[move]]}"
        return f"{VERBS.get(step, step)} {SPELLS[move]}"

    def apply(self, before: State, after: State) -> list[str]:
        """What a move led to: rolls, fate cards, forced moves, bottles and duels."""
        said = list(self._events(before, after))
        for seat in range(after.players):
            if after.place[seat] != before.place[seat] and before.step not in ("walk", "fly"):
                said.append(f"Seat {seat + 1} goes to {self._name(after.place[seat])}.")
            if change := after.bottles[seat] - before.bottles[seat]:
                said.append(f"Seat {seat + 1}'s bottles: {change:+}, to {after.bottles[seat]}.")
        if sum(after.duels) > sum(before.duels):
            said.append(f"That starts a duel with seat {after.turn.defender + 1}.")
        return said

    def pieces(self, state: State) -> list[Any]:
        """Each seat with its space, and each bridge with the two ends of its gap."""
        gaps = enumerate(self.settings.board.gap_ends())
        bridges = [("bridge", ends) for gap, ends in gaps if state.bridged >> gap & 1]
        return [*enumerate(state.place), *bridges]

    def _events(self, before: State, after: State) -> Iterator[str]:
        step, seat, turn = before.step, before.seat, after.turn
        rolled = f"red {turn.red} and black {turn.black}"
        if step == "act" and turn.red + turn.black:
            yield f"Rolls {rolled}."
        elif step == "toll":
            yield f"The toll is {rolled}{'' if after.step == 'open' else ', which is too much'}."
        elif step == "duel":
            rolls = [f"red {turn.red}", f"black {turn.black}"][:: -1 if before.turn.ties % 2 else 1]
            yield (
                f"The duel: seat {seat + 1} has {rolls[0]} + {turn.attack}, and seat "
                f"{turn.defender + 1} has {rolls[1]} + {turn.defence}."
            )
            yield (
                "A tie swaps the dice."
                if after.step == "attack"
                else f"Seat {turn.loser + 1} loses."
            )
        elif step == "fate":
            colour = self.rules.colour_of[before.place[seat]]
            card = fate_name(before.fate[colour].top())
            yield f"The {list(self.settings.board.colours)[colour]} fate card is: {card}."
        elif step == "peek":
            has_seen = after.peeked[seat] >> after.tomato & 1
            yield f"Has {'seen the tomato' if has_seen else 'seen only onions'} so far."
        elif step == "open":
            yield f"It holds {'the tomato' if after.winners else 'an onion'}."

    def _name(self, place: int) -> str:
        return "the dungeon" if place == DUNGEON else self.settings.board.names[place]


def _supplies(state: State, seat: int) -> str:
    hand, bottles = state.hand[seat], state.bottles[seat]
    spells: Iterable[str] = (name for s, name in enumerate(SPELLS) for _ in range(hand.count(s)))
    return f"{bottles} bottle{'' if bottles == 1 else 's'} and {', '.join(spells) or 'no spells'}"

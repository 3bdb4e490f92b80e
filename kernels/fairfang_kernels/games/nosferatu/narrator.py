"""Nosferatu in words, for replays. It tells the secrets too."""

from collections import Counter
from collections.abc import Iterable

from fairfang_kernels import Narrator

from .state import CARDS, NOTHING, RENFIELD, RITUALS, CardBag, Rules, State

VERBS = {
    "first holder": "give the stake to",
    "pass": "pass the stake to",
    "mirror": "mirror",
    "darkness": "reveal",
}


class NosferatuNarrator(Narrator):
    """Tells a replay of Nosferatu, with every hand in view."""

    rules: Rules

    def seat(self, seat: int) -> str:
        """A seat's number, and whether it is Renfield's."""
        return f"seat {seat + 1}{' (Renfield)' if seat == RENFIELD else ''}"

    def setup(self, state: State) -> list[str]:
        """The hands dealt, and the clock."""
        hands = [f"Seat {s + 1} holds {_hand(state.hand[s])}." for s in range(1, state.players)]
        return [*hands, f"The clock has the dawn and {_many(state.clock, 'night')}."]

    def begin_turn(self, before: State, after: State) -> list[str]:
        """The start of any new round, and the cards drawn."""
        if after.step == "first holder":
            return ["Renfield picks who takes this turn."]
        opening = [] if after.given else [f"Round {after.rounds} begins."]
        return opening + self._draws(before, after, after.seat)

    def option(self, state: State, move: int) -> str:
        """A move in words: a card, a ritual, a seat, or what to do with the stake."""
        if state.step == "lose" and self.rules.bite_loss == "random":
            return ""
        if state.step in ("discard", "give", "lose"):
            return f"{state.step} a {CARDS[move]}"
        if state.step == "ritual":
            return f"the {RITUALS[move]}"
        if state.step == "dawn":
            return ("pass the stake on", "use the stake")[move]
        return f"{VERBS.get(state.step, state.step)} seat {move + 1}"

    def apply(self, before: State, after: State) -> list[str]:
        """What a move led to: the clock, the pile, bites, reveals and the table's suspicion."""
        said = []
        if before.step == "first holder":
            said += ["Round 1 begins.", *self._draws(before, after, after.holder)]
        if before.step == "give":
            said += self._clock(before, after)
        if before.step == "lose" and self.rules.bite_loss == "random":
            said.append(f"Seat {before.seat + 1} loses a {CARDS[after.last_discard]}.")
        if before.step == "ritual" and after.clock < before.clock:
            said.append(f"The clock is down to {_many(after.clock, 'night')}.")
        elif before.step == "ritual" and after.step not in ("heal", "mirror"):
            said.append("It does nothing.")
        if before.step == "stake":
            said.append("That is the vampire." if after.ending == "staked" else "That is a hunter.")
        for seat in range(1, after.players):
            if after.bitten[seat] < before.bitten[seat]:
                said += self._draws(before, after, seat)
            if after.revealed[seat] and not before.revealed[seat]:
                role = "the vampire" if seat == after.vampire else "a hunter"
                said.append(f"Seat {seat + 1} is revealed as {role}.")
        if after.bite_count != before.bite_count:
            said.append(f"That makes {after.bite_count} of {self.rules.bites_to_win} bites.")
        if after.darkness_master != before.darkness_master:
            side = "Darkness Master" if after.darkness_master else "Eternal Darkness"
            said.append(f"The darkness card turns to {side}.")
        if after.step == "darkness":
            said.append("The library ran out with nobody bitten, so the holder reveals a seat.")
        if after.step in ("dawn", "pass") and before.step not in ("dawn", "pass"):
            shares = (f"seat {s + 1} {after.suspicion[s]:.0%}" for s in range(1, after.players))
            said.append(f"Suspicion: {', '.join(shares)}.")
        return said

    def _draws(self, before: State, after: State, seat: int) -> list[str]:
        shuffled = "The library runs out, and the discards are shuffled."
        drawn = _listed((_counts(after.hand[seat]) - _counts(before.hand[seat])).elements())
        told = f"Seat {seat + 1} draws {drawn}, and holds {_hand(after.hand[seat])}."
        return [shuffled, told] if len(after.library) > len(before.library) else [told]

    def _clock(self, before: State, after: State) -> list[str]:
        turned = f"The clock shows {'the dawn' if after.dawn else 'a night'}."
        if after.given:
            return [turned]
        last = _counts(before.hand[before.seat]) - _counts(after.hand[before.seat])
        pile = [*(card for card in before.gift if card != NOTHING), *last]
        said = [turned, f"The pile holds {_listed(pile)}."]
        if after.clock > before.clock:
            said.append(f"The clock is up to {_many(after.clock, 'night')}.")
        return said


def _counts(cards: CardBag) -> Counter[int]:
    return Counter({card: cards.count(card) for card in range(len(CARDS))})


def _hand(cards: CardBag) -> str:
    return _listed(_counts(cards).elements())


def _listed(cards: Iterable[int]) -> str:
    return ", ".join(_many(n, CARDS[card]) for card, n in sorted(Counter(cards).items()))


def _many(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"

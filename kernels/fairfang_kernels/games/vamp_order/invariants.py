"""What must hold after every step."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from .board import CELLS, LINES, NOWHERE
from .names import POWER
from .printed import NO_SPACE, PRIMARY, Rules
from .state import CENTRE, EMPTY, State, side_at

IN_THE_AIR = (
    "aim",
    "next victim",
    "defend",
    "shift",
)  # the steps at which a horror card is in no pile


def horror_cards_are_conserved(rules: Rules, state: State) -> bool:
    """Every horror card is in the deck, a discard pile, a hand, a rack or in play."""
    step = state.paused if state.step.startswith("discard") else state.step
    piles: list[Iterable[int]] = [
        state.horror_deck,
        state.horror_discards,
        [state.turn.card] if step in IN_THE_AIR else [],
    ]
    piles += [pile for v in state.vampire for pile in (v.hand, v.used, v.buried)]
    return sorted(chain(*piles)) == list(rules.horror_deck)


def prey_are_conserved(rules: Rules, state: State) -> bool:
    """Every prey card is in just one place."""
    piles = state.prey_deck, state.graves, state.seen, state.prey_gone, state.grid
    cards = chain(*piles, *(vampire.prey for vampire in state.vampire))
    return sorted(card for card in cards if card != EMPTY) == list(range(len(rules.prey)))


def pupils_are_conserved(rules: Rules, state: State) -> bool:
    """Every pupil is in the deck, the row or the cemetery; is hired or a minion; or is gone."""
    shown = Counter(chain(state.pupil_deck, state.row, *(v.pupils for v in state.vampire)))
    del shown[EMPTY]
    minions = sum(vampire.minion.cell != NOWHERE for vampire in state.vampire)
    face_down = minions + state.dead_pupils + state.pupils_gone
    is_whole = shown.total() + face_down == len(rules.pupil_deck)
    return is_whole and state.dead_pupils >= 0 and shown <= Counter(rules.pupil_deck)


def no_stock_is_negative(rules: Rules, state: State) -> bool:
    """No good is below 0, but for power once fear is paid for; and `power` matches the stocks."""
    stocks = [list(vampire.stock) for vampire in state.vampire]
    is_mirrored = [stock[POWER] for stock in stocks] == list(state.power)
    return is_mirrored and all(min(s[:POWER] if state.over else s) >= 0 for s in stocks)


def limits_hold(rules: Rules, state: State) -> bool:
    """Nobody holds too many cards, unless a discard is due or more may yet join those taken."""
    is_taking = state.is_crowded or state.step == "hire"
    return is_taking or all(
        len(vampire.hand) + len(vampire.used) <= rules.hand_limit
        and len(vampire.used) <= rules.used_slots
        and len(vampire.prey) <= rules.prey_slots
        and len(vampire.pupils) <= rules.most_pupils
        for vampire in state.vampire
    )


def nobody_shares_a_place_for_one(rules: Rules, state: State) -> bool:
    """A primary space or a chamber holds one vampire at most, and each space in use exists."""
    places = [v.cell for v in state.vampire if v.space == PRIMARY]
    places += [CELLS + v.chamber for v in state.vampire if v.chamber != CENTRE]
    return len(set(places)) == len(places) and all(
        v.space == NO_SPACE or side_at(rules, state, v.cell).spaces & v.space for v in state.vampire
    )


def every_round_and_table_is_played(rules: Rules, state: State) -> bool:
    """A game ends only after all its rounds and high tables."""
    noons = (rules.rounds + LINES) // (2 * LINES)
    return not state.over or (state.round, state.high_tables) == (rules.rounds, noons)

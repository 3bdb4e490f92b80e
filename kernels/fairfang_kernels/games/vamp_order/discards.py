"""Where each kind of card goes from a player, and the limits that force it to."""

from fairfang_kernels import Moves, Pile

from .printed import Rules
from .state import State, Vampire

UNUSED, USED, PREY_CARD, PUPIL_CARD, KINDS = range(5)


def held(vampire: Vampire, kind: int) -> Pile:
    """A player's pile of one kind: unused or used horror cards, prey or pupils."""
    if kind in (UNUSED, USED):
        return vampire.hand if kind == UNUSED else vampire.used
    return vampire.prey if kind == PREY_CARD else vampire.pupils


def discard(state: State, seat: int, kind: int, card: int) -> None:
    """Move one of a player's cards to where that kind is discarded."""
    vampire = state.vampire[seat]
    held(vampire, kind).remove(card)
    if kind == UNUSED:
        vampire.buried.add(card)
    elif kind == USED:
        state.horror_discards.add(card)
    elif kind == PREY_CARD:
        state.graves.add(card)
    else:
        state.dead_pupils += 1


def break_in(rules: Rules, state: State) -> None:
    """Make play wait for the first player who holds too much, if there is one."""
    state.paused, state.paused_seat = state.step, state.seat
    for seat, vampire in enumerate(state.vampire):
        if len(vampire.hand) + len(vampire.used) > rules.hand_limit:
            state.step = "discard horror"
        elif len(vampire.prey) > rules.prey_slots and state.step != "hunt again":
            state.step = "discard prey"
        elif len(vampire.pupils) > rules.most_pupils or vampire.lost_pupils:
            state.step = "discard pupil"
        else:
            continue
        state.seat = seat
        return
    state.is_crowded = state.step == "hunt again"


def excess(state: State) -> int:
    """The kind of card that the present step asks a player to discard."""
    if state.step == "discard horror":
        return UNUSED
    return PREY_CARD if state.step == "discard prey" else PUPIL_CARD


def offer_discards(state: State, moves: Moves) -> None:
    """Offer each card of the kind that the player holds too many of."""
    for card in held(state.vampire[state.seat], excess(state)):
        moves.add(card)


def make_room(state: State, card: int) -> None:
    """Discard the chosen card, and go back to the step that was interrupted."""
    vampire, kind = state.vampire[state.seat], excess(state)
    discard(state, state.seat, kind, card)
    vampire.lost_pupils = max(vampire.lost_pupils - (kind == PUPIL_CARD), 0)
    state.step, state.seat = state.paused, state.paused_seat

"""What holds after every step of Jagd der Vampire."""

from .cards import SPELLS
from .state import DISPLAY, DUNGEON, Rules, State

DUELLING = "attack", "defend", "duel", "retreat"


def spells_are_conserved(rules: Rules, state: State) -> bool:
    """Every spell card is in the deck, the display or a hand."""
    places = state.deck, state.display, *state.hand
    counts = [sum(place.count(spell) for place in places) for spell in range(len(SPELLS))]
    return counts == list(rules.spell_cards)


def bottles_are_conserved(rules: Rules, state: State) -> bool:
    """Every bottle is in the reserve or with a player."""
    return state.reserve >= 0 and state.reserve + sum(state.bottles) == rules.bottles


def fate_cards_are_conserved(rules: Rules, state: State) -> bool:
    """Each fate stack keeps its own cards."""
    stacks = zip(rules.fate_cards, state.fate, strict=False)
    return all(sorted(cards) == sorted(stack) for cards, stack in stacks)


def limits_hold(rules: Rules, state: State) -> bool:
    """Bottles, spells, plays, fate draws and bridges are all within their limits."""
    return (
        all(0 <= bottles <= rules.max_bottles for bottles in state.bottles)
        and all(hand.size() <= rules.max_spells for hand in state.hand)
        and state.turn.plays <= rules.spells_per_turn
        and state.turn.fate_draws <= (1 if rules.one_fate_card else rules.max_fate_draws)
        and state.bridged.bit_count() <= rules.bridges
    )


def the_display_is_stocked(rules: Rules, state: State) -> bool:
    """The display is full, unless the deck is empty or a player is still picking."""
    is_waiting = state.step == "pick" and rules.refill_after_all_picks
    return is_waiting or len(state.display) == DISPLAY or not len(state.deck)


def only_duellists_share_a_space(rules: Rules, state: State) -> bool:
    """Two vampires share a space only in a duel, but at the start, first space and dungeon."""
    alone = [at for at in state.place if at not in (DUNGEON, rules.start, rules.duel_free)]
    in_duel = (state.turn.then if state.step == "pick" else state.step) in DUELLING
    return len(alone) - len(set(alone)) == (1 if in_duel else 0)


def opened_towers_held_onions(rules: Rules, state: State) -> bool:
    """Every opened tower gave an onion, but for the tomato's, which ended the game."""
    is_found = bool(state.opened >> state.tomato & 1)
    found = sum(state.onions) + (1 if is_found else 0)
    return is_found == bool(state.winners) and found == state.opened.bit_count()

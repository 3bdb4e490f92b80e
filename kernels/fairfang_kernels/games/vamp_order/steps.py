"""Which part of the game offers the moves of each step, and which carries them out."""

from fairfang_kernels import Dice, Moves

from . import (
    cemetery,
    discards,
    high_table,
    horror,
    laboratory,
    locations,
    market,
    midnight,
    minions,
    movement,
    prey,
    pupils,
    rounds,
    van_helsing,
)
from .locations import offer_up_to
from .names import FAVOR
from .printed import Rules
from .state import CARD, PASS, WAKE, State

PAUSES = "advance", "wake", "before acting", "after acting", "table card"  # for a card or a minion
DISCARDS = "discard horror", "discard prey", "discard pupil"


def legal(rules: Rules, state: State, moves: Moves) -> None:
    """Offer the moves of the present step, or PASS alone for an event."""
    step, vampire = state.step, state.vampire[state.seat]
    if step in PAUSES:
        moves.add(PASS)
        if step != "advance" and step != "table card":
            minions.offer_waking(rules, state, moves)
        if step != "wake":
            horror.offer_cards(rules, state, moves)
    elif step == "go":
        movement.offer_destinations(rules, state, moves)
    elif step == "route":
        movement.offer_routes(rules, state, moves)
    elif step == "errand":
        minions.offer_errands(rules, state, moves)
    elif step == "trade":
        market.offer_trades(rules, state, moves)
    elif step == "hunt" or step == "hunt again":
        prey.offer_prey(state, moves)
    elif step == "hire":
        pupils.offer_pupils(rules, state, moves)
    elif step == "laboratory":
        laboratory.offer_sales(state, moves)
    elif step == "exhume":
        cemetery.offer_minion(rules, state, moves)
    elif step == "aim":
        horror.offer_targets(rules, state, moves)
    elif step == "defend":
        horror.offer_defenses(rules, state, moves)
    elif step == "shift":
        horror.offer_shifts(rules, state, moves)
    elif step in DISCARDS:
        discards.offer_discards(state, moves)
    elif step == "chamber":
        high_table.offer_chambers(rules, state, moves)
    elif step == "favor":
        offer_up_to(moves, min(vampire.stock[FAVOR], 1))
    elif step == "minion acts":
        offer_up_to(moves, int(minions.may_act(rules, state, vampire.minion.cell)))
    elif step == "bar":
        offer_up_to(moves, len(rules.bar_choice) - 1)
    elif step == "castle":
        offer_up_to(moves, locations.most_bundles(rules, state, state.turn.is_day))
    elif step == "digs":
        offer_up_to(moves, cemetery.most_digs(rules, state, state.turn.is_day))
    elif step == "keep":
        offer_up_to(moves, len(state.seen) - 1)
    elif step == "bid":
        offer_up_to(moves, midnight.most_bid(rules, state, state.seat))
    else:
        moves.add(PASS)


def apply(rules: Rules, state: State, move: int, dice: Dice) -> None:
    """Make a move of the present step. Then any player who holds too much must discard."""
    if not (
        in_a_turn(rules, state, move, dice)
        or at_a_location(rules, state, move, dice)
        or under_a_horror(rules, state, move, dice)
    ):
        after_a_round(rules, state, dice)
    if state.is_crowded:
        discards.break_in(rules, state)


def in_a_turn(rules: Rules, state: State, move: int, dice: Dice) -> bool:
    """Make the move if this is a step of a player's turn, and tell whether it is."""
    step = state.step
    if step == "next turn":
        rounds.next_turn(state)
    elif step in PAUSES:
        pause(rules, state, move)
    elif step == "favor":
        movement.pay_favor(rules, state, move)
    elif step == "go":
        movement.set_out(state, move)
    elif step == "route":
        movement.walk(rules, state, move, dice)
    elif step == "act":
        locations.act(rules, state, dice)
    elif step == "acted":
        rounds.finish_action(rules, state)
    elif step == "errand":
        minions.send(rules, state, move)
    elif step == "minion acts":
        minions.set_to_work(rules, state, move)
    elif step == "bid":
        midnight.bid(state, move)
    elif step == "chamber":
        high_table.take_turn(rules, state, move)
    elif step in DISCARDS:
        discards.make_room(state, move)
    else:
        return False
    return True


def pause(rules: Rules, state: State, move: int) -> None:
    """At a pause in a turn: wake the minion, play a horror card, or pass on to the next step."""
    if move == WAKE:
        minions.wake(rules, state)
    elif move != PASS:
        horror.play(state, move - CARD)
    elif state.step == "advance":
        state.step = "favor"
    elif state.step == "before acting":
        state.step = "act"
    else:
        state.step = "chamber" if state.step == "table card" else "next turn"


def at_a_location(rules: Rules, state: State, move: int, dice: Dice) -> bool:
    """Make the move if this is a step of a location's action, and tell whether it is."""
    step = state.step
    if step == "hunt" or step == "hunt again":
        prey.hunt(rules, state, move, dice)
    elif step == "trade":
        market.trade(rules, state, move)
    elif step == "laboratory":
        laboratory.sell(rules, state, move, dice)
    elif step == "bar":
        locations.take_bar_choice(rules, state, move, dice)
    elif step == "castle":
        locations.buy_at_castle(rules, state, move)
    elif step == "hire":
        pupils.hire(rules, state, move, dice)
    elif step == "digs":
        cemetery.pay_for_digs(rules, state, move)
    elif step == "dig":
        cemetery.dig(state, dice)
    elif step == "keep":
        cemetery.keep(rules, state, move, dice)
    elif step == "exhume":
        cemetery.exhume(rules, state, move)
    else:
        return False
    return True


def under_a_horror(rules: Rules, state: State, move: int, dice: Dice) -> bool:
    """Make the move if this is a step of playing a horror card, and tell whether it is."""
    step = state.step
    if step == "aim":
        horror.aim(rules, state, move)
    elif step == "next victim":
        horror.next_victim(rules, state)
    elif step == "defend":
        horror.defend(rules, state, move, dice)
    elif step == "shift":
        horror.shift(rules, state, move)
    else:
        return False
    return True


def after_a_round(rules: Rules, state: State, dice: Dice) -> None:
    """Carry out one of the events between two rounds."""
    step = state.step
    if step == "van helsing":
        van_helsing.chase(rules, state, dice)
    elif step == "attacked":
        van_helsing.attack(rules, state, dice)
    elif step == "frightened":
        van_helsing.frighten(rules, state, dice)
    elif step == "flip":
        rounds.end_round(rules, state, dice)
    elif step == "reveal":
        midnight.reveal(rules, state, dice)
    elif step == "dracula":
        midnight.summon_dracula(rules, state, dice)
    elif step == "horrors":
        midnight.deal_horrors(rules, state, dice)
    elif step == "noon":
        high_table.open_table(rules, state)
    elif step == "close table":
        high_table.close_table(rules, state, dice)
    else:
        rounds.new_round(rules, state, dice)


def location_chosen(rules: Rules, state: State, move: int) -> int | None:
    """The location to which a move sends a vampire or its minion, if any."""
    if move == PASS or state.step not in ("go", "errand"):
        return None
    return state.site_at[move // 3 if state.step == "go" else move - 1]

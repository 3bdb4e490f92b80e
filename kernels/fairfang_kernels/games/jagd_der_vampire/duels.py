"""Landing on a space, and the duel with any rival who stands there."""

from fairfang_kernels import Dice

from .cards import DUEL_1
from .state import BY_MARGIN, NOBODY, STOP, Rules, State, rival_on
from .supplies import gain_bottles, give_up, offer_picks, pay_bottles


def land(rules: Rules, state: State, space: int) -> None:
    """Put the mover on a space. A duel follows if a rival is there, and then a fate card."""
    turn = state.turn
    state.place[turn.mover] = space
    turn.defender, turn.ties = rival_on(rules, state, turn.mover, space), 0
    if turn.defender == NOBODY:
        await_fate(rules, state)
    else:
        state.duels[turn.mover] += 1
        state.step = "attack"


def await_fate(rules: Rules, state: State) -> None:
    """Go on to a fate card, unless the turn has had all that it may."""
    most = 1 if rules.one_fate_card else rules.max_fate_draws
    state.step = "fate" if state.turn.fate_draws < most else "wind up"


def play_duel_card(rules: Rules, state: State, spell: int) -> None:
    """Play the attacker's or the defender's card for this roll, or none for STOP."""
    turn, strength = state.turn, 0
    lasts = rules.duel_cards_last and turn.ties > 0
    if spell != STOP:
        give_up(state, state.seat, spell)
        strength = spell - DUEL_1 + 1
    if state.step == "attack":
        turn.attack = strength + turn.attack * lasts
        state.seat, state.step = turn.defender, "defend"
    else:
        turn.defence = strength + turn.defence * lasts
        state.seat, state.step = turn.mover, "duel"


def roll_both(rules: Rules, state: State, dice: Dice) -> int:
    """Roll the red die and the black one, and return their sum."""
    state.turn.red, state.turn.black = rules.red_die.roll(dice), rules.black_die.roll(dice)
    return state.turn.red + state.turn.black


def fight(rules: Rules, state: State, dice: Dice) -> None:
    """Roll for the duel. A tie calls for another roll; or else the winner takes its prizes."""
    turn = state.turn
    roll_both(rules, state, dice)
    on_dice = turn.black - turn.red if turn.ties % 2 else turn.red - turn.black  # a tie swaps them
    lead = on_dice + turn.attack - turn.defence
    turn.ties += lead == 0
    if not lead and turn.ties < rules.max_duel_rolls:
        state.step = "attack"
        return
    winner = turn.mover if lead > 0 else turn.defender
    turn.loser = turn.defender if lead > 0 else turn.mover
    state.duels_won[turn.mover] += lead > 0
    debt = max(abs(lead), 1) if rules.duel_debt == BY_MARGIN else rules.duel_debt
    gain_bottles(rules, state, winner, pay_bottles(state, turn.loser, debt))
    offer_picks(rules, state, winner, rules.duel_prize_spells, "retreat")


def retreat(rules: Rules, state: State) -> None:
    """Move the duel's loser back towards the first space, and further while its space is taken."""
    loser, steps = state.turn.loser, rules.duel_retreat
    space = state.place[loser]
    while space != rules.duel_free and (
        steps > 0 or rival_on(rules, state, loser, space) != NOBODY
    ):
        space, steps = rules.routes.homeward[space], steps - 1
    state.place[loser] = space
    await_fate(rules, state)

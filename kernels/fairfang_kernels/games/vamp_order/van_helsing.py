"""Van Helsing's chase, his attack, and the fear that he spreads."""

from fairfang_kernels import Dice

from .board import LINE, NOWHERE, lowest
from .discards import PREY_CARD, discard
from .goods import gain, lose, modifier
from .minions import lose_minion
from .names import FEAR, FEAR_RISK, FOREST, INFLUENCE, IS_ATTACKED, IS_CHASED, PREY, PUPIL
from .printed import Rules
from .state import NOBODY, State, everyone, first_of, is_day, most_of, vampires_at

FEAR_DIE = 6


def fear_risk(rules: Rules, state: State, seat: int) -> int:
    """How many faces of the fear die would give this seat fear."""
    total = 0
    for vampire in state.vampire:
        total += vampire.stock[FEAR]
    marked = rules.fear_tracker[min(total, len(rules.fear_tracker) - 1)]
    return marked + modifier(rules, state, seat, FEAR_RISK)


def fear_roll(rules: Rules, state: State, seat: int, dice: Dice) -> None:
    """Roll the fear die for a seat, which may gain one fear."""
    gain(state, seat, FEAR, int(dice.below(FEAR_DIE) < fear_risk(rules, state, seat)))


def hunted_seat(rules: Rules, state: State) -> int:
    """Van Helsing's target: the one seat with the most influence, or NOBODY."""
    leaders = most_of(state, INFLUENCE, everyone(state))
    return lowest(leaders) if leaders.bit_count() == 1 and rules.van_helsing_moves else NOBODY


def step_towards(rules: Rules, cell: int, goal: int) -> int:
    """The cell that Van Helsing enters next, on his way from one cell to another."""
    across, down = goal // LINE - cell // LINE, goal % LINE - cell % LINE
    if across and (rules.horizontal == "east-west" or not down):
        return cell + (LINE if across > 0 else -LINE)
    return cell + (down > 0) - (down < 0)


def landing(rules: Rules, state: State, goal: int) -> int:
    """Where Van Helsing would stop on his way to a goal: after a step, or two if it is into day."""
    cell = step_towards(rules, state.van_helsing, goal)
    return step_towards(rules, cell, goal) if is_day(state, cell) else cell


def exposed_at(state: State, cell: int) -> int:
    """The set of seats that Van Helsing can reach in a cell. The Forest hides them all."""
    return 0 if state.site_at[cell] == FOREST else vampires_at(state, cell)


def chase(rules: Rules, state: State, dice: Dice) -> None:
    """Move Van Helsing towards his target. He frightens those he passes, and removes minions."""
    state.step, leader = "flip", hunted_seat(rules, state)
    if leader == NOBODY:
        return
    state.chased[leader] += 1
    state.deeds[leader][IS_CHASED] += 1
    goal = state.vampire[leader].cell
    if goal == state.van_helsing and not rules.attacks_in_place:
        return
    passed = step_towards(rules, state.van_helsing, goal)
    state.van_helsing = landing(rules, state, goal)
    seats = exposed_at(state, passed) if passed != state.van_helsing else 0
    while seats:
        seat = first_of(seats, state.first)
        fear_roll(rules, state, seat, dice)
        seats &= ~(1 << seat)
    for vampire in state.vampire:
        if vampire.minion.cell == state.van_helsing:
            lose_minion(state, vampire.minion)
    state.victims = exposed_at(state, state.van_helsing)
    state.step = "attacked" if state.victims else "flip"


def attack(rules: Rules, state: State, dice: Dice) -> None:
    """Roll Van Helsing's dice against the next victim, and take what they show."""
    seat = first_of(state.victims, state.first)
    for die in rules.attack_dice[is_day(state, state.van_helsing)]:
        for loss in die[dice.below(len(die))]:
            for _ in range(loss.amount):
                state.losses[seat] += take(rules, state, seat, loss.what)
    state.deeds[seat][IS_ATTACKED] += 1
    state.step = "frightened"


def take(rules: Rules, state: State, seat: int, thing: int) -> int:
    """Take one of a good, a prey or a pupil from a seat, if it has any. Return how many."""
    vampire = state.vampire[seat]
    if thing == PUPIL and len(vampire.pupils) > vampire.lost_pupils:
        vampire.lost_pupils += 1
        state.is_crowded = True
    elif thing == PUPIL and vampire.minion.cell != NOWHERE:
        lose_minion(state, vampire.minion)
    elif thing == PREY and len(vampire.prey):
        best = vampire.prey[0]
        for card in vampire.prey:
            best = card if rules.prey[card].rank > rules.prey[best].rank else best
        discard(state, seat, PREY_CARD, best)
    else:
        return 0 if thing in (PREY, PUPIL) else lose(state, seat, thing, 1)
    return 1


def frighten(rules: Rules, state: State, dice: Dice) -> None:
    """Roll for the fear of the victim just attacked, and go on to the next."""
    seat = first_of(state.victims, state.first)
    fear_roll(rules, state, seat, dice)
    state.victims &= ~(1 << seat)
    state.step = "attacked" if state.victims else "flip"

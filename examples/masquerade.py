"""Masquerade: deduction in rounds. Each guest wears a secret mask, and the rest lie face down.

On your turn, spy on a rival, swap masks with one, change yours, or name a rival's. Whoever is
unmasked, or names one wrongly, leaves the ball. At midnight, those who are left all choose at once
whether to stay. The highest mask that stays scores 2, and each other loses 1.
"""

from enum import IntEnum

from fairfang import Deck, Game, Hidden, PerSeat, Pile, Private, Settings, Table, rule


class Act(IntEnum):
    SPY = 0
    SWAP = 1
    CHANGE = 2
    UNMASK = 3


class Rules(Settings):
    masks: int = rule(9, "Masks, numbered from 1.", ge=6, le=12)
    laps: int = rule(3, "Turns that each seat has before midnight.", ge=1)
    rounds: int = rule(6, "Balls in a game.", ge=1)


class State(Table):
    cloakroom: Hidden[Deck[12]]
    mask: PerSeat[Private[Pile[1]]]
    round: int
    clock: int  # turns until midnight
    points: PerSeat[int]
    unmasked: PerSeat[int]


def new_round(rules, state, dice):
    state.cloakroom.discards.clear()
    state.cloakroom.pile = range(1, rules.masks + 1)
    state.cloakroom.shuffle(dice)
    for seat in range(state.players):
        state.bring_back(seat)
        state.mask[seat].clear()
        state.cloakroom.deal(state.mask[seat], 1, dice)
    state.round += 1
    state.clock = rules.laps * state.players


def turn(rules, state, dice):
    seat, mine = state.seat, state.mask[state.seat]
    act = state.choose(seat, "act", list(Act))
    if act == Act.CHANGE:
        mine.move_to(state.cloakroom.discards)
        state.cloakroom.deal(mine, 1, dice)
    else:
        rival = state.choose(seat, "rival", [s for s in guests(state) if s != seat])
        if act == Act.SPY:
            state.mask[rival].show(seat)
        elif act == Act.SWAP:
            mine.swap(state.mask[rival])
        elif state.choose(seat, "mask", range(1, rules.masks + 1)) in state.mask[rival]:
            state.unmasked[seat] += 1
            leave(state, rival)
        else:
            leave(state, seat)
    state.clock -= 1
    if state.clock == 0 or state.seats_in() == 1:
        midnight(rules, state, dice)


def guests(state):
    return [seat for seat in range(state.players) if not state.is_out(seat)]


def leave(state, seat):
    state.mask[seat].move_to(state.cloakroom.discards)
    state.knock_out(seat)


def midnight(rules, state, dice):
    stays = state.choose_at_once("stay", [[False, True] if mask else [] for mask in state.mask])
    staying = sorted((state.mask[seat].top(), seat) for seat in guests(state) if stays[seat])
    for mask, seat in staying:
        state.points[seat] += 2 if mask == staying[-1][0] else -1
    first = state.round % state.players
    new_round(rules, state, dice)
    state.end_turn(first)
    if state.round > rules.rounds:
        state.win_highest([(state.points[s], state.unmasked[s]) for s in range(state.players)])


def cautious(rules, state, moves, dice, keep_from=6):
    """Changes a low mask, and stays with a high one. It spies, but remembers nothing."""
    is_high = state.mask[state.seat].top() >= keep_from
    if state.question == "act":
        return Act.SPY if is_high else Act.CHANGE
    if state.question == "stay":
        return is_high or state.seats_in() == 1
    return dice.pick(moves)


GAME = Game(
    title="Masquerade",
    players=[2, 3, 4],
    settings=Rules,
    state=State,
    setup=new_round,
    turn=turn,
    questions={"act": Act, "rival": "seats", "stay": ["go", "stay"]},
    strategies=[cautious],
    score="points",
)

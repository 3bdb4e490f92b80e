"""A turn: an onion's pick, spells, one action, and the fate card that follows."""

from fairfang_kernels import Dice

from .cards import (
    BRIDGE,
    ELIXIR_1,
    FLIGHT,
    GAIN_BOTTLES,
    GAIN_SPELLS,
    GLOVE,
    LOSE_BOTTLES,
    SPAN,
    SPEED,
    SPELLS,
)
from .duels import fight, land, play_duel_card, retreat, roll_both
from .state import (
    DUNGEON,
    FLY,
    MOST_DISCARDS,
    NO_SPELL,
    NOBODY,
    PAY_FEE,
    RESUPPLY,
    SPELL_PRICE,
    STOP,
    WALK,
    YES,
    Rules,
    State,
    Turn,
    fare,
)
from .supplies import draw_spell, gain_bottles, give_up, offer_picks, pay_bottles, pick, refill


def setup(rules: Rules, state: State, dice: Dice) -> None:
    state.tomato, state.first_opener = dice.below(rules.towers), NOBODY
    state.reserve = rules.bottles
    for colour, cards in enumerate(rules.fate_cards):
        for card in cards:
            state.fate[colour].add(card)
        state.fate[colour].shuffle(dice)
        state.unseen_fate[colour] = len(cards)
    for spell in range(len(SPELLS)):
        state.deck.add(spell, rules.spell_cards[spell])
    for seat in range(state.players):
        if rules.extra_spell[seat] != NO_SPELL:
            state.deck.remove(rules.extra_spell[seat])
            state.hand[seat].add(rules.extra_spell[seat])
    state.deck.shuffle(dice)
    state.unseen_spells = len(state.deck)
    for seat in range(state.players):
        state.place[seat] = rules.start
        gain_bottles(rules, state, seat, rules.start_bottles + rules.extra_bottles[seat])
        for _ in range(rules.start_spells):
            state.hand[seat].add(draw_spell(state))
    refill(state)


def begin_turn(rules: Rules, state: State, dice: Dice) -> None:
    seat = state.seat
    state.turn = Turn()
    state.turn.mover = seat
    state.rounds += seat == 0
    state.dungeon_turns[seat] += state.place[seat] == DUNGEON
    offer_picks(rules, state, seat, min(state.onions[seat], 1), "cast")


def apply(rules: Rules, state: State, move: int, dice: Dice) -> None:
    step = state.step
    if step == "cast":
        cast(rules, state, move)
    elif step == "act":
        act(rules, state, move, dice)
    elif step == "pick":
        pick(rules, state, move)
    elif step == "walk":
        walk(rules, state, move)
    elif step == "fate":
        draw_fate(rules, state)
    elif step == "fill up":
        fill_up(rules, state)
    elif step == "tempt fate":
        state.step = "fate" if move == YES else "wind up"
    elif step == "discard" or step == "lose":
        shed(state, move)
    elif step == "flight":
        state.step = "fly" if move == FLY else "peek"
    elif step == "fly":
        state.flights[state.seat] += 1
        land(rules, state, move)
    elif step == "peek":
        peek(state, move)
    elif step == "attack" or step == "defend":
        play_duel_card(rules, state, move)
    elif step == "duel":
        fight(rules, state, dice)
    elif step == "retreat":
        retreat(rules, state)
    elif step == "toll":
        pay_toll(rules, state, dice)
    elif step == "open":
        open_tower(rules, state, move)
    else:
        aim_spell(state, move)
    if state.step == "wind up":
        wind_up(rules, state)


def cast(rules: Rules, state: State, spell: int) -> None:
    turn = state.turn
    if spell == STOP and turn.fate_draws:
        end_turn(rules, state)
    elif spell == STOP:
        state.step = "act"
    else:
        give_up(state, state.seat, spell)
        turn.plays += 1
        if spell == GLOVE:
            turn.gloves, state.step = turn.gloves + 1, "rob whom"
        elif spell == BRIDGE:
            turn.bridges, turn.lifted = turn.bridges + 1, 0
            state.step = "lift bridge" if are_all_laid(rules, state) else "lay bridge"
        elif spell == SPEED:
            turn.speeds += 1
        else:
            gain_bottles(rules, state, state.seat, spell - ELIXIR_1 + 1)


def are_all_laid(rules: Rules, state: State) -> bool:
    return state.bridged.bit_count() == rules.bridges


def aim_spell(state: State, move: int) -> None:
    if state.step == "rob whom":
        state.turn.robbed, state.step = move, "rob what"
    elif state.step == "rob what":
        state.hand[state.turn.robbed].remove(move)
        state.hand[state.seat].add(move)
        state.step = "cast"
    else:
        state.bridged ^= 1 << move
        state.turn.lifted = 1 << move
        state.step = "lay bridge" if state.step == "lift bridge" else "cast"


def act(rules: Rules, state: State, action: int, dice: Dice) -> None:
    if action == WALK:
        state.step = "walk"
    elif action == RESUPPLY:
        state.resupplies[state.seat] += 1
        state.turn.points = roll_both(rules, state, dice)
        offer_picks(rules, state, state.seat, state.turn.points // SPELL_PRICE, "fill up")
    else:
        if action == PAY_FEE:
            pay_bottles(state, state.seat, rules.dungeon_fee)
        else:
            roll_both(rules, state, dice)
        if action == PAY_FEE or state.turn.red == state.turn.black:
            land(rules, state, rules.dungeon_exit)
        else:
            state.step = "wind up"


def steps_to(rules: Rules, state: State, goal: int) -> int:
    routes, here = rules.routes, state.place[state.seat]
    if goal == routes.spaces:
        return routes.to_yard(state.bridged, here)
    return routes.steps(routes.row(state.bridged, here), goal)


def walk(rules: Rules, state: State, goal: int) -> None:
    pay_bottles(state, state.seat, fare(steps_to(rules, state, goal), state.turn.speeds))
    if goal == rules.routes.spaces:
        state.place[state.seat], state.step = goal, "toll"
    else:
        land(rules, state, goal)


def draw_fate(rules: Rules, state: State) -> None:
    seat, colour = state.seat, rules.colour_of[state.place[state.seat]]
    card = state.fate[colour].draw()
    state.fate[colour].put_under(card)
    state.unseen_fate[colour] = max(state.unseen_fate[colour] - 1, 0)
    state.extra_fate_cards += state.turn.fate_draws > 0
    state.turn.fate_draws += 1
    kind, amount, state.step = card // SPAN, card % SPAN, "wind up"
    if kind == FLIGHT:
        state.step = "flight"
    elif kind == GAIN_BOTTLES:
        gain_bottles(rules, state, seat, amount)
    elif kind == LOSE_BOTTLES:
        pay_bottles(state, seat, amount)
    elif kind == GAIN_SPELLS:
        offer_picks(rules, state, seat, amount, "wind up")
    elif state.hand[seat].size():
        state.turn.left, state.step = min(amount, state.hand[seat].size()), "lose"


def shed(state: State, spell: int) -> None:
    turn = state.turn
    if spell != STOP:
        give_up(state, state.seat, spell)
    if state.step == "discard":
        turn.discards, state.step = 0 if spell == STOP else turn.discards - 1, "wind up"
    else:
        turn.left -= 1
        state.step = "lose" if turn.left else "wind up"


def peek(state: State, tower: int) -> None:
    state.peeked[state.seat] |= 1 << tower
    state.peeks[state.seat] += 1
    state.step = "wind up"


def fill_up(rules: Rules, state: State) -> None:
    """The points that a resupply has left become bottles."""
    seat, state.step = state.seat, "wind up"
    gain_bottles(rules, state, seat, state.turn.points)
    full = (state.bottles[seat] == rules.max_bottles) + (
        state.hand[seat].size() == rules.max_spells
    )
    if rules.resupply_extras == "always" or full > (rules.resupply_extras == "both_full"):
        state.turn.discards = MOST_DISCARDS
        if state.place[seat] != DUNGEON and state.place[seat] != rules.start:
            state.step = "tempt fate"


def pay_toll(rules: Rules, state: State, dice: Dice) -> None:
    toll = roll_both(rules, state, dice)
    if pay_bottles(state, state.seat, toll) == toll:
        state.step = "open"
    else:
        state.tolls_failed[state.seat] += 1
        state.place[state.seat], state.step = DUNGEON, "wind up"


def open_tower(rules: Rules, state: State, tower: int) -> None:
    seat = state.seat
    state.first_opener = state.first_opener if state.opened else seat
    state.opened |= 1 << tower
    state.towers_opened += 1
    if tower == state.tomato:
        state.winner_flew = state.flights[seat] > 0
        state.first_opener_won = seat == state.first_opener
        state.win(seat, "tomato")
    else:
        state.onions[seat] += 1
        state.place[seat], state.step = DUNGEON, "wind up"


def wind_up(rules: Rules, state: State) -> None:
    turn = state.turn
    if turn.discards and state.hand[state.seat].size():
        state.step = "discard"
    elif turn.fate_draws and not rules.one_fate_card:
        state.step = "cast"
    else:
        end_turn(rules, state)


def end_turn(rules: Rules, state: State) -> None:
    state.end_turn()
    if state.seat == 0 and state.rounds == rules.max_rounds:
        state.call_off()

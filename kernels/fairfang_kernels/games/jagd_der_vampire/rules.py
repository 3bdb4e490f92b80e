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
    JagdTurn,
    Rules,
    State,
    fare,
)
from .supplies import draw_spell, gain_bottles, give_up, offer_picks, pay_bottles, pick, refill


def setup(rules: Rules, state: State, dice: Dice) -> None:
    """Hide the tomato, shuffle the cards, and deal each player's bottles and spells."""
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
    """Start a fresh turn, with a free pick for a player who has an onion."""
    seat = state.seat
    state.turn = JagdTurn()
    state.turn.mover = seat
    state.rounds += seat == 0
    state.dungeon_turns[seat] += state.place[seat] == DUNGEON
    offer_picks(rules, state, seat, min(state.onions[seat], 1), "cast")


def apply(rules: Rules, state: State, move: int, dice: Dice) -> None:
    """Make a move of the present step, and wind the turn up if that is all that is left."""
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
        lose_spell(state, move)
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
    """Play a spell. STOP goes on to the action, or ends the turn if that is past."""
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
    """Whether every bridge is on the board, so that a bridge card must move one."""
    return state.bridged.bit_count() == rules.bridges


def aim_spell(state: State, move: int) -> None:
    """Make one choice for a glove or a bridge: whom to rob, of what, or which gap."""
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
    """Begin the turn's action: a move, a resupply, or a try at leaving the dungeon."""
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
    """The steps from the seat's space to another, or to the yard."""
    routes, here = rules.routes, state.place[state.seat]
    if goal == routes.spaces:
        return routes.to_yard(state.bridged, here)
    return routes.steps(routes.row(state.bridged, here), goal)


def walk(rules: Rules, state: State, goal: int) -> None:
    """Pay the fare, and go to a space or into the yard, where the toll is due."""
    pay_bottles(state, state.seat, fare(steps_to(rules, state, goal), state.turn.speeds))
    if goal == rules.routes.spaces:
        state.place[state.seat], state.step = goal, "toll"
    else:
        land(rules, state, goal)


def draw_fate(rules: Rules, state: State) -> None:
    """Obey the top fate card of the space's colour, and put it under its stack."""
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


def lose_spell(state: State, spell: int) -> None:
    """Give up a spell, to a fate card or as a discard. STOP ends the discards."""
    turn = state.turn
    if spell != STOP:
        give_up(state, state.seat, spell)
    if state.step == "discard":
        turn.discards, state.step = 0 if spell == STOP else turn.discards - 1, "wind up"
    else:
        turn.left -= 1
        state.step = "lose" if turn.left else "wind up"


def peek(state: State, tower: int) -> None:
    """Let the seat look into a tower."""
    state.peeked[state.seat] |= 1 << tower
    state.peeks[state.seat] += 1
    state.step = "wind up"


def fill_up(rules: Rules, state: State) -> None:
    """Turn a resupply's last points into bottles, and allow its extras if they are earned."""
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
    """Roll the toll. A player who can pay it opens a tower, and any other goes to the dungeon."""
    toll = roll_both(rules, state, dice)
    if pay_bottles(state, state.seat, toll) == toll:
        state.step = "open"
    else:
        state.tolls_failed[state.seat] += 1
        state.place[state.seat], state.step = DUNGEON, "wind up"


def open_tower(rules: Rules, state: State, tower: int) -> None:
    """Open a tower: the tomato wins, and an onion sends the player to the dungeon."""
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
    """Go on to any discards or further spells, or else end the turn."""
    turn = state.turn
    if turn.discards and state.hand[state.seat].size():
        state.step = "discard"
    elif turn.fate_draws and not rules.one_fate_card:
        state.step = "cast"
    else:
        end_turn(rules, state)


def end_turn(rules: Rules, state: State) -> None:
    """Pass play on, and call the game off once max_rounds are over."""
    state.end_turn()
    if state.seat == 0 and state.rounds == rules.max_rounds:
        state.call_off()

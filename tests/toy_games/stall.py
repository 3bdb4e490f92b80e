"""A game whose worths are known exactly. Each seat makes three purchases, and then rolls to score.

Its chance of scoring is 10%, and more for what it has: a Sword (30) or a Club (10), or one of two
like Sticks; a Bow and Arrows, which give 30 only together; and a Charm (10), which it is dealt one
time in three, in place of a Pebble or a Shell. With two seats, a point of chance is half a point of
win rate, whatever the rival does.
"""

from fairfang import Card, Cards, Game, PerSeat, Pile, Private, Settings, Table, rule


class Ware(Card):
    power: int
    cost: int


class Rules(Settings):
    cards: Cards[Ware] = rule("stall.csv", "The wares.")
    knack: int = rule(0, "What a Charm adds to a Sword.")


class State(Table):
    hand: PerSeat[Private[Pile[4]]]
    has_bow: PerSeat[bool]
    scored: PerSeat[int]


def setup(rules, state, dice):
    for hand in state.hand:
        hand.add(rules.cards.find("Charm") + dice.below(3))


def turn(rules, state, dice):
    seat = state.seat
    weapon = rules.cards[state.choose(seat, "weapon", range(4))]
    state.has_bow[seat] = state.choose(seat, "bow", [4], optional=True) is not None
    has_arrows = state.choose(seat, "arrows", [5], optional=True) is not None
    archery = 30 if state.has_bow[seat] and has_arrows else 0
    chance = 10 + weapon.power - 10 * weapon.cost + archery + rules.cards[state.hand[seat][0]].power
    if weapon.name == "Sword" and rules.cards[state.hand[seat][0]].name == "Charm":
        chance += rules.knack
    state.scored[seat] = dice.chance(max(chance, 0) / 100)
    if seat == state.players - 1:
        state.win_highest(state.scored) if state.players > 1 else _end_alone(state)


def _end_alone(state):
    state.win(0) if state.scored[0] else state.lose()


GAME = Game(
    title="Stall",
    players=[1, 2],
    settings=Rules,
    state=State,
    setup=setup,
    turn=turn,
    questions={"weapon": "cards", "bow": "cards", "arrows": "cards"},
)

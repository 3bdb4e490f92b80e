"""Wildfire: a co-operative game for one to four rangers, invented for this example.

On your turn, douse your square or walk to the next. Then the wind may start a fire, or feed one.
Hold out until the rain. You lose if the village burns down, or if too many squares are alight.
"""

from fairfang import (
    Array,
    Board,
    Game,
    Metric,
    Narrator,
    PerSeat,
    Settings,
    Table,
    cheapest,
    rule,
    stand_in,
)

DOUSE = 0  # any other move is 1 plus the square to walk to


class Rules(Settings):
    board: Board = rule("data/wildfire_board.toml", "The forest, with a square named village.")
    wind: int = rule(40, "The chance in 100 of a spark after each turn.", ge=0, le=100)
    rain: int = rule(48, "The turn on which the rain comes.", ge=1)
    most_fires: int = stand_in(4, "Squares alight that lose the game.", alternatives=[3, 5], ge=1)


class State(Table):
    square: PerSeat[int]
    flames: Array[int, 40]  # by square
    doused: PerSeat[int]


def setup(rules, state, dice):
    state.square = [rules.board.find("village")] * state.players


def legal(rules, state, moves):
    moves.add(DOUSE)
    for square in rules.board.neighbours[state.square[state.seat]]:
        moves.add(1 + square)


def apply(rules, state, move, dice):
    here = state.square[state.seat]
    if move == DOUSE:
        state.doused[state.seat] += state.flames[here]
        state.flames[here] = 0
    else:
        state.square[state.seat] = move - 1
    if dice.roll(100) <= rules.wind:
        state.flames[dice.below(rules.board.size)] += 1

    if state.flames[rules.board.find("village")] >= 2:
        state.lose("village_burnt")
    elif sum(flames > 0 for flames in state.flames) >= rules.most_fires:
        state.lose("out_of_control")
    elif state.turns == rules.rain:
        state.win_together("rain")
    state.end_turn()


def nearest(rules, state, moves, dice):
    """Douses its own square if that burns, and otherwise heads for the nearest fire."""
    here = state.square[state.seat]
    if state.flames[here]:
        return DOUSE
    fires = [square for square in range(rules.board.size) if state.flames[square]]

    def steps_to_a_fire(move):
        start = here if move == DOUSE else move - 1
        return min((rules.board.distance(start, fire) for fire in fires), default=0)

    return cheapest(moves, dice, steps_to_a_fire)


class Storyteller(Narrator):
    def pieces(self, state):
        """For a replay as a page: the rangers, and each flame."""
        flames = [("fire", square) for square, n in enumerate(state.flames) for _ in range(n)]
        return super().pieces(state) + flames


GAME = Game(
    title="Wildfire",
    players=[1, 2, 3, 4],
    cooperative=True,
    settings=Rules,
    state=State,
    setup=setup,
    legal=legal,
    apply=apply,
    strategies=[nearest],
    endings={
        "rain": "games that last until the rain",
        "village_burnt": "games in which the village burns",
        "out_of_control": "games with too many fires",
    },
    score="doused",
    narrator=Storyteller,
    metrics=[Metric("doused", "flames doused per player")],
)

"""A race that reads one file of each kind."""

from fairfang import Board, Card, Cards, Game, PerSeat, Settings, Table, from_data, rule


class Step(Card):
    squares: int


class Rules(Settings):
    data_file = "data.toml"

    board: Board = rule("board.toml", "The track.")
    cards: Cards[Step] = rule("cards.csv", "How far a piece may move.")
    head_start: int = from_data("Squares for the second seat.")
    finish: int = from_data("The square that wins.")


class State(Table):
    square: PerSeat[int]


def setup(rules, state, dice):
    state.square[1] = rules.head_start


def legal(rules, state, moves):
    for card in range(len(rules.cards)):
        moves.add(card)


def apply(rules, state, move, dice):
    square = state.square[state.seat] + dice.roll(rules.cards[move].squares)
    state.square[state.seat] = rules.board.jump(min(square, rules.finish))
    if state.square[state.seat] >= rules.finish:
        state.win(state.seat)
    state.end_turn()


def far(rules, state, moves, dice):
    return moves[len(moves) - 1]


GAME = Game(
    title="Race",
    players=[2],
    settings=Rules,
    state=State,
    setup=setup,
    legal=legal,
    apply=apply,
    strategies=[far],
    score="square",
    move_names=["walk", "run"],
)

"""Chutes and Ladders: a race with no decisions, on a board from a file."""

from fairfang import Board, Die, Game, Metric, PerSeat, Settings, Table, rule, ruling


class Rules(Settings):
    board: Board = rule("data/chutes_board.toml", "One track, with its jumps.")
    die: Die = rule("d6", "The spinner.")
    bounce: bool = ruling(False, "A roll past the end bounces back, and is not lost.", [True])


class State(Table):
    square: PerSeat[int]
    chutes: PerSeat[int]


def apply(rules, state, move, dice):
    seat, last = state.seat, rules.board.size - 1
    landed = state.square[seat] + rules.die.roll(dice)
    if landed > last:
        landed = max(2 * last - landed, 0) if rules.bounce else state.square[seat]
    state.square[seat] = rules.board.jump(landed)
    state.chutes[seat] += state.square[seat] < landed
    if state.square[seat] == last:
        state.win(seat)
    state.end_turn()


GAME = Game(
    title="Chutes and Ladders",
    players=[1, 2, 3, 4],
    settings=Rules,
    state=State,
    apply=apply,
    metrics=[Metric("chutes", "chutes per player")],
)

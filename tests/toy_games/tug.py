"""A tug of war whose chances are known exactly: each turn a coin moves the rope one way.

A player may also go slack, which loses that pull `slack` times in 100. Nobody does.
Any third seat cannot win, and is knocked out on turn `benched`.
"""

from fairfang import NOWHERE, Board, Game, Settings, Table, rule

PULL = 0


class Rules(Settings):
    pulls: int = rule(11, "Turns in a game.", ge=0, le=60)
    slack: int = rule(20, "The chance in 100 that going slack loses the pull.")
    grips: int = rule(1, "Ways to pull, all alike.")
    choosing: int = rule(1, "Going slack is open on every so many turns.")
    stacked: bool = rule(False, "All the coins are tossed at the start, in secret.")
    benched: int = rule(3, "See above.")
    board: Board = rule("../../examples/data/wildfire_board.toml", "Only for a map.")


class State(Table):
    rope: int
    coins: int


def setup(rules, state, dice):
    redeal(rules, state, 0, dice)
    if rules.pulls == 0:
        state.win(0)


def redeal(rules, state, seat, dice):
    state.coins = dice.below(2**30) if rules.stacked else 0


def legal(rules, state, moves):
    for move in range(rules.grips + (state.turns % rules.choosing == 0)):
        moves.add(move)


def apply(rules, state, move, dice):
    coin, slips = dice.below(2), dice.below(100) < rules.slack
    step = 2 * (state.coins >> state.turns & 1 if rules.stacked else coin) - 1
    if move == rules.grips and slips:
        step = 1 if state.seat else -1
    state.rope += step
    if state.turns == rules.benched and state.players == 3:
        state.knock_out(2)
    if state.turns == rules.pulls and state.rope == 0:
        state.tie()
    elif state.turns == rules.pulls:
        state.win(int(state.rope < 0))
    state.end_turn(state.turns % 2)


def pull(rules, state, moves, dice):
    return PULL


def level(rules, before, after):
    """Square 0 when the rope comes level, and square 1 when it leaves the middle."""
    return 0 if after.rope == 0 else 1 if before.rope == 0 else NOWHERE


GAME = Game(
    title="Tug",
    players=[2, 3],
    settings=Rules,
    state=State,
    setup=setup,
    legal=legal,
    apply=apply,
    redeal=redeal,
    strategies=[pull],
    maps={"Level": level},
)

"""Rock, paper, scissors: seat 1's hand is a secret until seat 2 has chosen."""

from fairfang import Game, Settings, Table, rule


class Rules(Settings):
    stalls: bool = rule(False, "A game that rock would win never ends.")


class State(Table):
    hand: int


def legal(rules, state, moves):
    for hand in range(3):
        moves.add(hand)


def apply(rules, state, move, dice):
    if state.turns == 1:
        state.hand = move
    elif state.turns == 2 and move == state.hand:
        state.tie()
    elif state.turns == 2 and not (rules.stalls and move + state.hand == 2):
        state.win(int((move - state.hand) % 3 == 1))
    state.end_turn()


def redeal(rules, state, seat, dice):
    if seat == 1 and state.turns == 2:
        state.hand = dice.below(3)


def rock(rules, state, moves, dice):
    return 0


def paper(rules, state, moves, dice):
    return 1


def scissors(rules, state, moves, dice):
    return 2


GAME = Game(
    title="Hands",
    players=[2],
    settings=Rules,
    state=State,
    legal=legal,
    apply=apply,
    redeal=redeal,
    strategies=[rock, paper, scissors],
)

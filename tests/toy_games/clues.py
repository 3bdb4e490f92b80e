"""Each seat in turn names a card. Naming the key wins.

The key is told by one part of the state, which `clue` picks; or else it is a secret.
"""

from typing import Literal

from fairfang import Game, Narrator, PerSeat, Pile, Settings, Table, rule

CARDS = 3


class Rules(Settings):
    clue: Literal["own", "pile", "text", "fraction", "bits", "none"] = rule("own")
    shift: int = rule(0, "The winning card is the key plus this.")
    breaks: bool = rule(False, "A rare right guess divides by zero.")
    leak: float = rule(0.0, "How often `redeal` leaves the key as it was.")


class State(Table):
    key: int
    own: PerSeat[int]
    pile: Pile[4]
    text: Literal["", "ace", "two", "three"]
    fraction: float
    bits: int


def begin_turn(rules, state, dice):
    key = state.key = dice.below(CARDS)
    state.pile.clear()
    for seat in range(state.players):
        state.own[seat] = key if rules.clue == "own" and seat == state.seat else dice.below(CARDS)
    if rules.clue == "pile":
        state.pile.add(10 + key)
        state.pile.add(20)
    elif rules.clue == "text":
        state.text = "ace" if key == 0 else "two" if key == 1 else "three"
    elif rules.clue == "fraction":
        state.fraction = 0.25 + key / 4
    elif rules.clue == "bits":
        state.bits = 1 << 40 | dice.below(2) << 50 | key << 20


def legal(rules, state, moves):
    for card in range(CARDS):
        moves.add(100 + card)


def apply(rules, state, move, dice):
    if move == 100 + (state.key + rules.shift) % CARDS:
        state.bits = 1 // (dice.below(5000) if rules.breaks else 1)
        state.win(state.seat)
    elif state.turns == state.players:
        state.tie()
    state.end_turn()


def redeal(rules, state, seat, dice):
    if not rules.leak or not dice.chance(rules.leak):
        state.key = dice.below(CARDS)


def first(rules, state, moves, dice):
    return moves[0]


def reader(rules, state, moves, dice):
    return 100 + state.own[state.seat]


class Namer(Narrator):
    def option(self, state, move):
        return ("ace", "two", "three")[move - 100]


GAME = Game(
    title="Clues",
    players=[1, 2, 3],
    settings=Rules,
    state=State,
    begin_turn=begin_turn,
    legal=legal,
    apply=apply,
    redeal=redeal,
    strategies=[first, reader],
    narrator=Namer,
)

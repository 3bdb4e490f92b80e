"""A small working game, to turn into your own.

On your turn, play a card and move that far plus a die, or rest and swap your hand.
The first to the finish wins.

`setup`, `legal`, `apply`, `redeal` and the strategies are compiled. They are everyday Python,
but for `try` and `print`. `fairfang check` tells you what is wrong.
"""

from fairfang import Deck, Die, Game, Metric, PerSeat, Pile, Settings, Table, random, rule, stand_in

CARDS = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 9]
REST = 0  # a move is a whole number; the other moves here are the cards themselves


class Rules(Settings):
    """What a scenario may change. Mark a value that is only a guess as a `stand_in`."""

    hand_size: int = rule(3, "Cards in a hand.", ge=1, le=4)
    head_start: int = rule(0, "Squares that each seat starts ahead of the one before.", ge=0)
    die: Die = stand_in("d6", "The die that is added to a card.", alternatives=["d4", "d8"])
    finish: int = rule(100, "The square that wins.", ge=1)


class State(Table):
    """All that changes during a game. It starts at zero, and seats count from 0."""

    deck: Deck[20]
    hand: PerSeat[Pile[4]]
    square: PerSeat[int]
    rests: PerSeat[int]


def setup(rules, state, dice):
    state.deck.pile = CARDS
    state.deck.shuffle(dice)
    for seat in range(state.players):
        state.deck.deal(state.hand[seat], rules.hand_size, dice)
        state.square[seat] = seat * rules.head_start


def legal(rules, state, moves):
    moves.add(REST)
    for card in state.hand[state.seat]:
        moves.add(card)


def apply(rules, state, move, dice):
    seat, hand = state.seat, state.hand[state.seat]
    if move == REST:
        state.rests[seat] += 1
        hand.move_to(state.deck.discards)
    else:
        hand.remove(move)
        state.deck.discard(move)
        state.square[seat] += move + rules.die.roll(dice)
    state.deck.deal(hand, rules.hand_size - len(hand), dice)
    if state.square[seat] >= rules.finish:
        state.win(seat)
    state.end_turn()


def redeal(rules, state, seat, dice):
    """Mixes up all that the seat cannot see, so that `check` can catch a strategy that peeks."""
    state.deck.redeal(state.hand, seat, dice)


def highest(rules, state, moves, dice, rest_under=2):
    """Plays its highest card, or rests if that is under `rest_under`."""
    best = max(state.hand[state.seat])
    return best if best >= rest_under else REST


def no_card_is_lost(rules, state):
    """An invariant: plain Python that must be true after every step."""
    return state.deck.left() + sum(len(hand) for hand in state.hand) == len(CARDS)


GAME = Game(
    title="My Game",
    players=[2, 3, 4],
    settings=Rules,
    state=State,
    setup=setup,
    legal=legal,
    apply=apply,
    redeal=redeal,
    strategies=[highest, random],
    invariants=[no_card_is_lost],
    move_names=["rest", *(f"play {card}" for card in range(1, max(CARDS) + 1))],
    metrics=[Metric("rests")],
)

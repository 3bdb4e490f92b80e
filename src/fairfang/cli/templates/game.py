"""A small working game, to turn into your own.

On your turn, play a card and move that far plus a die, or rest and swap your hand.
The first to the finish wins.

`setup`, `turn` and the strategies are compiled. They are everyday Python, but for `try` and
`print`. `fairfang check` tells you what is wrong.
"""

from fairfang import (
    PASS,
    Deck,
    Die,
    Game,
    Hidden,
    Metric,
    PerSeat,
    Pile,
    Private,
    Settings,
    Table,
    random,
    rule,
    stand_in,
)

CARDS = [1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 9]


class Rules(Settings):
    """What a scenario may change. Mark a value that is only a guess as a `stand_in`."""

    hand_size: int = rule(3, "Cards in a hand.", ge=1, le=4)
    head_start: int = rule(0, "Squares that each seat starts ahead of the one before.", ge=0)
    die: Die = stand_in("d6", "The die that is added to a card.", alternatives=["d4", "d8"])
    finish: int = rule(100, "The square that wins.", ge=1)


class State(Table):
    """All that changes during a game. It starts at zero, and seats count from 0."""

    deck: Hidden[Deck[20]]  # face down to all
    hand: PerSeat[Private[Pile[4]]]  # seen by its own seat alone
    square: PerSeat[int]
    rests: PerSeat[int]


def setup(rules, state, dice):
    state.deck.pile = CARDS
    state.deck.shuffle(dice)
    for seat in range(state.players):
        state.deck.deal(state.hand[seat], rules.hand_size, dice)
        state.square[seat] = seat * rules.head_start


def turn(rules, state, dice):
    """A whole turn, from top to bottom. Play passes on when it returns."""
    seat, hand = state.seat, state.hand[state.seat]
    card = state.choose(seat, "play", hand, optional=True)
    if card is None:
        state.rests[seat] += 1
        hand.move_to(state.deck.discards)
    else:
        hand.remove(card)
        state.deck.discard(card)
        state.square[seat] += card + rules.die.roll(dice)
    state.deck.deal(hand, rules.hand_size - len(hand), dice)
    if state.square[seat] >= rules.finish:
        state.win(seat)


def highest(rules, state, moves, dice, rest_under=2):
    """Plays its highest card, or rests if that is under `rest_under`."""
    best = max(state.hand[state.seat])
    return best if best >= rest_under else PASS


def no_card_is_lost(rules, state):
    """An invariant: plain Python that must be true after every turn."""
    return state.deck.left() + sum(len(hand) for hand in state.hand) == len(CARDS)


GAME = Game(
    title="My Game",
    players=[2, 3, 4],
    settings=Rules,
    state=State,
    setup=setup,
    turn=turn,
    strategies=[highest, random],
    invariants=[no_card_is_lost],
    questions={"play": ["", *(f"card {card}" for card in range(1, max(CARDS) + 1))]},
    metrics=[Metric("rests")],
)

"""Orchard: a deck-builder. Play your whole hand, for coins and fruit, and buy from a market row.

Once a seat has enough fruit, the round is played out. Most fruit wins, and then fewest cards.
"""

from fairfang import (
    PASS,
    Card,
    Cards,
    Deck,
    Game,
    Hidden,
    PerSeat,
    Pile,
    Private,
    Settings,
    Table,
    rule,
)

MARKET = "market"  # the backs of its cards, which so never mix with a seat's


class Kind(Card):
    cost: int
    coins: int
    fruit: int
    cards: int
    effect: str = ""


class Rules(Settings):
    cards: Cards[Kind] = rule("data/orchard.csv", "The cards. Those with copies are for sale.")
    start: dict[str, int] = rule({"Seedling": 7, "Windfall": 3}, "Each seat's first deck.")
    hand_size: int = rule(5, "Cards drawn at the end of a turn.", ge=1, le=10)
    goal: int = rule(50, "Fruit that ends the game.", ge=1)


class State(Table):
    stock: Hidden[Deck[60], MARKET]
    market: Pile[4]
    deck: PerSeat[Hidden[Deck[80]]]
    hand: PerSeat[Private[Pile[80]]]
    played: Pile[80]
    coins: int
    fruit: PerSeat[int]


def setup(rules, state, dice):
    state.stock.fill(rules.cards)
    state.stock.shuffle(dice)
    state.stock.deal(state.market, 4, dice)
    for seat in range(state.players):
        for name, copies in rules.start.items():
            state.deck[seat].add(rules.cards.find(name), copies)
        state.deck[seat].shuffle(dice)
        state.deck[seat].deal(state.hand[seat], rules.hand_size, dice)


def turn(rules, state, dice):
    seat, hand, deck = state.seat, state.hand[state.seat], state.deck[state.seat]
    state.coins = 0
    while hand:
        state.played.add(hand.draw())
        card = rules.cards[state.played.top()]
        state.coins += card.coins
        state.fruit[seat] += card.fruit
        deck.deal(hand, card.cards, dice)
        if card.effect:
            EFFECTS[card.effect](state)
    while (card := state.choose(seat, "buy", on_sale(rules, state), optional=True)) is not None:
        state.coins -= rules.cards[card].cost
        state.market.remove(card)
        deck.discard(card)
        state.stock.deal(state.market, 1, dice)
    state.played.move_to(deck.discards)
    deck.deal(hand, rules.hand_size, dice)
    if seat == state.players - 1 and max(state.fruit) >= rules.goal:
        sizes = [state.deck[s].left() + len(state.hand[s]) for s in range(state.players)]
        state.win_highest([(state.fruit[s], -sizes[s]) for s in range(state.players)])


def on_sale(rules, state):
    return [card for card in state.market if rules.cards[card].cost <= state.coins]


def prune(state):
    """You may take a card in your discards out of the game."""
    discards = state.deck[state.seat].discards
    if (card := state.choose(state.seat, "prune", discards, optional=True)) is not None:
        discards.remove(card)


def raid(state):
    """Each other player discards down to four cards."""
    for rival in range(state.players):
        while rival != state.seat and len(state.hand[rival]) > 4:
            card = state.choose(rival, "discard", state.hand[rival])
            state.hand[rival].remove(card)
            state.deck[rival].discard(card)


EFFECTS = {"prune": prune, "raid": raid}


def greedy(rules, state, moves, dice):
    """Buys the dearest card, and gives up the cheapest."""
    cards = sorted((card for card in moves if card != PASS), key=lambda c: rules.cards[c].cost)
    if state.question == "prune" and rules.cards[cards[0]].cost:
        return PASS
    return cards[-1] if state.question == "buy" else cards[0]


GAME = Game(
    title="Orchard",
    players=[2, 3, 4],
    settings=Rules,
    state=State,
    setup=setup,
    turn=turn,
    questions={"buy": "cards", "prune": "cards", "discard": "cards"},
    strategies=[greedy],
    score="fruit",
)

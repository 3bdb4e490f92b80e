"""A deck-builder with Dominion's first cards, rewritten by hand with no lists."""

from enum import IntEnum
from typing import Literal

from fairfang import (
    Bag,
    Card,
    Cards,
    Deck,
    Game,
    Narrator,
    PerSeat,
    Pile,
    Settings,
    Table,
    Usage,
    cheapest,
    preset,
    random,
    rule,
)

PILES = {"Silver": 40, "Gold": 30}
DONE = 99  # "no more": end the phase, or stop choosing cards


class DominionCard(Card):
    kind: Literal["Treasure", "Victory", "Curse", "Action"]
    cost: int
    coins: int = 0
    vp: int = 0
    cards: int = 0
    actions: int = 0
    buys: int = 0

    def is_a(self, kind):
        return self.kind == kind


class Rules(Settings):
    cards: Cards[DominionCard] = rule("deckbuilder_phases.csv", "The cards.")
    hand_size: int = rule(5, "Cards drawn in clean-up.")
    start: dict[str, int] = rule({"Copper": 7, "Estate": 3}, "The starting deck.")


class Phase(IntEnum):
    ACTION = 0
    BUY = 1
    CELLAR = 2
    CHAPEL = 3
    THRONE = 4
    MILITIA = 5


class State(Table):
    deck: PerSeat[Deck[120]]
    hand: PerSeat[Pile[60]]
    in_play: Pile[60]
    supply: Bag[17]
    phase: int
    active: int  # whose turn it is, while somebody else answers an attack
    actions: int
    buys: int
    coins: int
    chosen: int
    pending: Pile[20]  # cards still to be resolved (Throne Room)
    victims: Pile[4]
    turns_taken: PerSeat[int]
    points: PerSeat[int]
    bought: PerSeat[Bag[17]]


def find(rules, name):
    for i, card in enumerate(rules.cards):
        if card.name == name:
            return i
    raise ValueError(f"no card called {name}")


def pile_size(card, players):
    if card.name == "Curse":
        return 10 * (players - 1)
    if card.is_a("Victory"):
        return 8 if players == 2 else 12
    if card.name == "Copper":
        return 60 - 7 * players
    return PILES.get(card.name, 10)


def owned(state, seat, card):
    n = (
        state.deck[seat].pile.count(card)
        + state.deck[seat].discards.count(card)
        + state.hand[seat].count(card)
    )
    return n + state.in_play.count(card) if seat == state.active else n


def setup(rules, state, dice):
    for i, card in enumerate(rules.cards):
        state.supply.add(i, pile_size(card, state.players))
    for seat in range(state.players):
        for name in rules.start:
            state.deck[seat].add(find(rules, name), rules.start[name])
        state.deck[seat].shuffle(dice)
        draw(state, seat, rules.hand_size, dice)


def draw(state, seat, n, dice):
    state.deck[seat].deal(state.hand[seat], n, dice)


def gain(state, seat, card):
    if state.supply.count(card):
        state.supply.remove(card)
        state.deck[seat].discard(card)


def begin_turn(rules, state, dice):
    state.active = state.seat
    state.actions, state.buys, state.coins = 1, 1, 0
    state.turns_taken[state.seat] += 1
    state.phase = Phase.ACTION


def legal(rules, state, moves):
    hand = state.hand[state.seat]
    match state.phase:
        case Phase.ACTION | Phase.THRONE:
            if state.phase == Phase.THRONE or state.actions:
                for c in hand:
                    if rules.cards[c].is_a("Action"):
                        moves.add(c)
        case Phase.BUY:
            for i, card in enumerate(rules.cards):
                if card.cost <= state.coins and state.supply.count(i):
                    moves.add(i)
        case _:
            for c in hand:
                moves.add(c)
    if state.phase != Phase.MILITIA:
        moves.add(DONE)


def attack_victims(rules, state):
    state.victims.clear()
    for i in range(1, state.players):
        seat = (state.active + i) % state.players
        if find(rules, "Moat") not in state.hand[seat]:
            state.victims.add(seat)


def cellar(rules, state, dice):
    state.phase, state.chosen = Phase.CELLAR, 0


def chapel(rules, state, dice):
    state.phase, state.chosen = Phase.CHAPEL, 0


def throne_room(rules, state, dice):
    state.phase = Phase.THRONE


def witch(rules, state, dice):
    attack_victims(rules, state)
    for seat in state.victims:
        gain(state, seat, find(rules, "Curse"))


def militia(rules, state, dice):
    attack_victims(rules, state)
    next_victim(rules, state, dice)


def next_victim(rules, state, dice):
    while state.victims and len(state.hand[state.victims[0]]) <= 3:
        state.victims.take(0)
    if state.victims:
        state.seat, state.phase = state.victims[0], Phase.MILITIA
    else:
        state.seat, state.phase = state.active, Phase.ACTION


def resolve(rules, state, dice):
    """Resolves the pending cards until somebody has to choose."""
    while state.phase == Phase.ACTION and state.pending:
        resolve_one(rules, state, dice)


def resolve_one(rules, state, dice):
    card = rules.cards[state.pending.draw()]
    draw(state, state.active, card.cards, dice)
    state.actions += card.actions
    state.buys += card.buys
    state.coins += card.coins
    if card.name == "Cellar":
        cellar(rules, state, dice)
    elif card.name == "Chapel":
        chapel(rules, state, dice)
    elif card.name == "Throne Room":
        throne_room(rules, state, dice)
    elif card.name == "Witch":
        witch(rules, state, dice)
    elif card.name == "Militia":
        militia(rules, state, dice)


def apply(rules, state, move, dice):
    seat, hand = state.seat, state.hand[state.seat]
    if state.phase in (Phase.ACTION, Phase.THRONE):
        if move != DONE:
            hand.remove(move)
            state.in_play.add(move)
            if state.phase == Phase.ACTION:
                state.actions -= 1
            state.pending.add(move, 2 if state.phase == Phase.THRONE else 1)
            state.phase = Phase.ACTION
        elif state.phase == Phase.THRONE:
            state.phase = Phase.ACTION
        else:
            for c in hand:
                if rules.cards[c].is_a("Treasure"):
                    state.coins += rules.cards[c].coins
            state.phase = Phase.BUY
    elif state.phase == Phase.BUY:
        if move != DONE:
            gain(state, seat, move)
            state.bought[seat].add(move)
            state.coins -= rules.cards[move].cost
            state.buys -= 1
        if move == DONE or not state.buys:
            clean_up(rules, state, dice)
            return
    elif state.phase == Phase.CELLAR:
        if move == DONE:
            draw(state, seat, state.chosen, dice)
            state.phase = Phase.ACTION
        else:
            hand.remove(move)
            state.deck[seat].discard(move)
            state.chosen += 1
    elif state.phase == Phase.CHAPEL:
        if move != DONE:
            hand.remove(move)
            state.chosen += 1
        if move == DONE or state.chosen == 4:
            state.phase = Phase.ACTION
    elif state.phase == Phase.MILITIA:
        hand.remove(move)
        state.deck[seat].discard(move)
        next_victim(rules, state, dice)
    resolve(rules, state, dice)


def clean_up(rules, state, dice):
    seat = state.seat
    state.hand[seat].move_to(state.deck[seat].discards)
    state.in_play.move_to(state.deck[seat].discards)
    draw(state, seat, rules.hand_size, dice)
    seats = range(state.players)
    empty = 0
    for s in seats:
        state.points[s] = 0
        for i, card in enumerate(rules.cards):
            state.points[s] += card.vp * owned(state, s, i)
    for i in range(len(rules.cards)):
        empty += state.supply.count(i) == 0
    if state.supply.count(find(rules, "Province")) == 0 or empty >= 3:
        best = (-999, 0)
        for s in seats:
            if (state.points[s], -state.turns_taken[s]) > best:
                best = (state.points[s], -state.turns_taken[s])
        for s in seats:
            if (state.points[s], -state.turns_taken[s]) == best:
                state.win(s, "provinces" if empty < 3 else "piles")
    state.end_turn()


def redeal(rules, state, seat, dice):
    for other in range(state.players):
        n = len(state.hand[other])
        if other != seat:
            state.hand[other].move_to(state.deck[other].pile)
        state.deck[other].pile.sort()
        state.deck[other].shuffle(dice)
        if other != seat:
            draw(state, other, n, dice)


def play_cost(rules, state, move):
    """Lower is better: how every bot plays its cards, outside the buy phase."""
    if move == DONE:
        return 0
    card = rules.cards[move]
    if state.phase in (Phase.ACTION, Phase.THRONE):
        return -1 - 10 * card.actions - card.cost
    if state.phase == Phase.MILITIA:
        return card.coins + card.cards
    return -1 if card.name in ("Curse", "Estate") else 1


def big_money(rules, state, moves, dice, card=-1, copies=1, duchy_at=4, estate_at=2):
    """Province, Gold, Duchy near the end, Silver; and so many copies of one kingdom card."""
    if state.phase != Phase.BUY:
        return cheapest(moves, dice, play_cost, rules, state)
    left = state.supply.count(find(rules, "Province"))
    for name, wanted in (
        ("Province", True),
        ("Duchy", left <= duchy_at),
        ("Estate", left <= estate_at),
        ("Gold", True),
    ):
        if wanted and find(rules, name) in moves:
            return find(rules, name)
    if card in moves and owned(state, state.seat, card) < copies:
        return card
    return find(rules, "Silver") if find(rules, "Silver") in moves else DONE


def mixer(
    rules,
    state,
    moves,
    dice,
    cellar=0,
    chapel=0,
    moat=0,
    village=0,
    militia=0,
    smithy=0,
    throne=0,
    lab=0,
    market=0,
    witch=0,
    duchy_at=4,
    estate_at=2,
):
    """Big Money plus so many of each kingdom card, dearest first. For tuning."""
    if state.phase != Phase.BUY:
        return cheapest(moves, dice, play_cost, rules, state)
    left = state.supply.count(find(rules, "Province"))
    for name, most in (
        ("Province", 99),
        ("Duchy", 99 * (left <= duchy_at)),
        ("Estate", 99 * (left <= estate_at)),
        ("Witch", witch),
        ("Gold", 99),
        ("Laboratory", lab),
        ("Market", market),
        ("Militia", militia),
        ("Smithy", smithy),
        ("Throne Room", throne),
        ("Village", village),
        ("Chapel", chapel),
        ("Silver", 99),
        ("Moat", moat),
        ("Cellar", cellar),
    ):
        card = find(rules, name)
        if card in moves and owned(state, state.seat, card) < most:
            return card
    return DONE


# These cards are row numbers of the CSV.
naive = preset(
    big_money, "naive", "Province, Gold, Silver and nothing else.", duchy_at=-1, estate_at=-1
)
WITH_ONE = [
    preset(big_money, "bm_" + name, f"Big Money with one {name}.", card=7 + row)
    for row, name in enumerate(
        [
            "cellar",
            "chapel",
            "moat",
            "village",
            "militia",
            "smithy",
            "throne",
            "lab",
            "market",
            "witch",
        ]
    )
]


class Teller(Narrator):
    def option(self, state, move):
        return (
            "done"
            if move == DONE
            else f"{Phase(state.phase).name.lower()} {self.rules.cards[move].name}"
        )


GAME = Game(
    title="Deck-builder",
    players=[2, 3, 4],
    settings=Rules,
    state=State,
    setup=setup,
    begin_turn=begin_turn,
    legal=legal,
    apply=apply,
    redeal=redeal,
    strategies=[big_money, naive, *WITH_ONE, mixer, random],
    narrator=Teller,
    endings={"provinces": "games ended by Provinces", "piles": "games ended by three piles"},
    score="points",
    usage=[Usage("bought", "cards")],
)

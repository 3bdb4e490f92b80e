"""A deck-builder with Dominion's first cards, as a newcomer first wrote it."""

from enum import IntEnum

from fairfang import (
    Bag,
    Card,
    Cards,
    Deck,
    Game,
    PerSeat,
    Pile,
    Settings,
    Table,
    Usage,
    random,
    rule,
)

DONE = 99  # "no more": end the phase, or stop choosing cards


class DominionCard(Card):
    types: str
    cost: int
    coins: int = 0
    vp: int = 0
    cards: int = 0
    actions: int = 0
    buys: int = 0

    def is_a(self, kind):
        return kind in self.types


class Rules(Settings):
    cards: Cards[DominionCard] = rule("deckbuilder_first_draft.csv", "The cards.")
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
    phase: Phase
    active: int  # whose turn it is, while somebody else answers an attack
    actions: int
    buys: int
    coins: int
    chosen: int
    pending: list[int]  # cards still to be resolved (Throne Room)
    victims: list[int]
    turns_taken: PerSeat[int]
    points: PerSeat[int]
    bought: PerSeat[Bag[17]]


def find(rules, name):
    return [card.name for card in rules.cards].index(name)


def pile_size(card, players):
    if card.name == "Curse":
        return 10 * (players - 1)
    if card.is_a("Victory"):
        return 8 if players == 2 else 12
    return {"Copper": 60 - 7 * players, "Silver": 40, "Gold": 30}.get(card.name, 10)


def all_cards(state, seat):
    mine = list(state.deck[seat].pile) + list(state.deck[seat].discards) + list(state.hand[seat])
    return mine + list(state.in_play) if seat == state.active else mine


def opponents(state):
    return [(state.active + i) % state.players for i in range(1, state.players)]


def setup(rules, state, dice):
    for i, card in enumerate(rules.cards):
        state.supply.add(i, pile_size(card, state.players))
    for seat in range(state.players):
        for name, copies in rules.start.items():
            state.deck[seat].add(find(rules, name), copies)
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
            options = {c for c in hand if rules.cards[c].is_a("Action")}
            if state.phase == Phase.ACTION and not state.actions:
                options = set()
        case Phase.BUY:
            options = [
                i
                for i, c in enumerate(rules.cards)
                if c.cost <= state.coins and state.supply.count(i)
            ]
        case _:
            options = set(hand)
    for card in sorted(options):
        moves.add(card)
    if state.phase != Phase.MILITIA:
        moves.add(DONE)


def attack_victims(rules, state):
    moat = find(rules, "Moat")
    return [seat for seat in opponents(state) if moat not in state.hand[seat]]


def cellar(rules, state, dice):
    state.phase, state.chosen = Phase.CELLAR, 0


def chapel(rules, state, dice):
    state.phase, state.chosen = Phase.CHAPEL, 0


def throne_room(rules, state, dice):
    state.phase = Phase.THRONE


def witch(rules, state, dice):
    for seat in attack_victims(rules, state):
        gain(state, seat, find(rules, "Curse"))


def militia(rules, state, dice):
    state.victims = attack_victims(rules, state)
    next_victim(rules, state, dice)


EFFECTS = {
    "Cellar": cellar,
    "Chapel": chapel,
    "Throne Room": throne_room,
    "Witch": witch,
    "Militia": militia,
}


def next_victim(rules, state, dice):
    state.victims = [seat for seat in state.victims if len(state.hand[seat]) > 3]
    if state.victims:
        state.seat, state.phase = state.victims[0], Phase.MILITIA
    else:
        state.seat, state.phase = state.active, Phase.ACTION


def resolve(rules, state, dice):
    """Resolves the pending cards until somebody has to choose."""
    if state.phase != Phase.ACTION or not state.pending:
        return
    card = rules.cards[state.pending.pop()]
    draw(state, state.active, card.cards, dice)
    state.actions += card.actions
    state.buys += card.buys
    state.coins += card.coins
    if card.name in EFFECTS:
        EFFECTS[card.name](rules, state, dice)
    resolve(rules, state, dice)


def apply(rules, state, move, dice):
    seat, hand = state.seat, state.hand[state.seat]
    if state.phase in (Phase.ACTION, Phase.THRONE):
        if move != DONE:
            hand.remove(move)
            state.in_play.add(move)
            if state.phase == Phase.ACTION:
                state.actions -= 1
            state.pending += [move] * (2 if state.phase == Phase.THRONE else 1)
            state.phase = Phase.ACTION
        elif state.phase == Phase.THRONE:
            state.phase = Phase.ACTION
        else:
            state.coins += sum(
                rules.cards[c].coins for c in hand if rules.cards[c].is_a("Treasure")
            )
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
    for s in seats:
        state.points[s] = sum(rules.cards[c].vp for c in all_cards(state, s))
    empty = sum(1 for i in range(len(rules.cards)) if state.supply.count(i) == 0)
    if state.supply.count(find(rules, "Province")) == 0 or empty >= 3:
        best = max((state.points[s], -state.turns_taken[s]) for s in seats)
        for s in seats:
            if (state.points[s], -state.turns_taken[s]) == best:
                state.win(s, "provinces" if empty < 3 else "piles")
    state.end_turn()


def redeal(rules, state, seat, dice):
    for other in range(state.players):
        n = len(state.hand[other])
        if other != seat:
            state.hand[other].move_to(state.deck[other].pile)
        state.deck[other].shuffle(dice)
        if other != seat:
            draw(state, other, n, dice)


def play_sensibly(rules, state, moves):
    cards = [m for m in moves if m != DONE]
    if state.phase in (Phase.ACTION, Phase.THRONE):
        return max(cards, key=lambda c: (rules.cards[c].actions, rules.cards[c].cost))
    if state.phase == Phase.MILITIA:
        return min(cards, key=lambda c: rules.cards[c].coins + rules.cards[c].cards)
    junk = [c for c in cards if rules.cards[c].name in ("Curse", "Estate")]
    return junk[0] if junk else DONE


def big_money(rules, state, moves, dice, card="", copies=1):
    """Province, Gold, Duchy near the end, Silver; and so many copies of one kingdom card."""
    if state.phase != Phase.BUY:
        return play_sensibly(rules, state, moves)
    left = state.supply.count(find(rules, "Province"))
    wants = ["Province"]
    if left <= 4:
        wants.append("Duchy")
    if left <= 2:
        wants.append("Estate")
    wants.append("Gold")
    if card and all_cards(state, state.seat).count(find(rules, card)) < copies:
        wants.append(card)
    wants.append("Silver")
    return next((find(rules, name) for name in wants if find(rules, name) in moves), DONE)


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
    strategies=[big_money, random],
    endings={"provinces": "games ended by Provinces", "piles": "games ended by three piles"},
    score="points",
    usage=[Usage("bought", "cards")],
)

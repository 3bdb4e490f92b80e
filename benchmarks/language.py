"""What it costs to write rules with comprehensions and lists, beside the same rules as loops."""

import time
from functools import partial
from pathlib import Path

from fairfang import Array, Record
from fairfang_kernels import native
from measuring import compare, machine, product

LAPS = 3_000_000
# One game as a newcomer wrote it, and rewritten by hand
DECKBUILDERS = [
    Path(__file__).with_name("deckbuilders") / f"deckbuilder_{name}.py"
    for name in ("first_draft", "phases")
]


class Hand(Record):
    cards: Array[int, 8]
    total: int


def shift(hand, lap):
    hand.cards[lap % 8] = (hand.total + lap) % 13


def with_comprehensions(hand):
    for lap in range(LAPS):
        shift(hand, lap)
        coins = sum(card for card in hand.cards if card > 3)
        best = max(hand.cards, key=lambda card: card % 5)
        hand.total = coins + best + any(card == 12 for card in hand.cards)


def with_loops(hand):
    for lap in range(LAPS):
        shift(hand, lap)
        coins, best, has_ace = 0, hand.cards[0], False
        for card in hand.cards:
            if card > 3:
                coins += card
        for card in hand.cards:
            if card % 5 > best % 5:
                best = card
        for card in hand.cards:
            if card == 12:
                has_ace = True
                break
        hand.total = coins + best + has_ace


def nanoseconds(kernel):
    start = time.perf_counter()
    kernel(Hand())
    return (time.perf_counter() - start) / LAPS * 1e9


if __name__ == "__main__":
    print(machine())
    kernels = [native.load(each, [Hand]) for each in (with_comprehensions, with_loops)]
    hands = Hand(), Hand()
    for kernel, hand in zip(kernels, hands, strict=True):
        kernel(hand)
    assert bytes(hands[0]) == bytes(hands[1])
    compare(
        "Comprehensions, against loops", *(partial(nanoseconds, k) for k in kernels), "{:.1f} ns"
    )
    for strategy in "big_money", "random":
        speeds = (partial(product, 2, strategy, 30_000, game=str(each)) for each in DECKBUILDERS)
        compare(f"A first draft, against its twin: {strategy}", *speeds, "{:,.0f} a second")

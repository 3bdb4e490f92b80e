"""A small game in everyday Python: enums, lists, None, a table of effects, and recursion.

Take a good from the market. Some have an effect. The richest wins once the stock is gone.
"""

from collections import Counter
from enum import Enum
from typing import Annotated

from fairfang import Card, Cards, Game, PerSeat, Settings, Table, rule


class Good(Card):
    tags: str
    worth: int


class Rules(Settings):
    goods: Cards[Good] = rule("caravan.csv", "The goods.")
    bonus: dict[str, int] = rule({"spice": 1, "cloth": 2}, "For each pair with this tag.")


class Weather(Enum):
    CALM = "calm"
    STORM = "storm"


class State(Table):
    stock: Annotated[list[int], 20]
    market: list[int]
    hold: PerSeat[Annotated[list[int], 20]]
    weather: Weather
    last_taken: int | None
    points: PerSeat[int]


def setup(rules, state, dice):
    state.stock = [n for n, good in enumerate(rules.goods) for _ in range(good.copies)]
    dice.shuffle(state.stock)
    state.market, state.stock = state.stock[:3], state.stock[3:]


def legal(rules, state, moves):
    for good in set(state.market):
        moves.add(good)


def take(rules, state, good):
    state.hold[state.seat].append(good)
    if effect := EFFECTS.get(rules.goods[good].name):
        effect(rules, state)


def storm(rules, state):
    state.weather = Weather.STORM


EFFECTS = {
    "Camel": lambda rules, state: take(rules, state, state.stock.pop()) if state.stock else None,
    "Salt, coarse": storm,
}


def apply(rules, state, move, dice):
    state.market.remove(move)
    state.last_taken, state.weather = move, Weather.CALM
    take(rules, state, move)
    hold = [rules.goods[good] for good in state.hold[state.seat]]
    tags = Counter(tag for good in hold for tag in good.tags.split("/"))
    pairs = sum(tags[tag] // 2 * more for tag, more in rules.bonus.items())
    state.points[state.seat] = pairs + sum(good.worth for good in hold)
    if not state.stock:
        state.win_highest(state.points)
    else:
        state.market.append(state.stock.pop())
    state.end_turn()


def redeal(rules, state, seat, dice):
    state.stock.sort()
    dice.shuffle(state.stock)


def keen(rules, state, moves, dice, on=""):
    """Takes the good that it is keen `on`, or else the dearest."""
    if on and rules.goods.find(on) in moves:
        return rules.goods.find(on)
    return max(moves, key=lambda good: rules.goods[good].worth)


def no_good_is_lost(rules, state):
    held = state.stock[:] + state.market + [good for hold in state.hold for good in hold[::-1]]
    return len(held) == sum(good.copies for good in rules.goods) and bool(rules.bonus.items())


GAME = Game(
    title="Caravan",
    players=[2],
    settings=Rules,
    state=State,
    setup=setup,
    legal=legal,
    apply=apply,
    redeal=redeal,
    strategies=[keen],
    invariants=[no_good_is_lost],
)

"""What things are worth, in power, worked out from the box so that the bots follow any change."""

import operator
from collections.abc import Iterable
from functools import reduce
from statistics import fmean
from typing import Any

import numpy as np

from fairfang_kernels import column

from ..board import LINES
from ..box.effects import EffectText, Term
from ..box.settings import OrderSettings
from ..names import (
    BONUS,
    COIN,
    DARK,
    DRAW,
    FAVOR,
    FEAR,
    GAIN,
    GOODS,
    HUNT,
    LETTER,
    LOSE,
    MOD,
    NOON,
    POWER,
    RED,
    TIEBREAK,
    VIGOR,
)
from ..printed import BotGuide, PowerRate
from .view import CARD_WORTH, CURVE, GLUT

# Our own estimates, in coins
UNSCORED = {DARK: 0.8, LETTER: 1.1, FAVOR: 0.5}
UNTRADED = 2
# How often in a round a pupil's ability comes up; and what a point of each stat is worth then
TRIGGERED, HUNTS, NOONS = 0.1, 0.3, 0.15
STAT_WORTH = 0.07, -0.04, -0.04
TIEBREAK_WORTH = 0.02
HELD = 0.6  # the chance that a victim has what a die takes
CARD_LOSS = 0.8
FEAR_SHARE = 0.8  # of its penalty, while there is time to shed it
FEW_FEARS, DREAD = 2, 1.2  # the same for any more than so many, which breed further fear
SLACK = 0.2  # how much less a good is worth outside a whole lot; more, as the end nears
FARES = 0.25  # how much more red and vigor are worth, since they pay for steps too
GLUT_LOTS = 4


def added_up(numbers: Iterable[float]) -> float:
    """A sum from left to right. `sum` would give bots other ties from Python 3.12 on."""
    return reduce(operator.add, numbers, 0.0)


def rates_of(settings: OrderSettings) -> list[PowerRate]:
    """The best rate at which each good turns into power.

    A chamber that takes several goods credits its dearest part with any bargain.
    """
    rates = [PowerRate(par=0, lot=1) for _ in GOODS]
    rates[POWER].par, rates[FEAR].par = 100, -100 * settings.fear_penalty
    coins = {name: fmean(prices) for name, prices in settings.market.items()} | {"coin": 1}
    costs = [([t for t in c.cost.terms if t.amount], c.power) for c in settings.chambers.values()]
    for parts, power in sorted(costs, key=lambda each: len(each[0])):
        sizes = {part: part.amount * coins.get(part.key, UNTRADED) for part in parts}
        dearest, left = max(sizes, key=sizes.__getitem__), 100.0 * power
        for part in (each for each in parts if each is not dearest):
            share = 100 * power * sizes[part] / added_up(sizes.values())
            if not rates[part.what].par:
                rates[part.what] = PowerRate(par=round(share / part.amount), lot=part.amount)
            left -= rates[part.what].par * part.amount
        if (par := round(left / dearest.amount)) > rates[dearest.what].par:
            rates[dearest.what] = PowerRate(par=par, lot=dearest.amount)
    return rates


def curves(prices: Any, rates: list[PowerRate]) -> Any:
    """The worth of every stock, by how near the end is, by good, and by its size."""
    late, held = np.linspace(0, 1, LINES + 1)[:, None, None], np.arange(CURVE)
    lots, scores = np.array([[[rate.lot], [rate.par > 0]] for rate in rates]).swapaxes(0, 1)
    loose = (SLACK + 0.7 * late) * (held % lots)
    kept = (held - loose - GLUT * np.maximum(held - GLUT_LOTS * lots, 0)) * (
        1 - 0.6 * late * (1 - scores)
    )
    few = np.minimum(held, FEW_FEARS)
    kept[:, FEAR] = few * (FEAR_SHARE + (1 - FEAR_SHARE) * late[:, 0]) + (held - few) * DREAD
    kept[:, POWER] = held
    kept[:, [RED, VIGOR]] *= 1 + FARES * (1 - late)
    return kept * prices[:, None]


def guide_to(settings: OrderSettings, rates: list[PowerRate]) -> BotGuide:
    """Work out what goods, prey, digs, pupils and Van Helsing's attacks are worth to a bot."""
    prices = [rate.par / 100 for rate in rates]
    coin = prices[COIN] or 0.1
    prices = [price or coin * UNSCORED.get(good, 1) for good, price in enumerate(prices)]
    prices[FEAR] = -settings.fear_penalty

    def worth(effects: EffectText) -> float:
        return added_up(map(term_worth, effects.terms))

    def term_worth(term: Term) -> float:
        if term.verb in (GAIN, LOSE, BONUS):
            price = CARD_LOSS if term.what >= len(GOODS) else prices[term.what]
            often = {HUNT: HUNTS, NOON: NOONS}.get(term.when, TRIGGERED)
            share = {GAIN: 1, LOSE: -HELD, BONUS: often}[term.verb]
            return term.amount * price * share * (FEAR_SHARE if term.what == FEAR else 1)
        if term.verb == MOD:
            return term.amount * STAT_WORTH[term.what]
        return {DRAW: term.amount * CARD_WORTH, TIEBREAK: TIEBREAK_WORTH}.get(term.verb, 0)

    prey = [card for card in settings.prey.values() for _ in range(card.copies)]
    dug = [worth(card.lower if card.rank == "religious" else card.gives) for card in prey]
    dice = [[settings.attack_dice.blue], [settings.attack_dice.orange, settings.attack_dice.yellow]]
    return BotGuide(
        price=prices,
        curves=column(float, curves(np.array(prices), rates)),
        prey=[worth(card.gives) for card in prey],
        dig=fmean(dug or [0]),
        pupil=[worth(card.effects) for card in settings.pupils.values()],
        attack=[HELD * added_up(fmean(map(worth, die)) for die in rolled) for rolled in dice],
    )

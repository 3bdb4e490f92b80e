"""Refusing values with which a turn might never end, or coins would come from nothing."""

from collections.abc import Iterator
from itertools import pairwise

from fairfang_kernels import InputError

from ..market import sale_price
from ..names import COIN, DRAW, FEAR, GAIN, PERVERSION
from .settings import OrderSettings

PUMP, LOOP = "that is a money pump", "that could loop for ever"


def check(settings: OrderSettings) -> None:
    """Raise InputError for the first value that allows a money pump or an endless turn."""
    for fault in *_market(settings), *_castle(settings), *_laboratory(settings), *_table(settings):
        raise InputError(fault)


def _market(settings: OrderSettings) -> Iterator[str]:
    for good, prices in settings.market.items():
        if min(prices) < 1:
            yield f"market.{good}: it costs nothing, and sells for a coin; {PUMP}"
        for price, then in pairwise(prices):
            if (paid := sale_price(then)) > price:
                yield (
                    f"market.{good}: one bought for {price} sells at once for {paid}; {PUMP}. "
                    "A price may rise by 1 at most"
                )
            if then < price:
                yield f"market.{good}: {then} follows {price}; list the cheapest first"


def _castle(settings: OrderSettings) -> Iterator[str]:
    for side, offer in settings.castle:
        if offer.gives.total(GAIN, COIN) >= offer.price:
            yield f"castle.{side}: it takes no coins in the end, so buying never stops; {LOOP}"
    for profit in () if settings.castle_may_profit else settings.castle_profits():
        yield f"{profit}; {PUMP}. If the real game has it, set castle_may_profit = true"


def _laboratory(settings: OrderSettings) -> Iterator[str]:
    for name, reward in settings.laboratory:
        if reward.total(DRAW):
            yield f"laboratory.{name}: it draws a card, which can be discarded in turn; {LOOP}"


def _table(settings: OrderSettings) -> Iterator[str]:
    """The high table's faults. Every turn there must use up something that is not given back."""
    if not settings.expulsion.to_supply:
        yield f"expulsion.to_supply: with 0, the same coins would expel again and again; {LOOP}"
    for name, chamber in settings.chambers.items():
        perversion = chamber.cost.total(GAIN, PERVERSION)
        others = sum(term.amount for term in chamber.cost.terms) - perversion
        if not others and not perversion:
            yield f"chambers.{name}.cost: it gives power for nothing; {LOOP}"
        if not others and perversion <= settings.expulsion.perversion:
            yield f"chambers.{name}.cost: an expulsion gives all of it back; {LOOP}"
    for name, card in settings.horror_cards.items():
        for term in card.effects.terms if card.mark in ("table", "any") else ():
            if term.amount and (term.verb == DRAW or (term.verb == GAIN and term.what != FEAR)):
                yield f"horror_cards.{name}.effects: {term} feeds the high table; {LOOP}"

"""Turning the settings into the tables that the rules read."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import cycle, islice
from typing import Any

from fairfang_kernels import Column, InputError, Record, from_settings, values_by_seat

from . import printed
from .board import CELLS, LINES, GridPath, all_paths
from .bots.guide import guide_to, rates_of
from .box import safety
from .box.components import ARROWS, Side
from .box.effects import FORMS, NOTHING, EffectText
from .box.settings import OrderSettings
from .names import ADVANCE, ATTACK, DARK, DEFENSE, DRAW, GAIN, GOODS, MARKS, RANKS
from .printed import PRIMARY, SHARED, Rules

KINDS = {"advance": ADVANCE, "attack": ATTACK, "defense": DEFENSE}
AS_THEY_ARE = "start", "pair_reward", "tribute_prize"


def prepare(settings: OrderSettings, players: int) -> Rules:
    """Check the settings against each other, and work out the tables that the rules read."""
    safety.check(settings)
    _check_together(settings, players)
    institute, dice, cemetery = settings.institute, settings.attack_dice, settings.cemetery
    rates = rates_of(settings)
    is_alike = isinstance(settings.recall, str)
    recall = (
        [settings.recall] * players if is_alike else values_by_seat(settings, "recall", players)
    )
    tributes = [
        printed.PrintedTribute(
            asks=GOODS.index(each.asks), bids=each.bids, rewards=_all(each.rewards)
        )
        for each in settings.tributes.values()
    ]
    return from_settings(
        Rules,
        settings,
        **{name: _effects(getattr(settings, name)) for name in AS_THEY_ARE},
        paths=_paths(),
        sides=[
            _side(side, getattr(settings.icons[site], name))
            for site, location in settings.locations.items()
            for name, side in location
        ],
        layout=list(settings.layout.values()),
        market=list(settings.market.values()),
        castle=[
            printed.PrintedOffer(price=o.price, gives=_effects(o.gives)) for _, o in settings.castle
        ],
        digs=_all([cemetery.night_dig, cemetery.day_dig]),
        exhume=_effects(cemetery.exhume),
        attack_dice=[[_all(dice.blue)], [_all(dice.orange), _all(dice.yellow)]],
        laboratory=_all(reward for _, reward in settings.laboratory),
        windows=[
            printed.PrintedWindow(mark=MARKS[w.side], cost=_effects(w.cost))
            for w in institute.windows
        ],
        midnight_discards=institute.midnight_discards - 1,
        noon_discards=institute.noon_discards - 1,
        chambers=[
            printed.PrintedChamber(cost=_effects(each.cost), power=each.power)
            for each in settings.chambers.values()
        ],
        fear_tracker=settings.fear_trackers[players],
        rates=rates,
        guide=guide_to(settings, rates),
        prey=list(_prey(settings)),
        horror_cards=[
            printed.PrintedHorror(
                kind=KINDS[c.kind], mark=MARKS[c.mark], effects=_effects(c.effects)
            )
            for c in settings.horror_cards.values()
        ],
        pupils=_all(each.effects for each in settings.pupils.values()),
        dracula_cards=_all(each.effects for each in settings.dracula_cards.values()),
        tributes=[tributes[card] for card in _deck(settings.tributes)],
        horror_deck=_deck(settings.horror_cards),
        pupil_deck=_deck(settings.pupils),
        dracula_deck=_deck(settings.dracula_cards),
        extra_red=values_by_seat(settings, "extra_red", players),
        rounds=(2 * settings.noons - 1) * LINES,
        free_steps=min(settings.free_steps[players], CELLS - 1),
        bar_choice=_all(settings.bar_choice),
        prey_slots=settings.slots.prey,
        used_slots=settings.slots.used,
        to_occupant=settings.expulsion.to_occupant,
        to_supply=settings.expulsion.to_supply,
        expulsion_perversion=settings.expulsion.perversion,
        recalls=[each == "perfect" for each in recall],
    )


def _check_together(settings: OrderSettings, players: int) -> None:
    for name, cards in ("slots.used", settings.slots.used), ("start", settings.start.total(DRAW)):
        if cards > settings.hand_limit:
            raise InputError(f"{name}: has more cards than the hand_limit of {settings.hand_limit}")
    if not any(card.copies for card in settings.tributes.values()):
        raise InputError("tributes: has no card to draw")
    if settings.table_opener > players:
        raise InputError(f"table_opener: {players} players have no seat {settings.table_opener}")
    places: dict[int, str] = {}
    for site, place in settings.layout.items():
        if place and places.setdefault(place, site) != site:
            raise InputError(f"layout.{site}: {places[place]} has place {place} already")


class _Paths(Record):
    between: Column[Column[GridPath]]


@cache
def _paths() -> Any:
    return _Paths(between=all_paths()).between


class _Effects(Record):
    each: printed.Effects


@lru_cache(maxsize=4096)
def _effects(text: str) -> Any:
    """The effects in a text as the rules read them, less those of no amount."""
    terms = [term for term in EffectText(text).terms if term.amount or term.verb not in FORMS]
    return _Effects(each=[printed.PrintedEffect(**term._asdict()) for term in terms]).each


def _all(texts: Iterable[str]) -> list[Any]:
    return list(map(_effects, texts))


def _deck(cards: Mapping[str, Any]) -> list[int]:
    return [card for card, each in enumerate(cards.values()) for _ in range(each.copies)]


def _side(side: Side, icon: EffectText) -> printed.PrintedSide:
    return printed.PrintedSide(
        spaces=(PRIMARY if side.primary else 0) | (SHARED if side.shared else 0),
        gives=_all(str(each or NOTHING) for each in (False, side.primary, side.shared)),
        icon=_effects(icon),
    )


def _prey(settings: OrderSettings) -> Iterator[printed.PrintedPrey]:
    for kind, card in enumerate(settings.prey.values()):
        for arrows in islice(cycle(card.smudges or [""]), card.copies):
            yield printed.PrintedPrey(
                kind=kind,
                rank=RANKS.index(card.rank),
                dark=card.gives.total(GAIN, DARK) + card.lower.total(GAIN, DARK),
                gives=_effects(card.gives),
                lower=_effects(card.lower),
                smudges=[ARROWS.index(arrow) for arrow in arrows.split()],
            )

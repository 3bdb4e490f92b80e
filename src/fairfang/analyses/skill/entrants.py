"""Which strategies take part."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator

from fairfang_kernels.model.game import Game
from fairfang_kernels.model.strategies import StrategyChoice, choose_strategy
from fairfang_kernels.support.inputs import InputError, shown

from ...planning.scenario import Scenario
from ...planning.seating import STRATEGIES, is_strategies
from ...utils import flatten

MAX_ENTRANTS = 16

Names = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


def listed(given: Any) -> list[str]:
    """From Python, one may come alone, or as its function."""
    several = [given] if isinstance(given, str) else given
    return [getattr(each, "__name__", str(each)) for each in several]


def chosen(texts: Sequence[str], game: Game) -> list[StrategyChoice]:
    """Once each, however they are spelt."""
    for text in texts:
        if re.fullmatch(r"\[.*|\w+(\(.*\))?\s*,\s*\w+(\(.*\))?(\s*,.*)?", text.strip()[:200]):
            raise InputError(f"{shown(text)} names several; give each one on its own")
    choices = {(each := choose_strategy(text, game.strategies)).label: each for text in texts}
    roles = game.roles if game.sides else [None]
    if (most := max(sum(game.suits(c, role) for c in choices) for role in roles)) > MAX_ENTRANTS:
        raise InputError(f"{most:,} strategies are over the limit of {MAX_ENTRANTS}")
    return list(choices.values())


def typed(scenario: Scenario) -> list[str]:
    """With --set."""
    rules = flatten(scenario.overrides.rules)
    return list(_texts([v for key, v in rules.items() if names_entrants(key, scenario.game)]))


def names_entrants(key: str, game: Game) -> bool:
    """In a game with sides, one role's strategy is an opponent for the other roles."""
    return key == STRATEGIES if game.sides else is_strategies(key)


def written(scenario: Scenario) -> list[str]:
    """For seats, roles or the sweep."""
    file = scenario.file
    return [*_texts(file.strategies), *_among(file.rules), *_among(file.sweep)]


def games_own(game: Game) -> list[str]:
    return [*game.sensible_anywhere(), *(strategy.__name__ for strategy in game.strategies)]


def _among(table: Mapping[str, Any]) -> Iterator[str]:
    return _texts([v for key, v in flatten(table).items() if is_strategies(key)])


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, Mapping | list | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(each)
    elif value is not None:
        yield str(value)

"""Which strategies take part in a tournament or a ladder."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator

from fairfang_kernels.model.game import Game
from fairfang_kernels.model.strategies import StrategyChoice, choose_strategy
from fairfang_kernels.support.inputs import InputError, as_written

from ...planning.scenario import Scenario
from ...planning.seating import STRATEGIES, is_strategies
from ...utils import flatten

MAX_ENTRANTS = 16

# A list of strategies in a scenario, where a single one needs no brackets
Names = Annotated[list[str], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


def as_texts(given: Any) -> list[str]:
    """The strategies that a caller gave, as text: one name, or a list of names and functions."""
    several = [given] if isinstance(given, str) else given
    return [getattr(strategy, "__name__", str(strategy)) for strategy in several]


def distinct(texts: Sequence[str], game: Game) -> list[StrategyChoice]:
    """Parse these strategies, and give each once, however it is spelt."""
    for text in texts:
        if re.fullmatch(r"\[.*|\w+(\(.*\))?\s*,\s*\w+(\(.*\))?(\s*,.*)?", text.strip()[:200]):
            raise InputError(f"{as_written(text)} names several; give each one on its own")
    parsed = (choose_strategy(text, game.strategies) for text in texts)
    choices = {choice.label: choice for choice in parsed}
    roles = game.roles if game.sides else [None]
    if (most := max(sum(game.suits(c, role) for c in choices) for role in roles)) > MAX_ENTRANTS:
        raise InputError(f"{most:,} strategies are over the limit of {MAX_ENTRANTS}")
    return list(choices.values())


def from_overrides(scenario: Scenario) -> list[str]:
    """The entrants that `--set` names."""
    rules = flatten(scenario.overrides.rules)
    return list(_texts([v for key, v in rules.items() if names_entrants(key, scenario.game)]))


def names_entrants(key: str, game: Game) -> bool:
    """Whether `--set` with this key names entrants.

    In a game with sides, one role's strategy is no entrant, but an opponent for the other roles.
    """
    return key == STRATEGIES if game.sides else is_strategies(key)


def from_scenario(scenario: Scenario) -> list[str]:
    """The strategies that the scenario itself names, for seats, for roles or in the sweep."""
    file = scenario.file
    return [*_texts(file.strategies), *named_in(file.rules), *named_in(file.sweep)]


def from_game(game: Game) -> list[str]:
    """The game's own strategies, with the sensible ones first."""
    return [*game.sensible_anywhere(), *(strategy.__name__ for strategy in game.strategies)]


def named_in(table: Mapping[str, Any]) -> list[str]:
    """The strategies that a table of rules names, for any seats or roles."""
    return list(_texts([v for key, v in flatten(table).items() if is_strategies(key)]))


def _texts(value: Any) -> Iterator[str]:
    """Every value in these nested lists and tables, as text."""
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _texts(item)
    elif value is not None:
        yield str(value)

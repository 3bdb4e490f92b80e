"""Who sits where: a scenario's `strategies` and `roles`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from fairfang_kernels.engine.line_ups import LineUps
from fairfang_kernels.model.game import Game
from fairfang_kernels.model.strategies import StrategyChoice, choose_strategy
from fairfang_kernels.support.inputs import InputError, as_written, errors_in, toml, unknown_name

STRATEGIES, ROLES = "strategies", "roles"
EVERY_LINE_UP = "all"


@dataclass(frozen=True)
class Seating:
    """Which strategy and which role each seat takes, for any number of players."""

    # One for all seats, a tuple by seat, or a dict by role
    strategies: StrategyChoice | tuple[StrategyChoice, ...] | dict[str, StrategyChoice]
    roles: tuple[str, ...] | None = None  # by seat; None for every line-up
    # Where the user wrote each of those two, for messages
    places: dict[str, str] = field(default_factory=dict, compare=False)

    def changed(self, key: str, value: Any, place: str, game: Game) -> "Seating":
        """The seating with one key changed, such as "roles" or "strategies.wolf"."""
        head, _, role = key.partition(".")
        places = self.places | {head: f"{place}: {head}".removeprefix(": ")}
        written = {role: value} if role else value
        with errors_in(head):
            if head == ROLES:
                return replace(self, roles=_roles(written, game), places=places)
            return replace(self, strategies=self._strategies(written, game), places=places)

    def line_ups(self, game: Game, players: int) -> LineUps | None:
        """How factions are dealt to this many seats; None in a game with no factions."""
        if not game.factions:
            return None
        fixed = tuple(map(game.roles.index, self._by_seat(ROLES, players))) if self.roles else None
        return LineUps(len(game.roles), players, game.repeat_roles, fixed)

    def choices(self, players: int) -> tuple[tuple[StrategyChoice, ...], bool]:
        """The strategies for this many players, and whether they go by role and not by seat."""
        if isinstance(self.strategies, StrategyChoice):
            return (self.strategies,) * players, False
        if isinstance(self.strategies, tuple):
            return self._by_seat(STRATEGIES, players), False
        if self.roles:
            return tuple(self.strategies[role] for role in self._by_seat(ROLES, players)), False
        return tuple(self.strategies.values()), True

    def _by_seat(self, key: str, players: int) -> tuple[Any, ...]:
        listed: tuple[Any, ...] = getattr(self, key)
        if len(listed) < players:
            other = f'write "{EVERY_LINE_UP}"' if key == ROLES else "give one name for all"
            raise InputError(
                f"{self.places[key]}: lists {len(listed)} seats, too few for {players} players; "
                f"list one for each seat, or {other}"
            )
        return listed[:players]

    def _strategies(self, value: Any, game: Game) -> Any:
        if isinstance(value, str):
            return self._for_all(choose_strategy(value, game.strategies), game)
        if isinstance(value, Mapping):
            return self._by_role(value, game)
        if not isinstance(value, list | tuple) or not all(isinstance(text, str) for text in value):
            raise InputError(
                f"should be a name, or a list of names by seat, not {as_written(value)}"
            )
        return tuple(_suited(text, None, game) for text in value)

    def _for_all(
        self, choice: StrategyChoice, game: Game
    ) -> StrategyChoice | dict[str, StrategyChoice]:
        """Give one strategy to every role that it suits. The other roles go on as they were."""
        if not game.sides and game.suits(choice.name, None):
            return choice
        suited = {role: choice for role in game.roles if game.suits(choice.name, role)}
        return _defaults(game) | self._so_far(game) | suited

    def _so_far(self, game: Game) -> dict[str, StrategyChoice]:
        """The strategy that each role has already; empty if they are listed by seat."""
        if isinstance(self.strategies, StrategyChoice):
            return dict.fromkeys(game.roles, self.strategies)
        return dict(self.strategies) if isinstance(self.strategies, dict) else {}

    def _by_role(self, table: Mapping[str, Any], game: Game) -> dict[str, StrategyChoice]:
        """Read a table of strategies by role. Roles that it leaves out go on as they were."""
        if not game.roles:
            raise InputError(
                f"{game.title} has no roles; give one name for all seats, or a list by seat"
            )
        chosen = self._so_far(game)
        for role, text in table.items():
            if role not in game.roles:
                raise unknown_name("role", role, game.roles)
            with errors_in(role):
                if not isinstance(text, str):
                    raise InputError(f"should be a strategy's name, not {as_written(text)}")
                chosen[role] = _suited(text, role, game)
        if missing := [role for role in game.roles if role not in chosen]:
            raise InputError(f"replaces a list by seat, so it must name {missing[0]} too")
        return {role: chosen[role] for role in game.roles}


def usual_seating(game: Game) -> Seating:
    """The seating where a scenario gives none: the first strategy that suits each seat or role."""
    if game.plays_by_role:
        return Seating(_defaults(game))
    return Seating(choose_strategy(game.strategies[0].__name__, game.strategies))


def _defaults(game: Game) -> dict[str, StrategyChoice]:
    names = {role: game.strategies_for(role)[0] for role in game.roles}
    return {role: choose_strategy(name, game.strategies) for role, name in names.items()}


def _suited(text: str, role: str | None, game: Game) -> StrategyChoice:
    """The strategy that the text names, if it can play this role. None stands for every role."""
    choice = choose_strategy(text, game.strategies)
    if not game.suits(choice.name, role):
        its_roles = [other for other in game.roles if game.suits(choice.name, other)]
        fix = (
            f"choose from {', '.join(game.strategies_for(role))}"
            if role
            else f"give strategies by role, as in {{{its_roles[0]} = {as_written(text)}}}"
        )
        raise InputError(f"{choice.name} plays only the role {' or '.join(its_roles)}; {fix}")
    return choice


def is_seating(key: str) -> bool:
    """Whether a dotted key is under `strategies` or `roles`, and so is no setting."""
    return key.partition(".")[0] in (STRATEGIES, ROLES)


def is_strategies(key: str) -> bool:
    """Whether a dotted key is `strategies`, or one role's entry in it."""
    return key.partition(".")[0] == STRATEGIES


def _roles(value: Any, game: Game) -> tuple[str, ...] | None:
    """Check a value of `roles`, and give the roles by seat, or None for every line-up."""
    if not game.factions:
        why = "deals its own" if game.sides else "has none"
        raise InputError(f"{game.title} {why}; remove this line")
    if value == EVERY_LINE_UP:
        return None
    if not isinstance(value, list | tuple) or not value:
        example = toml(list(game.roles[:2]))
        raise InputError(
            f'should be "{EVERY_LINE_UP}", or a list by seat such as {example}, '
            f"not {as_written(value)}"
        )
    for role in value:
        if role not in game.roles:
            raise unknown_name("role", str(role), game.roles)
        if value.count(role) > 1 and not game.repeat_roles:
            raise InputError(f"only one seat may take {as_written(role)} in {game.title}")
    return tuple(value)

"""Reading [goals], and refusing those that no games could meet."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pydantic import Field

from fairfang_kernels.model.game import Game
from fairfang_kernels.support.inputs import (
    Form,
    InputError,
    as_written,
    errors_in,
    fill,
    toml,
    unknown_name,
)

from ..results.base import Figure, Measure
from ..results.figures import (
    FACTION_GAP,
    FROM_PLAYOUTS,
    SEAT_GAP,
    TABLE_WINS,
    TURNS,
    WIN_RATE,
    FigureName,
    win_rate_of,
)
from ..results.run import Goal
from ..utils import flatten
from .cells import PlannedCell
from .dotted_keys import FOR_PLAYERS, without_count
from .game_figures import find_figure

MAX_GOALS = 100


class Bounds(Form):
    """The limits that [goals] may put on one figure."""

    min: float | None = Field(None, strict=True, examples=[0.25])
    max: float | None = Field(None, strict=True, examples=[0.25])
    spread: float | None = Field(None, gt=0, strict=True, examples=[0.25])
    relative_spread: float | None = Field(None, gt=0, strict=True, examples=[0.25])


def read_goals(table: Mapping[str, Any], game: Game, counts: Sequence[int]) -> list[Goal]:
    """Read and check a [goals] table. `counts` are the numbers of players to be played."""
    written: dict[str, dict[str, Any]] = {}
    for dotted, value in flatten(table).items():
        key, _, bound = dotted.rpartition(".")
        if bound not in Bounds.model_fields or not key:
            raise _no_bound(dotted, value, game)
        written.setdefault(key, {})[bound] = value
    if len(written) > MAX_GOALS:
        raise InputError(f"there are more than the limit of {MAX_GOALS}")
    goals = []
    for key, bounds in written.items():
        with errors_in(key):
            for goal in _goals(key, fill(Bounds, bounds), game):
                _check_bounds(goal)
                goals.append(goal)
    for players in counts:
        _check_together([goal for goal in goals if goal.players in (None, players)], game, players)
    return goals


def _no_bound(dotted: str, value: Any, game: Game) -> InputError:
    """The error for a key of [goals] that does not end in a bound, such as `max`."""
    name = without_count(dotted)
    try:
        find_figure(name, game)
    except InputError as error:
        with suppress(InputError):
            figure, _, bound = name.rpartition(".")
            find_figure(figure, game)
            return InputError(f"{figure}: {unknown_name('bound', bound, Bounds.model_fields)}")
        return error
    example = as_written(value) if type(value) in (int, float) else 1
    return InputError(
        f"{dotted}: give its bounds, as in {{max = {example}}} or {{min = {example}}}"
    )


def _goals(key: str, bounds: Bounds, game: Game) -> Iterator[Goal]:
    """The goals under one key: one for its min and max together, and one for each spread."""
    head, count, name = [*key.split(".", 2), "", ""][:3]
    if head == FOR_PLAYERS and count not in map(str, game.players):
        raise InputError(
            f"put a number of players from {game.player_counts()} first, "
            f"as in [goals.{FOR_PLAYERS}.{game.players[0]}]"
        )
    players = int(count) if head == FOR_PLAYERS else None
    name, figure = find_figure(name if players else key, game)
    limits: dict[Measure, tuple[float | None, float | None]] = {
        "value": (bounds.min, bounds.max),
        "spread": (None, bounds.spread),
        "relative_spread": (None, bounds.relative_spread),
    }
    for measure, (least, most) in limits.items():
        if (least, most) != (None, None):
            shown_as = _shown_as(figure, measure)
            text = _text(shown_as, least, most)
            yield Goal(
                text=f"{text} with {players} players" if players else text,
                figure=name,
                measure=measure,
                min=least,
                max=most,
                players=players,
                shown_as=shown_as,
            )


def _shown_as(figure: Figure, measure: Measure) -> Figure:
    label = f"{measure.replace('_', ' ')} of {figure.label} over player counts"
    if measure == "spread":
        return Figure(label=label, is_rate=figure.is_rate, in_points=figure.is_rate)
    return figure if measure == "value" else Figure(label=label, is_rate=True)


def _text(figure: Figure, least: float | None, most: float | None) -> str:
    """A goal in words, such as "seat gap at most 2 points"."""
    amounts = [f"{n * (100 if figure.is_rate else 1):.10g}" for n in (least, most) if n is not None]
    limit = "at most" if least is None else "at least" if most is None else "from"
    if figure.in_points:
        unit = " point" if amounts[-1] == "1" else " points"
    else:
        unit = "%" if figure.is_rate else ""
    return f"{figure.label} {limit} {' to '.join(amounts)}{unit}"


def check_applies(goal: Goal, counts: Sequence[int], game: Game, roles_rotate: bool) -> None:
    """Refuse a goal on a figure that none of these player counts has."""
    name = FigureName.parse(goal.figure)
    is_factions = name.base == FACTION_GAP or (name.base == WIN_RATE and name.part in game.factions)
    if is_factions and not roles_rotate:
        raise InputError(f'{goal.figure}: needs roles = "all"; with fixed roles, name a seat')
    fitting = [
        count
        for count in counts
        if goal.players in (None, count) and count >= (name.seat or 1)
        if name.base != (TABLE_WINS if game.parties(count).are_rivals else SEAT_GAP)
    ]
    if not fitting:
        raise InputError(f"{goal.figure}: applies to none of the player counts {toml(counts)}")
    if goal.measure != "value" and len(fitting) < 2:
        raise InputError(f"{goal.figure}: {goal.measure} compares player counts; play two or more")


def check_length(goal: Goal, max_turns: int) -> None:
    """Refuse a goal for games that are longer than they are allowed to be."""
    name = FigureName.parse(goal.figure)
    if name.base == TURNS and not name.is_change and (goal.min or 0) > max_turns:
        raise InputError(f"{goal.figure}: min is over max_turns, {max_turns:,}; raise that")


def check_chances(goal: Goal, cells: Iterable[PlannedCell]) -> None:
    """Refuse a goal that needs chances of winning in a cell that an agent plays."""
    if FigureName.parse(goal.figure).plain in FROM_PLAYOUTS:
        for cell in cells:
            if cell.match.agents and goal.players in (None, cell.players):
                raise InputError(
                    f"{goal.figure}: needs chances of winning, and {cell.match.agents[0].name} is "
                    "too slow to play the playouts behind those; remove this goal, or play a "
                    "strategy that is no agent"
                )


def check_judged(goal: Goal, cells: Iterable[PlannedCell]) -> None:
    """Refuse a goal on a gap that lies between different strategies in all of these cells."""
    gap = FigureName.parse(goal.figure).plain
    if {cell.gap_of_strategies for cell in cells if goal.players in (None, cell.players)} == {gap}:
        raise InputError(
            f"{goal.figure}: gets no verdict, since it lies between different strategies; give "
            "all one strategy, or bound a win rate instead"
        )


def _check_bounds(goal: Goal) -> None:
    """Refuse a goal that makes no sense by itself, or that no games could be shown to meet."""
    name = FigureName.parse(goal.figure)
    if goal.measure != "value" and name.plain == WIN_RATE:
        raise InputError(f'{goal.measure} needs one figure; name a seat, as in "{WIN_RATE}.1"')
    if goal.measure != "value" and goal.players:
        raise InputError(f"{goal.measure} compares player counts; move it out of {FOR_PLAYERS}")
    least, most = _natural_range(goal)
    low = least if goal.min is None else goal.min
    high = most if goal.max is None else goal.max
    if most == 1 and (max(abs(low), abs(high)) > 1 or (low <= least and high >= most)):
        raise InputError("give its bounds as fractions under 1; write 0.02 for 2 points or 2%")
    if goal.min is not None and goal.max is not None and goal.min > goal.max:
        raise InputError("min is over max, so nothing could meet it")
    if high < least:
        raise InputError(f"is never under {least}, so nothing could meet it")
    is_whole = goal.measure == "value" and name.percent
    if is_whole and math.isfinite(high) and math.floor(high) < low:
        raise InputError("is a whole number, and none lies within these bounds")
    # An interval has a width, so it can never be shown to lie at one point.
    if not is_whole and min(high, most) == max(low, least):
        raise InputError(
            f"no number of games can show that it is exactly {high:g}; leave some room"
        )


def _natural_range(goal: Goal) -> tuple[float, float]:
    """The least and the most that a goal's figure could ever be."""
    name = FigureName.parse(goal.figure)
    most = 1 if goal.shown_as.is_rate else math.inf
    if goal.measure == "value" and name.is_change:
        return -most, most
    never_negative = most == 1 or goal.measure != "value" or name.base == TURNS or name.is_shape
    return (0 if never_negative else -math.inf), most


def _check_together(goals: list[Goal], game: Game, players: int) -> None:
    """Refuse goals that contradict each other at this number of players."""
    least: dict[str, float] = {}
    most: dict[str, float] = {}
    for goal in goals:
        seats = [win_rate_of(seat + 1) for seat in range(players)]
        for name in seats if goal.figure == WIN_RATE else [goal.figure]:
            if goal.measure == "value" and goal.min is not None:
                least[name] = max(goal.min, least.get(name, goal.min))
            if goal.measure == "value" and goal.max is not None:
                most[name] = min(goal.max, most.get(name, goal.max))
    for name in least:
        for other in most:
            if _never_over(name, other) and least[name] > most[other]:
                raise InputError(f"the min of {name} is over the max of {other}; change one")
    parts = {"win rates": list(map(win_rate_of, game.parties(players).names))}
    for what, names in (parts | {"endings": list(game.endings)}).items():
        if math.fsum(least.get(name, 0) for name in names) >= 1:
            raise InputError(
                f"with {players} players, the mins of the {what} add up to 1 or more; lower them"
            )


def _never_over(name: str, other: str) -> bool:
    """Whether one figure can never exceed another, as the median length and the 95th percentile."""
    one, two = map(FigureName.parse, (name, other))
    if one.base == two.base == TURNS and one.percent and two.percent:
        return one.percent <= two.percent
    return name == other

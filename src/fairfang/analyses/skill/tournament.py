"""`tournament`: which strategy is best, whatever its seat."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from fairfang_kernels.support.inputs import Form, InputError, fill, within

from ...execution.progress import Progress
from ...planning.scenario import MAX_GAMES, Players, Scenario, Source
from ...results.skill import Tournament
from ..session import open_session, partial_on_ctrl_c
from . import entrants
from .arena import Arena
from .parameter_search import STRATEGY, Fitting
from .round_robin import RoundRobin

SPARRING = "search(iterations=100)"  # for a game with no strategy of its own


class TournamentOptions(Form):
    strategies: entrants.Names = []  # noqa: RUF012 (pydantic copies it)
    games: int | None = Field(None, ge=1, le=MAX_GAMES)
    tune: dict[str, Any] | None = None


def tournament(
    scenario: Source,
    strategies: Sequence[str] = (),
    *,
    games: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    threads: int | None = None,
    device: str = "cpu",
    cluster: Any = None,
    interpreted: bool = False,
    progress: Progress | None = None,
) -> Tournament:
    """Play each pair of strategies through every seat. The options are `run`'s."""
    written, runner = open_session(scenario, locals())
    written = written.asked("tournament", strategy=entrants.listed(strategies))
    with within(written.name), within("tournament"):
        table = fill(TournamentOptions, written.file.tournament)
    has_own_size = table.games and games is None and precision is None
    arena = Arena(written.but(games=table.games) if has_own_size else written, runner)
    with within(written.name):
        if STRATEGY in written.file.tune:
            raise InputError("tune: is for rules; to tune a strategy, write [tournament.tune]")
        field = _field(written, entrants.listed(strategies), table)
        with within("tournament.tune"):
            fitting = None if table.tune is None else Fitting(arena, table.tune, field)
        robins = _robins(arena, field, fitting)
        if not robins and not fitting:
            raise InputError(f"no two of {', '.join(field)} play the same role; name a rival")
        groups = [robin.bout.track.group for robin in robins]
        plan = arena.planned(groups, [fitting.start] if fitting else [])

    def so_far(partial: bool) -> Tournament:
        return Tournament(
            **arena.about(partial),
            strategies=list(dict.fromkeys(each for r in robins for each in r.labels)) or field,
            tuned=fitting.tuned() if fitting else None,
            contests=[robin.contest(len(robins)) for robin in robins if robin.bout.track.games],
        )

    with runner.running(plan):
        runner.ready(plan)  # Ctrl-C during this has no result to give
        with partial_on_ctrl_c(lambda: so_far(partial=True)):
            if fitting:
                fitting.run(plan.scenario.usual_games)
                robins = _robins(arena, field, fitting)
            for robin in robins:
                robin.bout.track.target = plan.scenario.usual_games
            if robins:
                arena.play("Tournament", [robin.bout.track for robin in robins], arena.seed)
        return so_far(partial=False)


def _field(scenario: Scenario, given: Sequence[str], table: TournamentOptions) -> list[str]:
    game, fewest = scenario.game, 2 if table.tune is None else 1
    sources = {
        "--strategy": given,
        "--set: strategies": entrants.typed(scenario),
        "tournament: strategies": table.strategies,
    }
    for place, texts in sources.items():
        if texts:
            with within(place):
                if len(field := entrants.chosen(texts, game)) < fewest:
                    raise InputError(f"{field[0].label} needs a rival; name two that differ")
            return [choice.label for choice in field]
    named = entrants.written(scenario)
    own = entrants.games_own(game)
    for more in own * bool(game.sides), own, [*own, SPARRING]:
        if len(field := entrants.chosen(named + more, game)) >= fewest:
            break
    return [choice.label for choice in field]


def _robins(arena: Arena, field: list[str], fitting: Fitting | None) -> list[RoundRobin]:
    """None where a strategy has only itself for a field."""
    robins = []
    for venue in fitting.venues if fitting else arena.venues:
        labels, gain = venue.suited(field), None
        if fitting:
            labels, rate = list(dict.fromkeys([fitting.best, fitting.start, *labels])), fitting.rate
            gain = rate(venue, fitting.best) - rate(venue, fitting.start)
        if len(labels) > 1:
            robins.append(RoundRobin(arena, venue, labels, gain))
    return robins

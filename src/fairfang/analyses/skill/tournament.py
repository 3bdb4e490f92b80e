"""`tournament`: which strategy is best, whatever its seat."""

from collections.abc import Mapping, Sequence
from operator import sub
from typing import Any

from pydantic import Field

from fairfang_kernels.support.inputs import Form, InputError, errors_in, fill

from ...execution.progress import Progress
from ...planning.scenario import MAX_GAMES, Players, Scenario, Source
from ...results.skill import Tournament
from ..session import open_session, partial_on_ctrl_c
from . import entrants
from .parameter_search import STRATEGY, ParameterSearch
from .round_robin import RoundRobin
from .skill_runner import SkillRunner

LAST_RESORT = "search(iterations=100)"  # the rival, if the scenario and the game have too few


class TournamentOptions(Form):
    """A scenario's [tournament] table."""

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
    """Play strategies against each other in every seat, to find which is best.

    `strategies` lists up to 16 entrants, such as ["hold(at=20)", "hold(at=25)"]. Without it they
    come from the scenario's `[tournament]`, or else are the scenario's or the game's own. For each
    pair, one player of the first takes each seat in turn at a table of the second, and then the
    other way round. In a game with sides, they are compared one role at a time.

    `games` is for each of those line-ups, and `precision` plays as many as two even seats would
    need. The other options are those of `run`. If the scenario has `[tournament.tune]`, a
    strategy's parameters are tuned first, and the best values join in.

    It gives a `Tournament`, to `show` or `save`, with a contest for each variant in each case:

        for contest in fairfang.tournament("pig.py", ["hold", "random"]).contests:
            print(contest.players, contest.standings[0].strategy, contest.dominant)
    """
    loaded, runner = open_session(scenario, locals())
    loaded = loaded.with_command("tournament", strategy=entrants.as_texts(strategies))
    with errors_in(loaded.name), errors_in("tournament"):
        options = fill(TournamentOptions, loaded.file.tournament)
    has_own_size = options.games and games is None and precision is None
    skill_runner = SkillRunner(
        loaded.with_keys(games=options.games) if has_own_size else loaded, runner
    )
    with errors_in(loaded.name):
        if STRATEGY in loaded.file.tune:
            raise InputError("tune: is for rules; to tune a strategy, write [tournament.tune]")
        field = _entrants(loaded, entrants.as_texts(strategies), options)
        search = None
        if options.tune is not None:
            with errors_in("tournament.tune"):
                search = ParameterSearch(skill_runner, options.tune, field)
        round_robins = _round_robins(skill_runner, field, search)
        if not round_robins and not search:
            raise InputError(f"no two of {', '.join(field)} play the same role; name a rival")
        groups = [round_robin.measurement.progress.group for round_robin in round_robins]
        plan = skill_runner.plan_for(groups, [search.start] if search else [])

    def so_far(partial: bool) -> Tournament:
        labels = [label for round_robin in round_robins for label in round_robin.labels]
        begun = [each for each in round_robins if each.measurement.progress.games]
        return Tournament(
            **skill_runner.about(partial),
            strategies=list(dict.fromkeys(labels)) or field,
            tuned=search.tuned() if search else None,
            contests=[round_robin.contest(len(round_robins)) for round_robin in begun],
        )

    with runner.running(plan):
        runner.ready(plan)  # Ctrl-C during this has no result to give
        with partial_on_ctrl_c(lambda: so_far(partial=True)):
            if search:
                search.run(plan.scenario.usual_games)
                round_robins = _round_robins(skill_runner, field, search)
            to_play = [round_robin.measurement.progress for round_robin in round_robins]
            for group in to_play:
                group.target = plan.scenario.usual_games
            if to_play:
                skill_runner.play("Tournament", to_play, skill_runner.seed)
        return so_far(partial=False)


def _entrants(scenario: Scenario, given: Sequence[str], options: TournamentOptions) -> list[str]:
    """The strategies that take part, from the first place that names any."""
    game = scenario.game
    fewest = 2 if options.tune is None else 1
    sources = {
        "--strategy": given,
        "--set: strategies": entrants.from_overrides(scenario),
        "tournament: strategies": options.strategies,
    }
    for place, texts in sources.items():
        if texts:
            with errors_in(place):
                if len(field := entrants.distinct(texts, game)) < fewest:
                    raise InputError(f"{field[0].label} needs a rival; name two that differ")
            return [choice.label for choice in field]
    named = entrants.from_scenario(scenario)
    games_own = entrants.from_game(game)
    # The game's own join in if the scenario names too few; or always, in a game with sides.
    at_first = games_own if game.sides else []
    for more in at_first, games_own, [*games_own, LAST_RESORT]:
        if len(field := entrants.distinct(named + more, game)) >= fewest:
            break
    return [choice.label for choice in field]


def _round_robins(
    skill_runner: SkillRunner, field: list[str], search: ParameterSearch | None
) -> list[RoundRobin]:
    """A round robin for each cell, but none where a strategy would have only itself to play."""
    round_robins = []
    for skill_cell in search.skill_cells if search else skill_runner.skill_cells:
        labels = skill_cell.suited(field)
        gains = []
        if search:
            best, start = search.best, search.start
            labels = list(dict.fromkeys([best, start, *labels]))
            gains = list(map(sub, search.aims(skill_cell, best), search.aims(skill_cell, start)))
        if len(labels) > 1:
            round_robins.append(RoundRobin(skill_runner, skill_cell, labels, gains))
    return round_robins

"""`learn`: how strong `learned` becomes, what it does, and how it beats one strategy."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from fairfang_kernels.engine.learning.habits import watched_choices
from fairfang_kernels.model.game import Game
from fairfang_kernels.model.strategies import (
    LEARNED,
    LEARNER,
    StrategyChoice,
    choose_strategy,
    strategy_name,
)
from fairfang_kernels.support.faults import authors_code
from fairfang_kernels.support.inputs import InputError, errors_in

from ...execution.devices import Devices
from ...execution.progress import Progress
from ...planning.cells import PlannedCell, check_secrets
from ...planning.scenario import Players, Scenario, Source
from ...planning.seating import is_strategies
from ...results.learning import CurvePoint, LearnedPlay, Learning
from ...stats.habits import habits_in
from ...stats.strength import strength_of
from ...stats.summary import conditions_of
from ...stats.training_luck import UNBOUNDED, mean_of
from ...text import counted
from ..session import open_session
from . import entrants
from .choice_names import ChoiceNamer
from .skill_runner import SkillRunner


def learn(
    scenario: Source,
    *,
    against: str | None = None,
    effort: float | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Learning:
    """Train `learned` under each of a scenario's sets of rules, and see how it plays.

    With `against`, one of the game's own strategies, it trains only to beat a table of those, so it
    shows how that strategy can be exploited. `effort` is that of `learned`: by default the
    scenario's, or else 1. The other options are those of `run`.

    It gives a `Learning`, to `show` or `save`:

        for case in fairfang.learn("pig.py", against="hold(at=20)", players=2).cases:
            print(case.strength.own.mean, [each.move for each in case.departures])
    """
    loaded, runner = open_session(scenario, locals())
    target = against and _target(entrants.as_texts([against])[0], loaded.game)
    loaded = loaded.with_command("learn", against=target, effort=effort)
    skill_runner, player = SkillRunner(loaded, runner), _player(loaded, effort)
    cells = list(_cells(skill_runner, player, target))
    runner.ready(skill_runner.plan_for([(cell,) for cell in cells], []))
    cases = [case for cell in cells for case in _cases(cell, runner.devices)]
    about = skill_runner.about(partial=False)
    about["strengths"] = [] if target else [case.strength for case in cases]
    return Learning(**about, strategy=player.label, against=target or None, cases=cases)


def _target(text: str, game: Game) -> str:
    """The label of the strategy to train against, which must be one of the game's own."""
    with errors_in("--against"):
        (choice,) = entrants.distinct([text], game)
        if choice.index < 0:
            own = ", ".join(strategy.__name__ for strategy in game.strategies)
            raise InputError(f"cannot train against {choice.name}; name one of {own}")
    return choice.label


def _player(scenario: Scenario, effort: float | None) -> StrategyChoice:
    """`learned`, with the effort that is given, or else with the scenario's."""
    typed = entrants.named_in(scenario.overrides.rules)
    for other in (text for text in typed if strategy_name(text) != LEARNED):
        raise InputError(f"--set: learn seats its own players; to face {other}, use --against")
    named = (t for t in typed + entrants.from_scenario(scenario) if strategy_name(t) == LEARNED)
    choices = (choose_strategy(text, scenario.game.strategies) for text in named)
    usual = next((each.values["effort"] for each in choices if each.index == LEARNER), 1)
    return choose_strategy(LEARNED, [], {"effort": usual if effort is None else effort})


def _cells(
    skill_runner: SkillRunner, player: StrategyChoice, target: str | None
) -> Iterator[PlannedCell]:
    """A cell for each set of rules, with the player in every seat."""
    seen = set()
    for cell in (skill_cell.cell for skill_cell in skill_runner.skill_cells):
        sweep = {key: value for key, value in cell.sweep.items() if not is_strategies(key)}
        if (case := repr((cell.variant, cell.players, sweep))) in seen:
            continue
        seen.add(case)
        if target and not cell.match.parties.are_rivals:
            raise InputError(
                f"--against: nobody has a rival to beat with {counted(cell.players, 'player')}"
            )
        learners = replace(cell.match.learners, against=target or None, panels={})
        seating = (player,) * len(cell.match.strategies)
        match = replace(cell.match, strategies=seating, learners=learners)
        check_secrets(match)
        yield replace(cell, sweep=sweep, match=match)


def _cases(cell: PlannedCell, devices: Devices) -> Iterator[LearnedPlay]:
    """What a cell's learners have learnt, in each role that meets any strategy it is against."""
    (effort,), (panel,) = cell.match.efforts, cell.match.panels.values()
    course, learners, game = devices.course(cell.match), panel.learners, cell.match.game
    watched = [list(watched_choices(course, own, number)) for number, own in enumerate(learners)]
    name, target = ChoiceNamer(cell.match), cell.match.learners.against
    for place, exams in enumerate(zip(*(own.exams for own in learners), strict=True)):
        role = exams[0].role
        if target and role and not any(game.suits(target, r) for r in _foes(role, game)):
            continue
        strength = strength_of(cell, effort, exams)
        with authors_code():
            named = [[name(each) for each in own if each.role == role] for own in watched]
        points = list(zip(*(own.curve for own in learners), strict=True))
        figure, bounds = ("score", UNBOUNDED) if strength.by_score else ("wins", (0, 1))
        values = [mean_of((getattr(own[place], figure) for own in each), bounds) for each in points]
        values[-1] = strength.own  # which rests on more games
        yield LearnedPlay(
            **conditions_of(cell),
            role=role,
            is_head_to_head=cell.match.parties.are_seats and not role,
            strength=strength,
            decisions=learners[0].decisions,
            stalemates=sum(own.stalemates for own in learners),
            curve=[
                CurvePoint(trained=n / (len(points) - 1), value=v) for n, v in enumerate(values)
            ],
            **habits_in(named),
        )


def _foes(role: str, game: Game) -> list[str]:
    """The roles that this one plays against."""
    allies = next((roles for roles in game.sides.values() if role in roles), [role])
    return [other for other in game.roles if other not in allies]

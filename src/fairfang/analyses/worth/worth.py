"""`worth`: what each card or action is worth, to players who adapt."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from fairfang_kernels.model.strategies import LEARNED, choose_strategy
from fairfang_kernels.support.inputs import InputError, errors_in

from ...execution.progress import Progress
from ...planning.scenario import Players, Source
from ...results.worth import OptionWorth, Worth
from ..session import open_session, partial_on_ctrl_c
from ..skill import entrants
from ..skill.skill_runner import SkillRunner
from .appraisal import Appraisal
from .prices import PriceSearch

USUAL_GAMES = 10_000  # for each line-up


def worth(
    scenario: Source,
    cards: Sequence[str] = (),
    *,
    price: str | None = None,
    effort: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    threads: int | None = None,
    cluster: Any = None,
    progress: Progress | None = None,
) -> Worth:
    """Measure what each card or action that a game names is worth.

    That is the win rate which one `learned` player loses by never choosing it, once it has adapted
    to that, while the others may; or for a card that is dealt, what it gains by being dealt one.
    `cards` names the only ones to measure. With `price`, a field of theirs such as "cost", it also
    finds the values at which each is a real choice.

    `effort` is that of `learned`, and `games` is for each line-up: the scenario's, or 10,000. The
    other options are those of `run`. It gives a `Worth`, to `show` or `save`:

        for option in fairfang.worth("orchard.py", players=2).options:
            print(option.name, option.worth.mean, option.taken.mean, option.verdict)
    """
    loaded, runner = open_session(scenario, locals())
    names = entrants.as_texts(cards)
    loaded = loaded.with_command("worth", card=names, price=price, effort=effort)
    if price and not names:
        raise InputError("--price: say which cards, as in --card Witch")
    is_stated = games or {"games", "precision"} & loaded.file.model_fields_set
    loaded = loaded.with_keys(variants={}, **({} if is_stated else {"games": USUAL_GAMES}))
    skill_runner = SkillRunner(loaded, runner)
    player = choose_strategy(LEARNED, [], {"effort": 1 if effort is None else effort})
    appraisals = []
    for own in skill_runner.skill_cells:
        cell = skill_runner.seated(own.cell, (player.label,) * len(own.cell.match.strategies))
        with errors_in("--card" if names else loaded.name):
            appraisals.append(Appraisal(skill_runner, replace(own, cell=cell), player, names))
    with errors_in("--price"):
        searches = [PriceSearch(a, name, price) for a in appraisals for name in names if price]
    statements = sum(len(each.names) for each in appraisals)

    def so_far(partial: bool) -> Worth:
        return Worth(
            **skill_runner.about(partial),
            strategy=player.label,
            cases=[each.case() for each in appraisals if each.has_begun],
            options=_each_roles_own([own for a in appraisals for own in a.options(statements)]),
            pairs=[pair for each in appraisals for pair in each.pairs],
            prices=[each.price for each in searches if each.price],
        )

    plan = skill_runner.plan_for([(each.cell,) for each in appraisals], [])
    with runner.running(plan):
        runner.ready(plan)  # Ctrl-C during this has no result to give
        with partial_on_ctrl_c(lambda: so_far(partial=True)):
            for appraisal in appraisals:
                appraisal.measure(statements)
            for search in searches:
                search.run()
        return so_far(partial=False)


def _each_roles_own(options: list[OptionWorth]) -> list[OptionWorth]:
    """The options, less those that are never a choice for one role since they are another's."""
    chosen = {option.name for option in options if option.verdict != "never a choice"}
    return [
        option
        for option in options
        if not (option.role and option.verdict == "never a choice" and option.name in chosen)
    ]

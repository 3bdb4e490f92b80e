"""What a result rests on: the rules and strategies played, and our guesses."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from fairfang_kernels.strategies import AGENTS

from ..result import BASELINE, About, Cell, Conditions, Result, grouped
from ..text import bare, counted
from .wording import listed, points

MOST_VARIANTS = 8
INTERVALS = "Each ± or range in brackets is a 95% interval."

C = TypeVar("C", bound=Conditions)


def grounds(result: Result, full: bool, variants: bool = True) -> list[str]:
    cells = result.cells
    strategies = dict.fromkeys(label for cell in cells for label in cell.strategy_labels())
    played = counted(sum(cell.games for cell in cells), "game")
    if result.precision:
        cap = f"at most {result.games_per_cell:,} a cell"
        played += f" (for win rates within {points(result.precision)}; {cap})"
    changed = changes(cells, result.defaults | {"roles": None}, _played)
    lines = [
        f"{played} in {counted(len(cells), 'cell')}, seed {result.seed}, played by "
        f"{listed(strategies)}. {INTERVALS}",
        *open_secrets(result, strategies),
        *changed[: 1 if not variants else None if full else 1 + MOST_VARIANTS],
    ]
    first = cells[0]
    by_role = first.strategies if isinstance(first.strategies, dict) else {}
    pairs = zip(first.roles or by_role, first.strategy_labels(), strict=False)
    if len(strategies) > 1 and (who := _settings(pairs)):
        lines.append(f"Strategies by role, in cell 1: {'; '.join(who)}.")
    return lines + guesses(result, cells)


def open_secrets(result: About, strategies: Iterable[str]) -> list[str]:
    names = {label.partition("(")[0] for label in strategies}
    agents = [name for name in AGENTS if name in names and not result.has_secrets]
    line = f"The game has no `redeal`, so none of its state is secret from {listed(agents, 'or')}."
    return [line] * bool(agents)


def guesses(result: About, cases: Sequence[Conditions]) -> list[str]:
    lines = []
    if stand_ins := _guesses(cases, "stand-in"):
        lines.append(f"Stand-ins (our guesses): {'; '.join(stand_ins)}.")
    fixed = [f"{len(result.rulings)} more in `fairfang games {result.game}`"] * bool(result.rulings)
    if rulings := _guesses(cases, "ruling") + fixed:
        lines.append(f"Rulings (our readings): {'; '.join(rulings)}.")
    return lines


def changes(
    cases: Sequence[C], defaults: Mapping[str, Any], played: Callable[[C], Mapping[str, Any]]
) -> list[str]:
    """What the baseline changes in the game, and what each variant changes in the baseline."""
    changed: dict[str, dict[str, None]] = {}
    for baseline, *rivals in grouped(cases, lambda c: (c.players, repr(c.sweep))).values():
        for case, before in [(baseline, defaults), *((each, played(baseline)) for each in rivals)]:
            keys = [key for key, value in played(case).items() if value != before.get(key, value)]
            changed.setdefault(case.variant, {}).update(dict.fromkeys(keys))
    lines = []
    for name, own in grouped(cases, lambda case: case.variant).items():
        seen = [played(case) for case in own]
        values = _settings(
            (key, each[key]) for key in changed[name] for each in seen if key in each
        )
        subject = "Against the game's defaults" if name == BASELINE else f"Variant {name}"
        lines.append(f"{subject}: {'; '.join(values) or 'no change'}.")
    return lines


def _played(cell: Cell) -> dict[str, object]:
    if cell.sides and isinstance(cell.strategies, dict):
        return cell.settings | {f"strategies.{role}": s for role, s in cell.strategies.items()}
    first, *others = dict.fromkeys(cell.strategy_labels())
    return {
        **cell.settings,
        "strategies": cell.strategies if others else first,
        "roles": cell.roles,
    }


def _guesses(cells: Sequence[Conditions], kind: str) -> list[str]:
    return _settings(
        (key, cell.settings[key])
        for cell in cells
        for key, own in cell.guesses.items()
        if own == kind
    )


def _settings(pairs: Iterable[tuple[str, object]]) -> list[str]:
    values: dict[str, dict[str, None]] = {}
    for key, value in pairs:
        values.setdefault(key, {})[bare(value)] = None
    return [f"{key} = {listed(each, 'or', 4)}" for key, each in values.items()]

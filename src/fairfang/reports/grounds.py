"""What a result rests on: the rules and strategies played, and our guesses."""

from collections.abc import Iterable

from ..result import BASELINE, Cell, Result, grouped
from ..text import bare, counted
from .wording import listed, points

MOST_VARIANTS = 8


def grounds(result: Result, full: bool, variants: bool = True) -> list[str]:
    cells = result.cells
    strategies = dict.fromkeys(label for cell in cells for label in cell.strategy_labels())
    played = counted(sum(cell.games for cell in cells), "game")
    if result.precision:
        cap = f"at most {result.games_per_cell:,} a cell"
        played += f" (for win rates within {points(result.precision)}; {cap})"
    lines = [
        f"{played} in {counted(len(cells), 'cell')}, seed {result.seed}, played by "
        f"{listed(strategies)}. Each ± or range in brackets is a 95% interval.",
        *_changes(result)[: 1 if not variants else None if full else 1 + MOST_VARIANTS],
    ]
    first = cells[0]
    by_role = first.strategies if isinstance(first.strategies, dict) else {}
    pairs = zip(first.roles or by_role, first.strategy_labels(), strict=False)
    if len(strategies) > 1 and (who := _settings(pairs)):
        lines.append(f"Strategies by role, in cell 1: {'; '.join(who)}.")
    if stand_ins := _guesses(cells, "stand-in"):
        lines.append(f"Stand-ins (our guesses): {'; '.join(stand_ins)}.")
    fixed = [f"{len(result.rulings)} more in `fairfang games {result.game}`"] * bool(result.rulings)
    if rulings := _guesses(cells, "ruling") + fixed:
        lines.append(f"Rulings (our readings): {'; '.join(rulings)}.")
    return lines


def _changes(result: Result) -> list[str]:
    """What the baseline changes in the game, and what each variant changes in the baseline."""
    changed: dict[str, dict[str, None]] = {}
    for baseline, *rivals in grouped(result.cells, lambda c: (c.players, repr(c.sweep))).values():
        pairs = [(baseline, result.defaults | {"strategies": baseline.strategies, "roles": None})]
        for cell, before in pairs + [(rival, _played(baseline)) for rival in rivals]:
            keys = [key for key, value in _played(cell).items() if value != before[key]]
            changed.setdefault(cell.variant, {}).update(dict.fromkeys(keys))
    lines = []
    for name, cells in grouped(result.cells, lambda cell: cell.variant).items():
        values = _settings((key, _played(cell)[key]) for key in changed[name] for cell in cells)
        subject = "Against the game's defaults" if name == BASELINE else f"Variant {name}"
        lines.append(f"{subject}: {'; '.join(values) or 'no change'}.")
    return lines


def _played(cell: Cell) -> dict[str, object]:
    return {**cell.settings, "strategies": cell.strategies, "roles": cell.roles}


def _guesses(cells: list[Cell], kind: str) -> list[str]:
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

"""What a result rests on: the rules and strategies played, and our guesses."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from fairfang_kernels.model.strategies import AGENTS, is_agent, strategy_name

from ...results.base import BASELINE, About, Conditions
from ...results.figures import GAPS
from ...results.run import Cell, Result
from ...text import bare, counted
from ...utils import grouped
from ..document.wording import listed, points

MOST_VARIANTS, MOST_CHANGES = 8, 16
LARGE_TABLE = 70  # characters
INTERVALS = "Each ± or range in brackets is a 95% interval."

C = TypeVar("C", bound=Conditions)
Place = tuple[str, ...]  # a setting, and then entries within it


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


def key(result: Result) -> str:
    """For a reader who has never run the tool."""
    gap = result.figures[result.headline].label
    rival = gap.removesuffix(" gap")
    variants = changes(result.cells, result.defaults | {"roles": None}, _played)[1:]
    said = [
        f"The {gap} is how much more often the best {rival} wins than the worst, in percentage "
        "points." * (result.headline in GAPS),
        "A case is one number of players"
        + " under one set of conditions" * bool(result.cells[0].sweep)
        + ", and a cell is a case under one set of rules.",
        "The baseline is the rules that each variant changes." * bool(variants),
        *variants[:MOST_VARIANTS],
        INTERVALS,
    ]
    return " ".join(filter(None, said))


def open_secrets(result: About, strategies: Iterable[str]) -> list[str]:
    names = set(map(strategy_name, strategies))
    agents = [name for name in AGENTS if name in names and not result.has_secrets]
    line = f"The game has no `redeal`, so none of its state is secret from {listed(agents, 'or')}."
    return [line] * bool(agents)


def has_agents(strategies: Iterable[str]) -> bool:
    return any(map(is_agent, strategies))


def playouts(result: About, strategies: Iterable[str]) -> str:
    """Who plays them, and what they know."""
    return (
        "The same strategies play them"
        + ", but for an agent, whose rollout strategy takes over" * has_agents(strategies)
        + ", with every seat's secrets dealt again, as for an onlooker" * result.has_secrets
        + "."
    )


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
    changed: dict[str, dict[Place, None]] = {}
    for baseline, *rivals in grouped(cases, lambda c: (c.players, repr(c.sweep))).values():
        for case, before in [(baseline, defaults), *((each, played(baseline)) for each in rivals)]:
            now = played(case)
            keys = [p for k in now if k in before for p in _differences(now[k], before[k], (k,))]
            changed.setdefault(case.variant, {}).update(dict.fromkeys(keys))
    lines = []
    for name, own in grouped(cases, lambda case: case.variant).items():
        seen = [played(case) for case in own]
        values = _settings(
            (".".join(place), _at(each, place))
            for place in changed[name]
            for each in seen
            if place[0] in each
        )
        if len(values) > MOST_CHANGES:
            values[MOST_CHANGES - 1 :] = [f"{len(values) - MOST_CHANGES + 1:,} more"]
        subject = "Against the game's defaults" if name == BASELINE else f"Variant {name}"
        lines.append(f"{subject}: {'; '.join(values) or 'no change'}.")
    return lines


def _differences(now: Any, before: Any, place: Place) -> Iterator[Place]:
    """In a large table, just the entries that differ."""
    are_tables = isinstance(now, dict) and isinstance(before, dict)
    if now != before and are_tables and (len(place) > 1 or is_large(now)):
        for key in now | before:
            yield from _differences(now.get(key), before.get(key), (*place, key))
    elif now != before:
        yield place


def is_large(value: Any) -> bool:
    return isinstance(value, dict) and len(bare(value)) > LARGE_TABLE


def _at(table: Any, place: Place) -> Any:
    for key in place:
        table = table.get(key, "none") if isinstance(table, dict) else "none"
    return table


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
    """Large tables are only named."""
    pairs = [(k, c.settings[k]) for c in cells for k, own in c.guesses.items() if own == kind]
    large = dict.fromkeys(key for key, value in pairs if is_large(value))
    tables = [f"the table{'s' * (len(large) > 1)} {listed(large, most=50)}"] * bool(large)
    return _settings(pair for pair in pairs if pair[0] not in large) + tables


def _settings(pairs: Iterable[tuple[str, object]]) -> list[str]:
    values: dict[str, dict[str, None]] = {}
    for key, value in pairs:
        values.setdefault(key, {})[bare(value)] = None
    return [f"{key} = {listed(each, 'or', 4)}" for key, each in values.items()]

"""What a result rests on: the rules and strategies played, and our guesses."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from fairfang_kernels.model.strategies import AGENTS, LEARNED, is_agent, strategy_name

from ...results.base import BASELINE, About, Conditions
from ...results.figures import GAPS
from ...results.learning import Learning
from ...results.run import Cell, Result
from ...text import bare, counted
from ...utils import grouped
from ..document.wording import in_words, listed, points

MOST_VARIANTS = 8  # that are spelt out, without --full
MOST_CHANGES = 16  # in one variant's line
LARGE_TABLE = 70  # characters, past which a setting is not spelt out whole
INTERVALS = "Each ± or range in brackets is a 95% interval."

C = TypeVar("C", bound=Conditions)
KeyPath = tuple[str, ...]  # a setting, and then entries within it


def rests_on(result: Result, full: bool, variants: bool = True) -> list[str]:
    """The points under "What this rests on" for a run: its games, changed settings and guesses.

    Without `variants`, only the baseline's changes are given.
    """
    cells = result.cells
    strategies = dict.fromkeys(label for cell in cells for label in cell.strategy_labels())
    played = counted(sum(cell.games for cell in cells), "game")
    if result.precision:
        cap = f"at most {result.games_per_cell:,} in each case"
        played += f" (for win rates within {points(result.precision)}; {cap})"
    changed = changed_settings(cells, result.defaults | {"roles": None}, _played)
    if not variants:
        changed = changed[:1]
    elif not full:
        changed = changed[: 1 + MOST_VARIANTS]
    lines = [
        f"{played}, seed {result.seed}, played by "
        f"{listed(_both_names(result, label) for label in strategies)}. {INTERVALS}",
        *changed,
    ]
    first = cells[0]
    by_role = first.strategies if isinstance(first.strategies, dict) else {}
    pairs = zip(first.roles or by_role, first.strategy_labels(), strict=False)
    if len(strategies) > 1 and (who := _settings(pairs)):
        lines.append(f"Strategies by role, in the first case: {'; '.join(who)}.")
    return lines + guesses(result, cells)


def _both_names(result: About, label: str) -> str:
    """A strategy by any name for a reader, and by the game's own."""
    name = result.names.strategy(label)
    return label if name == label else f"{name} ({label})"


def terms_explained(result: Result) -> str:
    """A paragraph that explains the terms in a run's details, for a reader who is new to them."""
    sentences = []
    if result.headline in GAPS:
        gap = result.figures[result.headline].label
        rival = gap.removesuffix(" gap")
        sentences.append(
            f"The {gap} is how much more often the best {rival} wins than the worst, in percentage "
            "points."
        )
    sentences.append(case_explained(result.cells))
    if result.ranking:
        name = "" if result.baseline == BASELINE else f", {result.baseline},"
        sentences.append(
            f"A variant is a change of rules, and the baseline{name} is what it changes."
        )
    return " ".join(filter(None, [*sentences, INTERVALS]))


def case_explained(cases: Sequence[Conditions]) -> str:
    """A sentence that says what a case is; "" if there is only one."""
    if len({(case.players, repr(case.sweep)) for case in cases}) < 2:
        return ""
    swept = (
        f", with one choice of {listed(map(in_words, cases[0].sweep))}" if cases[0].sweep else ""
    )
    return f"A case is one number of players{swept}."


def no_secrets_note(result: About, strategies: Iterable[str]) -> list[str]:
    """A warning that agents and `learned` see the whole state of a game with no secrets."""
    names = set(map(strategy_name, strategies))
    has_learned = result.strengths or isinstance(result, Learning)
    agents = [name for name in AGENTS if name in names] + ([LEARNED] if has_learned else [])
    line = (
        f"The game declares no secrets, so {listed(agents)} saw all of its state. If any of that "
        "is secret, these figures describe players who cheat: mark it `Hidden` or `Private`."
    )
    return [line] if agents and not result.has_secrets else []


def has_agents(strategies: Iterable[str]) -> bool:
    """Whether any of these strategies is an agent, such as `search`."""
    return any(map(is_agent, strategies))


def playouts_note(result: About) -> str:
    """A sentence on who plays the playouts behind a chance of winning, and what they know."""
    sentence = "The same strategies play them"
    if result.has_secrets:
        sentence += ", with every seat's secrets dealt again, as for an onlooker"
    return f"{sentence}."


def guesses(result: About, cases: Sequence[Conditions]) -> list[str]:
    """A line on the stand-ins that the cases were played with, and one on the rulings, if any."""
    lines = []
    if stand_ins := _guesses(cases, "stand-in"):
        lines.append(f"Stand-ins (our guesses): {'; '.join(stand_ins)}.")
    rulings = _guesses(cases, "ruling")
    if result.rulings:  # those that no setting changes
        rulings.append(f"{len(result.rulings)} more in `fairfang games {result.game}`")
    if rulings:
        lines.append(f"Rulings (our readings): {'; '.join(rulings)}.")
    return lines


def changed_settings(
    cases: Sequence[C], defaults: Mapping[str, Any], played: Callable[[C], Mapping[str, Any]]
) -> list[str]:
    """A line on what the baseline changes in the game, and on what each variant changes in that.

    `played` gives the settings that a case was played with.
    """
    changed = _changed_paths(cases, defaults, played)
    lines = []
    for name, its_cases in grouped(cases, lambda case: case.variant).items():
        seen = [played(case) for case in its_cases]
        values = _settings(
            (".".join(path), _at(settings, path))
            for path in changed[name]
            for settings in seen
            if path[0] in settings
        )
        if len(values) > MOST_CHANGES:
            values[MOST_CHANGES - 1 :] = [f"{len(values) - MOST_CHANGES + 1:,} more"]
        subject = "Against the game's defaults" if name == cases[0].variant else f"Variant {name}"
        lines.append(f"{subject}: {'; '.join(values) or 'no change'}.")
    return lines


def _changed_paths(
    cases: Sequence[C], defaults: Mapping[str, Any], played: Callable[[C], Mapping[str, Any]]
) -> dict[str, dict[KeyPath, None]]:
    """By variant, the settings that it changes: in the game for the baseline, and else in that."""
    changed: dict[str, dict[KeyPath, None]] = {}
    for baseline, *rivals in grouped(cases, lambda c: (c.players, repr(c.sweep))).values():
        for case, before in [(baseline, defaults), *((r, played(baseline)) for r in rivals)]:
            now = played(case)
            keys = [p for k in now if k in before for p in _differences(now[k], before[k], (k,))]
            changed.setdefault(case.variant, {}).update(dict.fromkeys(keys))
    return changed


def baseline_rules(result: Result) -> tuple[list[tuple[str, Any]], list[tuple[str, Any]]]:
    """The baseline's values that a reader needs: those that it changes, and those that variants do.

    Left out are those that differ between its cases, and files that only a variant edits.
    """
    changed = _changed_paths(result.cells, result.defaults, lambda cell: cell.settings)
    own_changes, others = list[tuple[str, Any]](), list[tuple[str, Any]]()
    for path in dict.fromkeys(path for paths in changed.values() for path in paths):
        value, *rest = (_at(cell.settings, path) for cell in result.baseline_cells)
        is_own = path in changed[result.baseline]
        if rest.count(value) == len(rest) and (
            is_own or not str(value).endswith((".csv", ".toml"))
        ):
            (own_changes if is_own else others).append((".".join(path), value))
    return own_changes, others


def _differences(now: Any, before: Any, path: KeyPath) -> Iterator[KeyPath]:
    """The paths at which a setting differs. In a large table, those are its entries that do."""
    are_tables = isinstance(now, dict) and isinstance(before, dict)
    if now != before and are_tables and (len(path) > 1 or is_large(now)):
        for key in now | before:
            yield from _differences(now.get(key), before.get(key), (*path, key))
    elif now != before:
        yield path


def is_large(value: Any) -> bool:
    """Whether a setting is a table that is too long to spell out."""
    return isinstance(value, dict) and len(bare(value)) > LARGE_TABLE


def _at(table: Any, path: KeyPath) -> Any:
    for key in path:
        table = table.get(key, "none") if isinstance(table, dict) else "none"
    return table


def _played(cell: Cell) -> dict[str, object]:
    """A cell's settings, with its strategies and roles as if they were settings too."""
    if cell.sides and isinstance(cell.strategies, dict):
        return cell.settings | {f"strategies.{role}": s for role, s in cell.strategies.items()}
    first, *others = dict.fromkeys(cell.strategy_labels())
    return {
        **cell.settings,
        "strategies": cell.strategies if others else first,
        "roles": cell.roles,
    }


def _guesses(cells: Sequence[Conditions], kind: str) -> list[str]:
    """The stand-ins or the rulings, with their values. Large tables are only named."""
    pairs = [(key, c.settings[key]) for c in cells for key in c.guesses if c.guesses[key] == kind]
    large = dict.fromkeys(key for key, value in pairs if is_large(value))
    phrases = _settings(pair for pair in pairs if pair[0] not in large)
    if large:
        phrases.append(f"the table{'s' if len(large) > 1 else ''} {listed(large, most=50)}")
    return phrases


def _settings(pairs: Iterable[tuple[str, object]]) -> list[str]:
    """Each key with all its values, such as "goal = 50 or 100"."""
    values: dict[str, dict[str, None]] = {}
    for key, value in pairs:
        values.setdefault(key, {})[bare(value)] = None
    return [f"{key} = {listed(texts, 'or', 4)}" for key, texts in values.items()]

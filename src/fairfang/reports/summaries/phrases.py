"""The words that the summaries of all analyses share."""

import math
import re
from collections.abc import Iterable, Sequence

from fairfang_kernels.model.strategies import strategy_name

from ...results.base import About, Conditions, Estimate, Figure, Status
from ...results.run import Cell, Rivalry
from ...text import capital, counted
from ..document.wording import (
    PERCENT,
    decimals,
    in_words,
    is_constant,
    listed,
    number,
    points,
    rounded_up,
    situation,
)

STATUS_OF: dict[str | None, Status] = {"fair": "met", "unfair": "missed", "undecided": "undecided"}
WORST_FIRST = "missed", "undecided", "met"
# A question to which good news is a yes. To "has the first seat an edge?" it would be a no.
ASKS_IF_SOUND = re.compile(
    r"(is|are) (?!.*\b(too|not)\b).*\b(fair|balanced|even|evenly|equal|equally|right|enough)\b",
    re.IGNORECASE,
)


def title_of(about: About, usual_question: str, analysis: str = "") -> str:
    """A report's title: the game and the scenario's question; with none, the analysis's own."""
    if not about.question:
        return f"{about.title}: {usual_question}"
    return f"{about.title}: {about.question}" + (f" ({analysis})" if analysis else "")


def asks_if_sound(about: About) -> bool:
    """Whether the scenario's question is one that fair seats, or goals met, answer with a yes."""
    return bool(ASKS_IF_SOUND.match(about.question.strip()))


def verdict_sentence(status: Status | None, statement: str, says_yes_or_no: bool) -> str:
    """The first sentence of an answer. It always says so if the answer is not yet known."""
    if status == "undecided":
        return f"Not yet known: {statement}."
    if status and says_yes_or_no:
        return f"{'Yes' if status == 'met' else 'No'}: {statement}."
    return f"{capital(statement)}."


def worst_status(statuses: Iterable[Status]) -> Status:
    """Missed if any is; or else undecided if any is; or else met."""
    return min(statuses, key=WORST_FIRST.index)


def share(rate: Estimate) -> str:
    """A rate with no interval, such as "54.6%"."""
    return f"{number(rate, PERCENT)}%"


def some_of(some: int, cases: int) -> str:
    """Words for some of a result's cases, such as "3 of the 8 situations tried"."""
    if some < cases:
        return f"{some:,} of the {cases:,} situations tried"
    return "both situations tried" if cases == 2 else f"all {cases:,} situations tried"


def subject_of(figure: Figure) -> str:
    """A figure as the subject of a sentence, such as "the share of games drawn"."""
    label = figure.label.replace("every seat's", "one seat's")
    if "'s " in label:
        return f"the {label}" if label.startswith("change") else label
    if label == "turns":
        return "the average length in turns"
    if re.search(r"(rate|gap|score)$|^(median|percentile|change)", label):
        return f"the {label}"
    return f"the share of {label}" if figure.is_rate else f"the average of {label}"


def ends_of(rivalry: Rivalry) -> tuple[str, str]:
    """The names of the rival that wins most and of the one that wins least."""
    order = sorted(rivalry.rates, key=lambda name: -rivalry.rates[name].mean)
    return order[0], order[-1]


def gap_phrase(cell: Cell, gap: str, tolerance: float | None) -> str:
    """Who gains in a cell, and by how much. With a `tolerance`, it also bears out the verdict."""
    rivalry, size = cell.rivalry(gap), cell.figure(gap)
    assert rivalry and size
    if tolerance and rivalry.verdict == "fair":
        most = rounded_up(size.high * PERCENT)
        return f"no {rivalry.kind} wins more than {most} percentage points more often than another"
    best, worst = ends_of(rivalry)
    rates = (
        f"{rivalry.label(best)} wins {share(rivalry.rates[best])} of games and "
        f"{rivalry.label(worst)} wins {share(rivalry.rates[worst])}"
    )
    if rivalry.kind == "side":  # whose name may be a plural
        high, low = (share(rivalry.rates[name]) for name in (best, worst))
        rates = f"{high} of games go to {best} and {low} to {worst}"
    if cell.whole_win_rate:
        rates += ", shared wins included"
    if tolerance and rivalry.verdict == "undecided" and not cell.unfinished:
        least, most = math.floor(size.low * PERCENT * 10) / 10, rounded_up(size.high * PERCENT)
        return (
            f"{rates}, but the true gap may be from {least:g} to {most} percentage points, and "
            f"fair is under {points(tolerance)}"
        )
    return f"{rates}, a gap of {number(size, PERCENT)} percentage points"


def at(case: Conditions, is_one_of_many: bool, phrase: str) -> str:
    """A sentence that places a phrase in its case, which is the worst if there are several."""
    return f"{'At worst, with' if is_one_of_many else 'With'} {situation(case)}, {phrase}."


def within(values: Iterable[Estimate], scale: float = PERCENT) -> str:
    """Words to end a table's title, with its widest margin: ", ±0.3". Constants get none."""
    varying = [value for value in values if not is_constant(value, scale)]
    if not varying:
        return ""
    widest = max(varying, key=lambda v: max(v.high - v.mean, v.mean - v.low))
    margin = max(widest.high - widest.mean, widest.mean - widest.low) * scale
    places = decimals(widest, scale)
    return f", ±{math.ceil(round(margin * 10**places, 6)) / 10**places:.{places}f}"


def played(about: About, games: int, strategies: Iterable[str]) -> str:
    """A sentence on how many games a result rests on, and who played them."""
    names = (about.names.strategies.get(label, strategy_name(label)) for label in strategies)
    by = f", under {players}" if (players := listed(dict.fromkeys(names), most=4)) else ""
    return f"From {counted(games, 'game')}{by}. Each ± is a 95% margin of error."


def guessed(cases: Sequence[Conditions]) -> str:
    """A sentence that names the settings which are guesses, stand-ins first; "" with none."""
    kinds = {key: kind for case in cases for key, kind in case.guesses.items()}
    keys = sorted(kinds, key=lambda key: kinds[key] != "stand-in")
    return f"These settings are guesses: {listed(map(in_words, keys), most=3)}." if keys else ""

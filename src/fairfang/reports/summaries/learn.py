"""The summary of what `learned` has learnt."""

from collections.abc import Iterator

from ...results.base import Estimate, Status
from ...results.learning import LearnedPlay, Learning
from ...text import capital
from ..charts.studies import learning_curve
from ..document.blocks import Bar, Claim, Evidence, Summary, TableBlock, TableRow
from ..document.wording import (
    PERCENT,
    case_name,
    figure_of,
    listed,
    measured,
    plainly,
    shared_training,
)
from ..sections.assumptions import no_secrets_note
from ..sections.cautions import MOST_NOTICES
from ..sections.learned_play import (
    DEPARTURES_TITLE,
    HABITS_TITLE,
    departure_table,
    habit_table,
    strength_table,
)
from ..sections.strength import best_in_words, weakness_warnings
from .phrases import guessed, some_of, title_of

STRENGTH, CURVE, HABITS, DEPARTURES = "strength", "curve", "habits", "departures"
CURVE_POINTS = 0, 1, 3, 6, -1  # that a screen has room for
SHOWN_DEPARTURES = 7
LEAST_SHIFT = 0.02  # in a move's share, for it to be called an early or a late one


def summary(learning: Learning) -> Summary:
    """How strong the player became, where it differs from its rival, and what it takes when."""
    name, cases = learning.names.strategy, learning.cases
    target = learning.against and name(learning.against)
    question = f"can {target} be exploited?" if target else "what does a player teach itself?"
    # An exploit is told where it is greatest, and strength where it is least.
    play = (max if target else min)(cases, key=lambda each: each.strength.gain.mean)
    status: Status | None = "undecided" if play.strength.verdict == "undecided" else None
    return Summary(
        title_of(learning, question, f"exploiting {target}" if target else "what a player learns"),
        [
            Claim(_strength(learning, play), STRENGTH if cases[1:] else CURVE),
            *(Claim(text, DEPARTURES) for text in _departures(learning, play)),
            *(Claim(text, HABITS) for text in _timing(play)),
        ],
        status,
        warnings=[
            *weakness_warnings(learning),
            *_still_learning(play),
            *no_secrets_note(learning, []),
            *learning.notices[:MOST_NOTICES],
        ],
        picture=learning_curve(learning, play),
        evidence=list(_evidence(learning, play)),
        grounds=[
            *filter(None, [guessed(cases)]),
            *learning.caveats,
            f"From four learners, each trained on {play.decisions:,} decisions; {play.choices:,} "
            "of their choices were watched. Each ± is a 95% margin of error.",
        ],
    )


def _strength(learning: Learning, play: LearnedPlay) -> str:
    """A sentence on how the player does in one case, beside the strategy that it must beat."""
    strength, name = play.strength, learning.names.strategy
    own, theirs = (plainly(each, figure_of(strength)) for each in (strength.own, strength.rival))
    rival, does = name(strength.against), "scores" if strength.by_score else "wins"
    place = f"with {case_name(learning, play)}"
    if learning.cases[1:]:
        better = sum(each.strength.verdict == "better" for each in learning.cases)
        count = f" in {some_of(better, len(learning.cases))}" if better else ""
        place = f"{'at best' if learning.against else 'at worst'}, {place}"
    else:
        better, count = strength.verdict == "better", ""
    figures = f"{place}, it {does} {own}, where {rival} {does} {theirs}"
    if play.is_head_to_head and play.players > 2 and not strength.by_score:
        figures += f" in each other seat (an even share is {1 / play.players:.0%})"
    if learning.against:
        found = "beats" if better else "is not shown to beat"
        bar = "the game's own strategies at " if play.role else ""
        player = f"A player trained against {name(learning.against)}"
        return f"{player} {found} {bar}a table of them{count}: {figures}."
    how = (
        "beats" if better else "is weaker than" if strength.verdict == "worse" else "is level with"
    )
    return f"The learned player {how} {best_in_words([strength])}{count}: {figures}."


def _departures(learning: Learning, play: LearnedPlay) -> Iterator[str]:
    """A sentence on how often it differs from its rival, and in what way most."""
    rival = learning.names.strategy(play.strength.against)
    if play.departure_rate is None:
        yield "It never had a choice to make."
    elif not play.departures:
        yield f"In every choice that was watched, it did as {rival} would."
    else:
        first = play.departures[0]
        yield (
            f"It differs from {rival} in {_whole(play.departure_rate)}% of its choices, most often "
            f'by choosing "{first.move}" in place of "{first.instead_of}".'
        )


def _timing(play: LearnedPlay) -> Iterator[str]:
    """A sentence on the moves that it clearly favours early, and late; none if there are none."""
    by_shift = sorted(play.habits, key=lambda habit: habit.late.mean - habit.early.mean)
    sides = {
        "early": [h for h in by_shift if h.early.low > h.late.high + LEAST_SHIFT],
        "late": [h for h in by_shift[::-1] if h.late.low > h.early.high + LEAST_SHIFT],
    }
    named = {when: listed(f'"{h.move}"' for h in own[:2]) for when, own in sides.items() if own}
    if phrases := [f"{when} in a game it leans to {moves}" for when, moves in named.items()]:
        yield capital(f"{', and '.join(phrases)}.")


def _still_learning(play: LearnedPlay) -> Iterator[str]:
    """A warning, if the player is clearly better at the end of its training than halfway."""
    if play.strength.own.low > play.curve[len(play.curve) // 2].value.high:
        yield "It still gained in the second half of its training, so more --effort may show more."


def _whole(share: Estimate) -> str:
    """A share in percent, with a decimal only where it would otherwise be lost."""
    return f"{share.mean * PERCENT:.{1 if 0 < share.mean < 0.095 else 0}f}"


def _evidence(learning: Learning, play: LearnedPlay) -> Iterator[Evidence]:
    place = f", with {case_name(learning, play)}" if learning.cases[1:] else ""
    rival, figure = learning.names.strategy(play.strength.against), figure_of(play.strength)
    if learning.cases[1:]:
        yield Evidence(STRENGTH, "In each situation", strength_table(learning))
    values = {f"{p.trained:.0%} trained": p.value for p in (play.curve[n] for n in CURVE_POINTS)}
    top = max(value.mean for value in values.values())
    rows: list[TableRow] = [
        [label, measured(value, figure, "%"), Bar(max(value.mean, 0) / top if top > 0 else 0)]
        for label, value in values.items()
    ]
    what = "its score" if play.strength.by_score else "games won"
    title = capital(f"{what} as it learns{place}. {shared_training(learning, play)}".rstrip(". "))
    yield Evidence(CURVE, title, TableBlock([], rows))
    if play.departures:
        first = play.model_copy(update={"departures": play.departures[:SHOWN_DEPARTURES]})
        yield Evidence(DEPARTURES, DEPARTURES_TITLE.format(rival), departure_table(first, _whole))
    if play.habits:
        yield Evidence(HABITS, HABITS_TITLE, habit_table(learning, play, _whole))

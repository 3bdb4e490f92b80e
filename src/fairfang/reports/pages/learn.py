"""The details of what `learned` has learnt."""

from collections.abc import Iterator

from ...results.learning import LearnedPlay, Learning
from ...text import counted
from ..charts.studies import learning_curve
from ..document.blocks import Block, Bullets, Heading, Paragraph, TableBlock
from ..document.wording import case_name, figure_of, first_of, measured, percent, shared_training
from ..sections.assumptions import INTERVALS, changed_settings, guesses
from ..sections.learned_play import (
    DEPARTURES_TITLE,
    HABITS_TITLE,
    departure_table,
    habit_table,
    strength_table,
)
from ..sections.skill import DETAILED_CASES


def sections(learning: Learning, full: bool) -> Iterator[Block]:
    """The sections on a learned player: its strength, and its curve and habits in each case."""
    cases = learning.cases
    detailed = cases if full else cases[:DETAILED_CASES]
    yield Heading("How strong it is")
    yield strength_table(learning)
    yield Paragraph(
        "Where the seats are rivals, it takes each seat in turn at a table of its rival. Otherwise "
        "each takes the same role, or the whole table, with any other roles played alike."
        + first_of(len(detailed), len(cases)).replace("These are", "The details below are for")
    )
    for play in detailed:
        yield from _details(learning, play, has_picture=len(cases) > 1)
    yield Heading("What this rests on")
    whom = f"at a table of {learning.names.strategy(learning.against)}" if learning.against else ""
    yield Bullets(
        [
            f"Four learners for each set of rules, trained apart, seed {learning.seed}. {INTERVALS}"
            " It allows for how they differ.",
            f"Its choices were watched {whom or 'in games against itself'}. The rival was asked in "
            "the very same positions, so its shares are not those of its own games. Where it "
            "breaks ties at random, it would differ even from itself.",
            '"Typically when" names the field that best tells a departure from the times when it '
            "follows its rival, with the median in each. It goes with the choice, and need not be "
            "its cause.",
            *changed_settings(cases, learning.defaults, lambda case: case.settings),
            *guesses(learning, cases),
        ]
    )


def _details(learning: Learning, play: LearnedPlay, has_picture: bool) -> Iterator[Block]:
    yield Heading(f"With {case_name(learning, play)}")
    if has_picture:
        yield learning_curve(learning, play)
    figure = figure_of(play.strength)
    rows = [[f"{point.trained:.0%}", measured(point.value, figure)] for point in play.curve]
    header = ["Trained", "Score" if play.strength.by_score else "Wins, %"]
    yield TableBlock(header, rows, shared_training(learning, play))
    if play.stalemates:
        yield Paragraph(
            f"In training, a learner's games ran past the limit for practice "
            f"{counted(play.stalemates, 'time')}. That may be a stalemate, or only play that lasts "
            "longer than that of the game's strategies. Each time, it was given longer, and made "
            "to try other moves."
        )
    if play.habits:
        yield from (Paragraph(f"{HABITS_TITLE}:"), habit_table(learning, play, percent))
    if play.departures:
        rival = learning.names.strategy(play.strength.against)
        yield from (Paragraph(f"{DEPARTURES_TITLE.format(rival)}:"), departure_table(play, percent))

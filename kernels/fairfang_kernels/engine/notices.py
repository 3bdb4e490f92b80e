"""Things about a game that are allowed, but may be slips."""

import dis
from collections.abc import Iterator, Sequence

from ..model.game import Game
from ..model.settings import Settings, notices_on
from ..native import digest_of
from ..parts.cards import Cards, joint_size_notices
from ..play.playout import playout
from ..support.faults import Line
from ..support.inputs import as_written, did_you_mean


def notices(game: Game, settings: Sequence[Settings]) -> list[str]:
    """A sentence on each likely slip in a game, under any of these settings, with no repeats."""
    # A sweep of a card's copies gets one sentence, which leaves room in the report for the others.
    joint = joint_size_notices(own for one in settings for _, own in one if isinstance(own, Cards))
    of_settings = [joint.get(each, each) for values in settings for each in notices_on(values)]
    return list(dict.fromkeys([*of_settings, *_unknown_cards(game, settings)]))


def _unknown_cards(game: Game, settings: Sequence[Settings]) -> Iterator[str]:
    """A notice for each text that the rules look for on a card, and that no card has.

    It is no error, since designers cut cards from a list and leave their rules in place.
    """
    values = [value for one in settings for _, value in one]
    lists = {id(value): value for value in values if isinstance(value, Cards)}
    texts: dict[str, dict[str, None]] = {}  # each column's texts, as a set that keeps its order
    for column, value in (pair for cards in lists.values() for card in cards for pair in card):
        if isinstance(value, str):
            texts.setdefault(column, {})[value] = None
    for column, text, line in _comparisons(game) if texts else ():
        if column in texts and text and text not in texts[column]:
            hint = did_you_mean(text, texts[column])
            wanted = f"a card whose {column} is {as_written(text)}"
            yield f"{line} looks for {wanted}, and none is; {hint}"


def _comparisons(game: Game) -> Iterator[tuple[str, str, Line]]:
    """Each `x.name == "text"`, `name == "text"` or `x.name in ("text", ...)` in the rules."""
    for code in digest_of(playout(game))[1]:
        is_authors = Line(code.co_filename, 0).is_authors
        steps = list(dis.get_instructions(code)) if is_authors else []
        for name, texts, test in zip(steps, steps[1:], steps[2:], strict=False):
            if texts.opname == "LOAD_CONST" and test.opname in ("COMPARE_OP", "CONTAINS_OP"):
                line = Line(code.co_filename, getattr(test.positions, "lineno", None) or 0)
                for text in texts.argval if isinstance(texts.argval, tuple) else [texts.argval]:
                    if isinstance(text, str):
                        yield str(name.argval), text, line

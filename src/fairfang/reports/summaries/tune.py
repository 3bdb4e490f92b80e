"""The summary of a search for better rules."""

import re

from ...results.tune import Finalist, Tuning
from ...text import counted
from ..document.blocks import Claim, Evidence, Summary, TableBlock, Verbatim
from ..document.wording import in_words, unquoted
from ..sections.cautions import cautions
from .cures import cure, helps
from .findings import VARIANTS, finding_of
from .phrases import asks_if_sound, title_of
from .run import evidence_for, grounds, lead_picture

QUESTION = "which rules meet the goals?"


def summary(tuning: Tuning) -> Summary:
    """The answer to a tuning: how the baseline does, and the change to make, with its gain."""
    best, result = tuning.finalists[0], tuning.result
    to_paste = ("To try it, add this to the scenario:", lines_of(best)) if best.changes else None
    if not result:
        stopped = (
            f"PARTIAL RESULT: stopped after {counted(tuning.games, 'game')}. Any rules below led "
            "the search at that point, and have not been measured on fresh games."
        )
        return Summary(
            f"{tuning.title}: {QUESTION}", [Claim(stopped)], "undecided", next_step=to_paste
        )
    # Under the usual question of a search, a yes or a no would be misread.
    asked = result.model_copy(update={"question": result.question or QUESTION})
    finding, standings = finding_of(asked), {s.variant: s for s in result.ranking}
    rivals = [finalist for finalist in tuning.finalists if finalist.changes]
    tried = [standings[finalist.name] for finalist in rivals]
    if best.changes:
        last = [
            Claim(
                cure(result, finding, tried[0], changes_of(best), max(tuning.tried - 1, 1)),
                VARIANTS,
            )
        ]
    elif best.status == "met":
        last = [Claim("Nothing needs to change.")]
    else:
        last = [Claim(f"No change is shown to do better, of {tuning.tried:,} choices tried.")]
    is_advised = bool(best.changes) and helps(result, finding, tried[0])
    rows = [
        [f.name + (" (recommended)" if f is best and is_advised else ""), changes_of(f)]
        for f in rivals
    ]
    found = sorted(evidence_for(result, finding, tried), key=lambda each: each.key != VARIANTS)
    if rows:
        found.insert(1, Evidence("finalists", "What each one changes", TableBlock([], rows)))
    is_asked = asks_if_sound(result) or not is_advised  # or else the change is the answer
    return Summary(
        title_of(result, QUESTION, "a search for rules"),
        [*finding.claims, *last] if is_asked else [*last, *finding.claims],
        finding.status if is_asked else best.status,
        warnings=list(cautions(result, best.status)),
        picture=lead_picture(result, finding, tried),
        evidence=found,
        grounds=grounds(result, tuning.games),
        next_step=to_paste if is_advised else None,
    )


def changes_of(finalist: Finalist) -> str:
    """What a finalist changes, such as "hand size = 4; wind = 37 with 2 players, 28 with 3"."""
    values: dict[str, list[str]] = {}
    for dotted, value in finalist.changes.items():
        found = re.fullmatch(r"(?:for_players\.(\d+)\.)?(.+)", dotted)
        assert found
        own = values.setdefault(found[2], [])
        count = found[1] and (found[1] if own else counted(int(found[1]), "player"))
        own.append(unquoted(value) + (f" with {count}" if count else ""))
    changes = (f"{in_words(key)} = {', '.join(own)}" for key, own in values.items())
    return "; ".join(changes) or "nothing"


def lines_of(finalist: Finalist) -> Verbatim:
    """A finalist as lines to paste into its scenario."""
    return Verbatim(finalist.toml.split("\n")[:-1])

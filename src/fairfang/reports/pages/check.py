"""What `fairfang check` shows."""

from collections.abc import Iterator

from ...results.check import Check
from ...text import counted
from ..document.blocks import Block, Bullets, Heading, Paragraph, Verbatim
from ..document.wording import listed

MOST_FAULTS = 5  # that are shown


def report(check: Check) -> Iterator[Block]:
    """The first faults that a check found; or if it passed, what it tested."""
    if faults := sum(1 + len(each.others) for each in check.faults):
        yield Heading(f"{check.title} fails, with {counted(faults, 'fault')}", 1)
        yield from (Verbatim(str(fault).splitlines()) for fault in check.faults[:MOST_FAULTS])
        if len(check.faults) > MOST_FAULTS:
            yield Paragraph(f"These are the first {MOST_FAULTS}.")
        return
    yield Heading(f"{check.title} passes", 1)
    yield Bullets(list(_what_was_tested(check)))


def _what_was_tested(check: Check) -> Iterator[str]:
    yield (
        f"It compiles, and {counted(check.compiled, 'game')} ran with no fault, over "
        f"{counted(check.cells, 'combination')} of players, rules and strategies."
    )
    yield f"Played again in plain Python, {check.interpreted:,} of them came out the same."
    if check.invariants:
        yield f"In those, {counted(check.invariants, 'invariant')} held after every step."
    if check.tested_peeking:
        yield "In those, no strategy chose differently once the secrets were dealt again."
        yield from _secrets(check)
    elif check.has_cards:
        yield "Peeking was not tested. If some cards are secret, mark them `Hidden` or `Private`."
    if check.open_roles:
        yield "Every seat could see every role. If some are secret, `redeal` must deal them again."
    if check.unseen_endings:
        yield f"No game reached these endings: {listed(check.unseen_endings)}."
    yield from check.notices


def _secrets(check: Check) -> Iterator[str]:
    """What `learned` and the agents cannot see, and the cards that they can."""

    def named(whole: list[str], parts: list[str]) -> str:
        texts = [f"`{field}`" for field in whole if field not in parts]
        return listed([*texts, *(f"part of `{field}`" for field in parts)], most=12)

    if check.redealt:
        yield (
            f"`learned` and `search` cannot peek at {named(check.redealt, check.dealt_in_part)}: "
            "what they imagine there does not depend on what was there. They see all the rest."
        )
    else:
        yield "No secret was ever dealt again, so `learned` and `search` see the whole state."
    if check.remembered:
        piles = named(check.remembered, [])
        yield f"But they remember cards in {piles} that their seat was shown, or gave away."
    if seen := named(check.seen_piles, check.dealt_in_part):
        yield f"They see the cards in {seen}. If any are secret, declare them so."

"""The turns of a story that are worth marking."""

from itertools import pairwise

from ..results.story import Story, StoryStep
from ..text import capital

RARE = 0.15  # the most turns in which a part of the standing may change, for each to be an event
SWING = 0.2  # the least change in a chance of winning that is an event
MOST_EVENTS = 40


def events(story: Story) -> dict[int, str]:
    """What happens in each notable turn, by its number. The last is always one."""
    steps = list(pairwise(story.steps))
    changes = {
        heading: sum(a.standing.get(heading) != b.standing.get(heading) for a, b in steps)
        for heading in story.steps[0].standing
    }
    rare = [heading for heading, count in changes.items() if count <= RARE * len(steps)]
    found = {
        turn: "; ".join(said)
        for turn, (before, after) in enumerate(steps[:-1], 1)
        if (said := _happenings(story, before, after, rare))
    }
    latest = dict(list(found.items())[1 - MOST_EVENTS :])
    return latest | {len(steps): story.outcome}


def _happenings(
    story: Story, before: StoryStep, after: StoryStep, headings: list[str]
) -> list[str]:
    said = [
        f"{capital(seat)}, {heading}: {now}"
        for heading in headings
        for seat, was, now in zip(
            story.seats, before.standing[heading], after.standing[heading], strict=True
        )
        if was != now
    ]
    said += [
        f"{capital(story.parties[party])} is out" for party in after.out if party not in before.out
    ]
    said += [
        f"{capital(party)}: chance from {was.mean:.0%} to {now.mean:.0%}"
        for party, was, now in zip(story.parties, before.chances, after.chances, strict=False)
        if abs(now.mean - was.mean) >= SWING and (now.mean > was.mean or not story.parties[1:])
    ]
    return said

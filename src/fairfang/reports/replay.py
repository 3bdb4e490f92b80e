"""One game as a page to step through."""

import base64
import hashlib
import re
from collections.abc import Sequence
from importlib.resources import files

from markupsafe import Markup

from ..stories import Story
from ..text import capital, printable
from . import art
from .art import axes, boards, style
from .document import Bullets, Heading
from .formats.html import sections, whole
from .grounds import guesses, playouts
from .pages import reproduction
from .pictures import Map
from .wording import PERCENT, percent


def page(story: Story) -> str:
    heading = f"{story.title}: game {story.number:,} of seed {story.seed}"
    sheet = story.board and boards.draw(Map(story.board.title, "", story.board))
    colours = _colours(story)
    by_party = list(zip(*(step.chances for step in story.steps), strict=True))
    spec = by_party and axes.chances([[c.mean * PERCENT for c in own] for own in by_party], colours)
    script = (files(art) / "templates" / "replay.js").read_text("utf-8")
    body = art.filled(
        "replay.html",
        heading=heading,
        answer=[story.outcome, story.cell],
        board=sheet and Markup(art.filled("board.svg", board=sheet, title="The board")),
        chart=spec and Markup(art.charted(spec)),
        parties=[
            {"name": capital(name), "colour": colour, "dashes": " ".join(map(str, dashes))}
            for name, colour, dashes in zip(story.parties, colours, style.DASHES, strict=False)
        ],
        steps=story.steps,
        data={
            "places": [[round(s.at.real), round(s.at.imag)] for s in sheet.squares]
            if sheet
            else [],
            "pieces": [
                [(printable(who) if isinstance(who, str) else who, on) for who, on in step.pieces]
                for step in story.steps
            ],
            "chances": [
                ["out" if party in step.out else percent(c) for party, c in enumerate(step.chances)]
                for step in story.steps
            ],
            "colours": [colours[party] for party in story.party_of],
            "plot": [
                PERCENT * each / style.WIDTH for each in (axes.CHANCES_LEFT, axes.CHANCES_WIDTH)
            ],
        },
        sections=sections(
            [Heading("What this rests on"), Bullets(_grounds(story)), *reproduction(story)]
        ),
        script=Markup(script),
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return whole(heading, body, f"'sha256-{digest}'")


def _colours(story: Story) -> Sequence[str]:
    """If each seat is named for a colour, it gets that one."""
    words = [re.findall(r"\w+", name.lower()) for name in story.parties]
    named = {style.NAMED[word]: None for own in words for word in own if word in style.NAMED}
    return list(named) if len(named) == len(words) == story.conditions.players else style.SERIES


def _grounds(story: Story) -> list[str]:
    method = story.no_chances or (
        f"Each chance is the share of {story.playouts:,} playouts from the end of that turn, with "
        f"its 95% interval, so a wiggle smaller than that is noise. "
        + playouts(story, story.strategies)
    )
    return [method, *guesses(story, [story.conditions]), *story.caveats]

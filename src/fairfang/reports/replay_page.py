"""One game as an HTML page to step through."""

import base64
import hashlib
import re
from collections.abc import Sequence
from importlib.resources import files

from markupsafe import Markup

from ..results.base import BASELINE
from ..results.story import Story
from ..text import capital, printable
from .document.blocks import Bullets, Heading
from .document.naming import renamed
from .document.pictures import Map
from .document.wording import PERCENT, percent, quoted, situation
from .formats.html import html_file, sections
from .pages.dispatch import reproduction
from .replay_events import events
from .sections.assumptions import guesses, playouts_note
from .svg import render, style, xy
from .svg.board import draw


def page(story: Story) -> str:
    """The whole HTML file for a story: its turns, its board and its chances of winning."""
    heading = f"{story.title}: game {story.number:,} of seed {story.seed}"
    board = story.board and draw(Map(story.board.title, "", story.board))
    colours = _colours(story)
    by_party = list(zip(*(step.chances for step in story.steps), strict=True))
    percentages = [[chance.mean * PERCENT for chance in chances] for chances in by_party]
    spec = percentages and xy.chances(percentages, colours)
    script = (files(render.PACKAGE) / "templates" / "replay.js").read_text("utf-8")
    body = render.fill_template(
        "replay.html",
        heading=heading,
        answer=[story.outcome, f"Played with {_played(story)}."],
        events=events(story),
        seats=list(map(capital, story.seats)),
        board=board and Markup(render.fill_template("board.svg", board=board, title="The board")),
        chart=spec and Markup(render.chart_svg(spec)),
        parties=[
            {"name": capital(name), "colour": colour, "dashes": " ".join(map(str, dashes))}
            for name, colour, dashes in zip(story.parties, colours, style.DASHES, strict=False)
        ],
        steps=story.steps,
        data={
            "places": [[round(s.at.real), round(s.at.imag)] for s in board.squares]
            if board
            else [],
            "names": [printable(s.name) if not s.label else "" for s in board.squares]
            if board
            else [],
            "standings": [
                [list(map(printable, own)) for own in step.standing.values()]
                for step in story.steps
            ],
            "pieces": [
                [(printable(who) if isinstance(who, str) else who, on) for who, on in step.pieces]
                for step in story.steps
            ],
            "chances": [
                ["out" if party in step.out else percent(c) for party, c in enumerate(step.chances)]
                for step in story.steps
            ],
            "colours": [colours[party] for party in story.party_of],
            "plot": [PERCENT * x / style.WIDTH for x in (xy.CHANCES_LEFT, xy.CHANCES_WIDTH)],
        },
        sections=sections(
            [Heading("What this rests on"), Bullets(_rests_on(story)), *reproduction(story)]
        ),
        script=Markup(script),
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return html_file(heading, body, f"'sha256-{digest}'")


def _played(story: Story) -> str:
    """The players, the point of any sweep and any variant, in a reader's words."""
    case = renamed(story.conditions, story.names)
    return situation(case) + ("" if case.variant == BASELINE else f", and {quoted(case.variant)}")


def _colours(story: Story) -> Sequence[str]:
    """A colour for each party. If each seat is named for a colour, it gets that one."""
    words = [re.findall(r"\w+", name.lower()) for name in story.parties]
    named = {style.NAMED[word]: None for name in words for word in name if word in style.NAMED}
    return list(named) if len(named) == len(words) == story.conditions.players else style.SERIES


def _rests_on(story: Story) -> list[str]:
    method = story.no_chances or (
        f"Each chance is the share of {story.playouts:,} playouts from the end of that turn, with "
        f"its 95% interval, so a wiggle smaller than that is noise. " + playouts_note(story)
    )
    return [method, *guesses(story, [story.conditions]), *story.caveats]

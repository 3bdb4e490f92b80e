"""Which figures a game has, with their labels and the other spellings that goals may use."""

import re

from fairfang_kernels.model.game import Game
from fairfang_kernels.model.metrics import SEATS_SCORE, Metric, ScoreMetric
from fairfang_kernels.support.inputs import unknown_name

from ..results.base import Figure
from ..results.figures import (
    DRAWS,
    FACTION_GAP,
    LOSSES,
    SCORE,
    SEAT_GAP,
    SHAPE_FIGURES,
    SHARED,
    TABLE_WINS,
    TURNS,
    UNFINISHED,
    WIN_RATE,
    FigureName,
    change_in,
    part_of,
    percentile_of,
    win_rate_of,
)

# Patterns for other spellings, each with the usual one. Most are a figure's place in the JSON.
ALIASES = {
    r"(metrics|metrics_by_seat|endings|ending_rate)\.(.+)": r"\2",
    r"(.+)\.mean": r"\1",
    r"lengths\.percentiles\.(\d+)": r"turns.p\1",
    r"score_percentiles\.(\d+)": r"score.p\1",
    r"(turns|score)\.p50": r"\1.median",
    r"factions\.each\.(.+)\.win_rate": r"win_rate.\1",
    r"(sides|side_rate)\.(.+)": r"win_rate.\2",
    "side_gap": SEAT_GAP,
    "losses": LOSSES,
    "shared": SHARED,
    "draws": DRAWS,
    "unfinished": UNFINISHED,
    **{FigureName.parse(name).part: name for name in SHAPE_FIGURES},
}


def figures_of(game: Game) -> dict[str, Figure]:
    """The game's figures that have one value for a cell, and a change against the baseline."""
    tables = [game.parties(players) for players in game.players]
    has_rivals = any(parties.are_rivals for parties in tables)
    optional = {
        SEAT_GAP: has_rivals,
        FACTION_GAP: bool(game.factions),
        TABLE_WINS: not all(parties.are_rivals for parties in tables),
        SHARED: has_rivals,
        LOSSES: not all(parties.are_seats for parties in tables),
    }
    rival = game.parties(max(game.players)).kind
    figures = {
        SEAT_GAP: Figure(label=f"{rival} gap", is_rate=True, in_points=True),
        **{win_rate_of(s): Figure(label=f"games won by {s}", is_rate=True) for s in game.sides},
        FACTION_GAP: Figure(label="faction gap", is_rate=True, in_points=True),
        TABLE_WINS: Figure(label="win rate", is_rate=True),
        TURNS: Figure(label="turns", is_rate=False),
        **(
            {SCORE: Figure(label="top score" if game.has_standings else "score", is_rate=False)}
            if game.score
            else {}
        ),
        **{
            metric.name: Figure(
                label=metric.label or metric.name.replace("_", " "), is_rate=game.is_rate(metric)
            )
            for metric in game.metrics
        },
        **{name: Figure(label=label, is_rate=True) for name, label in game.endings.items()},
        SHARED: Figure(label="shared wins", is_rate=True),
        DRAWS: Figure(label="games drawn", is_rate=True),
        LOSSES: Figure(label="games lost", is_rate=True),
        UNFINISHED: Figure(label="games unfinished", is_rate=True),
    }
    return {name: figure for name, figure in figures.items() if optional.get(name, True)}


def followed_in(game: Game) -> dict[str, Metric]:
    """The numbers in a game's state that can be followed as it unfolds, by their figures' names."""
    own = [m for m in game.metrics if not isinstance(m, ScoreMetric) and not game.is_rate(m)]
    followed = {}
    if game.score and game.is_by_seat(game.score):
        followed[SEATS_SCORE] = Metric(game.score, "score per player")
    elif game.score:
        followed[SCORE] = Metric(game.score, "score")
    return followed | {metric.name: metric for metric in own}


def find_figure(written: str, game: Game) -> tuple[str, Figure]:
    """Look up a figure by any of its spellings, and give its usual name and how to present it."""
    known = _all_figures(game)
    name = FigureName.parse(written)
    usual = name.plain
    for pattern, replacement in ALIASES.items():
        if usual not in known and (match := re.fullmatch(pattern, usual)):
            usual = match.expand(replacement)
    if usual == WIN_RATE and SEAT_GAP not in known:
        usual = TABLE_WINS
    usual = change_in(usual) if name.is_change else usual
    if usual not in known:
        hints = [other for other in known if FigureName.parse(other).percent in (None, 50)]
        raise unknown_name("figure", written, hints)
    return usual, known[usual]


def _all_figures(game: Game) -> dict[str, Figure]:
    """Every figure that a goal may name, with those by seat, the percentiles and the changes."""
    seats = range(1, max(game.players) + 1)
    known = figures_of(game) | SHAPE_FIGURES
    known[WIN_RATE] = Figure(label="every seat's win rate", is_rate=True)
    for seat in seats:
        known[win_rate_of(seat)] = Figure(label=f"seat {seat}'s win rate", is_rate=True)
    for role in game.factions:
        known[win_rate_of(role)] = Figure(label=f"{role}'s win rate", is_rate=True)
    changes = {
        change_in(name): Figure(
            label=f"change in {figure.label}", is_rate=figure.is_rate, in_points=figure.is_rate
        )
        for name, figure in known.items()
    }
    ranked = {name: known[name].label for name in followed_in(game) if name in known}
    ranked |= {base: base for base in ([TURNS, SCORE] if game.score else [TURNS])}
    for percent in range(1, 100):
        label = "median" if percent == 50 else f"percentile {percent}"
        for base, words in ranked.items():
            known[percentile_of(base, percent)] = Figure(label=f"{label} of {words}", is_rate=False)
    for metric in game.metrics:
        whole = known[metric.name]
        for seat in seats:
            label = f"{whole.label}, seat {seat}"
            known[part_of(metric.name, seat)] = Figure(label=label, is_rate=whole.is_rate)
    return known | changes

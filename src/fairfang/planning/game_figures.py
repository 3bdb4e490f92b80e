"""The figures that a result holds, by the names that goals use."""

import re

from fairfang_kernels.model.game import Game
from fairfang_kernels.primitives.records import storage
from fairfang_kernels.support.inputs import unknown

from ..results.base import Figure
from ..results.figures import (
    CHANGE,
    DRAWS,
    FACTION_GAP,
    LOSSES,
    SCORE,
    SEAT_GAP,
    SHAPE,
    SHAPE_FIGURES,
    SHARED,
    TABLE_WINS,
    TURNS,
    UNFINISHED,
    WIN_RATE,
)

# Other spellings, most of them a figure's place in the JSON.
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
    **{name.removeprefix(SHAPE): name for name in SHAPE_FIGURES},
}


def figures_of(game: Game) -> dict[str, Figure]:
    """Those with one value for a cell, and a change against the baseline."""
    rivalry = set(map(game.has_rivals, game.players))
    rival = "side" if game.sides else "seat"
    optional = {
        SEAT_GAP: True in rivalry or game.sides,
        FACTION_GAP: game.factions,
        TABLE_WINS: False in rivalry and not game.sides,
        SHARED: True in rivalry or game.sides,
        LOSSES: False in rivalry,
    }
    figures = {
        SEAT_GAP: Figure(label=f"{rival} gap", is_rate=True, in_points=True),
        **{
            f"{WIN_RATE}.{side}": Figure(label=f"games won by {side}", is_rate=True)
            for side in game.sides
        },
        FACTION_GAP: Figure(label="faction gap", is_rate=True, in_points=True),
        TABLE_WINS: Figure(label="win rate", is_rate=True),
        TURNS: Figure(label="turns", is_rate=False),
        **(
            {SCORE: Figure(label="top " * game.has_standings + "score", is_rate=False)}
            if game.score
            else {}
        ),
        **{
            metric.name: Figure(
                label=metric.label or metric.name.replace("_", " "),
                is_rate=game.holding(metric.name)[0] is storage(bool),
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


def find_figure(name: str, game: Game) -> tuple[str, Figure]:
    """Any figure, with its usual name."""
    known, prefix = _all_figures(game), CHANGE * name.startswith(CHANGE)
    usual = name.removeprefix(prefix)
    for pattern, replacement in ALIASES.items():
        if usual not in known and (match := re.fullmatch(pattern, usual)):
            usual = match.expand(replacement)
    if usual == WIN_RATE and SEAT_GAP not in known:
        usual = TABLE_WINS
    if prefix + usual not in known:
        raise unknown("figure", name, [each for each in known if not re.search(r"\.p\d", each)])
    return prefix + usual, known[prefix + usual]


def _all_figures(game: Game) -> dict[str, Figure]:
    seats, known = range(1, max(game.players) + 1), figures_of(game) | SHAPE_FIGURES
    known[WIN_RATE] = Figure(label="every seat's win rate", is_rate=True)
    for seat in seats:
        known[f"{WIN_RATE}.{seat}"] = Figure(label=f"seat {seat}'s win rate", is_rate=True)
    for role in game.factions:
        known[f"{WIN_RATE}.{role}"] = Figure(label=f"{role}'s win rate", is_rate=True)
    changes = {
        CHANGE + name: Figure(label=f"change in {f.label}", is_rate=f.is_rate, in_points=f.is_rate)
        for name, f in known.items()
    }
    for percent in range(1, 100):
        name, label = (f"p{percent}", f"percentile {percent}") if percent != 50 else ["median"] * 2
        for whole_name in TURNS, *[SCORE] * bool(game.score):
            known[f"{whole_name}.{name}"] = Figure(label=f"{label} of {whole_name}", is_rate=False)
    for metric in game.metrics:
        whole = known[metric.name]
        for seat in seats:
            label = f"{whole.label}, seat {seat}"
            known[f"{metric.name}.{seat}"] = Figure(label=label, is_rate=whole.is_rate)
    return known | changes

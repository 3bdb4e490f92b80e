"""The figures that a result holds, by the names that goals use."""

import re
from typing import get_args, get_type_hints

from fairfang_kernels.game import Game
from fairfang_kernels.inputs import unknown

from .result import CHANGE, DRAWS, SEAT_GAP, SHARED, TURNS, UNFINISHED, WIN_RATE, Figure

# Other spellings, most of them a figure's place in the JSON.
ALIASES = {
    r"(metrics|metrics_by_seat|endings|ending_rate)\.(.+)": r"\2",
    r"(.+)\.mean": r"\1",
    r"lengths\.percentiles\.(\d+)": r"turns.p\1",
    r"turns\.p50": "turns.median",
    "shared": SHARED,
    "draws": DRAWS,
    "unfinished": UNFINISHED,
}


def figures_of(game: Game) -> dict[str, Figure]:
    """Those with one value for a cell, and a change against the baseline."""
    hints = get_type_hints(game.state)
    return {
        SEAT_GAP: Figure(label="seat gap", is_rate=True, in_points=True),
        TURNS: Figure(label="turns", is_rate=False),
        **{
            metric.name: Figure(label=metric.label, is_rate=get_args(hints[metric.name]) == (bool,))
            for metric in game.metrics
        },
        **{name: Figure(label=label, is_rate=True) for name, label in game.endings.items()},
        SHARED: Figure(label="shared wins", is_rate=True),
        DRAWS: Figure(label="games drawn", is_rate=True),
        UNFINISHED: Figure(label="games unfinished", is_rate=True),
    }


def find_figure(name: str, game: Game) -> tuple[str, Figure]:
    """Any figure, with its usual name."""
    known, prefix = _all_figures(game), CHANGE * name.startswith(CHANGE)
    usual = name.removeprefix(prefix)
    for pattern, replacement in ALIASES.items():
        if usual not in known and (match := re.fullmatch(pattern, usual)):
            usual = match.expand(replacement)
    if prefix + usual not in known:
        raise unknown("figure", name, [each for each in known if not re.search(r"\.p\d", each)])
    return prefix + usual, known[prefix + usual]


def _all_figures(game: Game) -> dict[str, Figure]:
    seats, known = range(1, game.players[-1] + 1), figures_of(game)
    known[WIN_RATE] = Figure(label="every seat's win rate", is_rate=True)
    for seat in seats:
        known[f"{WIN_RATE}.{seat}"] = Figure(label=f"seat {seat}'s win rate", is_rate=True)
    changes = {
        CHANGE + name: Figure(label=f"change in {f.label}", is_rate=f.is_rate, in_points=f.is_rate)
        for name, f in known.items()
    }
    for percent in range(1, 100):
        name, label = (f"p{percent}", f"percentile {percent}") if percent != 50 else ["median"] * 2
        known[f"{TURNS}.{name}"] = Figure(label=f"{label} of turns", is_rate=False)
    for metric in game.metrics:
        whole = known[metric.name]
        for seat in seats:
            label = f"{whole.label}, seat {seat}"
            known[f"{metric.name}.{seat}"] = Figure(label=label, is_rate=whole.is_rate)
    return known | changes

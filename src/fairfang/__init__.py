"""A Monte Carlo balance analyzer for tabletop games."""

from fairfang_kernels.engine import GameError
from fairfang_kernels.inputs import InputError

from .analysis import Interrupted, run
from .doubting import sensitivity
from .findings import Sensitivity, Tuning
from .raw import RawGames, raw_games
from .result import Cell, Estimate, Result
from .retelling import replay
from .runner import Progress
from .tuning import tune

__all__ = [
    "Cell",
    "Estimate",
    "GameError",
    "InputError",
    "Interrupted",
    "Progress",
    "RawGames",
    "Result",
    "Sensitivity",
    "Tuning",
    "raw_games",
    "replay",
    "run",
    "sensitivity",
    "tune",
]

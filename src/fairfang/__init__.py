"""A Monte Carlo balance analyzer for tabletop games."""

from fairfang_kernels.engine import GameError
from fairfang_kernels.inputs import InputError

from .analysis import Interrupted, run
from .result import Cell, Estimate, Result
from .retelling import replay

__all__ = ["Cell", "Estimate", "GameError", "InputError", "Interrupted", "Result", "replay", "run"]

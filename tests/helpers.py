import math
from pathlib import Path

from fairfang.plan import make_plan
from fairfang.scenario import load_scenario

ROOT = Path(__file__).parents[1]
HIGH_ROLL = ROOT / "tests" / "high_roll.py"
BOARDS = ROOT / "kernels/fairfang_kernels/games/vampire_game/boards"


def vampire(**scenario):
    return {"game": "vampire-game", **scenario}


def high_roll(**scenario):
    return {"game": str(HIGH_ROLL), **scenario}


def cells(scenario, **overrides):
    return make_plan(load_scenario(scenario, **overrides)).cells


def match(scenario):
    return cells(scenario)[0].match


def figures(result):
    """All but the timing."""
    return result.model_dump(exclude={"timing"})


def near(seen, truth, variance, games):
    """Within four standard errors."""
    return abs(seen - truth) <= 4 * math.sqrt(variance / games)

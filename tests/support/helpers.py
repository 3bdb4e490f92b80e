import math
import shutil
from pathlib import Path

from fairfang.planning.plan import make_plan
from fairfang.planning.scenario import load_scenario
from fairfang_kernels.support.inputs import toml

ROOT = Path(__file__).parents[2]
TOY_GAMES = ROOT / "tests" / "toy_games"
EXAMPLES = ROOT / "examples"
PIG_IN_MOVES = ROOT / "benchmarks" / "in_moves" / "pig.py"  # with `legal` and `apply`
HIGH_ROLL = TOY_GAMES / "high_roll.py"
BOARDS = ROOT / "kernels/fairfang_kernels/games/vampire_game/boards"


def vampire(**scenario):
    return {"game": "vampire-game", **scenario}


def high_roll(**scenario):
    return {"game": str(HIGH_ROLL), **scenario}


def tilt(**scenario):
    return {"game": str(TOY_GAMES / "tilt.py"), "players": 2, **scenario}


def riddles(**scenario):
    return {"game": str(TOY_GAMES / "riddles.py"), **scenario}


def write(path, scenario):
    path.write_text("".join(f"{key} = {toml(value)}\n" for key, value in scenario.items()))
    return path.name


def edited(folder, source, *changes):
    """A copy of a game, and of the examples' data, with each (old, new) replaced."""
    text = source.read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    shutil.copytree(EXAMPLES / "data", folder / "data", dirs_exist_ok=True)
    (folder / source.name).write_text(text, "utf-8")
    return folder / source.name


def at_least(share, trials):
    """The fewest successes that a true `share` gives, within three standard errors."""
    return trials * share - 3 * math.sqrt(trials * share * (1 - share))


def covers(estimate, truth):
    return estimate.low - 1e-12 <= truth <= estimate.high + 1e-12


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


def market(**scenario):
    return {"game": str(TOY_GAMES / "market.py"), "players": 2, "games": 400, **scenario}


def linked(link, target):
    """Whether a symbolic link could be made, which on Windows takes a privilege."""
    try:
        link.symlink_to(target)
    except OSError:
        return False
    return link.is_symlink()

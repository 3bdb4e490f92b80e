"""Measuring two things side by side: a ratio is the median of rounds in which both run."""

import json
import os
import platform
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import fairfang
from fairfang_kernels.native import machine_code

if "FAIRFANG_PATIENCE" not in os.environ:
    machine_code.PATIENCE = 0  # in this process, time only the best code
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # which would slow every new process

ROUNDS = 7
GAME = "vampire-game"
PIG = Path(__file__).parents[1] / "examples" / "pig.py"
FAIRFANG = [sys.executable, "-m", "fairfang"]


def machine():
    return f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"


def product(players, strategy, games, threads=1, game=GAME, **how):
    """Games a second, tallying included."""
    scenario = {"game": game, "players": players, "strategies": strategy, "games": games}
    return games / fairfang.run(scenario, threads=threads, maps=False, **how).timing.play_seconds


def seconds(command, **environment):
    """How long a command takes. It then waits for any code that the command left to be built."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(command, env=os.environ | environment, process_group=0, **quiet)
    if process.wait():
        raise subprocess.CalledProcessError(process.returncode, command)
    took = time.perf_counter() - start
    with suppress(ProcessLookupError):
        while True:
            os.killpg(process.pid, 0)
            time.sleep(0.05)
    return took


def compare(title, ours, theirs, unit, rounds=ROUNDS):
    show(title, [(ours(), theirs()) for _ in range(rounds)], unit)


def show(title, pairs, unit):
    ratios = [a / b for a, b in pairs]
    a, b = map(median, zip(*pairs, strict=True))
    spread = f"({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"{title:48}{median(ratios):6.2f} {spread}  {unit.format(a)} against {unit.format(b)}")


def cost(*words):
    """A command's seconds and peak megabytes.

    It is asked of a small parent: a child's peak starts from the size of the process that made it.
    """
    probe = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, capture_output=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print([time.perf_counter() - start, used.ru_maxrss])"
    )
    command = [sys.executable, "-c", probe, *FAIRFANG, *map(str, words)]
    took, peak = json.loads(subprocess.check_output(command))
    return took, peak / (2**20 if sys.platform == "darwin" else 2**10)

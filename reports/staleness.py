"""Whether a command would still give the figures that a report rests on.

Playing it in full takes too long for a test. So `fingerprints.json` records what it plays, and the
figures of a small seeded run. It is stale when something recorded has changed or gone. Wording is
not recorded, and a field, metric or setting that the record lacks is passed over.
"""

import hashlib
import json
import math
import re
import tomllib
import zlib
from collections import Counter

from commands import FOLDER
from pydantic import BaseModel

import fairfang
from fairfang.utils import flatten

RECORD = FOLDER / "fingerprints.json"
SCENARIOS = FOLDER.parent / "scenarios"
ANALYSES = {"tune", "sensitivity", "tournament", "ladder"}  # each reads the table of its own name
ONE_IN = 500  # of a scenario's games, for a small run
# How many values of a swept setting it plays. Five is all but the later generated boards.
SWEPT = {"worth": 1, "run": 5, "tournament": 5, "ladder": 2, "sensitivity": 2, "tune": 1}
LAST_DIGITS = 1e-8  # machines may differ by this much

# Fields of a result. Only in the verdicts does text count.
VERDICTS = {"verdict", "verdict_on_yardstick", "verdict_on_below", "status", "direction", "trends"}
VERDICTS |= {"goals", "by_set", "best_side", "moved_most_by"}
NOT_FIGURES = {"format", "timing", "figures", "shown_as", "examples", "board", "guesses"}
NOT_FIGURES |= {"defaults", "settings", "sweep", "varied", "values", "names"}
KEYED_BY_LABEL = {"usage", "counts"}


def recorded():
    """The fingerprint of each command, from when it was last played in full."""
    return json.loads(RECORD.read_text("utf-8"))


def record(command):
    """Take its fingerprint again. Only playing it in full earns that."""
    taken = fingerprint(command, small_run(command))
    every = recorded() | {str(command): taken}
    lines = (f"{json.dumps(name)}: {json.dumps(every[name])}" for name in sorted(every))
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def changes(command, result):
    """What differs between the record and `result`, which is the command's small run."""
    then = recorded().get(str(command))
    if then is None:
        return ["it has never been played"]
    now = fingerprint(command, result, then["names"])
    return [name for name, digest in then["plays"].items() if now["plays"][name] != digest] + [
        field
        for field, total in then["sums"].items()
        if not math.isclose(
            now["sums"].get(field, math.nan), total, rel_tol=LAST_DIGITS, abs_tol=LAST_DIGITS
        )
    ]


def written(command):
    """The keys of its scenario that bear on what it plays."""
    scenario = tomllib.loads((SCENARIOS / f"{command.scenario}.toml").read_text("utf-8"))
    unused = {"question", "conclusion", "names", *ANALYSES} - {command.analysis}
    return {key: scenario[key] for key in sorted(scenario.keys() - unused)}


def small_run(command):
    """Its result with every variant and player count, but few games, sets and iterations."""
    analysis, options = command.analysis, {}
    scenario = json.loads(re.sub(r"iterations=\d+", "iterations=16", json.dumps(written(command))))
    swept, own = flatten(scenario.get("sweep", {})), scenario.get(analysis, {})
    scenario["sweep"] = {key: values[: SWEPT[analysis]] for key, values in swept.items()}
    for table in scenario, own:
        if "games" in table:
            table["games"] = max(table["games"] // ONE_IN, 4)
    if scenario.get("strategies") == "learned":  # each set of rules takes a training, so play one
        scenario["sweep"] = {key: values[:1] for key, values in swept.items()}
        scenario |= {
            "strategies": "learned(effort=0.002)",
            "players": 2,
            "variants": {},
            "goals": {},
        }
    scenario["tolerance"] = 0.12  # or so few games would never be called fair
    if analysis == "sensitivity":
        scenario[analysis] = own | {"sets": 2, "twins": min(own.get("twins", 1), 1)}
    elif analysis == "tune":
        scenario[analysis] = dict(list(flatten(own).items())[:5])
    elif analysis == "worth":
        scenario["players"], options = 2, {"effort": 0.002, "games": 40}
    elif analysis == "ladder":
        scenario[analysis] = own | {"iterations": [8, 16]}
    if scenario.get("shape"):
        scenario["shape"] = {"games": 4, "playouts": 100}
    return getattr(fairfang, analysis)(scenario, threads=1, **options)


def fingerprint(command, result, names=None):
    """Digests of what it plays, and a sum for each field of its small run, such as `cells.turns`.

    Only the settings, metrics and endings in `names` count; by default, all that there are.
    A sum can be compared within a tolerance, as a digest cannot. Its uneven weights show a swap.
    """
    figures, settings = list(_figures(result)), getattr(result, "result", result).defaults
    names = set(names or [*settings, *(key for _, keys, _ in figures for key in keys)])
    counts, sums = Counter(), Counter()
    for fields, keys, value in figures:
        if names.issuperset(keys):
            counts[fields] += 1
            sums[".".join(fields)] += value * (1 + counts[fields] * math.sqrt(2) % 1)
    plays = {
        "the scenario": written(command),
        "the game's settings": {key: settings[key] for key in sorted(names & settings.keys())},
        "the guesses to vary": getattr(result, "varied", None),
    }
    return {
        "plays": {name: _digest(value) for name, value in plays.items()},
        "names": sorted(names),
        "sums": {field: float(f"{total:.11g}") for field, total in sums.items()},
    }


def _digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def _figures(value, fields=(), keys=()):
    """Each number and verdict as a number, with the fields and the dicts' keys that lead to it."""
    match value:
        case BaseModel():
            for field, item in value:
                if field not in NOT_FIGURES:
                    yield from _figures(item, (*fields, field), keys)
        case dict():
            for key, item in value.items():
                named = keys if fields[-1] in KEYED_BY_LABEL else (*keys, key)
                yield from _figures(item, fields, named)
        case list():
            for item in value:
                yield from _figures(item, fields, keys)
        case fairfang.Estimate(mean=mean, low=low, high=high):
            yield from _figures([mean, low, high], fields, keys)
        case int() | float():
            yield fields, keys, value
        case None:
            yield fields, keys, -1
        case str() if fields[-1] in VERDICTS:
            yield fields, keys, zlib.crc32(value.encode()) % 1000

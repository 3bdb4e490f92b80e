"""Keep each report's tables equal to what its commands give.

A marker names a command, and the text from there to the next marker is that command's output. The
text above the first marker is written by us: read it against the new tables. A marker that says
"with charts" gets those too, in the folder `charts`.

Playing everything takes too long for a test. So a marker also holds a check: a digest of its text,
its scenario, and a small run of the same command. It goes stale when any of them changes.

    refresh.py           rewrites the stale parts
    refresh.py --all     rewrites every part
"""

import hashlib
import re
import sys
import tomllib
from itertools import count
from pathlib import Path

import fairfang
from fairfang.cli.progress_bar import ShownProgress
from fairfang.planning.scenario import bundled_scenarios
from fairfang.reports.output import render, write
from fairfang.utils import flatten

REPORTS = sorted(Path(__file__).parent.glob("*.md"))
MARKER = re.compile(
    r"<!-- make reports: fairfang (\w+) (\S+?)((?: with charts)?), check (\w+) -->\n"
)
CHARTS = Path(__file__).with_name("charts")
# A game with usage has long details, which each of its variants would all but repeat.
REPEATED = (
    r"(?s)## Usage.*?(?=## Replay)|```text\n[^\n]*games by turns.*?```\n\n"
    r"|\| (Top score|Standings|Length, turns|Endings, %|Metrics|Games to replay) \|.*?\n\n"
)


def output(command, name, has_charts):
    with ShownProgress() as progress:
        result = getattr(fairfang, command)(name, progress=progress)
    for stale in CHARTS.glob(f"{command}-{name}-[0-9]*.svg"):
        stale.unlink()
    numbers = count(1)

    def attach(svg):
        file = CHARTS / f"{command}-{name}-{next(numbers)}.svg"
        write(file, svg)
        return f"{CHARTS.name}/{file.name}"

    text = render(result, "md", attach=attach if has_charts else None)
    if "## Usage" in text and "## Ranking" in text:
        text = re.sub(REPEATED, "", text)
    tables = re.sub(r"(?m)^## ", "### ", text.split("\n", 1)[1])
    return f"\n## What `fairfang {command} {name}` says\n{tables}\n"


def small_run(command, name):
    written = bundled_scenarios()[name].read_text("utf-8")
    scenario = tomllib.loads(written)
    sweep = flatten(scenario.get("sweep", {}))
    scenario["sweep"] = {key: values[:2] for key, values in sweep.items()}
    scenario["sensitivity"] = scenario.get("sensitivity", {}) | {"sets": 3}
    games = 4 if command == "ladder" or "search(" in written else 300
    if "shape" in scenario:
        scenario["shape"] = {"games": 4, "playouts": 100}
    options = {"maps": False} if command == "run" else {}
    return written + render(getattr(fairfang, command)(scenario, games=games, **options), "md")


def digest(sample, text):
    return hashlib.sha256((sample + text.strip()).encode()).hexdigest()[:12]


def read(report):
    """Our own text, and each part's command, scenario, wish for charts, check and text."""
    ours, *parts = MARKER.split(report.read_text("utf-8"))
    return ours, [parts[start : start + 5] for start in range(0, len(parts), 5)]


def refresh(report, everything):
    ours, sections = read(report)
    for section in sections:
        command, name, has_charts, check, text = section
        sample = small_run(command, name)
        if everything or check != digest(sample, text):
            print(f"{report.name}: fairfang {command} {name}", flush=True)
            text = output(command, name, has_charts)
            section[3:] = digest(sample, text), text
            whole = (
                "<!-- make reports: fairfang {} {}{}, check {} -->\n{}".format(*each)
                for each in sections
            )
            report.write_text((ours + "".join(whole)).rstrip() + "\n", "utf-8")


if __name__ == "__main__":
    for each in REPORTS:
        refresh(each, everything=sys.argv[1:] == ["--all"])

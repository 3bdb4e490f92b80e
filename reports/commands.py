"""The commands that the published reports rest on, and where their results lie."""

import re
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent
REPORTS = sorted(FOLDER.glob("*.md"))
KEPT = FOLDER / "results"
UNREAD = FOLDER / "unread"
# A row of the table that ends each report: a command, and the conclusions that rest on it
CITATION = re.compile(r"^\| `fairfang (\w+) ([\w-]+)` \| (.+) \|$", re.MULTILINE)


class Command(NamedTuple):
    """An analysis of a bundled scenario, such as `run vampire-die`."""

    analysis: str
    scenario: str

    def __str__(self):
        return f"{self.analysis} {self.scenario}"

    @property
    def kept(self):
        """The file for its result, if a table or chart is drawn from it."""
        return KEPT / f"{self.analysis}-{self.scenario}.json"

    @property
    def unread(self):
        """The file for a new result, until the conclusions have been read against it."""
        return UNREAD / self.kept.name


PICTURED = Command("run", "vampire-rulebook")


def cited():
    """Every command, with the places that rest on it."""
    places = {PICTURED: ["README.md: the picture"]}
    for report in REPORTS:
        for analysis, scenario, conclusions in CITATION.findall(report.read_text("utf-8")):
            place = f"reports/{report.name}: {conclusions}"
            places.setdefault(Command(analysis, scenario), []).append(place)
    return places


def still_to_read():
    """For each new result, which conclusions to read against it."""
    return [
        f"Read these against `fairfang report {command.unread} --full`, which is what "
        f"`fairfang {command}` gave. Then delete that file.\n  " + "\n  ".join(places)
        for command, places in cited().items()
        if command.unread.exists()
    ]

"""Rewrite the tables in each report from the scenario of the same name.

The text above the marker is written by us: read it against the new tables.
"""

from pathlib import Path

import fairfang
from fairfang.reports.output import render

MARKER = "<!-- `make reports` writes everything below this line. -->\n"

for report in sorted(Path(__file__).parent.glob("*.md")):
    ours, _ = report.read_text("utf-8").split(MARKER)
    _, tables = render(fairfang.run(report.stem), "md").split("\n", 1)
    heading = f"\n## What `fairfang run {report.stem}` says\n"
    report.write_text(ours + MARKER + heading + tables, "utf-8")
    print(f"Wrote {report.name}")

"""`make reports`: draw the reports' tables and charts, and the README's picture, with no play.

A report's text is our own, except from a marker to its end:

    <!-- run vampire-die, table: seat gap -->
    <!-- end -->

The marker names a command, "table" or "chart", and words of the title in that command's report.
What lies between is drawn from the result kept in `results/`. `refresh.py` does the playing.
"""

import re
import sys

from commands import FOLDER, PICTURED, REPORTS, Command, still_to_read
from excerpts import NotDrawn, excerpt, words_in
from picture import PICTURE, picture

CHARTS = FOLDER / "charts"
END = "<!-- end -->"
MARKED = re.compile(
    rf"(?P<marker><!-- (?P<analysis>\w+) (?P<scenario>[\w-]+), "
    rf"(?P<kind>table|chart): (?P<words>.+) -->\n)(?:(?!<!--).*\n)*{END}"
)


def shown():
    """The commands whose results are kept, since something is drawn from them."""
    marks = [mark for report in REPORTS for mark in MARKED.finditer(report.read_text("utf-8"))]
    return {PICTURED, *(Command(mark["analysis"], mark["scenario"]) for mark in marks)}


def drawn(report):
    """The text that a report and each of its charts should have, by file."""
    text, files = report.read_text("utf-8"), {}
    if "<!--" in MARKED.sub("", text):
        raise NotDrawn(f"{report.name}: a marker is misspelt, or has no {END}; see reports/draw.py")

    def filled(mark):
        command = Command(mark["analysis"], mark["scenario"])
        try:
            found = excerpt(command, mark["kind"], mark["words"])
        except NotDrawn as error:
            raise NotDrawn(f"{report.name}: {error}") from None
        parts = [mark["marker"] + found.markdown]
        if found.svg:
            chart = CHARTS / f"{'-'.join([*command, *words_in(mark['words'])])}.svg"
            files[chart] = found.svg
            parts.append(f"![{found.title}]({CHARTS.name}/{chart.name})")
        return "\n\n".join([*parts, END])

    return {report: MARKED.sub(filled, text)} | files


def main():
    """Draw everything. It fails for as long as a new result is unread."""
    try:
        files = {file: text for report in REPORTS for file, text in drawn(report).items()}
        files[PICTURE] = picture()
    except NotDrawn as error:
        sys.exit(str(error))
    for chart in CHARTS.glob("*.svg"):
        chart.unlink()
    for file, text in files.items():
        file.write_text(text, "utf-8")
    if unread := still_to_read():
        sys.exit("\n".join(unread))
    print("Drawn from the kept results. `python reports/refresh.py` finds and plays stale ones.")


if __name__ == "__main__":
    main()

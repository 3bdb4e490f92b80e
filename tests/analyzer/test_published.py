"""A change must regenerate the reports that it alters."""

import re

import pytest
import refresh

PARTS = [part for report in refresh.REPORTS for part in refresh.read(report)[1]]


@pytest.mark.parametrize("part", PARTS, ids=lambda part: f"{part[0]} {part[1]}")
def test_a_report_is_not_stale(part):
    command, name, _, check, text = part
    assert refresh.digest(refresh.small_run(command, name), text) == check, "run `make reports`"


def test_each_chart_is_linked_and_each_link_has_its_chart():
    texts = "".join(report.read_text("utf-8") for report in refresh.REPORTS)
    linked = set(re.findall(r"\]\(charts/(.+?)\)", texts))
    assert linked == {file.name for file in refresh.CHARTS.iterdir()}

"""A change must regenerate the reports that it alters."""

import pytest
import refresh

PARTS = [part for report in refresh.REPORTS for part in refresh.read(report)[1]]


@pytest.mark.parametrize("part", PARTS, ids=lambda part: f"{part[0]} {part[1]}")
def test_a_report_is_not_stale(part):
    command, name, check, text = part
    assert refresh.digest(refresh.small_run(command, name), text) == check, "run `make reports`"

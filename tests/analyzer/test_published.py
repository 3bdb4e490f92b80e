"""The published reports: short, drawn from kept results, and resting on figures that still hold."""

import dataclasses
import json
import re
from functools import cache

import commands
import draw
import excerpts
import pytest
import refresh
import staleness
from commands import PICTURED, REPORTS, Command, cited
from excerpts import Excerpt, NotDrawn, excerpt
from picture import PICTURE, picture

import fairfang
from fairfang.stats import intervals

pytestmark = pytest.mark.usefixtures("no_quick_check")

FIX = Command("run", "nosferatu-fix")
each_report = pytest.mark.parametrize("report", REPORTS, ids=lambda report: report.stem)


@pytest.mark.parametrize("command", cited(), ids=str)
def test_a_command_is_not_stale(command):
    assert not staleness.changes(command, staleness.small_run(command)), (
        f"run `python reports/refresh.py {command}`, and read again {cited()[command]}"
    )


def test_no_new_result_is_unread():
    assert not commands.still_to_read()


@each_report
def test_a_report_is_short(report):
    assert len(report.read_text("utf-8").splitlines()) <= 200


@each_report
def test_a_report_is_as_it_would_be_drawn(report):
    """A chart's own text is not compared, since its layout may follow the machine's fonts."""
    assert draw.drawn(report)[report] == report.read_text("utf-8"), "run `make reports`"


def test_the_picture_has_the_charts_that_it_would_be_drawn_with():
    titles = re.compile(r'font-weight="bold">([^<]+)</text><svg')
    assert len(titles.findall(picture())) == 3
    assert titles.findall(picture()) == titles.findall(PICTURE.read_text("utf-8"))


def test_each_chart_is_linked_and_each_link_has_its_chart():
    texts = "".join(report.read_text("utf-8") for report in REPORTS)
    linked = set(re.findall(r"\]\(charts/(.+?)\)", texts))
    assert linked == {file.name for file in draw.CHARTS.iterdir()}


def test_only_what_is_shown_is_kept_and_only_what_is_cited_is_recorded():
    kept = set(commands.KEPT.iterdir())
    assert kept == {command.kept for command in draw.shown()}
    assert sum(file.stat().st_size for file in kept) < 4_000_000
    assert draw.shown() <= cited().keys()
    assert staleness.recorded().keys() == set(map(str, cited()))


def test_a_title_is_picked_by_its_words_or_else_the_choices_are_listed(monkeypatch):
    titles = "Seat gap, points", "Seat gap, points, at worst", "Mean length, turns"
    tables = [Excerpt(title, "") for title in titles]
    monkeypatch.setattr(excerpts, "_excerpts", lambda file: {"table": tables})
    for words, table in zip(["seat gap points", "WORST gap", "length"], tables, strict=True):
        assert excerpt(FIX, "table", words) == table
    with pytest.raises(NotDrawn, match=r'(?s)0 tables with "bites".*worst\n  Mean length'):
        excerpt(FIX, "table", "bites")
    with pytest.raises(NotDrawn, match=r'(?s)2 tables with "gap".*at worst$'):
        excerpt(FIX, "table", "gap")
    with pytest.raises(NotDrawn, match=r"refresh\.py tune vampire-fixes"):
        excerpt(Command("tune", "vampire-fixes"), "table", "goals")


def test_a_marker_with_no_end_is_refused_and_swallows_no_prose(tmp_path):
    marker = f"<!-- {PICTURED}, chart: length -->\n"
    (report := tmp_path / "r.md").write_text(f"{marker}Our prose.\n{marker}{draw.END}\n")
    with pytest.raises(NotDrawn, match="has no <!-- end -->"):
        draw.drawn(report)


@cache
def small_fix():
    return staleness.small_run(FIX)


def changes_with(edit):
    """What is stale once `edit` has changed the small run's JSON."""
    data = small_fix().model_dump(mode="json")
    edit(data)
    return staleness.changes(FIX, fairfang.Result.model_validate(data))


def test_wording_timing_and_version_make_nothing_stale():
    def reword(data):
        data |= {"version": "9", "title": "T", "notices": ["N"], "rulings": [], "caveats": ["C"]}
        data["timing"]["play_seconds"] = 99
        data["goals"][0]["goal"]["text"] = "another sentence"
        for figure in data["figures"].values():
            figure |= {"label": "another label", "in_points": True}

    assert not changes_with(reword)


def test_another_machines_last_digits_make_nothing_stale():
    nudged = json.loads(
        small_fix().model_dump_json(), parse_float=lambda text: float(text) * (1 + 1e-11)
    )
    assert nudged != small_fix().model_dump(mode="json")
    assert not changes_with(lambda data: data.update(nudged, defaults=data["defaults"]))


def test_an_added_field_metric_or_setting_makes_nothing_stale():
    class Later(fairfang.Result):
        novelty: float = 0.5

    data = small_fix().model_dump(mode="json")
    data["defaults"]["novelty"] = 3
    data["cells"][0]["metrics"]["novelty"] = data["cells"][0]["turns"]
    assert not staleness.changes(FIX, Later.model_validate(data))


def test_one_figure_verdict_or_setting_makes_it_stale():
    def widen(data):
        data["cells"][-1]["turns"]["high"] += 0.001

    def swap(data):
        first, second = data["cells"][:2]
        first["turns"], second["turns"] = second["turns"], first["turns"]

    def misjudge(data):
        cell = data["cells"][-1]
        cell["verdict"] = "unfair" if cell["verdict"] == "fair" else "fair"

    assert changes_with(widen) == changes_with(swap) == ["cells.turns"]
    assert changes_with(misjudge) == ["cells.verdict"]
    assert changes_with(lambda data: data["cells"][0]["metrics"].popitem()) == ["cells.metrics"]
    assert changes_with(lambda data: data["defaults"].update(max_rounds=61)) == [
        "the game's settings"
    ]


def test_a_wider_interval_makes_it_stale(monkeypatch):
    def wider(*given):
        found = average(*given)
        return dataclasses.replace(found, high=found.high + (found.high - found.mean) / 1000)

    average = intervals.average
    monkeypatch.setattr(intervals, "average", wider)
    assert "cells.turns" in staleness.changes(FIX, staleness.small_run(FIX))


@pytest.mark.parametrize(
    ("old", "new", "is_stale"),
    [
        ("# One clock", "# A single clock", False),
        ("even out the player counts?", "help?", False),
        ("[sensitivity]", "[sensitivity]\nsets = 5", False),
        ("games = 200_000", "games = 200_001", True),
        ("clock_nights = 6", "clock_nights = 5", True),
    ],
)
def test_only_what_a_scenario_plays_counts(old, new, is_stale, tmp_path, monkeypatch):
    text = (staleness.SCENARIOS / "nosferatu-fix.toml").read_text("utf-8")
    assert old in text
    (tmp_path / "nosferatu-fix.toml").write_text(text.replace(old, new), "utf-8")
    monkeypatch.setattr(staleness, "SCENARIOS", tmp_path)
    assert bool(staleness.changes(FIX, staleness.small_run(FIX))) == is_stale


@pytest.mark.parametrize(
    ("command", "is_kept"), [(FIX, True), (Command("run", "nosferatu-rulebook"), False)], ids=str
)
def test_a_command_played_again_stays_unread_until_its_file_is_deleted(
    command, is_kept, tmp_path, monkeypatch
):
    run = fairfang.run
    (tmp_path / "record.json").write_text("{}")
    monkeypatch.setattr(staleness, "RECORD", tmp_path / "record.json")
    monkeypatch.setattr(commands, "KEPT", tmp_path / "results")
    monkeypatch.setattr(commands, "UNREAD", tmp_path / "unread")
    monkeypatch.setattr(fairfang, "run", lambda source, **more: run(source, games=50, **more))
    result = staleness.small_run(command)
    assert staleness.changes(command, result) == ["it has never been played"]

    refresh.play(command)
    assert not staleness.changes(command, result)
    assert command.kept.exists() == is_kept
    assert fairfang.load(command.unread).command[:2] == list(command)
    (message,) = commands.still_to_read()
    assert f"`fairfang {command}`" in message and "reports/nosferatu.md: " in message
    command.unread.unlink()
    assert not commands.still_to_read()

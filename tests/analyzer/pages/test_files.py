"""Pages and Markdown as files, and in a notebook."""

import re
import shlex
import subprocess
import sys
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from results import PIG, result

import fairfang
from fairfang.reports.output import render
from fairfang.reports.pages import dispatch
from helpers import EXAMPLES, edited, figures, tilt, vampire, write


def test_markdown_links_the_same_charts_as_svg(here):
    fairfang.save(result("names"), "my report.md")
    links = re.findall(r"!\[.*\]\((.*)\)", (here / "my report.md").read_text("utf-8"))
    charts = [(here / unquote(link)).read_text("utf-8") for link in links]
    assert charts == re.findall(r"(?s)<svg.*?</svg>", render(result("names"), "html"))
    assert len(charts) > 5 and all(ElementTree.fromstring(chart) is not None for chart in charts)


def test_a_shorter_report_clears_its_old_charts_and_nothing_else(here):
    (here / "r-charts").mkdir()
    for name in "chart-99.svg", "mine.svg":
        (here / "r-charts" / name).write_text("old")
    fairfang.save(result("changes"), "r.md")
    left = {file.name for file in (here / "r-charts").iterdir()}
    assert {"mine.svg", "chart-1.svg"} <= left and "chart-99.svg" not in left


def test_a_file_in_the_way_of_the_charts_is_refused(here):
    (here / "r-charts").write_text("mine")
    with pytest.raises(fairfang.InputError, match="r-charts"):
        fairfang.save(result("changes"), "r.md")


@pytest.mark.parametrize("option", ["--out", "--games-out"])
def test_no_output_replaces_one_of_the_games_own_files(cli, here, option):
    game, cards = edited(here, EXAMPLES / "clans.py"), here / "data/clans_cards.csv"
    before, done = cards.read_bytes(), cli("run", game.name, option, cards)
    assert done.returncode == 2 and "one of the game's own files" in done.stderr
    assert cards.read_bytes() == before


def test_only_a_table_that_a_chart_repeats_is_folded():
    folded = re.findall(
        r"(?s)<details class=.aside.>.*?</details>", render(result("factions"), "html")
    )
    corners = {corner for own in folded for corner in re.findall(r"<thead><tr><th.*?>(.*?)<", own)}
    assert corners == {"Matchups, % won"}


def test_a_variants_win_rates_are_drawn_to_the_baselines_scale():
    blocks = dispatch.illustrated(result("names"), False)
    seats = [b for b in blocks if getattr(b, "title", "").startswith("Win rate by seat")]
    assert len(seats) == 6 and len({tuple(each.reach) for each in seats}) == 1


def test_a_page_does_not_grow_with_the_games():
    few, many = (fairfang.run(vampire(players=2, games=games)) for games in (3000, 300_000))
    assert len(render(many, "html")) < 1.1 * len(render(few, "html"))


def test_a_page_has_only_so_many_charts(monkeypatch):
    monkeypatch.setattr(dispatch, "MOST_PICTURES", 2)
    page = render(result("sweep"), "html", full=True)
    assert page.count("<figure") == 2 and page.count("only tables") == 1


def test_the_charting_libraries_load_only_for_a_page(here):
    code = (
        "import sys, fairfang.cli as c\ntry: c.main()\nfinally: print({'jinja2', 'vl_convert', "
        "'scipy.sparse.csgraph'} & set(sys.modules))"
    )
    words = [
        sys.executable,
        "-c",
        code,
        "run",
        "vampire-rulebook",
        "--games",
        "9",
        "--out",
        "r.json",
    ]
    assert subprocess.check_output(words, text=True).endswith("set()\n")


@pytest.mark.parametrize(
    ("analyse", "options"),
    [
        (fairfang.run, {"precision": 0.05, "seed": 3, "players": "2,3", "rules": {"goal": 20}}),
        (fairfang.tournament, {"strategies": ["hold(at=9)", "random"], "games": 50}),
        (fairfang.ladder, {"iterations": [], "games": 40}),
        (fairfang.sensitivity, {"sets": 2, "games": 60}),
    ],
)
def test_the_command_at_the_end_gives_the_same_result(cli, here, analyse, options):
    name = write(here / "my game.toml", tilt() if analyse is fairfang.sensitivity else PIG)
    first = analyse(name, **options)
    (command,) = dispatch.illustrated(first, False)[-1].lines
    assert not cli(*shlex.split(command)[1:], "--out", "again.json").returncode
    again = fairfang.load("again.json")
    assert render(again, "csv") == render(first, "csv")
    assert analyse is fairfang.sensitivity or figures(again) == figures(first)


def test_a_result_shows_itself_in_a_notebook_and_styles_nothing_else():
    shown = result("tournament")._repr_html_()
    assert "<svg" in shown and "<html" not in shown
    rules = re.findall(r"(?m)^\s*([^@\s].*?) \{", shown.partition("</style>")[0])
    assert rules and all(
        each.strip().startswith(".fairfang") for r in rules for each in r.split(",")
    )
    assert fairfang.story(PIG)._repr_html_().startswith("<iframe srcdoc=")


def test_a_partial_result_and_a_single_game_still_make_a_page():
    one = fairfang.run(tilt(games=1, players=[1, 2], variants={"a": {"left": 3}}))
    assert "<svg" in render(one, "html")
    assert "PARTIAL" in render(one.model_copy(update={"partial": True, "cells": []}), "html")

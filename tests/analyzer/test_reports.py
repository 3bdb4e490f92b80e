import csv
import io
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

import fairfang
from fairfang import Estimate
from fairfang.reports import output
from fairfang.reports.document.blocks import Judged, TableBlock
from fairfang.reports.document.margins import with_one_margin
from fairfang.reports.document.wording import interval
from helpers import high_roll, market, vampire

NAMES = ["[bold]x[/red]", "=SUM(A1)", "a|b *c* _d_ `e` <i>", "[f](g) :bat:", "\x1b[2J\n#", "吸血鬼"]


def shown(result, capsys, monkeypatch, full=False):
    monkeypatch.setenv("COLUMNS", "80")
    fairfang.show(result, full)
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("numbers", "text"),
    [
        ((52.538, 52.32, 52.756), "52.5 ±0.3"),
        ((42.8984, 42.881, 42.9158), "42.9 ±0.1"),
        ((0.03125, 0.0311, 0.0314), "0.031 ±0.001"),
        ((1, 0.9987, 1.0013), "1"),
        ((7.5, 7.5, 7.5), "7.5"),
        ((0, 0, 1.2), "0.0 (0.0–1.2)"),
        ((43.2, 38.1, 48.3), "43 ±6"),
        ((0.34, 0, 0.91), "0.3 (0.0–1.0)"),
    ],
)
def test_no_more_digits_than_the_interval_supports(numbers, text):
    assert interval(Estimate(**dict(zip(("mean", "low", "high"), numbers, strict=True)))) == text


def test_a_change_that_leaves_out_zero_is_not_shown_to_reach_it():
    assert interval(Estimate(-11, -23, -1.6), sign="+") == "-11 (-23 to -1)"
    assert interval(Estimate(-11, -15, -8), sign="+") == "-11 ±4"


def test_the_report_comes_in_order_and_names_its_guesses(capsys, monkeypatch):
    result = fairfang.run(vampire(games=2000, rules={"max_turns": 60}))
    text = shown(result, capsys, monkeypatch, full=True)
    parts = (
        "eat order is",
        "Unfinished at max_turns",
        "█",
        "Seat gap",
        "Win rate",
        "Median",
        "Endings",
        "Metrics",
        "Games to replay",
    )
    places = [text.index(part) for part in parts]
    assert places == sorted(places)
    for part in "Unfinished", ">= ", "board = lanes", "bitten_player = home", "played by runner":
        assert part in " ".join(text.split())


@pytest.mark.parametrize("games", [1, 300])
@pytest.mark.parametrize(
    "scenario", ["vampire-die", high_roll(), vampire(variants={"a long name " * 9: {}})]
)
def test_it_fits_80_columns_without_colour(capsys, monkeypatch, scenario, games):
    text = shown(fairfang.run(scenario, games=games), capsys, monkeypatch, full=True)
    assert all(len(line) <= 80 and line == line.rstrip() for line in text.splitlines())
    assert "\x1b" not in text
    assert "…" not in text


def test_many_cells_give_a_summary(capsys, monkeypatch):
    result = fairfang.run(vampire(games=20, sweep={"bites_to_lose": list(range(1, 61))}))
    brief, whole = output.render(result, "md"), shown(result, capsys, monkeypatch, full=True)
    assert (brief.count("Win rate"), whole.count("Win rate")) == (0, 60)
    assert "40 of 60 rows" in brief


@pytest.fixture(scope="module")
def named():
    variants = {name: {"max_turns": 9999} for name in NAMES}
    return fairfang.run(vampire(players=2, games=50, variants=variants))


PRINTED = [name.replace("\x1b", "\\x1b").replace("\n", "\\n") for name in NAMES]


def test_names_stay_text_in_a_terminal(named, capsys, monkeypatch):
    assert PRINTED[0] in shown(named, capsys, monkeypatch)
    text = shown(named, capsys, monkeypatch, full=True)
    assert all(f"Details: {name}\n" in text for name in PRINTED)


def test_names_stay_text_in_markdown(named):
    tokens = MarkdownIt().enable("table").parse(output.render(named, "md"))
    pieces = [child for token in tokens for child in token.children or ()]
    assert {piece.type for piece in pieces} == {"text", "strong_open", "strong_close"}
    bold = [piece.content for before, piece in pairwise(pieces) if before.type == "strong_open"]
    assert bold == PRINTED[:5]  # our own titles, for the first five effects
    assert set(PRINTED) <= {piece.content for piece in pieces}


def test_names_stay_text_in_a_spreadsheet(named):
    text = output.render(named, "csv")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    assert text.startswith("\ufeff")
    assert [row["variant"] for row in rows[1:]] == [PRINTED[0], "'=SUM(A1)", *PRINTED[2:]]
    assert float(rows[1]["win_rate.2.low"]) == named.cells[1].win_rate[1].low
    assert float(rows[1]["versus_baseline.turns.low"]) < 0


def test_the_report_says_what_was_played(capsys, monkeypatch):
    variants = {
        "idle": {"for_players": {"2": {"bites_to_lose": 1}}},
        "mixed": {"strategies": ["runner", "random", "runner"], "garlic_per_space": 9},
    }
    result = fairfang.run(
        vampire(games=99, variants=variants), players="3", rules={"player_die": "d10"}
    )
    text = " ".join(shown(result, capsys, monkeypatch, full=True).split())
    assert "Against the game's defaults: player_die = d10." in text
    assert "Variant mixed: garlic_per_space = 9; strategies = " in text
    assert "The same as the baseline in every case played: idle." in text
    assert "Seats play different strategies in mixed" in text


def test_one_margin_serves_a_table_whose_entries_share_it():
    def table(*entries):
        return with_one_margin(TableBlock(["Seat", "Wins"], [["a ±1", entry] for entry in entries]))

    shared = table("5.1 ±0.3", "4.0 ±0.3", Judged("2.2 ±0.3", "unfair"))
    assert [list(map(str, row)) for row in shared.rows] == [
        ["a ±1", text] for text in ("5.1", "4.0", "2.2 unfair")
    ]
    assert shared.note == "Each is within ±0.3."
    for odd in "4.0 ±0.4", "0.1 (0.0–0.9)":
        assert not table("5.1 ±0.3", "4.0 ±0.3", "3.0 ±0.3", odd).note


def test_seats_with_different_strategies_each_get_their_own_usage():
    result = fairfang.run(
        market(players=3, strategies=["thrifty", "buy", "buy"], rules={"luck": 6})
    )
    assert result.cells[0].usage["bought"]["silk"].times.mean == pytest.approx(2 / 3)
    taken = {
        each.seat: [use.times.mean for use in each.usage["bought"].values()]
        for each in result.seat_usage
    }
    assert taken == {1: [1, 0, 0], 2: [0, 0, 1]}
    assert "By thrifty, in seat 1" in output.render(result, "md")
    assert not fairfang.run(market()).seat_usage

"""What a report opens with: it fits a screen, speaks plainly, and agrees with the JSON."""

import re

import pytest
from results import GOALS, MAKERS, PIG, result

import fairfang
from fairfang.reports.pages.dispatch import summary
from helpers import ROOT, TOY_GAMES, market, tilt

SAVED = [
    *sorted((ROOT / "tests/analyzer/format_1").glob("*.json")),
    *sorted((ROOT / "reports/results").glob("*.json")),
]
PRIVATE = re.compile(r"\b(cells?|cases?|rungs?|yardstick|conditions?)\b", re.IGNORECASE)
OPENINGS = {"Yes:": "fair", "No:": "unfair", "Not yet known:": "undecided"}


@pytest.fixture
def screen(capsys, monkeypatch):
    def show(found, columns=200):
        monkeypatch.setenv("COLUMNS", str(columns))
        fairfang.show(found)
        lines = capsys.readouterr().out.splitlines()
        assert len(lines) <= 45 and max(map(len, lines)) <= min(columns, 80)
        assert not any("\x1b" in line or line != line.rstrip() for line in lines)
        return "\n".join(lines)

    return show


def answer(found):
    return " ".join(claim.text for claim in summary(found).claims)


@pytest.mark.parametrize("source", [*MAKERS, *SAVED], ids=lambda each: getattr(each, "name", each))
def test_each_fits_a_screen_and_opens_with_three_plain_sentences(screen, source):
    found = result(source) if source in MAKERS else fairfang.load(source)
    opening = summary(found)
    assert 1 <= len(opening.claims) <= 3
    assert not any(re.search(r"\. \w", claim.text) for claim in opening.claims)
    assert not PRIVATE.search(answer(found)) and "±" not in answer(found)
    assert {claim.evidence for claim in opening.claims} <= {"", *(e.key for e in opening.evidence)}
    assert " ".join(screen(found).split("\n\n")[1].split()) == answer(found)
    screen(found, columns=40)


def test_the_demo_has_nothing_cut_and_the_readme_quotes_it_truly(screen):
    shown = screen(fairfang.load(ROOT / "reports/results/run-vampire-die.json"))
    (quoted,) = re.findall(r"```text\n(.+?)\n```", (ROOT / "README.md").read_text("utf-8"), re.S)
    assert "..." not in shown and shown.startswith(quoted)


def test_it_fits_however_many_cells_and_however_long_the_words(screen):
    words = "a long name " * 16
    scenario = tilt(
        players=[2, 3, 4],
        games=20,
        question=words * 5,
        conclusion=words * 9,
        goals=GOALS | {"turns": {"max": 3, "spread": 1}},
        variants={f"{words}{n}": {"max_turns": n} for n in range(1, 13)},
        sweep={"left": list(range(20))},
    )
    assert "more" in screen(fairfang.run(scenario))


def test_a_verdict_has_a_colour_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    fairfang.show(fairfang.run(tilt(games=4000, rules={"left": 20})))
    assert "\x1b[1;31mNo: seat order is unfair." in capsys.readouterr().out


@pytest.mark.parametrize(("left", "games"), [(7, 100_000), (20, 4000), (1, 20_000), (7, 50)])
def test_the_verdict_and_its_figures_are_the_jsons(left, games):
    found = fairfang.run(tilt(games=games, rules={"left": left}))
    (cell,), text = found.cells, answer(found)
    assert [OPENINGS[each] for each in OPENINGS if text.startswith(each)] == [cell.verdict]
    if cell.verdict != "fair":
        rates = [100 * rate.mean for rate in cell.win_rate]
        seat, shown = re.search(r"seat (\d) wins ([\d.]+)% of games", text).groups()
        assert int(seat) == 1 + rates.index(max(rates))
        assert float(shown) == pytest.approx(max(rates), abs=0.5)


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("Is it fair?", "No: "),
        ("are the seats evenly matched?", "No: "),
        ("has the first seat an edge?", "Seat order is unfair"),
        ("is it unfair?", "Seat order is unfair"),
        ("is it too even?", "Seat order is unfair"),
    ],
)
def test_it_says_no_only_to_a_question_that_bad_news_answers_so(question, opening):
    assert answer(fairfang.run(tilt(games=4000, rules={"left": 20}, question=question))).startswith(
        opening
    )


def test_the_cure_is_the_variant_that_helps_and_one_that_changes_nothing_is_not_named():
    variants = {"idle": {}, "half": {"left": 14}, "even": {"left": 7}}
    text = answer(fairfang.run(tilt(games=100_000, rules={"left": 20}, variants=variants)))
    assert 'The cure is "even": it narrows the gap from 2' in text and "idle" not in text
    del variants["even"]
    text = answer(fairfang.run(tilt(games=100_000, rules={"left": 20}, variants=variants)))
    assert 'The best change tried is "half"' in text and text.endswith("but is still unfair.")
    text = answer(fairfang.run(tilt(games=4000, rules={"left": 14}, variants={"w": {"left": 20}})))
    assert text.endswith('The one change tried, "w", is not shown to help.')


def test_goals_lead_and_unfair_seats_are_still_said():
    found = fairfang.run(tilt(games=4000, rules={"left": 20}, goals={"turns": {"max": 99}}))
    assert answer(found).startswith('Yes: the game meets its goal, "turns at most 99".')
    assert "Apart from that, seat order is unfair: with 2 players, seat 1 wins 2" in answer(found)


def test_a_game_played_for_score_leads_with_the_score_and_has_its_histogram(screen):
    found = fairfang.run(market(players=1, games=4000, rules={"luck": 6}))
    assert answer(found).startswith("The average score is 22.5 with 1 player.")
    assert "100" not in screen(found) and "Score with 1 player: about 2" in screen(found)
    assert sum(found.cells[0].score_histogram.games) == 4000
    assert summary(found).picture.title == "Score with 1 player"


def test_a_tuning_gives_the_gain_and_only_the_recommended_lines(screen):
    tuning = result("tune")
    best, text = tuning.finalists[0], screen(result("tune"))
    assert re.match(r"The cure is left = 7: it narrows the gap from \d+", answer(tuning))
    assert text.count("[variants.") == 1 and f"{best.name} (recommended)" in text


def test_a_sensitivity_gives_the_scenarios_answer_and_how_often_it_holds():
    scenario = tilt(games=20_000, rules={"left": 20}, sensitivity={"pull": [0, 10]})
    found = fairfang.sensitivity(scenario, sets=6)
    (conclusion,) = (c for c in found.conclusions if c.text.startswith("Seat order is"))
    assert answer(found).startswith("No: seat order is unfair. That holds under")
    assert f"under {conclusion.holds} of the {len(found.sets)} sets" in answer(found)
    assert 0 < conclusion.holds < len(found.sets)


def test_a_tournament_gives_the_narrowest_lead_and_keeps_the_question():
    found = fairfang.tournament(PIG | {"question": "is it fair?"}, ["random", "hold(at=8)", "hold"])
    (duel,) = (
        d
        for d in found.contests[0].duels
        if (d.strategy, d.against) == ("hold(at=20)", "hold(at=8)")
    )
    assert summary(found).title.startswith("Pig: is it fair?")
    assert answer(found).startswith("The best strategy is hold(at=20)")
    assert (
        f"wins {duel.win_rate.mean:.0%} of games against its closest rival, hold(at=8)"
        in answer(found)
    )


def test_a_ladder_names_the_seat_that_gains():
    scenario = market(games=40_000, rules={"winner": "most"}, ladder={"iterations": []})
    found = fairfang.ladder(scenario | {"question": "is it fair?"})
    assert found.climbs[0].rungs[-1].table.best_seat == 2
    assert answer(found).startswith(
        "No: among the strongest players, the seats are unfair; seat 2 wins"
    )


NAMED = tilt(
    games=4000,
    rules={"left": 20},
    goals=GOALS,
    variants={"v1": {"left": 7}},
    sweep={"rounds": [1, 2]},
    conclusion="Print it.",
    names={
        "baseline": "the first draft",
        "variants": {"v1": "a level board"},
        "goals": {"seat_gap": "no edge from going first"},
        "sweep": {"rounds": {"1": "short game", "2": "long game"}},
    },
)


def test_a_scenarios_names_are_used_throughout_but_the_json_keeps_its_own(screen, here):
    fairfang.save(fairfang.run(NAMED), "r.json")
    found = fairfang.load("r.json")
    assert [cell.variant for cell in found.cells[:2]] == ["baseline", "v1"]
    assert answer(found).startswith(
        'No: with the first draft, the game misses its goal, "no edge from'
    )
    assert "The cure is a level board" in answer(found) and " game), seat 1 wins" in answer(found)
    assert "The first draft: the game's own rules, but with left = 20." in " ".join(
        screen(found).split()
    )
    assert "The designer's conclusion: Print it." in screen(found)
    fairfang.save(found, "r.md", full=True)
    assert not re.search(r"v1|rounds = \d:", (here / "r.md").read_text("utf-8"))


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ({"variants": {"v2": "x"}}, "names: variants: .*from v1"),
        ({"variants": {"v1": "baseline"}}, 'would both be called "baseline"'),
        ({"variants": {"v1": 3}}, "should be a name in quotes"),
        ({"goals": {"turns": "x"}}, "names: goals: .*from seat_gap"),
        ({"strategies": {"rndom": "x"}}, '"random"'),
        ({"sweep": {"rounds": {"3": "x"}}}, '"rounds.[12]"'),
        ({"sweep": {"rounds": {"1": "x", "2": "x"}}}, 'would both be called "x"'),
        ({"basline": "x"}, '"baseline"'),
    ],
)
def test_a_name_for_nothing_or_for_two_things_is_refused(names, message):
    with pytest.raises(fairfang.InputError, match=message):
        fairfang.run(NAMED | {"names": names})


def test_a_conclusion_can_be_added_to_a_saved_result(cli, here):
    fairfang.save(result("tune"), "r.json")
    done = cli("report", "r.json", "--conclusion", "Use <b>7</b>.", "--out", "r.html")
    assert "conclusion: Use <b>7</b>." in done.stdout
    assert "Use &lt;b&gt;7&lt;/b&gt;." in (here / "r.html").read_text("utf-8")


def test_a_faction_game_names_the_strongest_and_the_weakest():
    rules = {"weight": {"ant": 30, "dog": 5}, "strategies": "idle"}
    found = fairfang.run(
        {"game": str(TOY_GAMES / "clash.py"), "players": 2, "rules": rules}, games=6000
    )
    assert re.match(
        r"No: factions are unfair\. With 2 players, ant wins 7.* and dog wins 2", answer(found)
    )

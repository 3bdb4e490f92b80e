"""`report`: saved results, shown again and compared."""

import json
from pathlib import Path

import pytest
from results import MAKERS, result

import fairfang
from fairfang.cli.output import CommandOutput
from fairfang.reports.output import render
from fairfang.reports.pages import dispatch
from helpers import ROOT, at_least, covers, edited, tilt


@pytest.mark.parametrize("kind", MAKERS)
def test_a_saved_result_reads_back_whole(here, kind):
    fairfang.save(result(kind), "r.json")
    again = fairfang.load("r.json")
    assert again == result(kind)
    assert dispatch.illustrated(again, True) == dispatch.illustrated(result(kind), True)


def test_report_needs_no_game_and_runs_none(cli, here):
    game = edited(here, ROOT / "examples/pig.py")
    first = cli("run", game.name, "--games", 50, "--out", "r.json", "--out", "first.html")
    game.write_text("raise SystemExit('the game ran')")
    again = cli("report", "r.json", "--out", "again.html", "--out", "again.json", "--out", "r.csv")
    assert (again.returncode, again.stdout) == (0, first.stdout)
    assert (here / "again.html").read_bytes() == (here / "first.html").read_bytes()
    assert (here / "again.json").read_bytes() == (here / "r.json").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it(here, encoding):
    text = render(result("sweep"), "json").replace("\n", "\r\n")
    (here / "r.json").write_bytes(text.encode(encoding))
    assert fairfang.load("r.json") == result("sweep")


def changed(change):
    def edit(text):
        table = json.loads(text)
        change(table)
        return json.dumps(table)

    return edit


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: "", "is damaged .it is empty"),
        (lambda text: text[: len(text) // 2], "is damaged .it is cut short"),
        (lambda text: text.replace(":", ";", 1), "is damaged .line 2"),
        (lambda text: '{"a": ' * 100_000, "is damaged"),
        (lambda text: 'game = "pig.py"', "is not JSON"),
        (lambda text: '{"name": "other"}', "is not a fairfang result"),
        (changed(lambda t: t.update(format=2)), "newer fairfang, in format 2"),
        (changed(lambda t: t.update(analysis="duel")), 'newer fairfang, with the analysis "duel"'),
        (changed(lambda t: t.update(format="one")), "is damaged .format"),
        (
            changed(lambda t: t["cells"][1].pop("turns")),
            "is damaged .cells.1.turns: field required",
        ),
        (changed(lambda t: t["cells"][0]["turns"].update(mean=float("nan"))), "NaN is no number"),
        (changed(lambda t: t["cells"][0]["turns"].update(mean=99.5)), "outside its interval"),
        (changed(lambda t: t["cells"][0]["win_rate"].pop()), "do not fit together"),
        (changed(lambda t: t["cells"].pop()), "it has 7 of its 8 cells"),
        (changed(lambda t: t["figures"].clear()), "do not fit together"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_clear_error(here, damage, message):
    (here / "r.json").write_text(damage(render(result("sweep"), "json")))
    with pytest.raises(fairfang.InputError, match=rf"^r\.json: .*{message}"):
        CommandOutput(False, False, [Path("r.csv")]).show_saved([Path("r.json")])
    assert not (here / "r.csv").exists()


def test_report_never_writes_over_what_it_reads(here):
    for name in "a.json", "b.json":
        fairfang.save(result("sweep"), name)
    with pytest.raises(fairfang.InputError, match="is being read"):
        CommandOutput(False, False, [here / "b.json"]).show_saved([Path("a.json"), Path("b.json")])


def test_two_results_give_what_changed(cli, here):
    fairfang.save(fairfang.run(tilt(games=50_000, players=[2, 3])), "old.json")
    fairfang.save(fairfang.run(tilt(games=50_000, players=[2, 4], rules={"left": 17})), "new.json")
    text = " ".join(cli("report", "old.json", "new.json", "--out", "c.json").stdout.split())
    assert "Played only before: 3 players" in text and "Played only after: 4 players" in text
    changes = fairfang.load("c.json")
    assert [(e.what, e.before, e.after) for e in changes.inputs] == [("left", "7", "17")]
    assert [(e.what, e.before, e.after) for e in changes.verdicts] == [
        ("seat gap", "fair", "unfair")
    ]
    standing = {each.figure: each.change for each in changes.figures if each.stands}
    assert standing.keys() == {"seat_gap", "win_rate.1", "win_rate.2"}
    assert covers(standing["seat_gap"], 0.2) and covers(standing["win_rate.1"], 0.1)


@pytest.mark.parametrize("kind", [kind for kind in MAKERS if kind != "changes"])
def test_a_result_has_no_changes_from_itself(kind):
    changes = fairfang.compare(result(kind), result(kind))
    assert changes.figures and not (changes.inputs or changes.verdicts)
    assert "No figure changed" in render(changes, "md")


@pytest.mark.parametrize("same_dice", [False, True])
def test_luck_alone_seldom_counts_as_a_change(same_dice):
    runs, rules = 40, {"prize": 9}
    pairs = [
        fairfang.compare(
            fairfang.run(tilt(games=400, seed=seed, rules=rules)),
            fairfang.run(
                tilt(games=400, seed=seed + runs * (not same_dice), rules=rules | {"shuffle": 2})
            ),
        )
        for seed in range(runs)
    ]
    assert all(each.same_dice == same_dice for each in pairs)
    assert sum(not any(d.stands for d in each.figures) for each in pairs) >= at_least(0.95, runs)
    firsts = [d.change for each in pairs for d in each.figures if d.figure == "win_rate.1"]
    assert sum(covers(change, 0) for change in firsts) >= at_least(0.95, runs)


def test_different_analyses_are_not_compared():
    with pytest.raises(fairfang.InputError, match="`run` and `tournament`"):
        fairfang.compare(result("sweep"), result("tournament"))

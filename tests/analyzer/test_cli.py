import json
import os
import re
import shlex
import signal
import subprocess
import sys
import zipfile

import pytest

import fairfang
from fairfang.reports import output
from fairfang_kernels import native
from helpers import ROOT, cells, vampire

SMALL = "run", "vampire-rulebook", "--games", "200"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--players 5", "--players: The Vampire Game is for 2 to 4 players, not 5"),
        ("--players two", "write counts as"),
        ("--games lots", "--games: should be a valid integer"),
        ("--threads 0", "--threads: should be from 1"),
        ("--set bites=2", 'did you mean "bites_to_lose"?'),
        ("--set vampire_die", "write RULE=VALUE"),
        ("--out missing/r.json", "the folder missing does not exist"),
        ("--out r.jsn", 'did you mean ".json"?'),
    ],
)
def test_bad_input_exits_2_with_one_line_before_compiling(cli, here, monkeypatch, words, message):
    monkeypatch.setenv("FAIRFANG_CACHE_DIR", str(here / "cache"))
    monkeypatch.setattr(native, "load", None)  # an earlier test may have loaded this very kernel
    done = cli(*SMALL, *words.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert not list(here.iterdir())


def test_out_writes_each_format(cli, here):
    done = cli(*SMALL, "--json", "--out", "r.json", "--out", "r.CSV", "--out", "r.md")
    assert (here / "r.json").read_text() == done.stdout
    assert len((here / "r.CSV").read_text().splitlines()) == 4
    assert (here / "r.md").read_text("utf-8").startswith("# The Vampire Game")
    assert {path.name for path in here.iterdir()} == {"r.json", "r.CSV", "r.md", "r-charts"}


def test_a_failed_write_leaves_the_old_file(here, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    result = fairfang.run(vampire(games=5))
    (here / "r.json").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(fairfang.InputError, match="No space"):
        output.save(result, here / "r.json")
    assert [path.read_text() for path in here.iterdir()] == ["old"]


def test_progress_then_ctrl_c_reports_a_partial_result_and_keeps_the_old_file(here):
    (here / "r.json").write_text("old")
    eager = (
        "import fairfang.cli.progress_bar as p, fairfang.cli as c; p.LOG_SECONDS = 0.5; c.main()"
    )
    words = ["run", "vampire-rulebook", "--games", "1e9", "--out", "r.json"]
    with subprocess.Popen(
        [sys.executable, "-c", eager, *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        progress = next(line for line in process.stderr if "Compiling" not in line)
        process.send_signal(signal.SIGINT)
        report, errors = process.communicate(timeout=60)
    assert re.fullmatch(r"[\d,]+ of 3,000,000,000 games, .*\d:\d\d:\d\d left\n", progress)
    assert process.returncode == 130
    assert "PARTIAL RESULT" in report
    assert "Games won" in report
    assert "r.json was not written" in errors
    assert (here / "r.json").read_text() == "old"


def test_the_replay_command_in_a_report_works(cli, here):
    words = *SMALL, "--seed", 5, "--players", "3-4", "--set", "vampire_die=[1, 9]"
    text = cli(*words, "--full", "--out", "r.json").stdout
    command = next(line for line in text.splitlines() if line.startswith("  fairfang replay"))
    cell = fairfang.load("r.json").cells[int(re.search(r"--cell (\d)", command)[1]) - 1]
    turns = cell.examples["typical"].turns
    assert cli(*shlex.split(command)[1:]).stdout.endswith(f"after {turns} turns.\n")


def test_a_pipe_that_takes_only_ascii(fresh_cli):
    text = fresh_cli(*SMALL, PYTHONIOENCODING="ascii").stdout
    assert "+/-" in text
    assert "###" in text
    assert "\\" not in text


def test_games(cli):
    assert "vampire-game" in cli("games").stdout
    text = cli("games", "vampire-game").stdout
    settings = type(cells(vampire())[0].match.settings).model_fields
    assert all(word in text for word in [*settings, "garlic(max_detour=6)", "Stand-ins", "Rulings"])
    assert cli("games", "vampire").returncode == 2


def test_new_writes_a_scenario_whose_every_example_works(cli, here):
    assert cli("new", "mine").returncode == 0
    scenario = here / "mine.toml"
    default, ours = (fairfang.run(s, games=300).cells[0] for s in (vampire(), scenario))
    assert (ours.wins, ours.settings["board"]) == (default.wins, "mine-board.toml")
    assert ours.guesses["board"] == "stand-in"
    scenario.write_text(re.sub(r"(?m)^# (\w+ = |\[)", r"\1", scenario.read_text()))
    assert len(cells(scenario)) == 3 * 2 * 5


def test_the_guide_to_balancing_works_as_written(cli, here):
    blocks = re.findall(
        r"```(\w+)\n(.*?)```", (ROOT / "docs/balancing.md").read_text("utf-8"), re.S
    )
    (here / "fix.toml").write_text("".join(text for kind, text in blocks if kind == "toml"))
    assert fairfang.tune("fix.toml", games=200).candidates == 32
    assert len(fairfang.sensitivity("fix.toml", games=50, sets=2).sets) == 2
    (script,) = [text for kind, text in blocks if kind == "python"]
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    rows = [line.split() for line in printed.splitlines()]
    assert len(rows) == 9
    assert all(0 < float(rate) < 1 / int(players) for _, players, rate in rows)


def test_new_never_overwrites(cli, here):
    (here / "mine-board.toml").write_text("precious")
    assert cli("new", "mine").returncode == 2
    assert [path.read_text() for path in here.iterdir()] == ["precious"]


def test_bench(cli):
    text = cli("bench", "--games", 200, "--threads", 3).stdout
    rows = [line.replace(",", "").split() for line in text.splitlines()[-3:]]
    assert [row[0] for row in rows] == ["1", "2", "3"]
    assert all(60 < int(turns) / int(games) < 100 for _, games, turns, _ in rows)


def test_the_wheel_runs_a_bundled_scenario_outside_the_checkout(fresh_cli, here):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", here]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(here.glob("*.whl"))) as wheel:
        wheel.extractall(here / "site")
    (here / "site/fairfang/scenarios/vampire-die.toml").rename(
        here / "site/fairfang/scenarios/only-in-the-wheel.toml"
    )
    done = fresh_cli(
        "run", "only-in-the-wheel", "--games", 5, "--json", PYTHONPATH=str(here / "site")
    )
    assert len(list((here / "site").glob("fairfang/reports/svg/templates/*"))) >= 7
    assert len(json.loads(done.stdout)["cells"]) == 60
    assert len(list((here / "site").glob("fairfang_kernels/games/*/boards/*.toml"))) >= 2


@pytest.mark.parametrize("words", [SMALL, ("replay", "vampire-rulebook")])
def test_a_closed_pipe_is_no_fault(words):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-u", "-m", "fairfang", *words]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert done.returncode == 141
    assert "Error" not in done.stderr

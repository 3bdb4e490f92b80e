import json
import os
import subprocess
import sys
import time
from dataclasses import replace

import pytest
from analyses import ANALYSES, PIG, Watcher, ctrl_c, fix_pace, untimed

import fairfang
from fairfang import Metric
from fairfang.analyses.run import play
from fairfang.cli.output import CommandOutput
from fairfang.execution import checkpoints
from fairfang.execution.runner import Runner
from fairfang.planning.plan import make_plan
from fairfang.planning.scenario import load_scenario
from fairfang_kernels.model.catalog import bundled_games, load_game
from fairfang_kernels.support.files import replace_file
from helpers import BOARDS, EXAMPLES, edited, match, tilt, vampire, write


@pytest.fixture(autouse=True)
def steady_jobs(monkeypatch):
    fix_pace(monkeypatch, 20_000)


def stop(analyse, lots=3):
    watcher = Watcher(lots, ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        analyse(progress=watcher)
    return watcher


def finish(analyse, **options):
    watcher = Watcher()
    return analyse(progress=watcher, **options), watcher


def running(scenario, **options):
    return lambda **more: fairfang.run(scenario, **options, **more)


@pytest.mark.parametrize("name", ANALYSES)
def test_an_analysis_that_is_stopped_twice_ends_as_an_unbroken_one_does(saved, name):
    analyse = ANALYSES[name]
    if name == "learned":
        analyse()  # which trains, so that the stops fall in the play
    whole, unbroken = finish(analyse)
    assert not saved() and not unbroken.notices
    first, second = (stop(analyse, unbroken.lots // 4) for _ in range(2))
    assert len(saved()) == 1 and "Progress is saved" in first.notices[-1] and second.has_resumed
    resumed, last = finish(analyse, threads=3)
    assert untimed(resumed) == untimed(whole) and last.has_resumed
    played = first.games + second.games + last.games
    assert played <= unbroken.games + unbroken.lots * (name == "shape")  # whose games are weighted
    assert not checkpoints.folder().exists()


def test_games_that_are_asked_for_twice_keep_their_furthest_progress():
    def twice(progress):
        plan, runner = make_plan(load_scenario(PIG)), Runner(1, progress, interpreted=False)
        with runner.running(plan):
            return [play(plan, runner) for _ in range(2)]

    _, unbroken = finish(twice)
    stop(twice, unbroken.lots // 2 + 1)
    assert finish(twice)[1].games == 0


def test_a_killed_command_carries_on(fresh_cli, here, own_cache):
    name = write(here / "s.toml", PIG)
    whole = fairfang.run(name).model_dump(mode="json", exclude={"timing"})
    doomed = (
        "import os, fairfang.execution.checkpoints as k, fairfang.cli as c; k.SAVE_SECONDS = 0\n"
        "k._prune = lambda: os.kill(os.getpid(), 9); c.main()"  # just after its first save
    )
    own = {"FAIRFANG_CACHE_DIR": str(own_cache)}
    command = [sys.executable, "-c", doomed, "run", name, "--json", "--threads", "1"]
    assert subprocess.run(command, env=os.environ | own).returncode == -9
    done = fresh_cli("run", name, "--json", **own)
    assert "Carrying on" in done.stderr and not (own_cache / "progress").exists()
    assert {key: v for key, v in json.loads(done.stdout).items() if key != "timing"} == whole


@pytest.mark.parametrize("size", [{"games": 30_000}, {"precision": 0.01}])
def test_every_game_is_still_written_once(here, size):
    scenario = tilt(sweep={"colour": [0.0, 1.0, 2.0]}, variants={"a": {"left": 3}}, **size)
    _, unbroken = finish(running(scenario, games_out="whole.csv"))
    stop(running(scenario, games_out="g.csv"), unbroken.lots // 2)
    assert finish(running(scenario, games_out="g.csv"))[1].has_resumed
    assert (here / "g.csv").read_bytes() == (here / "whole.csv").read_bytes()


def test_games_past_what_a_checkpoint_holds_are_played_again(here, monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_ROW_BYTES", 200_000)
    analyse = running(tilt(games=40_000, players=[2, 3]), games_out="g.csv", threads=1)
    _, unbroken = finish(analyse)
    whole, first = (here / "g.csv").read_bytes(), stop(analyse, unbroken.lots - 1)
    _, last = finish(analyse)
    assert unbroken.games - first.games < last.games < unbroken.games
    assert (here / "g.csv").read_bytes() == whole


@pytest.mark.parametrize(
    "change",
    [{"seed": 2}, {"games": 3001}, {"rules": {"goal": 99}}, {"strategies": "hold(at=21)"}],
)
def test_other_settings_start_afresh_and_leave_the_first_ones_progress(change):
    stop(running(PIG))
    assert not finish(running(PIG | change))[1].has_resumed
    assert finish(running(PIG))[1].has_resumed


@pytest.mark.parametrize("change", [("roll == 1", "roll == 2"), ("# this turn's", "# the turn's")])
def test_an_edit_to_the_code_starts_afresh(here, change):
    analyse = running(PIG | {"game": str(edited(here, EXAMPLES / "pig.py"))})
    stop(analyse)
    edited(here, EXAMPLES / "pig.py", change)
    assert not finish(analyse)[1].has_resumed


def test_another_declaration_starts_afresh():
    pig = load_game(PIG["game"])
    games = [
        replace(pig, metrics=[Metric("busts"), Metric("points", among=a)]) for a in (None, "busts")
    ]
    stop(running(PIG | {"game": games[0]}))
    assert not finish(running(PIG | {"game": games[1]}))[1].has_resumed
    assert finish(running(PIG | {"game": games[0]}))[1].has_resumed


def test_ctrl_c_in_the_middle_of_a_save_loses_nothing(monkeypatch):
    def interrupted(path, data):
        writes.append(path)
        return ctrl_c() if len(writes) == 3 else replace_file(path, data)

    writes, first = [], Watcher()
    monkeypatch.setattr(checkpoints, "SAVE_SECONDS", 0)
    monkeypatch.setattr(checkpoints, "PLAY_PER_SAVE", 0)
    monkeypatch.setattr(checkpoints, "replace_file", interrupted)
    with pytest.raises(KeyboardInterrupt):
        fairfang.run(PIG, progress=first)
    assert first.games + finish(running(PIG))[1].games == PIG["games"]


def test_an_edit_to_a_data_file_starts_afresh(here):
    lanes, board = (BOARDS / "lanes.toml").read_text(), here / "b.toml"
    analyse = running(vampire(games=3000, variants={"a": {"board": "b.toml"}}), maps=False)
    board.write_text(lanes)
    stop(analyse)
    board.write_text(lanes.replace('vampire_start = "b17"', 'vampire_start = "b16"'))
    assert not finish(analyse)[1].has_resumed


def test_a_game_has_the_same_digest_in_every_process():
    code = (
        "from helpers import match; from fairfang_kernels.model.catalog import bundled_games\n"
        "print([match(game).digest for game in bundled_games()])"
    )
    # Memory that nothing has written then differs from this process's.
    other = {"MALLOC_PERTURB_": "77", "PYTHONPATH": os.pathsep.join(sys.path)}
    theirs = subprocess.check_output(
        [sys.executable, "-c", code], env=os.environ | other, text=True
    )
    assert theirs.strip() == str([match(game).digest for game in bundled_games()])


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:99] + b"?" + data[100:]]
)
def test_a_damaged_checkpoint_is_played_again(saved, damage):
    whole, unbroken = finish(running(PIG))
    stop(running(PIG))
    saved()[0].write_bytes(damage(saved()[0].read_bytes()))
    again, last = finish(running(PIG))
    assert untimed(again) == untimed(whole) and last.games == unbroken.games
    assert "damaged" in last.notices[0] and not saved()


def test_a_full_disk_costs_the_checkpoint_and_not_the_run(saved, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    whole, _ = finish(running(PIG))
    monkeypatch.setattr(os, "fsync", disk_full)
    monkeypatch.setattr(checkpoints, "SAVE_SECONDS", 0)
    again, watcher = finish(running(PIG))
    assert untimed(again) == untimed(whole) and not saved()
    assert len(watcher.notices) == 1 and "No space left" in watcher.notices[0]
    assert not any("is saved" in text for text in stop(running(PIG)).notices)


def test_an_equal_run_that_finishes_meanwhile_takes_nothing_from_this_one(saved, monkeypatch):
    monkeypatch.setattr(checkpoints, "SAVE_SECONDS", 0)
    monkeypatch.setattr(checkpoints, "PLAY_PER_SAVE", 0)
    whole, others = finish(running(PIG))[0], []

    def other_run():
        others.append(finish(running(PIG)))
        assert not saved()
        ctrl_c()

    with pytest.raises(KeyboardInterrupt):
        fairfang.run(PIG, progress=Watcher(4, other_run))
    for result, watcher in *others, finish(running(PIG)):
        assert untimed(result) == untimed(whole) and watcher.has_resumed


def test_abandoned_progress_is_bounded_and_the_newest_stays(saved, monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_FILES", 3)
    for seed in range(5):
        stop(running(tilt(seed=seed)))
        time.sleep(0.02)  # a file's time is coarse
    assert len(saved()) == 3
    monkeypatch.setattr(checkpoints, "MOST_FOLDER_BYTES", 1.5 * saved()[0].stat().st_size)
    stop(running(tilt(seed=5)))
    assert len(saved()) == 1 and finish(running(tilt(seed=5)))[1].has_resumed


def test_progress_outlasts_a_file_that_cannot_be_written(here, saved, monkeypatch):
    def refuse(*arguments):
        raise fairfang.InputError("cannot be written")

    name, delivery = (
        write(here / "s.toml", PIG),
        CommandOutput(False, True, [here / "r.json"]),
    )
    stop(running(name))
    with monkeypatch.context() as patch, pytest.raises(fairfang.InputError):
        patch.setattr("fairfang.reports.output.save", refuse)
        delivery.deliver(fairfang.run, name, {})
    assert saved()
    delivery.deliver(fairfang.run, name, {})
    assert not saved()

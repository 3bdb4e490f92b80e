"""The options that analyses share mean the same in each, in Python and on the command line."""

from inspect import getdoc, signature

import pytest
import typer

import fairfang
from fairfang.analyses.session import RUNNER_OPTIONS, SCENARIO_OPTIONS
from fairfang.cli.app import app
from fairfang.cli.options import RUN_OPTIONS
from helpers import EXAMPLES, edited, write

SHARED = *SCENARIO_OPTIONS, *RUNNER_OPTIONS
COMMANDS = (
    "run",
    "tune",
    "sensitivity",
    "tournament",
    "ladder",
    "learn",
    "worth",
    "replay",
    "play",
    "check",
)


def shared_parameters(name):
    own = signature(getattr(fairfang, name)).parameters
    return {key: own[key] for key in own if key in SHARED}


def test_run_takes_and_documents_every_option_and_each_can_be_typed():
    assert shared_parameters("run").keys() == set(SHARED) == {*RUN_OPTIONS, "progress"}
    assert all(f"\n    {name} " in getdoc(fairfang.run) for name in SHARED)


@pytest.mark.parametrize("name", [*COMMANDS, "raw_games", "story"])
def test_a_function_declares_them_as_run_does(name):
    own, usual = shared_parameters(name), shared_parameters("run")
    assert "seed" in own and own == {key: usual[key] for key in own}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_offers_those_of_its_function(name):
    command = typer.main.get_command(app).commands[name]
    offered = {each.opts[0] for each in command.params if not getattr(each, "hidden", False)}
    every = {option.name for option in RUN_OPTIONS.values()}
    taken = shared_parameters(name).keys() - {"progress"}
    assert offered & every == {RUN_OPTIONS[key].name for key in taken}


def test_a_command_loads_its_game_once(cli, here):
    edited(here, EXAMPLES / "pig.py", ("GAME = Game(", 'print("loading")\nGAME = Game('))
    goals = {"turns": {"max": 1000}}
    name = write(here / "s.toml", {"game": "pig.py", "players": 2, "games": 99, "goals": goals})
    (here / "r.csv").touch()
    done = cli("run", name, "--strict", "--out", "r.csv", "--json")
    assert (done.returncode, done.stderr.count("loading")) == (0, 1)

"""With a real scheduler and real workers, on loopback."""

import json
import socket
import subprocess
import sys

import dask
import pytest
from analyses import ANALYSES, PIG, Watcher, ctrl_c, fix_pace, untimed
from distributed import Client

import fairfang
from fairfang.execution.cluster import connection, payloads, pool
from fairfang.execution.pools import JOBS_PER_THREAD
from helpers import EXAMPLES, TOY_GAMES, edited, linked, vampire, write
from loopback import Loopback


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Loopback(tmp_path_factory.mktemp("dask")) as made:
        made.workers = [made.worker(), made.worker()]
        with Client(made.address, set_as_default=False) as made.client:
            made.client.wait_for_workers(2, timeout=60)
            yield made


@pytest.fixture
def short_jobs(monkeypatch):
    fix_pace(monkeypatch, 10_000 / pool.JOB_SECONDS)
    monkeypatch.setattr(pool, "COUNT_SECONDS", 0.05)


def jobs_by_worker(cluster):
    return cluster.client.run(lambda dask_worker: dask_worker.state.executed_count)


@pytest.mark.parametrize("name", ANALYSES)
def test_each_analysis_equals_the_local_one(cluster, name):
    before, local = sum(jobs_by_worker(cluster).values()), ANALYSES[name]()
    assert untimed(ANALYSES[name](cluster=cluster.client)) == untimed(local)
    assert sum(jobs_by_worker(cluster).values()) > before + 4


def test_agents_keep_declared_secrets_there_too(cluster):
    strategies = ["steady", "search(iterations=20, rollout=steady)"]
    scenario = {"game": str(TOY_GAMES / "parlour.py"), "strategies": strategies, "games": 300}
    scenario["sweep"] = {"kind": ["burnt", "number"]}
    assert untimed(fairfang.run(scenario, cluster=cluster.client)) == untimed(
        fairfang.run(scenario)
    )


def test_the_command_ships_a_game_with_its_helpers_and_its_data(cluster, fresh_cli, here):
    own = "import json, pathlib\nfrom aids import START\n\nDIE = json.loads((pathlib.Path(__file__).parent / 'die.json').read_text())\n"  # noqa: E501
    changes = ("\nclass Rules", f"{own}\nclass Rules"), ("dice.roll(6)", "dice.roll(DIE) + START")
    edited(here, EXAMPLES / "pig.py", *changes)
    (here / "data/sides.json").write_text("5")
    if not linked(here / "die.json", "data/sides.json"):
        (here / "die.json").write_text("5")
    (here / "aids.py").write_text("START = 0\n")
    (here / "bots.py").write_text(
        "def shy(rules, state, moves, dice):\n    return state.pot <= 4\n"
    )
    (here / "secret.txt").write_text("not the game's")
    scenario = PIG | {
        "game": "pig.py",
        "strategy_files": ["bots.py"],
        "strategies": ["shy", "hold"],
    }
    name = write(here / "s.toml", scenario)
    local = fairfang.run(name, games_out="local.csv").model_dump(mode="json")
    done = fresh_cli("run", name, "--cluster", cluster.address, "--json", "--games-out", "far.csv")
    assert done.stderr == "Playing on 2 workers, with 2 threads in all.\nWrote far.csv\n"
    assert json.loads(done.stdout)["cells"] == local["cells"]
    assert (here / "far.csv").read_bytes() == (here / "local.csv").read_bytes()
    shipped = {file.name for file in cluster.folder.rglob(f"fairfang-*/**/{here.name}/*")}
    assert shipped == {"pig.py", "die.json", "aids.py", "bots.py"}


def test_a_card_list_beside_the_game_travels_and_a_scenarios_own_need_not(cluster, here):
    game = edited(here, EXAMPLES / "clans.py")
    (here / "other.csv").write_text((here / "data/clans_cards.csv").read_text())
    scenario = {"game": str(game), "players": 2, "games": 200, "rules": {"cards": "other.csv"}}
    local = fairfang.run(scenario)
    assert untimed(fairfang.run(scenario, cluster=cluster.client)) == untimed(local)


def test_a_worker_loads_and_compiles_a_game_once(cluster, short_jobs):
    def kernels():
        from fairfang.execution.cluster.worker import _loaded_games

        return [(id(each), [*map(id, each.devices.values())]) for each in _loaded_games.values()][
            -1
        ]

    fairfang.run(PIG, games=400_000, cluster=cluster.client)
    first = cluster.client.run(kernels)
    fairfang.run(PIG, games=400_000, rules={"goal": 50}, cluster=cluster.client)
    assert cluster.client.run(kernels) == first


def test_jobs_in_flight_are_bounded_and_none_stays_behind(cluster, short_jobs):
    held = []

    class Counting(fairfang.Progress):
        def played(self, games):
            held.append(len(cluster.client.futures))

    fairfang.run(PIG, games=1_000_000, cluster=cluster.client, progress=Counting())
    assert len(held) > 20 and 2 <= max(held) <= 2 * JOBS_PER_THREAD + 2
    with pytest.raises(KeyboardInterrupt):
        fairfang.run(PIG, games=10**9, cluster=cluster.client, progress=Watcher(3, ctrl_c))
    cluster.client.nthreads()  # so that its thread has caught up
    assert not cluster.client.futures


def test_a_fault_is_told_as_it_is_locally(cluster, here):
    rare = (
        "roll = dice.roll(6)",
        "roll = dice.roll(6) + 0 // (state.pot < 140 or dice.roll(99) > 1)",
    )
    scenario = PIG | {"game": str(edited(here, EXAMPLES / "pig.py", rare)), "games": 10**6}
    scenario |= {"strategies": "hold(at=200)", "rules": {"goal": 150, "max_turns": 1}}
    told = []
    for where in None, cluster.client:
        with pytest.raises(fairfang.GameError, match="division by zero") as caught:
            fairfang.run(scenario, cluster=where)
        told.append(str(caught.value))
    assert told[0] == told[1] and caught.value.game > 100  # past the quick check


def test_workers_of_another_version_are_refused(cluster, monkeypatch):
    ours = payloads.versions() | {"numba": "0.1"}
    monkeypatch.setattr(pool, "versions", lambda: ours)
    monkeypatch.setattr(
        pool.Cluster, "_versions_of", lambda self, new: self.client.run(payloads.versions)
    )
    with pytest.raises(
        fairfang.InputError, match=r"worker tcp://\S+ has numba .* this machine has 0\.1"
    ):
        fairfang.run(PIG, cluster=cluster.address)
    # One that joins between two counts is found out by its first job.
    monkeypatch.setattr(pool.Cluster, "_versions_of", lambda self, new: {})
    with pytest.raises(fairfang.InputError, match="has numba"):
        fairfang.run(PIG, cluster=cluster.address)


def test_a_worker_is_killed_and_another_joins_late(cluster, short_jobs):
    scenario, early = vampire(players=4, games=600_000), set(jobs_by_worker(cluster))

    def swap():
        cluster.workers.pop(0).kill()
        cluster.workers.append(cluster.worker())
        while not set(cluster.client.nthreads()) - early:
            cluster.client.wait_for_workers(2, timeout=60)
        cluster.workers.pop(0).kill()  # so that the newcomer must play the rest

    far = fairfang.run(scenario, maps=False, cluster=cluster.address, progress=Watcher(20, swap))
    assert untimed(far) == untimed(fairfang.run(scenario, maps=False))
    ((address, jobs),) = jobs_by_worker(cluster).items()
    assert address not in early and jobs > 4
    cluster.workers.append(cluster.worker())
    cluster.client.wait_for_workers(2, timeout=60)


def test_no_workers_and_then_a_lost_scheduler_get_a_message(tmp_path, monkeypatch, short_jobs):
    with Loopback(tmp_path) as own:
        with monkeypatch.context() as patch, pytest.raises(fairfang.InputError, match="no workers"):
            patch.setattr(pool, "FIRST_SECONDS", 0.3)
            fairfang.run(PIG, cluster=own.address)
        own.worker()
        scenario = PIG | {"games": 2_000_000}
        with pytest.raises(fairfang.InputError, match="connection to the scheduler was lost"):
            fairfang.run(scenario, cluster=own.address, progress=Watcher(5, own.scheduler.kill))
    local = Watcher()
    assert untimed(fairfang.run(scenario, progress=local)) == untimed(fairfang.run(scenario))
    assert local.has_resumed


def test_an_unreachable_scheduler_gets_a_message(monkeypatch):
    monkeypatch.setattr(connection, "REPLY_SECONDS", 0.5)
    with socket.socket() as silent:  # ours, and not listening
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(fairfang.InputError, match="no scheduler answers there"):
            fairfang.run(PIG, cluster=f"127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cluster": "nonsense://127.0.0.1:1"}, "give an address such as"),
        ({"cluster": "tls://127.0.0.1:1"}, "needs a key and a certificate"),
        ({"cluster": ""}, "give an address"),
        ({"cluster": "x", "threads": 2}, "leave out either it or --threads"),
        ({"cluster": "x", "interpreted": True}, "leave out either it or --interpreted"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(fairfang.InputError, match=message):
        fairfang.run(PIG, **options)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"require-encryption": True}, "begin it with tls://"),
        ({"tls.ca-file": "none.pem", "tls.client.cert": "none.pem"}, "cannot read the files"),
    ],
)
def test_slips_with_tls(settings, message):
    own = {f"distributed.comm.{key}": value for key, value in settings.items()}
    with dask.config.set(own), pytest.raises(fairfang.InputError, match=message):
        fairfang.run(PIG, cluster="tcp://127.0.0.1:1")


def test_a_game_that_is_in_no_file_is_refused():
    class State(fairfang.Table):
        pass

    game = fairfang.Game(title="T", players=[1], state=State, apply=lambda r, s, m, d: s.win(0))
    with pytest.raises(fairfang.InputError, match="workers need the game as a file"):
        fairfang.run(game, cluster="x")


def test_an_imported_game_is_shipped_and_not_the_script_that_imports_it(here):
    edited(here, EXAMPLES / "pig.py")
    (here / "study.py").write_text(
        "import multiprocessing\nfrom pig import GAME\n"
        "from fairfang.execution.cluster.payloads import GameBundle\n"
        "from fairfang.planning.scenario import load_scenario\n"
        "print([parts[-1] for parts in GameBundle.of(load_scenario(GAME)).files])"
    )
    assert subprocess.check_output([sys.executable, "study.py"], text=True) == "['pig.py']\n"

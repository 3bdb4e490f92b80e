"""A Dask cluster against local threads, for docs/performance.md. Run it on an idle machine."""

import tempfile
import time
from functools import partial
from pathlib import Path

from distributed import Client

import fairfang
from fairfang.execution import checkpoints
from fairfang.execution.cluster import pool
from fairfang.execution.jobs import JobSizes
from loopback import Loopback
from measuring import GAME, compare, machine, show

RATE = "{:,.0f} games/s"
SECONDS = 60
JOBS = 1500


def speed(games, **how):
    """Of a whole run: connecting, shipping, play and statistics."""
    start = time.perf_counter()
    fairfang.run({"game": GAME, "players": 4, "games": games}, maps=False, **how)
    return games / (time.perf_counter() - start)


def processor_seconds(process):
    import psutil  # Dask's own dependency

    return sum(psutil.Process(process).cpu_times()[:2])


def cost_of_a_job(cluster):
    """With jobs of one game, so that nearly all the work is Dask's and the sender's."""
    usual, pool.Cluster.sizes = pool.Cluster.sizes, JobSizes(1, 0, 1)
    parties = {"scheduler": cluster.scheduler.pid, "sender": None}
    before = {name: processor_seconds(pid) for name, pid in parties.items()}
    speed(JOBS, cluster=cluster.address)
    for name, pid in parties.items():
        each = (processor_seconds(pid) - before[name]) / JOBS
        threads = pool.JOB_SECONDS / each
        print(f"A job costs the {name} {each * 1000:.1f} ms, so it can feed {threads:,.0f} threads")
    pool.Cluster.sizes = usual


def unsaved(games):
    usual, checkpoints.SAVE_SECONDS = checkpoints.SAVE_SECONDS, 10**6
    try:
        return speed(games, threads=2)
    finally:
        checkpoints.SAVE_SECONDS = usual


def main(folder):
    speed(1000, threads=2)  # compiles, if need be
    games = int(speed(2_000_000, threads=2) * SECONDS)
    saving = partial(speed, games // 6, threads=2)
    compare("Saving progress against none", saving, partial(unsaved, games // 6), RATE, rounds=3)
    with Loopback(folder) as cluster:
        cluster.worker(), cluster.worker()
        with Client(cluster.address) as client:
            client.wait_for_workers(2)
        speed(100_000, cluster=cluster.address)
        pair = speed(games, cluster=cluster.address), speed(games, threads=2)
        show("Two workers against two threads, for a minute", [pair], RATE)
        cost_of_a_job(cluster)


if __name__ == "__main__":
    print(machine())
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

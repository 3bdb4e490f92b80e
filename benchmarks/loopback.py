"""A real Dask scheduler and its workers, each a process that listens on this machine alone."""

import json
import os
import subprocess
import sys
import time

LOCAL = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


class Loopback:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        deadline = time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")):
            assert time.monotonic() < deadline and self.scheduler.poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def worker(self, *options, **environment):
        """With one thread."""
        own = "--nthreads", "1", "--no-nanny", "--local-directory", self.folder
        return self._start("worker", self.address, *own, *options, **environment)

    def _start(self, *words, **environment):
        command = [sys.executable, "-m", "dask", *map(str, words), *LOCAL]
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            started = subprocess.Popen(
                command, cwd=self.folder, env=os.environ | environment, stdout=log, stderr=log
            )
        self.processes.append(started)
        return started

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self.processes:
            process.kill()
            process.wait()

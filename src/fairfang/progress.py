"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import time
from datetime import timedelta
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from .runner import Progress

LOG_SECONDS = 10


class ShownProgress(Progress):
    def __init__(self) -> None:
        self.console = Console(stderr=True, highlight=False)
        self.live = Live(console=self.console, transient=True, auto_refresh=False)
        self.interval = 0.2 if self.console.is_interactive else LOG_SECONDS
        self.total = self.done = 0
        self.began = self.shown = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.live.stop()

    def compiling(self, title: str) -> None:
        self.console.print(Text(f"Compiling {title}; later runs start at once."))

    def expecting(self, games: int) -> None:
        self.total = self.done + games
        if not self.done:
            self.began = self.shown = time.monotonic()

    def played(self, games: int) -> None:
        self.done += games
        self.total = max(self.total, self.done)
        now = time.monotonic()
        if now - self.shown < self.interval:
            return
        self.shown = now
        left = timedelta(seconds=round((now - self.began) * (self.total / self.done - 1)))
        status = Text(f"{self.done:,} of {self.total:,} games, {left} left")
        if self.console.is_interactive:
            line = Table.grid(padding=(0, 1))
            line.add_row(ProgressBar(self.total, self.done, width=24), status)
            self.live.start()
            self.live.update(line, refresh=True)
        else:
            self.console.print(status)

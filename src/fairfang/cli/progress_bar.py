"""Progress on standard error: a bar on a terminal, and a line now and then in a log."""

import time
from datetime import timedelta
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from ..execution.progress import Progress
from ..text import printable

LOG_SECONDS = 10


class ShownProgress(Progress):
    def __init__(self, plain: bool = False) -> None:
        """`plain` leaves the terminal to a game's own `print` and to a debugger."""
        self.console = Console(
            stderr=True, highlight=False, force_interactive=False if plain else None
        )
        self.live = Live(console=self.console, transient=True, auto_refresh=False)
        self.interval = 0.2 if self.console.is_interactive else LOG_SECONDS
        self.total = self.done = self.checks = 0
        self.stage = ""
        self.began = self.shown = time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.live.stop()

    def compiling(self, title: str) -> None:
        self.console.print(Text(f"Compiling {title}; later runs start at once."))

    def checked(self) -> None:
        self.checks += 1
        if not self.total and self._is_due():
            self._show(f"Preparing: {self.checks:,} sets of rules so far")

    def agreed(self, card: str, games: int) -> None:
        self.console.print(Text(f"Playing on {card}, which matched the CPU on {games:,} games."))

    def beginning(self, stage: str) -> None:
        self.stage, self.done = f"{stage}: ", 0

    def expecting(self, games: int) -> None:
        self.total = self.done + games
        if not self.done:
            self.began = time.monotonic()
            self.shown = self.shown if self.stage else self.began

    def played(self, games: int) -> None:
        self.done += games
        self.total = max(self.total, self.done)
        if self._is_due():
            left = (self.shown - self.began) * (self.total / self.done - 1)
            counts = f"{self.done:,} of {self.total:,} games"
            self._show(f"{self.stage}{counts}, {timedelta(seconds=round(left))} left")

    def spared(self, games: int) -> None:
        self.total = max(self.total - games, self.done)

    def notice(self, text: str) -> None:
        self.console.print(Text(printable(text)), soft_wrap=True)

    def _is_due(self) -> bool:
        if due := time.monotonic() - self.shown >= self.interval:
            self.shown = time.monotonic()
        return due

    def _show(self, status: str) -> None:
        if self.console.is_interactive:
            line = Table.grid(padding=(0, 1))
            line.add_row(ProgressBar(self.total or 1, self.done, width=24), Text(status))
            self.live.start()
            self.live.update(line, refresh=True)
        else:
            self.console.print(Text(status))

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

LOG_SECONDS = 10  # between lines, where there is no terminal to draw a bar on


class ShownProgress(Progress):
    """Shows a run's progress on standard error. Use it in a `with`, which clears the bar."""

    def __init__(self, plain: bool = False) -> None:
        """`plain` draws no bar, so as to leave the terminal to a game's `print` and a debugger."""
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
        """Say that a game is compiling, and that this wait comes only once."""
        self.console.print(Text(f"Compiling {title}; later runs start at once."))

    def checked(self) -> None:
        """Count the sets of rules that are tried before play, and show that if it takes long."""
        self.checks += 1
        if not self.total and self._is_due():
            self._show(f"Preparing: {self.checks:,} sets of rules so far")

    def agreed(self, card: str, games: int) -> None:
        """Say which GPU plays, and on how many games it matched the processor."""
        self.console.print(Text(f"Playing on {card}, which matched the CPU on {games:,} games."))

    def beginning(self, stage: str) -> None:
        """Start the count afresh, under the new stage's name."""
        self.stage, self.done = f"{stage}: " if stage else "", 0

    def expecting(self, games: int) -> None:
        """Set the total; and start the clock, if nothing has been played."""
        self.total = self.done + games
        if not self.done:
            self.began = time.monotonic()
            self.shown = self.shown if self.stage else self.began

    def played(self, games: int) -> None:
        """Count these games, and now and then show the count and the time left."""
        self.done += games
        self.total = max(self.total, self.done)
        if self._is_due():
            left = (self.shown - self.began) * (self.total / self.done - 1)
            counts = f"{self.done:,} of {self.total:,} games"
            self._show(f"{self.stage}{counts}, {timedelta(seconds=round(left))} left")

    def spared(self, games: int) -> None:
        """Take these games off the total, so that they do not flatter the pace."""
        self.total = max(self.total - games, self.done)

    def notice(self, text: str) -> None:
        """Print the notice, made safe for a terminal."""
        self.console.print(Text(printable(text)), soft_wrap=True)

    def _is_due(self) -> bool:
        """Whether it is time to show the status again. If so, the wait starts afresh."""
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

"""The callbacks that hear how a run is going."""

from collections.abc import Callable


class Progress:
    """Hears how a run is going. This one says nothing."""

    def compiling(self, title: str) -> None:
        pass

    def checked(self) -> None:
        """One more set of rules has been tried for faults, ahead of play."""

    def agreed(self, card: str, games: int) -> None:
        """A GPU has played a sample just as the processor does."""

    def beginning(self, stage: str) -> None:
        """Its games may go at quite another pace than the last one's."""

    def expecting(self, games: int) -> None:
        """About this many are still to be played."""

    def played(self, games: int) -> None:
        pass

    def spared(self, games: int) -> None:
        """These need not be played, since an earlier run of the same command has done so."""

    def notice(self, text: str) -> None:
        """Such as that it is carrying on."""

    def finished(self, forget: Callable[[], None]) -> None:
        """`forget` removes the run's saved progress. That may wait until the result is safe."""
        forget()

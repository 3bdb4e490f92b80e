"""The callbacks that hear how a run is going."""

from collections.abc import Callable


class Progress:
    """Callbacks that hear how an analysis is going. This base class says nothing.

    Subclass it, override the methods that you want, and pass an instance as `progress`:

        class Counting(fairfang.Progress):
            done = 0

            def played(self, games):
                self.done += games
                print(self.done, "games so far")

        fairfang.run("vampire-rulebook", progress=Counting())

    The main ones are `expecting`, `played`, `beginning` and `notice`. Games are counted over all
    cells, and weighted where work is uneven, as with the shape. So they suit a progress bar; for
    the true counts, see the result's fields in docs/results.md.
    """

    def compiling(self, title: str) -> None:
        """Called before a game is compiled, which takes a while. `title` names what is compiled."""

    def checked(self) -> None:
        """Called for each set of rules that `tune` or `sensitivity` tests as playable."""

    def agreed(self, card: str, games: int) -> None:
        """Called once the GPU named `card` has played `games` games just as the processor does."""

    def beginning(self, stage: str) -> None:
        """Called as a stage begins, such as a round or a rung. Its games may go at another pace."""

    def expecting(self, games: int) -> None:
        """Called with about how many games are left to play, which replaces any earlier count."""

    def played(self, games: int) -> None:
        """Called after each batch with the number of games in it, which is not a running total."""

    def spared(self, games: int) -> None:
        """Called with a number of games to skip, since a stopped run of this command saved them."""

    def notice(self, text: str) -> None:
        """Called with a sentence for the user, such as that a stopped run is being carried on."""

    def finished(self, forget: Callable[[], None]) -> None:
        """Called when an analysis is complete, to delete its saved progress with `forget()`.

        An override may keep `forget`, and call it once the result is safely written.
        """
        forget()

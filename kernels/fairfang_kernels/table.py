"""What every game's state holds."""

from .records import Record


class Table(Record):
    players: int
    seat: int  # who decides next, from 0
    turns: int  # begun so far; the core counts them
    mid_turn: bool
    over: bool
    ending: int  # once over, a position in the game's endings
    winners: int  # one bit for each seat

    def end_turn(self, next_seat: int) -> None:
        self.seat = next_seat
        self.mid_turn = False

    def end_game(self, ending: int) -> None:
        """With no winner declared, the game is a draw."""
        self.over = True
        self.ending = ending

    def win(self, seat: int, ending: int) -> None:
        """Call it for each seat that shares the win."""
        if not 0 <= seat < self.players:
            raise IndexError("the winner is not at the table")
        self.winners |= 1 << seat
        self.end_game(ending)

"""A position set by hand, and turns with loaded dice."""

import json
from collections import deque

from fairfang_kernels import Dice, Moves
from fairfang_kernels.games.vampire_game import GAME
from fairfang_kernels.games.vampire_game.move_codes import end_of, space_of
from fairfang_kernels.games.vampire_game.rules import put
from fairfang_kernels.model.settings import changed_settings

#  red   green            g1 - s - g2
#     \ /                /          \
#      v - a - b - c - d - e - f - h - i - castle        The circuit runs a to f.
#     / \      |
# blue   yellow n - end
BOARD = {
    "homes": ["red", "green", "blue", "yellow"],
    "castle": "castle",
    "garlic": ["g1", "g2"],
    "circuit": "a b c d e f",
    "vampire_start": "a",
    "paths": ["red v green", "blue v yellow", "v a b c d e f h i castle", "d g1 s g2 i", "b n end"],
}


def write_board(path, board):
    path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in board.items()))
    return str(path)


class Loaded:
    def __init__(self, *draws):
        self.draws = deque(draws)

    def below(self, count):
        return self.draws.popleft()


class Scene:
    """Seat 1 is to play. The Vampire's die shows 0 to 12, unless the rules given say otherwise."""

    def __init__(self, board, *pieces, vampire=None, **changes):
        changes = {"board": board, "vampire_die": list(range(13)), "may_stay": False} | changes
        self.settings = changed_settings(GAME.settings(), changes)
        self.names = self.settings.board.names
        self.rules = GAME.prepare(self.settings, len(pieces))
        self.state = GAME.state(players=len(pieces))
        GAME.setup(self.rules, self.state, Loaded(0))
        for seat, name in enumerate(pieces):
            self.put(seat, name)
        if vampire:
            self.state.vampire = self.names.index(vampire)
            self.state.bat = self.settings.board.circuit.index(self.state.vampire)

    def put(self, seat, name):
        put(self.rules, self.state, seat, self.names.index(name))

    def at(self, seat):
        return self.names[self.state.square[seat]]

    @property
    def vampire(self):
        return self.names[self.rules.circuit[self.state.bat]]

    def roll(self, walk, flight=0, other_flight=0):
        self.state.turns += 1
        GAME.begin_turn(self.rules, self.state, Loaded(walk - 1, flight, other_flight))
        return self.offered()

    def offered(self):
        """The options, as "square", "square+garlic" or "fly 3"."""
        self.moves = Moves()
        GAME.legal(self.rules, self.state, self.moves)
        self.options = {self.name(move): move for move in self.moves}
        return set(self.options)

    def name(self, move):
        if self.state.steering:
            return GAME.narrator(self.settings, self.rules).option(self.state, move)
        space = space_of(move)
        garlic = f"+{self.names[self.rules.garlic_square[space]]}" if space else ""
        return self.names[end_of(move)] + garlic

    def pick(self, option=None):
        GAME.apply(self.rules, self.state, self.options[option or min(self.options)], Loaded())

    def choice(self, strategy, **parameters):
        return self.name(strategy(self.rules, self.state, self.moves, Dice(), **parameters))

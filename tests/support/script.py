"""A game played by hand, move by move, with loaded dice and its invariants watched."""

from collections import deque

from fairfang_kernels import Dice, Moves, copy
from fairfang_kernels.model.strategies import choose_strategy
from fairfang_kernels.model.table import blank
from fairfang_kernels.play.referee import Referee
from helpers import match


def seeded(seed):
    dice = Dice()
    dice.start(seed, 0, 0)
    return dice


class Loaded:
    """It gives these draws, and then seeded ones."""

    def __init__(self, seed=1):
        self.draws, self.fair = deque(), seeded(seed)

    def below(self, count):
        drawn = self.draws.popleft() if self.draws else self.fair.below(count)
        assert 0 <= drawn < count
        return drawn


class Script:
    def __init__(self, game, players, seed=1, **rules):
        self.match = match({"game": game, "players": players, "rules": rules})
        self.game, self.rules = Referee(self.match.game).watched(), self.match.rules
        self.state, self.dice = blank(self.game.state, players), Loaded(seed)
        self.game.setup(self.rules, self.state, self.dice)

    def moves(self):
        """Those on offer, once any turn that is due has begun."""
        state, moves = self.state, Moves()
        if not state._mid_turn:
            state.turns, state._mid_turn = state.turns + 1, True
            self.game.begin_turn(self.rules, state, self.dice)
        self.game.legal(self.rules, state, moves)
        return moves

    def options(self):
        return sorted(self.moves())

    def play(self, *moves):
        for move in moves:
            assert move in self.options(), (self.state.step, self.options())
            self.game.apply(self.rules, self.state, move, self.dice)
        return self

    def choices(self, strategy, tries=40):
        """All that it picks here, over so many seeds."""
        return {self.choice(strategy, seeded(seed)) for seed in range(tries)}

    def choice(self, strategy, dice):
        chosen = choose_strategy(strategy, self.match.game.strategies)
        own = self.match.game.strategies[chosen.index]
        return own(self.rules, self.state, self.moves(), dice, **chosen.values)

    def redeals(self, seat, count=100):
        for seed in range(count):
            twin = copy(self.state)
            self.game.redeal(self.rules, twin, seat, seeded(seed))
            assert all(invariant(self.rules, twin) for invariant in self.game.invariants)
            yield twin

    def wander(self, seed):
        """It stops before each move of a game played at random."""
        dice = seeded(seed)
        while not self.state.over:
            options = self.options()
            yield self.state
            self.play(options[dice.below(len(options))])

"""Vamp Order played by hand. Each location lies on the cell of its own number:

kings_castle  vampiric_village  market           bank     east
laboratory    institute         draculas_castle  bar
cemetery      human_village     forest           church, where Van Helsing starts
"""

from fairfang_kernels.games.vamp_order.board import NOWHERE
from fairfang_kernels.games.vamp_order.names import GOODS, POWER, SITES
from fairfang_kernels.games.vamp_order.prey import take
from fairfang_kernels.games.vamp_order.printed import NO_SPACE, PRIMARY, SHARED
from fairfang_kernels.games.vamp_order.state import CARD, EMPTY, GRID, PASS
from script import Script

GAME = "vamp-order"
IN_ORDER = {site: place for place, site in enumerate(SITES, 1)}


def fresh(players=2, seed=1, **rules):
    return Script(GAME, players, seed, **rules)


class Order(Script):
    """Nobody holds anything, and no prey is on the grid."""

    def __init__(self, players=2, **rules):
        super().__init__(
            GAME, players, layout=IN_ORDER, start="nothing", extra_red=[0] * 6, **rules
        )
        self.settings, self.v = self.match.settings, self.state.vampire
        for place in range(GRID):
            if self.state.grid[place] != EMPTY:
                self.state.prey_deck.add(take(self.rules, self.state, place))

    def has(self, seat=0, **goods):
        for place, good in enumerate(GOODS):
            self.v[seat].stock[place] = goods.pop(good, 0)
        assert not goods
        self.state.power[seat] = self.v[seat].stock[POWER]
        return self

    def stock(self, seat=0):
        return {good: n for good, n in zip(GOODS, self.v[seat].stock, strict=True) if n}

    def put(self, seat, cell, space=NO_SPACE):
        self.v[seat].cell, self.v[seat].space, self.v[seat].acts = cell, space, space != NO_SPACE
        return self

    def by_day(self, *cells):
        self.state.day = sum(1 << cell for cell in cells)
        return self

    def hunter_at(self, cell):
        self.state.van_helsing = cell
        return self

    def horror(self, name):
        return list(self.settings.horror_cards).index(name)

    def card(self, name):
        """The move that plays it."""
        return CARD + self.horror(name)

    def holds(self, seat, *names, used=False):
        for card in map(self.horror, names):
            self.state.horror_deck.remove(card)
            (self.v[seat].used if used else self.v[seat].hand).add(card)
        return self

    def take_prey(self, name, smudges=()):
        kind, prey = list(self.settings.prey).index(name), self.rules.prey
        card = next(
            card
            for card in self.state.prey_deck
            if prey[card].kind == kind and tuple(prey[card].smudges) == smudges
        )
        self.state.prey_deck.remove(card)
        return card

    def prey_names(self, cards):
        return [list(self.settings.prey)[self.rules.prey[card].kind] for card in cards]

    def keeps(self, seat, *names):
        for name in names:
            self.v[seat].prey.add(self.take_prey(name))
        return self

    def buries(self, *names):
        for name in names:
            self.state.graves.add(self.take_prey(name))
        return self

    def lay(self, place, name, smudges=(), tokens=0):
        card = self.take_prey(name, smudges)
        self.state.grid[place], self.state.tokens[place] = card, tokens
        self.state.on_grid[self.rules.prey[card].rank] |= 1 << place
        return self

    def take_pupil(self, name):
        """From the deck, or else from the row, where the deck's top card replaces it."""
        pupil, state = list(self.settings.pupils).index(name), self.state
        if pupil in state.pupil_deck:
            state.pupil_deck.remove(pupil)
        else:
            state.row[list(state.row).index(pupil)] = state.pupil_deck.draw()
        return pupil

    def teaches(self, seat, *names):
        for name in names:
            self.v[seat].pupils.add(self.take_pupil(name))
        return self

    def mourns(self):
        self.state.pupil_deck.draw()
        self.state.dead_pupils += 1
        return self

    def minion(self, seat, cell, active=True):
        self.state.pupil_deck.draw()
        minion = self.v[seat].minion
        minion.cell, minion.is_active, minion.last_site = cell, active, NOWHERE
        return self

    def turn(self, phase, seat=0):
        """It begins this seat's turn, with the earlier seats done."""
        state = self.state
        state.phase, state.seat, state._mid_turn = phase, seat, False
        state.waiting = (1 << state.players) - (1 if phase == "table" else 1 << seat)
        self.moves()
        return self

    def event(self, step, round_=1):
        """It plays one of those that follow the players' turns."""
        self.state.step, self.state.round, self.state._mid_turn = step, round_, True
        return self.play(PASS)

    def until(self, *steps):
        """Everybody passes, or makes the first move on offer."""
        for _ in range(1000):
            options = self.options()
            if self.state.step in steps:
                return self
            self.play(options[0])
        raise AssertionError(f"never came to {steps}")

    def moving(self, seat=0):
        return self.turn("move", seat).until("go")

    def reach(self):
        return {move // 3 for move in self.options()}

    def go(self, cell, route=0):
        """To its shared space if it has one."""
        space = SHARED if 3 * cell + SHARED in self.options() else PRIMARY
        self.play(3 * cell + space)
        return self.play(self.options()[route])

    def visit(self, cell, space=SHARED, day=False):
        """Seat 0 begins its action there."""
        self.by_day(*[cell] * day).put(0, cell, space)
        return self.turn("act").play(PASS, PASS)

    def errand(self, cell):
        """Seat 0's minion goes there, and begins its action."""
        return self.turn("minion").play(1 + cell, 1, PASS)

    def rolls(self, *faces):
        self.dice.draws += [face - 1 for face in faces]
        return self

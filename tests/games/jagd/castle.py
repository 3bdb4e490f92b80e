"""A game of Jagd der Vampire on the stand-in board, arranged by hand."""

from fairfang_kernels.games.jagd_der_vampire.cards import SPELLS, read_fate
from fairfang_kernels.games.jagd_der_vampire.state import DUNGEON, RESUPPLY, STOP, WALK
from script import Script

GAPS = "v3 w3", "e2 e7", "w6 r2", "r5 yard", "r7 yard", "r9 yard"
HARMLESS = ["+1 bottle"]  # to a seat whose bottles are full, or are counted after it


class Castle(Script):
    """Nobody holds a spell. Each die's faces are 0 to 9, and stacks hold the cards given."""

    def __init__(self, *places, fate=HARMLESS, players=2, **rules):
        stacks = (
            fate if isinstance(fate, dict) else dict.fromkeys(("blue", "green", "yellow"), fate)
        )
        dice = dict.fromkeys(("red_die", "black_die"), tuple(range(10)))
        own = {"fate_cards": stacks, "start_spells": 0, **dice}
        super().__init__("jagd-der-vampire", max(players, len(places)), **own | rules)
        self.names = self.match.settings.board.names
        for colour, cards in enumerate(self.match.settings.fate_cards.values()):
            self.state.fate[colour].clear()
            for card in reversed(cards):
                self.state.fate[colour].add(read_fate(card))
        for seat, name in enumerate(places):
            self.state.place[seat] = DUNGEON if name == "dungeon" else self.names.index(name)

    def hold(self, seat, *spells):
        state = self.state
        for spell in map(SPELLS.index, spells):
            if spell not in state.deck:
                state.display.remove(spell)
                state.display.add(state.deck.draw())
            else:
                state.deck.remove(spell)
            state.hand[seat].add(spell)
        state.unseen_spells = len(state.deck)
        return self

    def show(self, *spells):
        """In the display."""
        self.state.display.move_to(self.state.deck)
        for spell in map(SPELLS.index, spells):
            self.state.deck.remove(spell)
            self.state.display.add(spell)
        return self

    def bottles(self, *counts):
        for seat, count in enumerate(counts):
            self.state.reserve += self.state.bottles[seat] - count
            self.state.bottles[seat] = count
        return self

    def bridge(self, *gaps):
        self.state.bridged = sum(1 << GAPS.index(gap) for gap in gaps)
        return self

    def rolls(self, *faces):
        """Red and black, in turn."""
        self.dice.draws.extend(faces)
        return self

    def cast(self, *spells):
        return self.play(*map(SPELLS.index, spells))

    def act(self, action):
        return self.play(STOP, action)

    def walk(self, name):
        return self.act(WALK).go(name)

    def go(self, name):
        return self.play(self.names.index(name))

    def resupply(self, red, black):
        return self.rolls(red, black).act(RESUPPLY)

    def on(self):
        """Through the steps that offer no choice, within this turn."""
        while self.state._mid_turn and not self.state.over and len(self.options()) == 1:
            self.play(*self.options())
        return self

    def spaces(self, moves=None):
        return {self.names[move] for move in (self.options() if moves is None else moves)}

    def places(self):
        return ["dungeon" if at == DUNGEON else self.names[at] for at in self.state.place]

    def hand(self, seat):
        hand = self.state.hand[seat]
        return [name for spell, name in enumerate(SPELLS) for _ in range(hand.count(spell))]

    def is_turn_over(self):
        return not self.state._mid_turn

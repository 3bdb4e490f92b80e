"""A game of Nosferatu, with the cards and the clock arranged by hand."""

from fairfang_kernels.games.nosferatu.rules import deal_roles
from fairfang_kernels.games.nosferatu.state import BITE, COMPONENT, NIGHT, PASS, RUMOR
from script import Script

KINDS = dict(zip("rcbn", (RUMOR, COMPONENT, BITE, NIGHT), strict=True))


class Crypt(Script):
    """Seat 4, counting from 0, is the vampire. Cards are written by their first letters."""

    def __init__(self, players=5, vampire=4, **rules):
        super().__init__("nosferatu", players, **rules)
        deal_roles(self.state, vampire)

    def opened(self, holder=1):
        return self.play(holder)

    def hold(self, seat, cards):
        """It trades cards with the library or the discards, so that all are conserved."""
        state, hand = self.state, self.state.hand[seat]
        assert len(cards) == hand.size()
        for kind in KINDS.values():
            state.library.add(kind, hand.count(kind))
        hand.clear()
        for kind in map(KINDS.get, cards):
            (state.library if kind in state.library else state.discards).remove(kind)
            hand.add(kind)
        return self

    def turn(self, gift, dawn=False):
        """The seat on turn discards a rumor and gives this."""
        self.moves()
        seat = self.state.seat
        self.hold(seat, (gift + "rrr")[: self.state.hand[seat].size()])
        self.play(RUMOR)
        self.dice.draws.append(0 if dawn else 1)
        return self.play(KINDS[gift])

    def pile(self, gifts, dawn=True):
        for place, gift in enumerate(gifts, 1):
            self.turn(gift, dawn and place == len(gifts))
        return self

    def bite(self, *victims):
        for victim in victims:
            self.play(victim)
            if not self.state.over:
                self.play(self.options()[0])
        return self

    def pass_to(self, seat):
        return self.play(*[PASS] * (self.state.step == "dawn"), seat)

    def empty_library(self, left=0):
        while len(self.state.library) > left:
            self.state.discards.add(self.state.library.draw())
        return self

    def winners(self):
        return [seat for seat in range(self.state.players) if self.state.winners >> seat & 1]

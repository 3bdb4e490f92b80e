"""Midnight, the high table, and the end."""

import pytest
from order import Order

from fairfang_kernels.games.vamp_order.names import BANK, RED
from fairfang_kernels.games.vamp_order.state import CENTRE, CHAMBER, EMPTY, PASS, TO_CENTRE

COINS, REDS, VIGORS, BLUES, INFLUENCES, RINGS, PERVERSIONS = range(CHAMBER, CHAMBER + 7)


def midnight(players=3, card=1, **rules):
    """The first tribute card asks for coins, and the sixth for influence."""
    table = Order(players, **rules).by_day(9, 10, 11).rolls(card).event("flip", 8)
    return table.play(PASS)


def bid(table, *amounts):
    for amount in amounts:
        table.play(amount, PASS)
    return table


def test_72_each_bid_earns_every_tier_that_it_reaches_as_in_the_lessons_example():
    table = midnight().has(0, coin=3).has(1, coin=9).has(2, coin=1)
    assert table.options() == [0, 1, 2, 3]
    bid(table, 3, 5, 0).play(PASS)
    assert [len(own.hand) for own in table.v] == [1, 1, 0]
    assert table.stock(0) == {"dark": 2} and table.stock(2) == {"coin": 1}
    assert table.stock(1) == {"dark": 2, "ring": 1, "coin": 4, "favor": 1, "power": 1}


def test_72_bids_are_secret_until_all_are_in_even_of_a_public_good():
    tables = [bid(midnight(card=6).has(0, influence=4).has(1, influence=2), n) for n in (0, 3)]
    assert all(table.moves() and table.stock() == {"influence": 4} for table in tables)
    guesses = [[bytes(twin) for twin in table.redeals(1, 30)] for table in tables]
    assert guesses[0] == guesses[1]
    assert {twin.vampire[0].bid for twin in tables[1].redeals(1, 30)} == {0, 1, 2, 3, 4}
    assert {twin.vampire[2].bid for twin in tables[1].redeals(1, 5)} == {0}


def test_73_level_bids_are_lost_and_win_no_prize_and_the_card_may_come_again():
    table = bid(midnight(2).has(0, coin=2).has(1, coin=2), 2, 2).play(PASS)
    assert table.stock(0) == table.stock(1) == {}
    assert table.by_day(9, 10, 11).rolls(1).event("flip", 16).state.tribute == 0


def test_74_then_come_a_dracula_card_a_horror_card_each_and_the_loss_of_a_pupil():
    table = bid(midnight(2), 0, 0).play(PASS)
    row = list(table.state.row)
    table.rolls(1).play(PASS, PASS)
    assert table.stock(0) == table.stock(1) == {"dark": 2}
    assert [len(own.hand) for own in table.v] == [1, 1]
    assert list(table.state.row)[:5] == row[1:6] and table.state.dead_pupils == 1
    assert table.play(PASS).state.round == 9 and table.state.row[5] != EMPTY


def test_74_a_lasting_card_holds_until_the_next():
    table = Order().rolls(6).event("dracula", 8)
    assert table.visit(BANK).stock() == {"coin": 4}
    assert table.rolls(3).event("dracula", 16).has().visit(BANK).stock() == {"coin": 3}
    assert len(table.state.dracula_deck) == 6


def seated(*chambers, **rules):
    """Seat 0 is about to pick a chamber."""
    table = Order(len(chambers), **rules)
    for own, chamber in zip(table.v, chambers, strict=True):
        own.chamber = chamber - CHAMBER if chamber else CENTRE
    return table.turn("table")


def test_75_the_most_influence_opens_with_ties_in_turn_order_and_play_goes_clockwise():
    table = Order(4).has(0, influence=1).has(2, influence=1)
    table.state.first, table.state.first_token = 1, 3
    table.event("noon", 4)
    assert [table.until("chamber").play(PASS).state.mover for _ in range(4)] == [2, 3, 0, 1]
    assert Order(3, table_opener=2).has(influence=5).event("noon", 4).state.seat == 1


def test_76_a_chamber_gives_a_power_for_its_cost_but_not_twice_running():
    table = seated(None, None).has(perversion=6, red=3).play(PASS, PERVERSIONS)
    assert table.stock() == {"red": 3, "perversion": 3, "power": 1}
    assert table.turn("table").play(PASS).options() == [PASS, REDS]  # the lesson's example
    assert table.play(REDS).turn("table").play(PASS, PERVERSIONS).stock() == {"power": 3}


def test_77_expelling_costs_three_coins_and_gives_a_perversion():
    assert seated(None, REDS).has(red=3, coin=2).play(PASS).options() == [PASS]
    table = seated(None, REDS).has(red=3, coin=3).play(PASS, REDS)
    assert (table.stock(), table.stock(1)) == ({"perversion": 1, "power": 1}, {"coin": 2})
    assert table.v[1].chamber == CENTRE


def test_77_the_coins_come_on_top_and_the_perversion_comes_after():
    assert seated(None, COINS).has(coin=7).play(PASS).options() == [PASS]
    assert seated(None, COINS).has(coin=8).play(PASS).options() == [PASS, COINS]
    assert seated(None, PERVERSIONS).has(coin=3, perversion=2).play(PASS).options() == [PASS]


def test_78_a_letter_buys_a_return_to_the_centre_and_nothing_more():
    table = seated(RINGS, None).has(ring=1, letter=2).play(PASS, TO_CENTRE)
    assert (table.stock(), table.state.step) == ({"letter": 1, "ring": 1}, "next turn")
    assert table.turn("table").play(PASS).options() == [PASS, RINGS]


def test_79_the_inactive_are_skipped_until_they_are_expelled():
    table = seated(REDS, None, None).has(coin=3).has(1, ring=1, red=3, coin=3).has(2, blue=2)
    movers = []
    for move in PASS, RINGS, BLUES, REDS, PASS, COINS:
        movers.append(table.until("chamber").play(move).state.mover)
    assert movers == [0, 1, 2, 1, 2, 0] and table.stock() == {"power": 1}


def test_79_going_inactive_in_the_centre_is_final():
    table = seated(None, None).has(ring=1).holds(1, "table_shove").has(1, dark=1, ring=1)
    table.play(PASS, PASS, PASS).play(table.card("table_shove"))
    assert table.options() == [RINGS - CHAMBER]
    assert table.until("close table").stock() == {"ring": 1}


def test_80_a_table_card_and_its_defense_cost_one_dark_each():
    table = seated(None, REDS).holds(0, "table_theft", "scare").has(dark=1).has(1, coin=2)
    assert table.options() == [PASS, table.card("table_theft")]
    table.play(table.card("table_theft"), REDS - CHAMBER).until("chamber")
    assert table.stock() == {"coin": 2}
    table = seated(None, REDS).holds(0, "remorse").holds(1, "ward").has(dark=1)
    table.has(1, dark=1, perversion=2).play(table.card("remorse"), REDS - CHAMBER, PASS)
    assert table.play(table.card("ward")).stock(1) == {"perversion": 2}


def test_80_an_advance_clears_only_a_chamber_that_its_caster_can_pay_for():
    table = seated(None, REDS).holds(0, "table_shove")
    assert table.has(dark=1, red=2).options() == [PASS]
    table.state.waiting = 0b01
    table.has(dark=1, red=3).play(table.card("table_shove"), REDS - CHAMBER).until("chamber")
    assert (table.play(REDS).stock(), table.stock(1)) == ({"power": 1}, {})
    assert (table.v[1].chamber, table.state.waiting) == (CENTRE, 0b11)


def test_81_the_table_closes_when_all_are_inactive():
    table = seated(REDS, RINGS).play(PASS, PASS, PASS, PASS, PASS, PASS)
    assert table.state.step == "close table"
    assert [own.chamber for own in table.play(PASS).v] == [CENTRE, CENTRE]


@pytest.mark.parametrize("resets", [False, True])
def test_82_the_grid_is_refilled_and_smudged_and_another_pupil_goes(resets):
    table = Order(prices_reset=resets, taint=99).lay(0, "miller", tokens=1)
    row, kept, table.state.cubes[RED] = list(table.state.row), table.state.grid[0], 2
    state = table.event("close table", 4).state
    assert EMPTY not in state.grid and state.grid[0] == kept
    assert state.tokens[0] >= 1 and sum(state.tokens) > 1
    assert list(state.row)[:5] == [row[0], *row[2:6]] and state.dead_pupils == 1
    assert state.cubes[RED] == (0 if resets else 2)


def ended(table):
    table.state.high_tables = 3
    state = table.event("new round", 20).state
    return [seat for seat in range(state.players) if state.winners >> seat & 1]


def test_83_each_fear_costs_a_power_and_the_most_power_wins():
    table = Order(3).has(0, power=9, fear=3).has(1, power=7).has(2, fear=2)
    assert ended(table) == [1] and list(table.state.power) == [6, 7, -2]
    assert table.state.fear_decided
    assert ended(Order().has(0, fear=3).has(1, fear=1)) == [1]


def test_83_ties_go_to_the_pupil_then_to_a_tribute_cards_good_and_then_are_shared():
    def level():
        return Order(3).has(0, power=5, coin=1).has(1, power=5, red=1).has(2, power=4, coin=9)

    assert ended(level().teaches(1, "heir").rolls(1)) == [1]
    assert ended(level().teaches(2, "heir").rolls(1)) == [0]
    assert ended(level().rolls(2)) == [1]
    assert ended(level().rolls(3)) == [0, 1]

"""Horror cards on the board."""

import pytest
from order import Order

from fairfang_kernels.games.vamp_order.names import (
    BANK,
    BAR,
    DRACULAS_CASTLE,
    INSTITUTE,
    KINGS_CASTLE,
    MARKET,
    VAMPIRIC_VILLAGE,
)
from fairfang_kernels.games.vamp_order.printed import NO_SPACE, PRIMARY, SHARED
from fairfang_kernels.games.vamp_order.state import PASS


def casting(name, phase="act", dark=9, players=3, **rules):
    table = Order(players, **rules).holds(0, name).has(dark=dark)
    return table.put(0, VAMPIRIC_VILLAGE, SHARED).turn(phase)


def cast(table, name, target):
    return table.play(table.card(name), target, PASS)


def test_46_a_card_is_aimed_at_a_location_of_its_mark_and_is_played_once():
    for name, targets in ("sunburn", 2), ("leech", 10), ("scare", 12):
        table = casting(name).by_day(BANK, BAR)
        assert len(table.play(table.card(name)).options()) == targets
        assert not table.v[0].hand
    assert casting("sunburn").options() == casting("table_theft").options() == [PASS]


def test_47_an_advance_comes_before_the_move_and_an_attack_around_the_action():
    table = casting("shove", "move").holds(0, "scare", "ward")
    assert table.options() == [PASS, table.card("shove")]
    assert table.until("go").go(BANK).options() == [PASS]
    before = table.turn("act").options()
    assert before == table.play(PASS).until("after acting").options() == [PASS, table.card("scare")]


def test_47_a_turn_has_one_card_at_most():
    table = cast(casting("scare").holds(0, "leech"), "scare", BANK)
    assert table.options() == table.play(PASS).until("after acting").options() == [PASS]


@pytest.mark.parametrize(
    ("cell", "dark"), [(VAMPIRIC_VILLAGE, 1), (MARKET, 1), (BANK, 2), (BAR, 3)]
)
def test_48_the_cost_is_the_distance_but_at_least_one(cell, dark):
    assert cast(casting("scare", dark=dark), "scare", cell).stock() == {}


def test_48_an_advance_cannot_be_aimed_at_its_own_location():
    table = casting("shove", "move", dark=1)
    assert table.play(table.card("shove")).options() == [MARKET, INSTITUTE, KINGS_CASTLE]


def test_49_an_advance_moves_a_primarys_occupant_to_the_shared_space():
    table = casting("shove", "move").put(1, BANK, PRIMARY).put(2, BANK, SHARED)
    cast(table, "shove", BANK).until("go")
    assert [own.space for own in table.v][1:] == [SHARED, SHARED]
    assert 3 * BANK + PRIMARY in table.options()


def test_50_with_no_shared_space_one_who_is_yet_to_move_just_steps_off():
    table = cast(casting("shove", "move").put(1, INSTITUTE, PRIMARY), "shove", INSTITUTE)
    assert (table.play(PASS).v[1].cell, table.v[1].space) == (INSTITUTE, NO_SPACE)
    assert table.state.step == "next victim"


@pytest.mark.parametrize("acts", [True, False])
def test_50_and_one_who_has_moved_shifts_for_free_to_a_space_next_door(acts):
    table = Order(3, shifted_acts=acts).put(0, BAR, PRIMARY).put(1, BANK, PRIMARY)
    table.holds(2, "shove").has(2, dark=3).turn("move", 2)
    cast(table, "shove", BAR).play(PASS)
    assert table.state.seat == 0  # who has no influence, for the Church
    assert table.options() == [3 * BANK + SHARED, 3 * DRACULAS_CASTLE + SHARED]
    table.play(3 * BANK + SHARED).until("after acting")
    assert table.stock() == ({"coin": 3} if acts else {})


def test_50_the_space_must_be_empty_and_with_none_the_vampire_loses_its_action():
    table = Order(4).put(0, BAR, PRIMARY).put(1, BANK, PRIMARY).put(2, BANK, SHARED)
    table.put(3, DRACULAS_CASTLE, SHARED).holds(3, "shove").has(3, dark=1).turn("move", 3)
    assert cast(table, "shove", BAR).play(PASS).options() == [PASS]
    assert table.until("after acting").stock() == {} and table.v[0].cell == BAR


def test_51_a_defense_costs_what_the_attack_did_and_saves_only_its_player():
    """As in the lesson's example, two victims stand two steps away."""
    table = casting("pickpocket").put(1, BANK, SHARED).put(2, BANK, SHARED).holds(0, "ward")
    table.holds(1, "ward").holds(2, "ward").has(1, dark=2, coin=3).has(2, dark=1, coin=3)
    cast(table, "pickpocket", BANK).play(table.card("ward"), PASS)
    assert (table.state.seat, table.options()) == (2, [PASS])  # one dark short
    table.until("before acting")
    stocks = [{"dark": 7, "coin": 2}, {"coin": 3}, {"dark": 1, "coin": 1}]
    assert [table.stock(seat) for seat in range(3)] == stocks


def test_51_an_attack_spares_its_caster_and_takes_only_what_is_held():
    table = casting("pickpocket", dark=1).has(1, coin=1)
    cast(table, "pickpocket", VAMPIRIC_VILLAGE).until("before acting")
    assert [table.stock(seat) for seat in range(3)] == [{"coin": 1}, {}, {}]


def test_51_a_defenses_mark_must_suit_the_casters_location():
    table = casting("scare", **{"horror_cards.ward.mark": "day"}).holds(1, "ward").has(1, dark=2)
    cast(table.put(1, BANK), "scare", BANK)
    assert table.by_day(BANK).options() == [PASS]
    assert table.by_day(VAMPIRIC_VILLAGE).options() == [PASS, table.card("ward")]


@pytest.mark.parametrize("is_lost", [True, False])
def test_52_a_card_that_is_wholly_blocked_takes_no_used_slot(is_lost):
    table = casting("scare", blocked_card_is_lost=is_lost).put(1, BANK).holds(1, "ward")
    cast(table.has(1, dark=2), "scare", BANK).play(table.card("ward"), PASS)
    assert not table.v[0].used and list(table.v[1].used) == [table.horror("ward")]
    assert list(table.state.horror_discards if is_lost else table.v[0].hand) == [
        table.horror("scare")
    ]


def test_52_any_other_does_and_a_full_rack_loses_a_card():
    table = casting("scare").holds(0, "leech", "shove", "ward", used=True).put(1, BANK)
    cast(table, "scare", BANK).until("before acting")
    assert list(table.v[0].used) == list(map(table.horror, ["shove", "ward", "scare"]))
    assert list(table.state.horror_discards) == [table.horror("leech")]


def test_53_a_draw_over_five_cards_in_all_is_followed_by_a_discard_of_an_unused_one():
    table = Order().holds(0, "leech", "shove", "ward", used=True).holds(0, "scare", "slander")
    table.visit(VAMPIRIC_VILLAGE)
    assert (table.state.step, table.options()) == ("discard horror", sorted(set(table.v[0].hand)))
    table.play(table.horror("slander"))
    assert (table.state.step, len(table.v[0].hand), len(table.v[0].buried)) == ("acted", 2, 1)


def test_an_empty_deck_takes_back_the_discards():
    table = Order()
    table.state.horror_deck.move_to(table.v[1].buried)
    table.visit(VAMPIRIC_VILLAGE)
    assert (len(table.v[0].hand), len(table.state.horror_deck)) == (1, 39)

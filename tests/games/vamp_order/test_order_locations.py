"""The twelve locations, and the prey grid."""

import pytest
from order import Order

from fairfang_kernels.games.vamp_order.board import NOWHERE
from fairfang_kernels.games.vamp_order.discards import KINDS, PREY_CARD, PUPIL_CARD, UNUSED, USED
from fairfang_kernels.games.vamp_order.market import MOST_TRADES
from fairfang_kernels.games.vamp_order.names import (
    BANK,
    BAR,
    BLUE,
    CEMETERY,
    CHURCH,
    DARK,
    DRACULAS_CASTLE,
    FOREST,
    GOODS,
    HUMAN_VILLAGE,
    INFLUENCE,
    INSTITUTE,
    KINGS_CASTLE,
    LABORATORY,
    MARKET,
    RED,
    RING,
    VAMPIRIC_VILLAGE,
)
from fairfang_kernels.games.vamp_order.prey import EAST, NORTH, SOUTH, WEST, fill_grid
from fairfang_kernels.games.vamp_order.printed import PRIMARY, SHARED
from fairfang_kernels.games.vamp_order.state import EMPTY, PASS


def buy(good):
    return 1 + 2 * good


def sell(good):
    return 2 + 2 * good


def sale(kind, card):
    return 1 + KINDS * card + kind


def test_21_the_bank():
    sides = (PRIMARY, False), (SHARED, False), (PRIMARY, True)
    assert [Order().visit(BANK, *side).stock()["coin"] for side in sides] == [4, 3, 3]
    assert 3 * BANK + SHARED not in Order().by_day(BANK).moving().options()


def test_22_the_bar():
    assert Order().visit(BAR, PRIMARY).stock() == {"vigor": 1, "influence": 1}
    assert Order().has(fear=1).visit(BAR, day=True).play(0).stock() == {
        "red": 1,
        "vigor": 1,
        "fear": 1,
    }
    assert Order().has(fear=1).visit(BAR, day=True).play(1).stock() == {"vigor": 1}


def test_23_the_day_church_gives_the_token_for_the_next_round_and_no_hunt():
    table = Order(3).lay(0, "nun")
    table.state.first = table.state.first_token = 2
    table.visit(CHURCH, PRIMARY, day=True)
    assert (table.stock(), table.state.step) == ({"influence": 1, "fear": 1}, "acted")
    assert table.until("before acting").state.seat == 2
    assert table.event("new round").state.seat == table.event("new round", 2).state.seat == 0


def test_23_the_night_church_hunts_the_religious():
    assert Order().lay(0, "nun").lay(1, "miller").visit(CHURCH, PRIMARY).options() == [1]


@pytest.mark.parametrize("day", [False, True])
def test_24_the_market_takes_any_mix_of_trades_one_token_at_a_time(day):
    table = Order().has(ring=1).visit(MARKET, day=day)
    assert table.options() == [PASS, sell(RING)]
    table.play(sell(RING), buy(BLUE), buy(RED), sell(RED), buy(DARK), PASS)
    assert table.stock() == {"dark": 1, "blue": 1, "coin": 1}


def test_24_trades_that_break_even_come_to_an_end():
    table = Order().has(coin=1).visit(MARKET)
    table.state.turn.count = MOST_TRADES - 2
    assert table.play(buy(DARK), sell(DARK)).options() == [PASS]


def test_25_a_purchase_makes_the_next_dearer_down_to_the_bottom():
    table, paid = Order().has(coin=99).visit(MARKET), []
    for _ in range(6):
        before = table.stock()["coin"]
        paid.append(before - table.play(buy(RING)).stock()["coin"])
    assert paid == [5, 6, 6, 7, 8, 8]


@pytest.mark.parametrize(("good", "cube", "coins"), [(INFLUENCE, 2, 4), (RING, 0, 4), (RED, 0, 1)])
def test_26_a_sale_pays_one_less_but_at_least_one_as_in_the_lessons_examples(good, cube, coins):
    table = Order().has(**{GOODS[good]: 1})
    table.state.cubes[good] = cube
    assert table.visit(MARKET).play(sell(good)).stock() == {"coin": coins}
    assert table.state.cubes[good] == max(cube - 1, 0)


def test_27_draculas_castle():
    table = Order().has(coin=7).visit(DRACULAS_CASTLE)
    assert table.options() == [0, 1, 2] and table.play(2).stock() == {"letter": 2, "coin": 1}
    table = Order().has(coin=6).visit(DRACULAS_CASTLE, day=True)
    assert table.play(2).stock() == {"letter": 2, "influence": 2}


@pytest.mark.parametrize("day", [False, True])
def test_28_the_forest_sheds_two_fear(day):
    assert Order().has(fear=3).visit(FOREST, day=day).stock() == {"fear": 1}
    assert Order().has(fear=1).visit(FOREST, day=day).stock() == {}


def test_29_the_vampiric_village_gives_goods_and_horror_cards():
    table = Order().visit(VAMPIRIC_VILLAGE, PRIMARY)
    assert (table.stock(), len(table.v[0].hand)) == ({"dark": 2, "vigor": 1}, 1)
    table = Order().visit(VAMPIRIC_VILLAGE, day=True)
    assert (table.stock(), len(table.v[0].hand)) == ({"red": 1, "coin": 1}, 0)


def test_30_the_institute_hires_up_to_two_from_the_windows_of_its_side():
    assert Order().has(letter=1, dark=1).visit(INSTITUTE, PRIMARY, day=True).options() == [0, 2, 4]
    assert Order().has(dark=9).visit(INSTITUTE, PRIMARY).options() == [PASS]
    table = Order().has(letter=3, dark=4).visit(INSTITUTE, PRIMARY)
    assert table.options() == [0, 1, 3, 5]
    assert table.play(3, 5).options() == [PASS] and table.stock() == {"dark": 1, "letter": 1}


def test_31_the_row_slides_only_after_all_hires():
    table = Order().has(letter=2, dark=1)
    row = list(table.state.row)
    table.visit(INSTITUTE, PRIMARY).play(1, 3, PASS)
    assert list(table.v[0].pupils) == [row[0], row[2]]
    assert (
        list(table.state.row)[:4] == [row[1], *row[3:6]] and EMPTY not in list(table.state.row)[:6]
    )


def test_31_a_third_pupil_sends_one_of_the_owners_choice_to_the_cemetery():
    table = Order().teaches(0, "heir", "clerk").has(letter=1).visit(INSTITUTE, PRIMARY)
    heir = table.play(1, PASS).v[0].pupils[0]
    assert table.options() == sorted(set(table.v[0].pupils))
    assert heir not in table.play(heir).v[0].pupils and table.state.dead_pupils == 1


def test_31_a_pupils_bonus_comes_with_its_masters_action_and_not_a_minions():
    assert Order().teaches(0, "clerk").visit(BANK).stock() == {"coin": 4}
    assert Order().teaches(0, "clerk").minion(0, BANK).errand(BANK).stock() == {"coin": 3}
    table = Order().teaches(0, "butcher").lay(0, "duchess").lay(1, "duchess")
    assert table.visit(KINGS_CASTLE).play(1, 2).stock()["red"] == 1
    assert Order().teaches(0, "steward").event("noon").stock() == {"coin": 2}


def test_32_the_village_hunts_villagers_and_the_castle_nobles_with_any_extras():
    def grid():
        return Order().lay(0, "miller").lay(1, "duchess").lay(2, "nun")

    assert (
        grid().visit(HUMAN_VILLAGE).options()
        == grid().visit(HUMAN_VILLAGE, day=True).options()
        == [1]
    )
    table = grid().visit(KINGS_CASTLE, PRIMARY, day=True)
    assert table.options() == [2] and table.stock() == {"fear": 1}
    table = Order().visit(HUMAN_VILLAGE, PRIMARY)
    assert (table.stock(), table.state.step) == ({"vigor": 1}, "acted")


def test_33_the_laboratory_buys_horror_cards_and_frees_their_slots():
    table = Order().holds(0, "ward").holds(0, "scare", "leech", used=True).visit(LABORATORY)
    assert table.play(sale(UNUSED, table.horror("ward"))).stock() == {"dark": 1, "coin": 2}
    table.play(*(sale(USED, table.horror(name)) for name in ("scare", "leech")))
    assert table.stock()["perversion"] == 2 and not table.v[0].used


def test_34_it_buys_prey_with_a_religious_lower_half_and_pupils_at_an_influence():
    table = Order().keeps(0, "miller", "monk").visit(LABORATORY)
    table.play(*(sale(PREY_CARD, card) for card in list(table.v[0].prey)))
    assert table.stock() == {"dark": 2, "blue": 1, "perversion": 2} and len(table.state.graves) == 2
    table = Order().teaches(0, "clerk", "dancer").has(influence=1).visit(LABORATORY)
    table.play(*(sale(PUPIL_CARD, card) for card in list(table.v[0].pupils)))
    assert table.stock() == {"dark": 4, "perversion": 4} and table.state.dead_pupils == 2


def test_35_all_digs_are_paid_for_first_as_in_the_lessons_example():
    table = Order().buries("thief", "thief", "baron").has(dark=5, coin=9).visit(CEMETERY, day=True)
    assert table.options() == [0, 1, 2]  # though a thief's dark would pay for a third
    assert table.play(2).stock() == {"dark": 1, "coin": 7}
    assert Order().buries("thief").has(dark=9, coin=9).visit(CEMETERY).options() == [0, 1]


def test_36_a_day_dig_is_blind_and_a_dearer_night_dig_sees_two():
    def graves():
        return Order().buries("miller", "duchess", "nun").has(dark=3, coin=1)

    table = graves().visit(CEMETERY, day=True).rolls(2).play(1, PASS)
    assert table.prey_names(table.state.seen) == ["duchess"]
    table = graves().visit(CEMETERY).rolls(2, 1).play(1, PASS)
    assert table.stock() == {} and table.options() == [0, 1]
    assert table.play(1).stock() == {"red": 2}
    assert sorted(table.prey_names(table.state.graves)) == ["duchess", "nun"]


def test_37_a_dug_card_pays_and_leaves_and_a_religious_one_pays_its_lower_half():
    table = Order().buries("nun", "duchess").has(dark=4, coin=2).visit(CEMETERY, day=True)
    assert table.play(2).until("exhume").stock() == {"blue": 2, "perversion": 2}
    assert not table.state.graves and not table.v[0].prey and len(table.state.prey_gone) == 2


def test_38_exhuming_puts_an_active_minion_on_or_beside_the_cemetery():
    table = Order().mourns().minion(0, BANK, active=False).has(dark=2).visit(CEMETERY).play(0)
    assert table.options() == [PASS, 1 + HUMAN_VILLAGE, 1 + LABORATORY, 1 + CEMETERY]
    assert 1 + LABORATORY not in table.hunter_at(LABORATORY).options()
    minion = table.play(1 + CEMETERY).v[0].minion
    assert (minion.cell, minion.is_active, minion.last_site) == (CEMETERY, True, NOWHERE)
    assert (table.stock(), table.state.dead_pupils, table.state.pupils_gone) == ({}, 0, 1)
    assert Order().has(dark=2).visit(CEMETERY).play(0).options() == [PASS]


def test_39_by_day_the_night_board_is_out_of_reach():
    table = Order().lay(1, "miller").lay(5, "miller")
    assert table.visit(HUMAN_VILLAGE).options() == [2, 6]
    assert table.visit(HUMAN_VILLAGE, day=True).options() == [2]
    assert table.play(2).options() == [PASS]


def test_40_a_second_prey_lies_beside_the_first_and_brings_fear_and_perversion():
    table = Order().lay(3, "miller").lay(7, "miller").lay(4, "smith").lay(2, "duchess")
    table.lay(6, "pedlar").visit(HUMAN_VILLAGE).play(4)
    assert table.options() == [PASS, 8]  # not round the edge, nor on a diagonal, nor a noble
    assert table.play(8).stock() == {"red": 4, "perversion": 1, "fear": 1}
    assert table.state.step == "acted"


def test_41_a_hunter_gets_the_top_half_and_the_tokens_and_the_place_stays_empty():
    table = Order().lay(0, "monk", tokens=2).visit(CHURCH, PRIMARY).has().play(1, PASS)
    assert table.stock() == {"dark": 2, "vigor": 1, "ring": 1}
    assert (table.event("flip").state.grid[0], table.state.tokens[0]) == (EMPTY, 0)


def test_42_nobles_give_blue_and_the_religious_a_ring():
    for card in Order().settings.prey.values():
        assert ("blue" in card.gives, "ring" in card.gives) == (
            card.rank == "noble",
            card.rank == "religious",
        )


def test_43_prey_over_the_slots_go_to_the_cemetery_once_the_hunt_is_done():
    table = Order().keeps(0, "nun", "monk", "baron").lay(0, "miller").lay(1, "smith")
    table.visit(HUMAN_VILLAGE).play(1, 2)
    assert (table.state.step, len(table.options())) == ("discard prey", 5)
    table.play(table.v[0].prey[0]).play(table.v[0].prey[0])
    assert table.prey_names(table.state.graves) == ["nun", "monk"] and table.state.step == "acted"


def smudged(table):
    table.state.prey_deck.move_to(table.state.prey_gone)
    fill_grid(table.rules, table.state, table.dice)
    return table.state


def test_44_each_smudge_puts_a_dark_on_the_card_that_it_points_to():
    table = Order().lay(0, "miller", (EAST,)).lay(5, "miller", (NORTH,)).lay(1, "pedlar", (SOUTH,))
    table.lay(3, "pedlar", (EAST,)).lay(4, "smith", (WEST,)).lay(7, "smith", (SOUTH,))
    assert {place: n for place, n in enumerate(smudged(table).tokens) if n} == {1: 2, 5: 1}
    table = Order(old_smudges_fire=False).lay(0, "miller", (EAST,)).lay(1, "miller")
    assert not any(smudged(table).tokens)


def test_45_four_dark_printed_or_placed_taints_a_prey_out_of_the_game():
    table = Order().lay(0, "miller", (EAST,), tokens=3).lay(1, "thief", tokens=2)
    state = smudged(table.lay(8, "smith", tokens=4))
    assert [place for place, card in enumerate(state.grid) if card != EMPTY] == [0]
    assert not state.graves and list(state.tokens)[:2] == [3, 0]

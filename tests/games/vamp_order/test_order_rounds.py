"""Set-up and the round. A test's number is its rule's, in the order that the game is taught."""

from collections import Counter

import pytest
from order import Order, fresh

from fairfang_kernels.games.vamp_order.board import NOWHERE
from fairfang_kernels.games.vamp_order.names import (
    BANK,
    BAR,
    CHURCH,
    COIN,
    FEAR,
    FOREST,
    GOODS,
    HUMAN_VILLAGE,
    INFLUENCE,
    MARKET,
    RED,
    VAMPIRIC_VILLAGE,
)
from fairfang_kernels.games.vamp_order.prey import NIGHT_BOARD
from fairfang_kernels.games.vamp_order.printed import NO_SPACE, PRIMARY, SHARED
from fairfang_kernels.games.vamp_order.state import CENTRE, EMPTY, PASS
from helpers import near
from script import seeded


def set_ups(count):
    script = fresh()
    for seed in range(count):
        state = script.match.blank()[0]
        script.match.game.setup(script.rules, state, seeded(seed))
        yield state


def test_01_the_locations_are_shuffled_into_a_grid_at_night():
    states = list(set_ups(240))
    assert all(sorted(s.site_at) == list(range(12)) and s.day == 0 for s in states)
    places = Counter(state.cell_of[BANK] for state in states)
    assert all(near(places[cell] / 240, 1 / 12, 11 / 144, 240) for cell in range(12))


def test_02_only_the_five_decks_are_used_and_each_is_shuffled():
    rules, states = fresh().rules, list(set_ups(8))
    decks = rules.horror_deck, rules.tributes, rules.dracula_deck, rules.prey, rules.pupil_deck
    assert list(map(len, decks)) == [40, 6, 8, 48, 21]
    assert len({tuple(s.grid) for s in states}) == len({tuple(s.row) for s in states}) == 8
    assert len({s.vampire[0].hand[0] for s in states}) > 1


def test_03_six_pupils_and_sixteen_prey_are_laid_out_with_their_smudges():
    state = fresh().state
    assert sum(pupil != EMPTY for pupil in state.row) == 6
    assert EMPTY not in state.grid and len(state.grid) == 16 and sum(state.tokens) > 0
    assert [place for place in range(16) if NIGHT_BOARD >> place & 1] == [5, 6, 9, 10]


def test_04_the_market_the_cemetery_and_van_helsing_start_as_printed():
    state = fresh().state
    assert not any(state.cubes) and not state.graves and not state.dead_pupils
    assert state.site_at[state.van_helsing] == CHURCH
    assert not any(vampire.stock[FEAR] for vampire in state.vampire)


def test_05_a_player_starts_with_three_goods_and_a_card_in_the_village():
    state = fresh().state
    for own in state.vampire:
        assert {GOODS[g]: n for g, n in enumerate(own.stock) if n} == {
            "coin": 1,
            "vigor": 1,
            "red": 1,
        }
        assert (len(own.hand), own.minion.cell, own.chamber) == (1, NOWHERE, CENTRE)
        assert (state.site_at[own.cell], own.space) == (VAMPIRIC_VILLAGE, NO_SPACE)


def test_06_seats_five_and_six_get_a_second_red():
    assert [vampire.stock[RED] for vampire in fresh(6).state.vampire] == [1, 1, 1, 1, 2, 2]


def test_07_each_phase_goes_round_the_table_before_the_next():
    table, seen = Order(3).minion(2, BANK).minion(1, BAR), []
    while table.moves() and table.state.round == 1:
        if table.state.step in ("advance", "before acting", "errand", "van helsing", "flip"):
            seen.append((table.state.step, table.state.seat))
        table.play(table.options()[0])
    turns = [(step, seat) for step in ("advance", "before acting") for seat in range(3)]
    assert seen[:-2] == [*turns, ("errand", 1), ("errand", 2)]
    assert [step for step, _ in seen[-2:]] == ["van helsing", "flip"]


def test_08_noon_follows_rounds_4_12_and_20_and_midnight_8_and_16():
    script = fresh()
    hours = [(s.round, s.step, s.day) for s in script.wander(1) if s.step in ("noon", "reveal")]
    noon, midnight = ("noon", 2**12 - 1), ("reveal", 0)
    assert hours == [(4, *noon), (8, *midnight), (12, *noon), (16, *midnight), (20, *noon)]
    assert (script.state.round, script.state.high_tables) == (20, 3)


def test_09_seven_goods_trade_for_coins_and_seven_buy_power():
    table = Order().has(coin=9, perversion=3, fear=3, favor=1).visit(MARKET)
    assert table.options() == [PASS, *range(1, 15, 2)]  # only purchases
    table = Order().has(dark=9, letter=9, fear=9).turn("table").play(PASS)
    assert table.options() == [PASS]


@pytest.mark.parametrize("recall", ["perfect", "none"])
def test_10_screens_and_hands_are_secret_but_boards_influence_and_fear_are_not(recall):
    table = Order(recall=recall).has(1, influence=2, fear=3, coin=7).has(0, coin=4)
    table.holds(0, "ward").holds(1, "scare", "leech").holds(1, "shove", used=True).keeps(1, "nun")
    twins = list(table.redeals(0, 20))
    for own, rival in (twin.vampire for twin in twins):
        assert (own.stock[COIN], list(own.hand)) == (4, [table.horror("ward")])
        assert (rival.stock[INFLUENCE], rival.stock[FEAR], len(rival.hand)) == (2, 3, 2)
        assert [*rival.used, *rival.prey] == [*table.v[1].used, *table.v[1].prey]
    assert len({tuple(twin.vampire[1].hand) for twin in twins}) > 5
    assert (len({twin.vampire[1].stock[COIN] for twin in twins}) > 1) == (recall == "none")


def test_69_one_line_flips_each_round_from_east_to_west():
    table = Order()
    days = [table.event("flip", round_).state.day for round_ in range(1, 9)]
    assert days == [0o7, 0o77, 0o777, 0o7777, 0o7770, 0o7700, 0o7000, 0]


def test_70_a_vampire_takes_the_icon_that_showed_before_the_flip():
    table = Order(3).put(0, BANK, SHARED).has(coin=2).put(1, BAR, PRIMARY).minion(2, CHURCH)
    table.event("flip")
    assert [table.stock(seat) for seat in range(3)] == [{"coin": 1}, {}, {}]
    assert table.event("flip", 5).stock(1) == {"vigor": 1}
    assert Order(icons_before_flip=False).put(0, BANK).event("flip").stock() == {"coin": 1}


def test_71_after_a_flip_a_vampire_keeps_its_kind_of_space_if_it_can():
    table = Order().put(0, HUMAN_VILLAGE, SHARED).put(1, HUMAN_VILLAGE, PRIMARY).event("flip", 3)
    assert [own.space for own in table.v] == [SHARED, PRIMARY]
    assert Order().put(0, BAR, PRIMARY).event("flip").v[0].space == SHARED


def test_71_of_several_for_one_space_the_earliest_to_act_gets_it():
    table = Order(3).put(0, BANK, PRIMARY).put(1, BANK, SHARED).put(2, BANK, SHARED)
    table.state.first = 2
    table.event("flip")
    assert [(own.cell, own.space) for own in table.v] == [(BANK, NO_SPACE)] * 2 + [(BANK, PRIMARY)]


def test_the_stand_in_smudges_taint_about_one_set_up_in_seventy():
    tainted = sum(len(state.prey_gone) > 0 for state in set_ups(700))
    assert tainted and near(tainted / 700, 1 / 70, 1 / 70, 700)


def test_a_layout_may_pin_some_locations_and_shuffle_the_rest():
    states = [fresh(seed=seed, layout={"forest": 5}).state for seed in range(6)]
    assert {state.cell_of[FOREST] for state in states} == {4}
    assert len({tuple(state.site_at) for state in states}) == 6


def test_a_rotating_token_passes_left_unless_it_was_taken():
    table = Order(3, first_player="rotates")
    assert table.event("new round").state.first == 1
    table.state.first_token = 0
    assert table.event("new round", 2).state.first == 0


def test_an_opening_midnight_comes_before_round_one():
    script = fresh(opening_midnight=True)
    steps = [state.step for state, _ in zip(script.wander(1), range(12), strict=False)]
    assert steps[0] == "bid" and steps.index("dracula") < steps.index("advance")

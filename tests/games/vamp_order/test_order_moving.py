"""Movement, minions and Van Helsing."""

import pytest
from order import Order

from fairfang_kernels.games.vamp_order.board import MOST_PATHS, NOWHERE, all_paths
from fairfang_kernels.games.vamp_order.names import (
    BANK,
    BAR,
    CEMETERY,
    CHURCH,
    DARK,
    DRACULAS_CASTLE,
    FOREST,
    HUMAN_VILLAGE,
    INSTITUTE,
    KINGS_CASTLE,
    LABORATORY,
    MARKET,
    VAMPIRIC_VILLAGE,
)
from fairfang_kernels.games.vamp_order.printed import PRIMARY, SHARED
from fairfang_kernels.games.vamp_order.state import PASS, WAKE
from fairfang_kernels.games.vamp_order.van_helsing import fear_risk

ALL = range(12)


def test_11_a_vampire_must_go_elsewhere_as_far_as_it_can_pay():
    assert Order().has(vigor=9, dark=1, influence=1).moving().reach() == {*ALL} - {VAMPIRIC_VILLAGE}
    assert Order().by_day(*ALL).moving().reach() == {MARKET, INSTITUTE, KINGS_CASTLE}
    assert max(map(len, all_paths())) == MOST_PATHS


def test_12_with_up_to_four_the_second_step_is_free_after_a_night_one():
    reach = Order(4).by_day(MARKET, INSTITUTE, LABORATORY).moving().reach()
    assert reach == {MARKET, INSTITUTE, KINGS_CASTLE, LABORATORY}


def test_13_with_five_or_six_the_third_step_is_free_after_two_night_ones():
    beyond = {BAR, FOREST, CEMETERY}
    assert beyond <= Order(5).moving().reach()
    reach = Order(5).by_day(DRACULAS_CASTLE, BANK, INSTITUTE).moving().reach()
    assert reach & beyond == {CEMETERY} and {BANK, HUMAN_VILLAGE} <= reach


def test_14_a_later_step_costs_red_by_day_and_vigor_by_night():
    table = Order().by_day(MARKET, INSTITUTE, BANK, DRACULAS_CASTLE).has(red=2, vigor=2)
    assert table.moving().go(BAR).stock() == {"red": 1, "vigor": 1}
    assert table.state.paid_steps[0] == 2


def test_14_a_longer_route_is_offered_only_if_it_saves_something():
    assert len(Order().has(red=9, vigor=9).moving().play(3 * FOREST + SHARED).options()) == 1
    fares = []
    for route in range(2):
        table = Order().by_day(MARKET, INSTITUTE, BANK).has(red=2, vigor=2)
        fares.append(table.moving().go(BAR, route).stock())
    assert sorted(fares, key=len) == [{"red": 2}, {"red": 1, "vigor": 1}]


def test_15_a_move_ends_on_a_space_with_room():
    table = Order(3).put(1, INSTITUTE, PRIMARY).put(2, BANK, SHARED).moving()
    assert INSTITUTE not in table.reach()
    assert {3 * BANK + PRIMARY, 3 * BANK + SHARED} <= set(table.options())


@pytest.mark.parametrize(("mover", "holder"), [(0, 1), (1, 0)])
def test_16_a_primary_is_full_whether_or_not_its_occupant_has_moved(mover, holder):
    options = Order().put(holder, BANK, PRIMARY).moving(mover).options()
    assert 3 * BANK + PRIMARY not in options and 3 * BANK + SHARED in options


def test_a_vampire_with_nowhere_to_go_stays_and_does_not_act():
    table = Order().by_day(*ALL).put(0, BANK, PRIMARY).hunter_at(MARKET)
    table.rules.sides[2 * BAR + 1].spaces = PRIMARY
    assert table.put(1, BAR, PRIMARY).moving().options() == [PASS]
    table.until("after acting")
    assert (table.v[0].cell, table.stock(), table.state.shut_out[0]) == (BANK, {}, 1)


def test_17_the_night_church_needs_an_influence_that_it_does_not_take():
    assert CHURCH not in Order().hunter_at(CEMETERY).put(0, BAR).moving().reach()
    assert CHURCH in Order().hunter_at(CEMETERY).put(0, BAR).by_day(CHURCH).moving().reach()
    table = Order().hunter_at(CEMETERY).put(0, BAR).has(influence=1).moving().go(CHURCH)
    assert table.stock() == {"influence": 1}


def test_18_by_day_he_bars_his_location_even_the_forest():
    table = Order().by_day(FOREST).hunter_at(FOREST).put(0, HUMAN_VILLAGE)
    reach = table.has(red=1, influence=1).moving().reach()
    assert not {FOREST, CHURCH} & reach
    table.minion(0, HUMAN_VILLAGE).has(dark=3).turn("minion")
    assert not {1 + FOREST, 1 + CHURCH} & set(table.options())  # the way round takes four steps
    assert 1 + CHURCH in table.has(dark=4).options()


def test_19_by_night_crossing_him_is_a_fear_roll_and_stopping_costs_a_dark_too():
    assert Order().hunter_at(MARKET).moving().rolls(1).go(BANK).stock() == {"fear": 1}
    assert Order().hunter_at(MARKET).moving().rolls(2).go(BANK).stock() == {}
    assert MARKET not in Order().hunter_at(MARKET).moving().reach()
    assert Order().hunter_at(MARKET).has(dark=1).moving().rolls(1).go(MARKET).stock() == {"fear": 1}


def test_19_in_the_night_forest_he_hinders_nobody():
    table = Order().hunter_at(FOREST).put(0, HUMAN_VILLAGE).moving().rolls(1).go(FOREST)
    assert table.stock() == {} and len(table.dice.draws) == 1


@pytest.mark.parametrize("day", [(), (MARKET,)])
def test_20_a_favor_cancels_him_for_one_turn_but_not_for_a_minion(day):
    table = Order().hunter_at(MARKET).by_day(*day).has(favor=1).turn("move").play(PASS, 1)
    assert table.rolls(1).go(MARKET).stock() == {}
    table.minion(0, BANK).has(favor=1, dark=1).turn("minion")
    assert (1 + MARKET in table.options()) == (not day)


def test_a_pupil_or_a_dracula_card_adds_a_free_step():
    assert BAR not in Order().moving().reach()
    assert BAR in Order().teaches(0, "coachman").moving().reach()
    table = Order()
    table.state.dracula = list(table.settings.dracula_cards).index("fog")
    assert BAR in table.moving().reach()


@pytest.mark.parametrize(
    ("cell", "cost"), [(VAMPIRIC_VILLAGE, 1), (MARKET, 1), (BANK, 1), (BAR, 2)]
)
def test_54_reactivating_costs_1_on_the_way_and_2_from_afar(cell, cost):
    table = Order().minion(0, cell, active=False).has(dark=2).moving().go(BANK).play(WAKE)
    assert (table.v[0].stock[DARK], table.v[0].minion.is_active) == (2 - cost, True)


def test_54_it_may_be_done_before_or_after_acting_too():
    table = Order().minion(0, BANK, active=False).has(dark=1).put(0, BANK, SHARED).turn("act")
    assert table.options() == table.play(PASS).until("after acting").options() == [PASS, WAKE]
    assert table.put(0, BAR, PRIMARY).turn("act").options() == [PASS]
    assert table.teaches(0, "overseer").options() == [PASS, WAKE]


def test_55_a_minion_pays_a_dark_for_each_step_and_may_then_act():
    table = Order().minion(0, KINGS_CASTLE).has(dark=3)
    assert 1 + BAR not in table.turn("minion").options()
    assert table.errand(BANK).stock() == {"coin": 3}


def test_56_only_acting_makes_it_inactive():
    table = Order().minion(0, MARKET).has(dark=1)
    assert table.turn("minion").play(PASS).v[0].minion.is_active
    assert table.turn("minion").play(1 + BANK, PASS).v[0].minion.is_active
    assert not table.errand(BANK).v[0].minion.is_active


def test_57_it_repeats_no_action_and_copies_not_its_master():
    table = Order().minion(0, BANK).has(dark=9).errand(BANK)

    def may_act(cell):
        table.v[0].minion.is_active = True
        return table.turn("minion").play(1 + cell).options() == [PASS, 1]

    assert not may_act(BANK) and may_act(BAR) and not may_act(BANK)  # moving alone does not do
    table.errand(BAR)
    assert may_act(BANK)
    table.put(0, BANK, SHARED)
    assert not may_act(BANK) and table.v[0].minion.cell == BANK


def test_58_it_uses_the_shared_space_or_else_the_primary_whoever_is_there():
    assert Order().minion(0, BANK).errand(BANK).stock() == {"coin": 3}
    table = Order().minion(0, BAR).put(1, BAR, PRIMARY).errand(BAR)
    assert table.stock() == {"vigor": 1, "influence": 1}


@pytest.mark.parametrize("blocks", [False, True])
def test_58_whether_it_then_blocks_that_space_is_a_ruling(blocks):
    table = Order(minions_block=blocks).minion(0, INSTITUTE).errand(INSTITUTE)
    assert (INSTITUTE in table.moving(1).reach()) != blocks


def test_59_it_pays_to_enter_a_busy_market():
    assert Order().minion(0, MARKET).has(coin=1).errand(MARKET).stock() == {"coin": 1}
    table = Order().minion(0, MARKET).put(1, MARKET, SHARED)
    assert table.turn("minion").play(1 + MARKET).options() == [PASS]
    assert table.has(coin=1).errand(MARKET).stock() == {}


def test_59_it_hunts_one_prey_and_sells_one_used_card_and_one_prey():
    table = Order().minion(0, HUMAN_VILLAGE).lay(0, "miller").lay(1, "miller")
    assert table.errand(HUMAN_VILLAGE).play(1).state.step == "acted"
    table = Order().minion(0, LABORATORY).keeps(0, "miller", "smith").teaches(0, "clerk")
    table.holds(0, "ward").holds(0, "scare", "leech", used=True).errand(LABORATORY)
    assert len(table.options()) == 5
    table.play(table.options()[1]).play(table.options()[1])
    assert table.options() == [PASS] and table.stock() == {"dark": 1, "perversion": 2}


@pytest.mark.parametrize("day", [(), (CHURCH,)])
def test_60_it_dies_if_it_stops_at_the_church(day):
    table = Order().hunter_at(CEMETERY).by_day(*day).minion(0, BAR).has(dark=1)
    table.turn("minion").play(1 + CHURCH)
    assert (table.v[0].minion.cell, table.state.pupils_gone, table.stock()) == (NOWHERE, 1, {})


def test_61_it_crosses_him_freely_by_night_but_is_lost_if_it_acts_there():
    table = Order().hunter_at(MARKET).minion(0, VAMPIRIC_VILLAGE).has(dark=2).errand(BANK)
    assert table.stock() == {"coin": 3} and table.play(PASS).v[0].minion.cell == BANK
    table = Order().hunter_at(BANK).minion(0, MARKET).has(dark=1).errand(BANK).play(PASS)
    assert table.stock() == {"coin": 3} and table.v[0].minion.cell == NOWHERE
    table = Order().hunter_at(FOREST).minion(0, FOREST).errand(FOREST).play(PASS)
    assert table.v[0].minion.cell == FOREST


def chased(cell, start=CHURCH, **rules):
    return Order(3, **rules).hunter_at(start).put(0, cell).has(influence=1)


def test_62_he_heads_for_the_sole_leader_and_goes_across_before_down():
    assert chased(KINGS_CASTLE).event("van helsing").state.van_helsing == FOREST
    assert chased(BANK).event("van helsing").state.van_helsing == BAR
    table = chased(KINGS_CASTLE, horizontal="north-south")
    assert table.event("van helsing").state.van_helsing == BAR
    assert chased(BANK).has(1, influence=1).event("van helsing").state.van_helsing == CHURCH


def test_63_he_takes_a_second_step_after_a_day_one_but_stops_at_his_target():
    assert chased(CEMETERY).by_day(FOREST).event("van helsing").state.van_helsing == HUMAN_VILLAGE
    assert chased(BAR).by_day(BAR).event("van helsing").state.van_helsing == BAR


def test_63_whoever_is_in_his_way_is_attacked_in_place_of_the_target():
    table = chased(BANK).put(1, BAR).event("van helsing")
    assert (table.state.step, table.state.victims) == ("attacked", 0b010)


@pytest.mark.parametrize(("attacks", "step"), [(False, "flip"), (True, "attacked")])
def test_63_whether_he_attacks_without_moving_is_a_ruling(attacks, step):
    assert chased(CHURCH, attacks_in_place=attacks).event("van helsing").state.step == step


def test_64_the_risk_of_fear_rises_with_everybodys_fear():
    table = Order(3)
    risks = [
        fear_risk(table.rules, table.has(1, fear=n).has(2, fear=1).state, 0) for n in range(20)
    ]
    assert risks == [min(5, 1 + (n + 1) // 3) for n in range(20)]
    assert fear_risk(table.rules, table.teaches(0, "lookout").state, 0) == 4


def test_65_those_he_passes_roll_for_fear_and_those_he_reaches_are_attacked_too():
    table = chased(BANK).has(influence=1, red=1, coin=3).put(1, BAR).by_day(BAR, BANK)
    table.rolls(1, 1, 2, 1).event("van helsing").until("flip")
    assert table.stock(1) == {"fear": 1}
    assert table.stock() == {"influence": 1, "coin": 1, "fear": 1}  # orange 1, and yellow 2
    table = chased(BAR).has(influence=1, vigor=2).rolls(4, 6).event("van helsing").until("flip")
    assert table.stock() == {"influence": 1, "vigor": 1} and not table.dice.draws  # blue 4


def test_66_what_is_not_held_is_not_lost_and_the_best_prey_goes_first():
    assert chased(BAR).rolls(2, 6).event("van helsing").until("flip").stock() == {"influence": 1}
    table = chased(BAR).keeps(0, "miller", "nun", "duchess")
    for _ in range(3):
        table.hunter_at(CHURCH).rolls(6, 6).event("van helsing").until("flip")
    assert table.prey_names(table.state.graves) == ["nun", "duchess", "miller"]


def test_66_orange_5_takes_a_pupil_or_else_the_minion():
    table = chased(BAR).by_day(BAR).teaches(0, "clerk", "dancer").minion(0, CEMETERY)
    table.rolls(5, 1, 6).event("van helsing").until("discard pupil")
    assert len(table.options()) == 2
    table.until("flip")
    assert (len(table.v[0].pupils), table.state.dead_pupils) == (1, 1)
    assert table.v[0].minion.cell == CEMETERY
    table = chased(BAR).by_day(BAR).minion(0, CEMETERY).rolls(5, 1, 6).event("van helsing")
    assert (table.until("flip").v[0].minion.cell, table.state.pupils_gone) == (NOWHERE, 1)


def test_67_he_kills_the_minions_that_he_lands_on_and_no_others():
    table = chased(CEMETERY).by_day(FOREST).minion(1, FOREST).minion(2, HUMAN_VILLAGE)
    table.rolls(1).event("van helsing")
    assert [own.minion.cell for own in table.v] == [NOWHERE, FOREST, NOWHERE]
    assert table.stock(2) == {} and table.dice.draws


@pytest.mark.parametrize("day", [(), (FOREST,)])
def test_68_the_forest_hides_vampires_but_not_minions(day):
    table = chased(CEMETERY).by_day(*day).put(1, FOREST, SHARED).minion(2, FOREST)
    table.rolls(1).event("van helsing")
    assert table.state.step == "flip" and table.dice.draws
    assert table.v[2].minion.cell == (FOREST if day else NOWHERE)

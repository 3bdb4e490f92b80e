"""A scripted case for each rule, ruling and stand-in."""

import pytest
from castle import GAPS, Castle

from fairfang_kernels.games.jagd_der_vampire.cards import (
    BRIDGE,
    DUEL_1,
    DUEL_2,
    DUEL_3,
    ELIXIR_1,
    GLOVE,
    SPEED,
    SPELLS,
    fate_name,
)
from fairfang_kernels.games.jagd_der_vampire.state import (
    FLY,
    NO,
    PAY_FEE,
    PEEK,
    RESUPPLY,
    ROLL_DOUBLE,
    STOP,
    WALK,
    YES,
)
from script import Script


def at_the_door(*others, **rules):
    game = Castle("r5", *others, **rules).bridge("r5 yard")
    game.state.tomato = 2
    return game


def test_the_set_up():
    game = Script("jagd-der-vampire", 6)
    state = game.state
    assert (list(state.bottles), state.reserve) == ([4] * 6, 36)
    assert [hand.size() for hand in state.hand] == [3] * 6
    assert (len(state.display), len(state.deck), state.bridged) == (3, 9, 0)
    assert list(game.rules.spell_cards) == [4, 3, 2, 4, 3, 6, 4, 2, 2]
    for stack in list(state.fate)[:3]:
        signs = sorted(fate_name(card)[0] for card in stack)
        assert signs == ["+", "+", "-", "-", "f"]
    assert {Script("jagd-der-vampire", 2, seed).state.tomato for seed in range(30)} == set(range(5))


def test_extras_at_the_start():
    game = Castle(extra_bottles=[0, 2], extra_spell=["none", "glove"])
    assert (list(game.state.bottles), game.hand(0), game.hand(1)) == ([4, 6], [], ["glove"])


def test_turns_go_round_until_max_rounds():
    game, seats = Castle(players=3, max_rounds=2), []
    while not game.state.over:
        game.moves()
        seats.append(game.state.seat)
        game.resupply(0, 0).on()
    assert (seats, game.state.ending, game.state.winners) == ([0, 1, 2] * 2, "unfinished", 0)


@pytest.mark.parametrize(("goal", "paid"), [("w6", 0), ("w7", 1), ("w2", 2)])
def test_the_first_step_is_free_and_each_other_costs_a_bottle(goal, paid):
    assert Castle("w5").walk(goal).state.bottles[0] == 4 - paid


@pytest.mark.parametrize(
    ("place", "bottles", "reach"),
    [
        ("start", 4, "v1 v2 v3"),
        ("v2", 4, "v1 v3 v4 v5"),  # never back to the start, nor on the spot
        ("v6", 1, "v4 v5 w1 w2 e1 e2"),
        ("v6", 0, "v5 w1 e1"),
    ],
)
def test_a_move_goes_any_way_as_far_as_bottles_allow(place, bottles, reach):
    assert Castle(place).bottles(bottles).act(WALK).spaces() == set(reach.split())


def test_vampires_jump_each_other():
    game = Castle("v2", "v3").walk("v4")
    assert (game.state.step, game.state.bottles[0]) == ("fate", 3)


def test_a_gap_needs_a_bridge_which_is_no_space():
    assert "w3" not in Castle("v3").act(WALK).spaces()
    game = Castle("v3").bridge("v3 w3").bottles(0).act(WALK)
    assert game.spaces() == {"v2", "v4", "w3"}
    assert (
        "r2"
        in Castle("v3").bridge("v3 w3", "w6 r2").hold(0, "speed").cast("speed").act(WALK).spaces()
    )


def test_no_move_crosses_the_yard():
    reach = Castle("r5").bridge("r5 yard", "r9 yard").act(WALK).spaces()
    assert "yard" in reach and "r9" not in reach


def test_fate_stacks_cycle_in_a_fixed_order():
    cards, gains = ["+1 bottle", "-2 bottles", "+3 bottles"], []
    game = Castle("v1", "v1", fate={"blue": cards, "green": ["flight"], "yellow": ["flight"]})
    for _ in range(5):
        seat = game.state.seat
        game.state.place[seat] = game.names.index("v2")
        game.bottles(4, 4).walk("v1").on()
        gains.append(game.state.bottles[seat] - 4)
    assert gains == [1, -2, 3, 1, -2]


@pytest.mark.parametrize(("card", "held", "after"), [("-3 bottles", 1, 0), ("+3 bottles", 7, 8)])
def test_fate_keeps_to_what_is_held_and_to_the_limit(card, held, after):
    assert Castle(fate=[card]).bottles(held).walk("v1").on().state.bottles[0] == after


def test_bottles_come_from_the_reserve():
    assert Castle(fate=["+3 bottles"], bottles=9).walk("v1").on().state.bottles[0] == 5


def test_the_owner_picks_which_spells_to_lose_and_they_go_under_the_deck():
    game = Castle(fate=["-2 spells"]).hold(0, "glove", "speed", "duel_1").walk("v1").on()
    assert game.options() == [GLOVE, SPEED, DUEL_1]
    game.cast("speed", "duel_1")
    assert (game.hand(0), list(game.state.deck)[:2]) == (["glove"], [DUEL_1, SPEED])
    assert game.is_turn_over()
    assert Castle(fate=["-3 spells"]).hold(0, "duel_1").walk("v1").on().is_turn_over()


def test_spells_are_picked_from_the_display_up_to_the_limit():
    game = Castle(fate=["+3 spells"]).hold(0, *["duel_1"] * 3).show("glove", "speed", "bridge")
    assert game.walk("v1").on().options() == [0, 1, 2, STOP]
    game.play(2, 0)
    assert (game.hand(0)[:2], game.is_turn_over()) == (["glove", "bridge"], True)
    assert Castle(fate=["+3 spells"]).walk("v1").on().play(STOP).is_turn_over()


@pytest.mark.parametrize(("house_rule", "offered"), [(True, 2), (False, 3)])
def test_the_display_refills_after_all_picks_or_after_each(house_rule, offered):
    game = Castle(fate=["+2 spells"], refill_after_all_picks=house_rule).walk("v1").on().play(0)
    assert len(game.state.display) == offered
    assert len(game.play(0).state.display) == 3


def test_an_empty_deck_leaves_the_display_short_until_cards_return():
    deck = dict.fromkeys(SPELLS, 0) | {"bridge": 1, "elixir_1": 2}
    game = Castle(fate=["+3 spells"], spell_cards=deck).walk("v1").on().play(0, 0, 0)
    assert not len(game.state.display)
    assert game.walk("v1").on().is_turn_over()
    assert (list(game.cast("elixir_1").state.display), game.hand(1)) == ([ELIXIR_1], [])


def test_the_flight_goes_to_another_space_of_its_colour():
    game = Castle(fate=["flight"]).walk("v1").on()
    assert game.options() == [FLY, PEEK]
    blue = "v4 w1 w4 w7 w10 e2 e5 e8 r3 r6 r9 r13"
    assert game.play(FLY).spaces() == set(blue.split())
    assert (game.go("r6").places()[0], game.is_turn_over()) == ("r6", True)


@pytest.mark.parametrize("moves", [True, False])
def test_or_it_peeks_into_a_closed_tower(moves):
    game = Castle(fate=["flight"], flight_moves=moves).walk("v1").play(0)
    assert (FLY in game.options()) == moves
    game.state.tomato, game.state.opened, game.state.onions[1] = 0, 0b10, 1
    assert game.play(PEEK).options() == [0, 2, 3, 4]
    state = game.play(0).state
    assert (state.peeked[0], state.opened, state.over, game.places()[0]) == (1, 2, False, "v1")


def test_a_flight_may_start_a_duel_but_draws_no_more():
    game = Castle("start", "r6", fate=["flight"], duel_prize_spells=0).walk("v1").on()
    game.play(FLY).go("r6").rolls(1, 0).on()
    assert (game.is_turn_over(), game.places(), game.state.extra_fate_cards) == (
        True,
        ["r6", "r3"],
        0,
    )


def test_as_printed_a_flight_draws_again_and_spells_may_follow():
    game = Castle(fate=["flight"], one_fate_card=False, max_fate_draws=3)
    game.hold(0, "speed", "elixir_1").walk("v1")
    for space in "v4", "w1", "w4":
        game.on().play(FLY).go(space)
    assert (game.state.extra_fate_cards, game.options()) == (2, [ELIXIR_1, STOP])
    assert game.cast("elixir_1").play(STOP).is_turn_over()


def test_three_spells_a_turn():
    game = Castle().bottles(0).hold(0, "elixir_1", "elixir_2", "elixir_3", "speed", "duel_1")
    assert DUEL_1 not in game.options()
    game.cast("elixir_3", "elixir_2", "elixir_1")
    assert (game.state.bottles[0], game.options()) == (6, [STOP])


def test_a_glove_steals_any_spell_but_a_glove():
    game = Castle("v1", "dungeon", "v1").hold(0, "glove", *["duel_1"] * 4).hold(2, "glove")
    assert game.options() == [STOP]
    assert game.hold(1, "glove", "speed", "duel_3").cast("glove").options() == [1]
    assert game.play(1).options() == [SPEED, DUEL_3]
    assert game.cast("speed").options() == [SPEED, STOP]  # which may be played at once


def test_each_speed_adds_three_free_steps():
    game = Castle().hold(0, "speed", "speed").cast("speed", "speed").act(WALK)
    assert {"w3", "e3"} < game.spaces() and "w4" not in game.spaces()
    assert game.go("w2").state.bottles[0] == 3


def test_a_bridge_is_moved_only_once_both_are_laid():
    game = Castle().hold(0, *["bridge"] * 3).cast("bridge")
    assert game.options() == list(range(len(GAPS)))
    assert game.play(1).cast("bridge").options() == [0, 2, 3, 4, 5]
    assert game.play(4).cast("bridge").options() == [1, 4]
    assert game.play(1).options() == [0, 2, 3, 5]
    assert game.play(0).state.bridged == 0b10001


def test_the_first_space_is_free_of_duels():
    assert Castle("start", "v1").walk("v1").state.step == "fate"


@pytest.mark.parametrize(
    ("red", "black", "places", "bottles", "picker"),
    [(3, 1, ["w5", "w2"], [7, 2], 0), (1, 7, ["w2", "w5"], [1, 8], 1)],
)
def test_a_duel_costs_the_loser_bottles_and_ground(red, black, places, bottles, picker):
    game = Castle("w4", "w5").walk("w5").rolls(red, black).on()
    assert (game.state.step, game.state.seat) == ("pick", picker)
    game.play(0).on()  # the mover then draws its +1 bottle, where it now stands
    assert (game.places(), list(game.state.bottles), len(game.hand(picker))) == (places, bottles, 1)


def test_the_attacker_rolls_the_red_die_and_draws_fate_where_it_ends():
    fate = {"blue": ["-1 bottle"], "green": ["+1 bottle"], "yellow": ["+3 bottles"]}
    rules = {"red_die": [1], "black_die": [2], "duel_prize_spells": 0, "duel_retreat": 2}
    game = Castle("w4", "w5", fate=fate, duel_debt=2, **rules).walk("w5").on()
    assert (game.places(), list(game.state.bottles)) == (["w3", "w5"], [4 - 2 + 3, 6])


@pytest.mark.parametrize(("lasts", "loser"), [(False, 0), (True, 1)])
def test_duel_cards_add_and_a_tie_swaps_the_dice(lasts, loser):
    game = Castle("w4", "w5", duel_cards_last=lasts).hold(0, "duel_3", "elixir_1")
    game.hold(1, "duel_1", "duel_2").walk("w5")
    assert game.options() == [DUEL_3, STOP]
    assert (game.cast("duel_3").state.seat, game.options()) == (1, [DUEL_1, DUEL_2, STOP])
    game.cast("duel_1").rolls(1, 3).on()
    assert (game.state.turn.ties, game.options()) == (1, [DUEL_2, STOP])
    game.play(STOP).rolls(2, 1).play(0)
    assert (game.state.turn.loser, game.hand(0)) == (loser, ["elixir_1"])


def test_duel_cards_are_no_plays_and_may_be_forced():
    game = Castle("w4", "w5", duel_card_forced=True, spells_per_turn=1).hold(0, "duel_2", "speed")
    assert game.cast("speed").walk("w5").options() == [DUEL_2]
    assert game.cast("duel_2").options() == [STOP]


def test_endless_ties_go_to_the_defender():
    game = Castle("w4", "w5", red_die=[2], black_die=[2], max_duel_rolls=3).walk("w5").on()
    assert (game.state.turn.ties, list(game.state.bottles)) == (3, [3, 5])


@pytest.mark.parametrize(
    ("places", "end"),
    [
        (("w4", "w5", "w2", "w1"), "v6"),  # onward while the space is taken
        (("v2", "v3", "v1"), "v1"),
        (("w4", "w3"), "v6"),  # by no bridge
        (("r7", "r6"), "r3"),  # of two routes, by the lower numbers
    ],
)
def test_the_losers_retreat(places, end):
    game = Castle(*places, duel_prize_spells=0).bridge("v3 w3").walk(places[1]).rolls(1, 0).on()
    assert game.places()[1] == end


@pytest.mark.parametrize(("picks", "bottles"), [([STOP], 5), ([0, STOP], 3), ([0, 0], 1)])
def test_a_resupply_buys_spells_at_two_and_bottles_at_one(picks, bottles):
    game = Castle("v2").bottles(0).resupply(2, 3).play(*picks).on()
    assert (game.state.bottles[0], len(game.hand(0))) == (bottles, picks.count(0))
    assert (game.is_turn_over(), game.places()[0]) == (True, "v2")


def test_full_supplies_allow_a_fate_card_and_then_three_discards():
    game = Castle("v2", fate=["-1 bottle"]).hold(0, *["duel_1"] * 4).resupply(2, 3).play(STOP).on()
    assert game.options() == [NO, YES]
    assert (game.play(YES).on().state.bottles[0], game.options()) == (7, [DUEL_1, STOP])
    assert (game.cast(*["duel_1"] * 3).is_turn_over(), game.hand(0)) == (True, ["duel_1"])
    assert Castle("v2").hold(0, *["bridge"] * 5).resupply(0, 1).on().state.step == "tempt fate"
    assert Castle("v2", resupply_extras="always").resupply(0, 1).on().state.step == "tempt fate"


@pytest.mark.parametrize(("bottles", "is_over"), [(6, True), (7, False)])
def test_or_both_supplies_must_be_full(bottles, is_over):
    game = Castle("v2", resupply_extras="both_full").hold(0, *["bridge"] * 5).bottles(bottles)
    assert game.resupply(0, 1).on().is_turn_over() == is_over


@pytest.mark.parametrize("place", ["start", "dungeon"])
def test_no_fate_is_drawn_on_the_start_or_in_the_dungeon(place):
    game = Castle(place).hold(0, "bridge").resupply(4, 4).play(STOP).on()
    assert (game.state.bottles[0], game.state.step, game.options()) == (
        8,
        "discard",
        [BRIDGE, STOP],
    )


def test_the_yard_needs_a_bridge():
    assert "yard" not in Castle("r5").act(WALK).spaces()


def test_the_toll_buys_a_tower_and_the_tomato_wins():
    game = at_the_door().walk("yard").rolls(1, 3).on()
    assert (game.state.bottles[0], game.options()) == (0, [0, 1, 2, 3, 4])
    state = game.play(2).state
    assert (state.ending, state.winners, state.first_opener_won) == ("tomato", 1, True)


def test_one_who_is_short_loses_all_and_goes_to_the_dungeon():
    game = at_the_door().hold(0, "elixir_3").walk("yard").rolls(2, 3).on()
    assert (game.is_turn_over(), game.places()[0], game.state.bottles[0]) == (True, "dungeon", 0)


def test_an_onion_means_the_dungeon_and_one_pick_a_turn_however_many():
    game = at_the_door("r4").walk("yard").rolls(0, 0).on().play(0)
    assert (game.places()[0], game.state.onions[0]) == ("dungeon", 1)
    assert game.walk("yard").rolls(0, 0).on().options() == [1, 2, 3, 4]
    assert game.play(1).places() == ["dungeon", "dungeon"]
    game.state.onions[0], game.state.onions[1] = 2, 0
    assert game.options() == [0, 1, 2, STOP]
    assert (game.play(0).state.step, len(game.hand(0))) == ("cast", 1)


@pytest.mark.parametrize(
    ("bottles", "doubles", "ways"),
    [(3, True, [RESUPPLY, PAY_FEE, ROLL_DOUBLE]), (2, False, [RESUPPLY])],
)
def test_the_ways_out_of_the_dungeon(bottles, doubles, ways):
    assert Castle("dungeon", dungeon_doubles=doubles).bottles(bottles).play(STOP).options() == ways


def test_a_prisoner_who_leaves_lands_as_after_a_move():
    game = Castle("dungeon").act(PAY_FEE).on()
    assert (game.places()[0], game.state.bottles[0]) == ("e3", 4 - 3 + 1)
    assert Castle("dungeon", "e3").rolls(2, 2).act(ROLL_DOUBLE).state.step == "attack"
    game = Castle("dungeon").rolls(2, 1).act(ROLL_DOUBLE)
    assert (game.places()[0], game.is_turn_over()) == ("dungeon", True)

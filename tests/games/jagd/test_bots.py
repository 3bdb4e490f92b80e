"""The routine that the strategies follow, and what each seat may know."""

from itertools import islice

import pytest
from castle import GAPS, Castle

from fairfang_kernels.games.jagd_der_vampire.cards import (
    BRIDGE,
    DUEL_1,
    DUEL_3,
    ELIXIR_2,
    GLOVE,
    SPEED,
)
from fairfang_kernels.games.jagd_der_vampire.state import (
    FLY,
    PAY_FEE,
    PEEK,
    RESUPPLY,
    ROLL_DOUBLE,
    STOP,
    WALK,
)
from script import Script, seeded


def turn_of(game, strategy="runner", until=None):
    dice = seeded(1)
    game.moves()
    while not game.is_turn_over() and not game.state.over and game.state.step != until:
        options = game.options()
        game.play(game.choice(strategy, dice) if len(options) > 1 else options[0])
    return game


def test_it_steals_once_and_drinks_what_fits_but_keeps_a_play():
    game = Castle("r1").hold(0, "glove", "glove", "elixir_3", "elixir_2", "elixir_1").bottles(6)
    assert game.hold(1, "duel_3", "bridge").choices("runner") == {GLOVE}
    assert game.play(GLOVE, 1).choices("runner") == {BRIDGE}
    assert game.play(BRIDGE).choices("runner") == {ELIXIR_2}
    assert game.play(ELIXIR_2).bottles(0).choices("runner") == {STOP}


@pytest.mark.parametrize(
    ("strategy", "bottles", "action"),
    [
        ("runner", 7, PAY_FEE),
        ("runner", 6, RESUPPLY),
        ("brawler", 3, ROLL_DOUBLE),
        ("brawler", 2, RESUPPLY),
        ("hoarder(toll_reserve=9)", 8, PAY_FEE),
    ],
)
def test_in_the_dungeon(strategy, bottles, action):
    assert Castle("dungeon").bottles(bottles).play(STOP).choices(strategy) == {action}


@pytest.mark.parametrize(
    ("place", "laid", "bottles", "left", "kept"),
    [
        ("r5", [], 4, 4, ["speed"]),
        ("r3", [], 6, 6, []),  # a speed saves two bottles
        ("r5", ["r5 yard"], 4, 4, ["speed", "bridge"]),
        ("w6", ["r5 yard"], 5, 4, []),  # it bridges the road
        ("r9", ["v3 w3", "r5 yard"], 4, 4, ["speed"]),  # it moves the yard's bridge
    ],
)
def test_it_enters_with_the_fewest_bottles_and_then_the_fewest_cards(
    place, laid, bottles, left, kept
):
    start = Castle(place).bridge(*laid).bottles(bottles).hold(0, "speed", "bridge")
    game = turn_of(start, "runner(toll_reserve=4)", until="toll")
    assert (game.places()[0], game.state.bottles[0], game.hand(0)) == ("yard", left, kept)
    assert game.state.bridged & 1 == ("v3 w3" in laid)


def test_the_card_counter_waits_for_three_candidates_or_full_bottles():
    def enters(bottles, peeked):
        game = Castle("r5").bridge("r5 yard").bottles(bottles)
        game.state.tomato, game.state.peeked[0] = 4, peeked
        return turn_of(game, "card_counter", until="toll").places()[0] == "yard"

    assert [enters(7, 0b1), enters(7, 0b11), enters(8, 0), enters(4, 0b11)] == [0, 1, 1, 0]


def test_a_spare_bridge_shortens_the_road():
    assert Castle("v3").hold(0, "bridge").choices("runner") == {STOP}
    game = turn_of(Castle("v3").hold(0, "bridge", "bridge"), until="act")
    assert game.state.bridged == 1 << GAPS.index("e2 e7")  # it cuts 4 steps, and v3 to w3 only 3


@pytest.mark.parametrize(
    ("place", "bottles", "spells", "action"),
    [
        ("v2", 1, [], RESUPPLY),
        ("v2", 2, [], WALK),
        ("r3", 3, ["bridge"], RESUPPLY),
        ("r3", 8, [], RESUPPLY),
        ("r2", 3, [], WALK),
    ],
)
def test_when_it_resupplies(place, bottles, spells, action):
    assert Castle(place).bottles(bottles).hold(0, *spells).play(STOP).choices("runner") == {action}


def test_it_buys_bottles_first_unless_it_has_no_way_in():
    game = Castle("r3").hold(0, "bridge").bottles(3).resupply(3, 3)
    assert game.choices("runner") == {STOP}
    game = Castle("r3").show("speed", "bridge", "elixir_3").bottles(3).resupply(3, 3)
    assert game.choices("runner") == {1}
    game = Castle("r3").hold(0, "duel_1", "duel_2", "duel_3", "speed", "glove")
    assert turn_of(game.resupply(1, 1)).hand(0) == ["glove", "speed"]


def test_it_speeds_when_far_and_weighs_bottles_and_duels():
    assert Castle("v2").hold(0, "speed").choices("runner") == {SPEED}
    assert Castle("r1").hold(0, "speed").choices("runner") == {STOP}
    game = Castle("w4", "w6").act(WALK)
    assert [game.spaces(game.choices(bot)) for bot in ("runner", "hoarder", "brawler")] == [
        {"w7"},
        {"w5"},
        {"w6"},
    ]


def test_recall_uses_the_next_card_only_once_it_has_been_seen():
    plain = ["+1 bottle"] * 4
    game = Castle("w4", fate={"blue": plain, "green": ["flight", *plain * 2], "yellow": plain})
    assert game.act(WALK).spaces(game.choices("card_counter")) == {"w7"}
    game.state.unseen_fate[1] = 0
    assert game.spaces(game.choices("card_counter")) == {"w5"}
    assert game.spaces(game.choices("card_counter(recall=0.5)")) == {"w5", "w7"}
    assert game.spaces(game.choices("runner")) == {"w7"}


def test_it_flies_if_that_gains_enough_and_else_peeks_at_a_candidate():
    game = Castle("r2", fate=["flight"]).walk("r3").on()
    game.state.tomato, game.state.peeked[0] = 4, 0b11
    assert (game.choices("runner"), game.choices("card_counter")) == ({FLY}, {PEEK})
    assert game.play(PEEK).choices("runner") == {2, 3, 4}
    assert game.choices("runner(heeds_peeks=false)") == {0, 1, 2, 3, 4}
    game.state.step, game.state.peeked[0] = "flight", 0b10000
    assert game.choices("card_counter") == {FLY}
    assert game.play(FLY).spaces(game.choices("runner")) == {"r9"}


def test_it_plays_its_best_duel_card_and_loses_its_worst_spell():
    game = Castle("w4", "w5").hold(0, "duel_1", "duel_3").walk("w5")
    assert game.choices("runner") == {DUEL_3}
    game = Castle(fate=["-3 spells"]).hold(0, "bridge", "bridge", "speed", "duel_1").walk("v1").on()
    assert game.choices("runner") == {DUEL_1}
    assert turn_of(game).hand(0) == ["bridge"]


def test_a_redeal_keeps_to_peeks_and_open_towers():
    game = Castle(players=3)
    state = game.state
    state.tomato, state.opened, state.onions[2] = 4, 0b1, 1
    state.peeked[0], state.peeked[1] = 0b110, 0b10000
    found = [{twin.tomato for twin in game.redeals(seat, 40)} for seat in range(3)]
    assert found == [{3, 4}, {4}, {1, 2, 3, 4}]


def test_a_redeal_keeps_every_card_that_was_seen_and_owes_nothing_to_the_rest():
    game, kinds = Script("jagd-der-vampire", 4), set()
    for state in islice(game.wander(1), 0, 400, 8):
        one, other = game.redeals(state.seat, 2)
        stacks = [(s.deck, *list(s.fate)[:3]) for s in (state, one)]
        for real, dealt, unseen in zip(
            *stacks, (state.unseen_spells, *state.unseen_fate), strict=False
        ):
            assert list(real)[: len(real) - unseen] == list(dealt)[: len(real) - unseen]
            kinds.add((unseen > 0, list(real) == list(dealt)))
        game.game.redeal(game.rules, other, state.seat, seeded(0))
        assert bytes(one) == bytes(other)
    assert {(True, False), (False, True)} <= kinds


def test_a_card_counts_as_seen_once_it_has_gone_under():
    game = Castle(fate=["+1 bottle", "+2 bottles", "+3 bottles"]).hold(0, "elixir_1")
    unseen = game.state.unseen_spells
    state = game.cast("elixir_1").walk("v1").on().state
    assert (state.unseen_spells, len(state.deck)) == (unseen, unseen + 1)
    assert list(state.unseen_fate)[:3] == [2, 3, 3]

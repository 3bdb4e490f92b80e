"""A scripted case for each rule, ruling and stand-in."""

import math
from collections import Counter
from itertools import product

import pytest
from crypt_scene import Crypt

from fairfang_kernels import InputError
from fairfang_kernels.games.nosferatu.state import (
    BITE,
    COMPONENT,
    DISTORTION,
    MIRROR,
    NIGHT,
    PASS,
    RUMOR,
    STAKE,
    TRANSFUSION,
)
from helpers import near
from script import Script


def test_renfield_is_seat_one_and_any_suspect_may_be_the_vampire():
    deals = [list(Script("nosferatu", 5, seed).state.role) for seed in range(120)]
    assert all(roles[0] == "renfield" and roles.count("hunter") == 3 for roles in deals)
    seats = Counter(roles.index("vampire") for roles in deals)
    assert all(near(seats[seat] / 120, 1 / 4, 3 / 16, 120) for seat in range(1, 5))


@pytest.mark.parametrize(
    ("target", "ending", "winners"), [(4, "staked", [1, 2, 3]), (2, "wrong_stake", [0, 4])]
)
def test_the_stake_decides_the_game(target, ending, winners):
    game = Crypt().opened().pile("r").play(STAKE)
    assert game.options() == [2, 3, 4]
    assert (game.play(target).state.ending, game.winners()) == (ending, winners)


def test_the_fifth_bite_wins_at_once():
    game = Crypt().opened().pile("bbb").bite(1, 1, 2).pass_to(2).pile("bbb").bite(2)
    assert not game.state.over
    game.play(3)
    assert (game.state.ending, game.winners(), game.state.unplaced) == ("bitten", [0, 4], 1)


@pytest.mark.parametrize("players", [5, 8])
def test_the_set_up(players):
    state = Crypt(players).state
    assert [hand.size() for hand in state.hand] == [0] + [2] * (players - 1)
    assert state.clock == players
    assert len(state.library) == 59 - players - 2 * (players - 1)
    assert not any(state.spent) and not state.darkness_master


def test_renfield_picks_the_first_holder_who_plays_first_and_turns_go_round_without_him():
    game = Crypt()
    assert (game.options(), game.state.seat) == ([1, 2, 3, 4], 0)
    game.opened(3)
    order = []
    for _ in range(4):
        game.moves()
        order.append(game.state.seat)
        game.turn("r")
    assert order == [3, 4, 1, 2]
    assert game.state.turns == 4


def test_a_turn_draws_two_discards_one_and_gives_one():
    game = Crypt().opened().hold(1, "rcbb")
    assert game.options() == [RUMOR, COMPONENT, BITE]
    game.play(RUMOR)
    assert (game.options(), game.state.discards.count(RUMOR)) == ([COMPONENT, BITE], 1)
    game.dice.draws.append(1)
    state = game.play(BITE).state
    assert (state.gift[1], state.hand[1].size(), state.seat) == (BITE, 2, 2)


def test_each_clock_card_is_as_likely_to_be_the_dawn():
    game, sizes = Crypt(8, rumors=30).opened(), []
    below = game.dice.below
    game.dice.below = lambda count: sizes.append(count) or below(count)
    game.pile("r" * 7, dawn=False)
    assert sizes == [9, 8, 7, 6, 5, 4, 3]
    game.pass_to(2).turn("r")
    assert sizes[-1] == 9


def test_turns_stop_at_dawn_even_on_the_last_suspects_card():
    assert Crypt().opened().pile("rr").state.step == "dawn"
    assert Crypt().opened().pile("rrrr").state.step == "dawn"


@pytest.mark.parametrize(("passer", "seat"), [("renfield", 0), ("holder", 1)])
def test_with_no_dawn_the_stake_only_passes(passer, seat):
    game = Crypt(night_stake_passer=passer).opened().pile("rrrr", dawn=False)
    assert (game.state.step, game.state.seat, game.options()) == ("pass", seat, [2, 3, 4])
    game.play(3).moves()
    assert (game.state.holder, game.state.seat, game.state.rounds) == (3, 3, 2)


@pytest.mark.parametrize(("may", "options"), [(False, [PASS]), (True, [PASS, STAKE])])
def test_the_vampire_must_pass_the_stake(may, options):
    game = Crypt(vampire_may_stake=may).opened(4).pile("r")
    assert game.options() == options
    if may:
        assert game.play(STAKE, 1).winners() == [0, 4]


def test_only_a_pile_of_components_gives_a_ritual():
    assert Crypt().opened().pile("ccr").state.step == "dawn"
    game = Crypt().opened().pile("cc")
    assert (game.state.step, game.state.seat, game.options()) == ("ritual", 1, [0, 1, 2])
    assert game.state.discards.count(COMPONENT) == 2


def test_rituals_turn_down_and_then_all_turn_up():
    game = Crypt().opened().pile("c").play(DISTORTION).pass_to(2).pile("c")
    assert game.options() == [MIRROR, TRANSFUSION]
    game.play(TRANSFUSION).pass_to(1).pile("c")  # with no bite, it does nothing
    assert (game.options(), game.state.third_ritual) == ([MIRROR], False)
    game.play(MIRROR, 2).pass_to(2).pile("c")
    assert (game.options(), game.state.rituals, game.state.third_ritual) == ([0, 1, 2], 3, True)


@pytest.mark.parametrize(
    ("chooser", "seat", "options"), [("renfield", 0, [1, 2, 3, 4]), ("holder", 1, [2, 3, 4])]
)
def test_the_mirror_reveals_a_suspect(chooser, seat, options):
    game = Crypt(mirror_chooser=chooser).opened().pile("c").play(MIRROR)
    assert (game.state.seat, game.options()) == (seat, options)
    state = game.play(4).state
    assert state.revealed[4] and not state.over
    assert list(state.suspicion) == [0, 0, 0, 0, 1]


def test_a_reveal_with_no_target_is_skipped():
    game = Crypt(mirror_chooser="holder").opened().pile("c").play(MIRROR, 4)
    for seat in 2, 3:
        game.state.revealed[seat] = True
    game.state.spent[MIRROR] = False
    game.pass_to(2).pile("r").pass_to(1).pile("c").play(MIRROR)
    assert game.state.step == "dawn"


@pytest.mark.parametrize(("counts", "left"), [(False, 1), (True, 2)])
def test_a_transfusion_removes_a_bite_and_gives_back_a_card(counts, left):
    game = Crypt(healed_bites_count=counts).opened().pile("bb").bite(2, 3).pass_to(2).pile("c")
    assert game.play(TRANSFUSION).options() == [2, 3]
    state = game.play(3).state
    assert (list(state.bitten), state.hand[3].size()) == ([0, 0, 1, 0, 0], 2)
    assert (state.bite_count, state.bites) == (left, 2)


def test_a_distortion_discards_a_night_down_to_the_dawn_alone():
    game = Crypt(clock_nights=1).opened().pile("c")
    nights = game.state.discards.count(NIGHT)
    assert (game.play(DISTORTION).state.clock, game.state.discards.count(NIGHT)) == (0, nights + 1)
    game.state.spent[DISTORTION] = False
    assert game.pass_to(2).pile("c").play(DISTORTION).state.clock == 0


def test_a_blank_ritual_is_spent_for_nothing():
    game = Crypt(blank_ritual="mirror").opened().pile("c").play(MIRROR)
    assert (game.state.step, game.state.spent[MIRROR]) == ("dawn", True)


def test_renfield_places_bites_on_any_suspect_with_room():
    game = Crypt().opened().pile("bbb")
    assert (game.state.seat, game.options()) == (0, [1, 2, 3, 4])
    assert game.bite(2, 2).options() == [1, 3, 4]
    assert game.bite(4).state.hand[2].size() == 0
    game.pass_to(2).turn("r")  # with no hand, a turn still has two cards to play
    assert game.state.hand[2].size() == 0


def test_the_victim_picks_the_card_that_a_bite_costs():
    game = Crypt().opened().pile("b").hold(3, "cn").play(3)
    assert (game.state.seat, game.options()) == (3, [COMPONENT, NIGHT])
    assert game.play(NIGHT).state.discards.count(NIGHT) == 1


def test_or_it_goes_at_random():
    for drawn, lost in enumerate([COMPONENT, NIGHT]):
        game = Crypt(bite_loss="random").opened().pile("b").hold(3, "cn").play(3)
        game.dice.draws.append(drawn)
        assert game.options() == [0]
        assert game.play(0).state.hand[3].count(lost) == 0


def test_nights_in_the_pile_join_the_clock():
    assert Crypt().opened().pile("nrn").state.clock == 7


def test_an_empty_library_is_refilled_from_the_discards():
    game = Crypt().opened().pile("r").pass_to(2).empty_library(left=1)
    discards = game.state.discards.size()
    game.moves()
    assert (len(game.state.library), game.state.discards.size()) == (discards - 1, 0)
    assert game.state.hand[2].size() == 4


def test_a_pass_with_no_bite_makes_the_holder_reveal_another():
    game = Crypt().empty_library().opened().pile("r")
    assert (game.state.step, game.state.seat, game.options()) == ("darkness", 1, [2, 3, 4])
    assert (game.play(2).state.revealed[2], game.state.step) == (True, "dawn")
    assert Crypt(darkness_reveals=False).empty_library().opened().pile("r").state.step == "dawn"


def test_a_bite_turns_the_darkness_card_and_an_empty_library_turns_it_back():
    game = Crypt().opened().pile("b").bite(2)
    assert game.state.darkness_master
    game.pass_to(2).empty_library().pile("r")
    assert (game.state.step, game.state.darkness_master) == ("dawn", False)
    assert Crypt().empty_library().opened().pile("b").bite(2).state.step == "dawn"


def test_or_an_empty_library_ends_the_round_and_the_card_is_read_at_once():
    game = Crypt(empty_library="ends_round").empty_library().opened().turn("b").bite(2)
    assert (game.state.step, game.state.darkness_master) == ("darkness", True)
    assert game.play(3).state.step == "pass"


def test_an_announced_pile_goes_face_down_unless_it_is_a_ritual():
    game = Crypt(pile_shown="announced").opened().pile("cr")
    assert (game.state.face_down.size(), game.state.discards.count(COMPONENT)) == (2, 0)
    assert game.pass_to(2).pile("cc").state.discards.count(COMPONENT) == 2


def test_the_game_is_called_off_after_max_rounds():
    game = Crypt(max_rounds=2).opened().pile("r").pass_to(2).pile("r")
    assert not game.state.over
    assert (game.pass_to(1).state.ending, game.winners()) == ("unfinished", [])


def test_a_lone_bite_counts_only_if_it_is_the_vampires():
    for holder in 1, 4:
        game = Crypt().opened(holder).pile("b").bite(2).pass_to(3).pile("rr").play(STAKE, 4)
        assert (game.state.lone_bite, game.state.lone_piles) == (holder == 4, 1)


def test_suspicion_is_bayes_rule_over_every_way_to_give_the_bites():
    def chance(vampire, givers, bites, bitten):
        rates = [0.35 if s == vampire else (0.01, 0.02, 0.1)[bitten.get(s, 0)] for s in givers]
        ways = (way for way in product((0, 1), repeat=len(givers)) if sum(way) == bites)
        return sum(
            math.prod(r if b else 1 - r for r, b in zip(rates, w, strict=True)) for w in ways
        )

    game = Crypt(6).opened().pile("bbr").bite(2, 2).pass_to(2).pile("rb").bite(4).pass_to(4)
    game.pile("rr")
    piles = [((1, 2, 3), 2, {}), ((2, 3), 1, {2: 2}), ((4, 5), 0, {2: 2, 4: 1})]
    weights = [math.prod(chance(seat, *pile) for pile in piles) for seat in range(1, 6)]
    assert list(game.state.suspicion)[1:] == pytest.approx([w / sum(weights) for w in weights])
    doubled = [w * 2**turns for w, turns in zip(weights, (1, 2, 2, 1, 1), strict=True)]
    assert list(game.state.discard_suspicion)[1:] == pytest.approx(
        [w / sum(doubled) for w in doubled]
    )


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"max_bites_each": 3}, "max_bites_each: .* hand_size, 2"),
        ({"nights": 4}, "clock_nights: .* takes 5 nights"),
        ({"bites_to_win": 7}, "bites_to_win: .* only 6 bites"),
        ({"rumors": 0, "components": 2}, "add up to 18 cards.* fewer than 19"),
        ({"clock_nights": "many"}, 'clock_nights: should be "players", or from 0'),
    ],
)
def test_settings_that_cannot_be_played_are_refused(rules, cause):
    with pytest.raises(InputError, match=cause):
        Crypt(**rules)

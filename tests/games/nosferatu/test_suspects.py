"""What each role's strategies do, and what each seat may know."""

from collections import Counter
from itertools import islice

import pytest
from crypt_scene import Crypt

from fairfang_kernels import copy
from fairfang_kernels.games.nosferatu.library import held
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
from script import Script, seeded


def suspecting(game, *weights):
    for seat, weight in enumerate(weights, 1):
        game.state.suspicion[seat] = weight
    return game


def turn_of(game, strategy, dice):
    """Its discard and its gift."""
    before = copy(game.state)
    discard = game.choice(strategy, dice)
    gift = game.play(discard).choice(strategy, dice)
    game.state = before
    return discard, gift


@pytest.mark.parametrize(
    ("hand", "turn"),
    [("rcbn", (BITE, COMPONENT)), ("rrnn", (NIGHT, RUMOR)), ("bbbn", (BITE, NIGHT))],
)
def test_a_hunter_gives_its_best_card_and_discards_its_worst(hand, turn):
    assert turn_of(Crypt().opened().hold(1, hand), "pile_reader", seeded(1)) == turn


@pytest.mark.parametrize(
    ("strategy", "hand", "turn"),
    [
        ("greedy", "rcbn", (RUMOR, BITE)),
        ("greedy", "bbbc", (BITE, BITE)),
        ("greedy", "bbcc", (COMPONENT, BITE)),
        ("careful(bluff_rate=0)", "rcbn", (RUMOR, NIGHT)),  # it has no cover
        ("careful(bluff_rate=1)", "rcbn", (BITE, COMPONENT)),
    ],
)
def test_a_vampires_turn(strategy, hand, turn):
    assert turn_of(Crypt().opened(4).hold(4, hand), strategy, seeded(1)) == turn


@pytest.mark.parametrize("hand", ["rcbn", "rrrc"])  # the second's two ways share a discard
def test_a_bluff_covers_the_whole_turn_at_its_rate(hand):
    game = Crypt().opened(4).hold(4, hand)
    ways = [turn_of(game, f"greedy(bluff_rate={rate})", seeded(1)) for rate in (0, 1)]
    turns = Counter(turn_of(game, "greedy(bluff_rate=0.3)", seeded(n)) for n in range(200))
    assert set(turns) == set(ways)
    assert near(turns[ways[1]] / 200, 0.3, 0.21, 200)


def test_a_vampire_who_can_win_stops_bluffing():
    game = Crypt(bites_to_win=1).opened(4).hold(4, "rcbn")
    assert turn_of(game, "lurker(bluff_rate=1)", seeded(1)) == (RUMOR, BITE)


@pytest.mark.parametrize(
    ("strategy", "top", "to_win", "move"),
    [
        ("pile_reader", 0.56, 5, STAKE),  # 0.7 of the others' 0.8
        ("pile_reader", 0.55, 5, PASS),
        ("pile_reader", 0.33, 1, STAKE),
        ("pile_reader", 0.31, 1, PASS),
        ("hasty", 0.37, 5, STAKE),
        ("discard_reader", 0.6, 5, PASS),  # it has weights of its own
    ],
)
def test_hunters_stake_once_they_are_sure_enough(strategy, top, to_win, move):
    game = Crypt(bites_to_win=to_win).opened().pile("r")
    suspecting(game, 0.2, (0.8 - top) / 2, top, (0.8 - top) / 2)
    assert game.choices(strategy) == {move}


def test_whom_hunters_stake_and_pass_to():
    game = suspecting(Crypt().opened().pile("r"), 0.4, 0.1, 0.4, 0.1)
    before = copy(game.state)
    assert game.play(STAKE).choices("pile_reader") == {3}
    game.state = before
    assert (game.play(PASS).choices("pile_reader"), game.choices("hasty")) == ({2, 4}, {3})


def test_faint_suspicions_are_told_apart_and_rounding_is_not():
    game = Crypt().opened().pile("r").play(STAKE)
    assert suspecting(game, 1.0, 1e-32, 1e-16, 1e-20).choices("pile_reader") == {3}
    assert suspecting(game, 0.3, 0.1 + 0.2, 0.3, 0.1).choices("pile_reader") == {2, 3}


def test_rituals_go_by_role_and_by_the_bites_placed():
    game = Crypt().opened().pile("c")
    assert (game.choices("pile_reader"), game.choices("careful")) == ({MIRROR}, {DISTORTION})
    game = Crypt().opened().pile("bbb").bite(2, 2, 3).pass_to(3).pile("c")
    assert game.choices("pile_reader") == {TRANSFUSION}
    assert game.play(TRANSFUSION).choices("pile_reader") == {2}


def test_renfields_picks():
    assert Crypt().choices("schemer") == {2}  # which seats the vampire third
    assert suspecting(Crypt(), 0.1, 0.1, 0.2, 0.6).choices("schemer") == {4}
    assert Crypt().choices("poker_face") == {1, 2, 3, 4}
    game = suspecting(Crypt().opened().pile("bb"), 0.1, 0.2, 0.3, 0.4)
    assert game.choices("schemer") == {3}
    assert game.bite(1).choices("schemer") == {1}
    game = suspecting(Crypt().opened().pile("c").play(MIRROR), 0.3, 0.2, 0.4, 0.1)
    assert (game.choices("schemer"), game.choices("poker_face")) == ({2}, {1, 2, 3})


def test_a_hunter_may_suspect_any_other_who_is_not_revealed():
    game = Crypt(6).opened().pile("c").play(MIRROR, 2)
    assert {twin.vampire for twin in game.redeals(1)} == {3, 4, 5}
    assert all(twin.role[twin.vampire] == "vampire" for twin in game.redeals(1))
    for seat in 0, 4:
        assert {twin.vampire for twin in game.redeals(seat, 20)} == {4}
    assert {twin.vampire for twin in game.play(STAKE).redeals(3)} == {4, 5}
    shown = Crypt().opened().pile("c").play(MIRROR, 4)
    assert {twin.vampire for twin in shown.redeals(1, 20)} == {4}


def test_a_seat_keeps_its_own_cards_and_sees_no_others():
    game = Crypt().opened().turn("b").turn("c")
    twins = list(game.redeals(1))
    assert {(twin.gift[1], repr(twin.hand[1])) for twin in twins} == {
        (BITE, repr(game.state.hand[1]))
    }
    assert len({twin.gift[2] for twin in twins}) == 4
    assert len({twin.gift[1] for twin in game.redeals(0)}) == 4  # Renfield sees no card
    assert len({twin.library.top() for twin in twins}) == 4


def test_after_a_shuffle_the_library_holds_only_what_went_into_it():
    game = Crypt(nights=6).opened().hold(1, "rrrr").hold(2, "cc").hold(4, "cc").hold(3, "cn")
    game.pile("r").pass_to(2).empty_library().moves()
    for twin in game.redeals(1):
        assert NIGHT not in twin.library
        assert all(not held(twin, seat, card) for seat in (3, 4) for card in (RUMOR, BITE))
    assert {s for twin in game.redeals(1) for s in range(5) if held(twin, s, NIGHT)} >= {3, 4}


def test_an_announced_pile_is_secret_from_all_but_renfield():
    game = Crypt(pile_shown="announced").opened().pile("crc")

    def components(seat):
        return {twin.face_down.count(COMPONENT) for twin in game.redeals(seat)}

    assert (components(0), components(1), components(4)) == ({2}, {1, 2}, {0, 1, 2})


@pytest.mark.parametrize("shown", ["all", "announced"])
def test_a_redeal_owes_nothing_to_the_secrets_and_breaks_no_rule(shown):
    """Through several shuffles of a small library. Invariants are tested on each redeal."""
    small = {"rumors": 8, "components": 8, "bites": 3, "nights": 6, "bites_to_win": 4}
    checked = 0
    for seed in range(12):
        game = Script("nosferatu", 5, seed, pile_shown=shown, **small)
        for state in islice(game.wander(seed), 0, None, 3):
            seat = (seed + checked) % 5
            one, other = game.redeals(seat, 2)
            game.game.redeal(game.rules, other, seat, seeded(0))
            assert bytes(one) == bytes(other)
            could = state.memory[seat].could_draw
            assert all(one.library.count(card) <= could[card] for card in range(4))
            checked += 1
    assert checked > 50

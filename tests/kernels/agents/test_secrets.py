"""Agents neither invent a gap between seats that are alike, nor read a secret in silence."""

import itertools

import pytest

import fairfang
from fairfang import InputError
from fairfang_kernels.play.agents.information_sets import mixed_into, viewer
from fairfang_kernels.play.secrets.redealing import redealer
from helpers import EXAMPLES, TOY_GAMES, figures, match, near

pytestmark = pytest.mark.usefixtures("no_quick_check")

BIDS = str(TOY_GAMES / "bids.py")


@pytest.mark.parametrize(
    ("players", "strategy", "rules"),
    [
        (2, "search(iterations=8)", {}),
        (2, "search(iterations=400)", {}),
        (3, "search(iterations=60)", {}),
        (2, "search(iterations=60)", {"hidden": "wiped"}),
        (2, "search(iterations=60)", {"hidden": "in hand"}),
        (2, "search(iterations=60)", {"private_die": True}),
        (2, "search(iterations=100, rollout=high)", {}),
        (2, "flat(iterations=100, rollout=high)", {}),
    ],
)
def test_sealed_bids_show_no_gap(players, strategy, rules):
    games = 1500
    scenario = {"game": BIDS, "players": players, "strategies": strategy, "rules": rules}
    (cell,) = fairfang.run(scenario, games=games).cells
    rates = [rate.mean for rate in cell.win_rate]
    assert near(max(rates) - min(rates), 0, 2 / players, games)


def test_an_agent_still_bids_well():
    scenario = {"game": BIDS, "players": 2, "strategies": ["random", "search(iterations=100)"]}
    assert fairfang.run(scenario, games=1000).cells[0].win_rate[1].low > 0.65


def test_sealed_moves_are_imagined_alike_in_python_and_on_any_threads():
    scenario = {
        "game": BIDS,
        "players": 3,
        "strategies": ["high", "search(iterations=6)", "flat(iterations=4)"],
    }
    once = figures(fairfang.run(scenario, games=3, interpreted=True))
    assert figures(fairfang.run(scenario, games=3)) == once
    assert figures(fairfang.run(scenario, games=200, threads=1)) == figures(
        fairfang.run(scenario, games=200, threads=3)
    )


PLAIN_GAME = """
from fairfang import *

class Boat(Record):
    purse: int
    bid: int

class State(Table):
    boats: PerSeat[Boat]
    kept: PerSeat[int]
    coins: PerSeat[int]

def setup(rules, state, dice):
    {setup}

def legal(rules, state, moves):
    for move in range(3 + state.boats[state.seat].purse):
        moves.add(move)

def apply(rules, state, move, dice):
    {apply}
    if state.seat == 1:
        state.win(int(state.kept[0] - state.boats[0].bid < state.kept[1] + move * {guesses}))
    state.end_turn()

GAME = Game(title="Plain", players=[2], state=State, setup=setup, legal=legal, apply=apply)
"""


def plain_game(folder, setup="pass", apply="pass", guesses=0):
    (folder / "g.py").write_text(PLAIN_GAME.format(setup=setup, apply=apply, guesses=guesses))
    return {"game": str(folder / "g.py"), "strategies": "search"}


@pytest.mark.parametrize(
    "code",
    [
        {"apply": "state.kept[state.seat] = move"},
        {"apply": "state.kept[state.seat] = move + 1; state.coins[state.seat] -= move"},
        {"apply": "state.kept[state.seat] = (5, 9, 2)[move]"},
        {"setup": "state.kept[0] = dice.below(3)", "guesses": 1},
    ],
)
def test_what_looks_like_a_secret_in_a_plain_field_is_refused(here, code):
    with pytest.raises(InputError, match="search would see `kept`, which may be a secret"):
        match(plain_game(here, **code))


@pytest.mark.parametrize(
    "code",
    [
        {"apply": "state.kept[state.seat] += move"},
        {"apply": "state.kept[state.seat] = move + dice.roll(6)"},
        {"apply": "state.coins[state.seat] = move"},  # which the rules never go by
        {"setup": "state.coins[0] = dice.below(3)"},
    ],
)
def test_an_open_game_needs_no_redeal(here, code):
    assert match(plain_game(here, **code)).agents


def test_a_bid_is_found_in_a_record_whose_other_field_is_open(here):
    with pytest.raises(InputError, match=r"search would see `boats\.bid`"):
        match(plain_game(here, apply="state.boats[state.seat].bid = move"))


@pytest.mark.parametrize("game", ["vampire-game", "pig.py", "tic_tac_toe.py", "wildfire.py"])
def test_our_open_games_need_no_redeal(game):
    named = str(EXAMPLES / game) if game.endswith(".py") else game
    assert match({"game": named, "players": 2, "strategies": "search"}).agents


def test_histories_get_keys_of_their_own():
    """Or two positions share a node, and a search reads the worth of other moves than theirs."""
    keys = {}
    for length in range(1, 5):
        for history in itertools.product(range(7), repeat=length + 1):
            key = history[0]
            for number in history[1:]:
                key = mixed_into(key, number)
            assert keys.setdefault(key | 1, history) == history


def test_views_that_differ_by_minus_one_get_keys_of_their_own():
    own = match({"game": str(EXAMPLES / "pig.py"), "players": 2})
    state, view, keys = own.blank()[0], viewer(own.game, redealer(own.game)), set()
    for state.pot in range(-3, 3):
        keys.add(view(own.rules, state, 0, own.dealing))
    assert len(keys) == 6

"""Random games on random boards, against a slow and obvious reading of the rules."""

import random
from dataclasses import replace

import pytest
from scene import write_board

from boards import grid_board
from fairfang_kernels.engine.match import compiled
from fairfang_kernels.games.vampire_game import GAME, routes
from fairfang_kernels.games.vampire_game.move_codes import end_of, space_of
from fairfang_kernels.games.vampire_game.state import NOWHERE
from fairfang_kernels.play.playout import playout
from fairfang_kernels.primitives.records import copy
from helpers import match, vampire


def random_match(seed, folder):
    rng = random.Random(seed)
    squares = [f"s{number}" for number in range(rng.randint(6, 14))]
    homes = ["red", "green", "blue", "yellow"]
    paths = [f"{square} {rng.choice(squares[:i])}" for i, square in enumerate(squares) if i]
    paths += [" ".join(rng.sample(squares, 2)) for _ in range(rng.randint(0, 5))]
    paths += [f"{end} {rng.choice(squares)}" for end in [*homes, "castle", "castle", "red"]]
    circuit = rng.sample(squares, rng.randint(1, 6))
    board = {"homes": homes, "castle": "castle", "garlic": rng.sample(squares, rng.randint(0, 6))}
    board |= {"circuit": circuit, "vampire_start": circuit[0], "paths": paths}
    rules = {
        "board": write_board(folder / "board.toml", board),
        "vampire_start": "random",
        "vampire_die": rng.choice(["d3", "d8", [0, 1, 2]]),
        "player_die": rng.choice(["d3", "d6", "2d3"]),
        "garlic_per_space": rng.choice([1, 1, 2]),
        "bitten_player": rng.choice(["home", "stays"]),
        "extra_turn": rng.choice(["bite", "attack", "never"]),
        "exact_home": rng.random() < 0.5,
        "may_stay": rng.random() < 0.5,
        "may_turn_back": rng.random() < 0.3,
        "head_start": rng.choice([[0, 0, 0, 0], [0, 1, 2, 3]]),
        "starting_garlic": [0, min(len(board["garlic"]), rng.randint(0, 1)), 0, 0],
        "finish_round": rng.random() < 0.5,
        "steer_vampire": rng.choice(["no", "no", "either_direction", "two_dice"]),
        "max_turns": 60,
    }
    seats = rng.choices(["random", "random", "runner", "garlic", "cautious"], k=4)
    return match(vampire(players=rng.randint(2, 4), strategies=seats, rules=rules))


def reference_options(settings, before, after):
    board, seat = settings.board, before.seat
    home, start = board.homes[seat], before.square[seat]
    old, new = board.circuit[before.bat], board.circuit[after.bat]

    def ways(square, came):
        allowed = [to for to in board.neighbours[square] if to == home or to not in board.homes]
        return [to for to in allowed if to != came or settings.may_turn_back] or allowed

    def options(state, vampire):
        blocked = {state.square[s] for s in range(state.players) if s != seat} | {vampire}

        def go(square, came, left, card, slid):
            if not card and not state.garlic[seat] and square in board.garlic:
                space = board.garlic.index(square) + 1
                card = space if state.stock[space] else 0
            if square in (home, board.castle):
                if not (square == home and left and settings.exact_home):
                    yield square, card
            elif not left and square not in blocked:
                yield square, card
            elif square not in slid:
                for to in ways(square, came):
                    yield from go(
                        to, square, max(left - 1, 0), card, slid if left else {square, *slid}
                    )

        return {found for to in ways(start, None) for found in go(to, start, after.roll - 1, 0, ())}

    found = options(after, new) | {each for each in options(before, old) if each[0] != new}
    return found | {(start, 0)} if not found or (settings.may_stay and start != new) else found


def check_invariants(settings, state):
    board, seats = settings.board, range(state.players)
    for space in range(1, len(board.garlic) + 1):
        held = sum(state.garlic[seat] == space for seat in seats)
        assert 0 <= state.stock[space] == settings.garlic_per_space - held
    outside = [state.square[s] for s in seats if state.square[s] not in (NOWHERE, board.castle)]
    assert len(outside) == len(set(outside))
    assert state.still_in == sum(state.bites[s] < settings.bites_to_lose for s in seats)
    assert state.streak <= settings.max_consecutive_turns
    for seat in seats:
        assert state.square[seat] == board.homes[seat] or state.square[seat] not in board.homes


@pytest.mark.parametrize("seed", range(60))
def test_options_and_invariants_hold_and_compiling_changes_nothing(seed, here, monkeypatch):
    if seed % 2:  # leave most of each roll to `walk_on`
        monkeypatch.setattr(routes, "WALKS_PER_SEAT", 250)
    game, seen = random_match(seed, here), []

    def begin_turn(rules, state, dice):
        seen.append(copy(state))
        GAME.begin_turn(rules, state, dice)

    def legal(rules, state, moves):
        GAME.legal(rules, state, moves)
        if state.steering:
            return
        options = [(end_of(move), space_of(move)) for move in moves]
        assert sorted(options) == sorted(reference_options(game.settings, seen[-1], state))

    def apply(rules, state, move, dice):
        GAME.apply(rules, state, move, dice)
        check_invariants(game.settings, state)

    watched = playout(replace(GAME, begin_turn=begin_turn, legal=legal, apply=apply))
    interpreted = game.play(watched, seed, range(1, 7))
    assert interpreted.tolist() == game.play(compiled(game), seed, range(1, 7)).tolist()
    assert len(seen) > 6


@pytest.mark.parametrize("board", ["lanes", "gauntlet"])
@pytest.mark.parametrize("strategy", ["runner", "random", "garlic", "cautious(caution=0.7)"])
def test_compiled_and_interpreted_agree_on_the_bundled_boards(board, strategy):
    game = match(vampire(players=4, strategies=strategy, rules={"board": board}))
    rows = [game.play(kernel, 3, range(1, 16)) for kernel in (compiled(game), playout(GAME))]
    assert rows[0].tolist() == rows[1].tolist()


def test_a_d20_on_the_largest_grid_needs_only_small_tables(here):
    (here / "grid.toml").write_text(grid_board(31, spaces=8))
    game = match(vampire(players=4, rules={"board": "grid.toml", "player_die": "d20"}))
    assert game.rules.routes.walks.length <= 4 * routes.WALKS_PER_SEAT
    assert game.play(compiled(game), 1, range(1, 6))[:, 0].all()

"""Maps and replays see the very games that a run plays."""

import ctypes
from math import comb

import numpy as np
import pytest
from truth import TUG, chance, tug

import fairfang
from fairfang import Bag, Game, Hidden, PerSeat, Pile, Table
from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.many_states import holding, seats_values
from fairfang_kernels.engine.match import compiled
from fairfang_kernels.play.game_row import RESULT, TURNS, result_reader
from fairfang_kernels.primitives.in_numpy import records_in
from fairfang_kernels.primitives.records import ctype_of
from helpers import TOY_GAMES, at_least, covers, edited, match, vampire


@pytest.mark.parametrize(
    "scenario",
    [
        tug(rules={"pulls": 6}),
        tug(strategies=["flat(iterations=8)", "pull(mistakes=0.5)"]),
        {"game": str(TOY_GAMES / "plot.py"), "players": 5},
        vampire(players=3),
    ],
)
def test_a_traced_game_ends_as_it_does_in_a_run(scenario):
    played = match(scenario)
    inspector = Inspector(played, in_python=False, on_compile=lambda: None)
    for number, row in enumerate(played.play(compiled(played), 7, range(1, 31)), 1):
        _, end = inspector.trace(played, 7, number)
        assert (result_reader(played.game)(end), end.turns) == (row[RESULT], row[TURNS])


def test_the_states_of_many_games_are_those_of_each_game_alone(monkeypatch):
    played, turns = match(vampire(players=3)), [0, 20, 60]
    inspector = Inspector(played, in_python=False, on_compile=lambda: None)
    monkeypatch.setattr(inspector, "most_bytes", 30 * ctypes.sizeof(played.game.state))
    lots = list(inspector.states(played, 7, range(1, 31), turns))
    assert len(lots) == 5
    states = np.concatenate(lots)
    assert 0 < (states["turns"][:, -1] < turns[-1]).sum() < len(states)
    for number, own in enumerate(states, 1):
        trace, end = inspector.trace(played, 7, number, turns)
        assert own["turns"].tolist() == [min(turn, end.turns) for turn in turns] + [end.turns]
        bites = [list(state.bites)[:3] for state in (*trace.kept, end)]
        assert seats_values(own, "bites", played).tolist() == bites


@pytest.mark.parametrize("kind", [Pile[4], Hidden[Pile[4]], Bag[9]])
def test_which_cards_many_piles_or_bags_hold(kind):
    hands = [[], [0], [2, 2, 1], [8, 1]]
    parts = [ctype_of(kind)() for _ in hands]
    for part, hand in zip(parts, hands, strict=True):
        for card in hand:
            part.add(card)
    data = np.array([np.frombuffer(part, np.uint8) for part in parts])
    held = holding(records_in(data, ctype_of(kind)), ctype_of(kind), 3)
    assert held.tolist() == [[card in hand for card in range(3)] for hand in hands]


def test_a_map_covers_the_truth():
    truth, runs = sum(comb(turns, turns // 2) / 2**turns for turns in range(2, 11, 2)), 40
    maps = [fairfang.run(tug(games=1000, seed=seed)).maps[0] for seed in range(runs)]
    assert sum(covers(own.counts["Level"][0], truth) for own in maps) >= at_least(0.95, runs)
    level, left, *others = (value.mean for value in maps[0].counts["Level"])
    assert left == pytest.approx(level + 1) and not any(others)


def test_the_vampires_maps_hold_every_bite_and_every_walk():
    result = fairfang.run(vampire(players=[2, 4], games=20, sweep={"board": ["lanes", "gauntlet"]}))
    assert [(own.cell, own.board.title) for own in result.maps] == [(2, "lanes"), (4, "gauntlet")]
    for own in result.maps:
        cell, (bites, walks) = result.cells[own.cell - 1], own.counts.values()
        assert sum(each.mean for each in bites) == pytest.approx(4 * cell.metrics["bites"].mean)
        bitten = {square for square, each in enumerate(bites) if each.mean}
        assert bitten <= set(own.board.groups["bat squares"])
        cut_short = cell.ending_rate["survival"].mean
        assert sum(each.mean for each in walks) == pytest.approx(cell.turns.mean - cut_short)


def test_check_finds_a_map_that_leaves_the_board(here):
    game = edited(here, TUG, ("../../examples/data", "data"), ("else NOWHERE", "else 99"))
    (fault,) = fairfang.check(game, games=50).faults
    assert "the map `level` gives 99" in fault.cause and fault.line


def test_a_replays_chances_cover_the_exact_ones():
    hits = []
    for game in range(1, 9):
        told, rope = fairfang.story(tug(rules={"stacked": game % 2 == 0}), game), 0
        for turn, step in enumerate(told.steps):
            moved = [line for line in step.lines if line.startswith("rope")]
            rope = int(moved[0].split()[-1]) if moved else rope
            hits.append(covers(step.chances[0], chance(rope, 11 - turn)))
            assert sum(each.mean for each in step.chances) == pytest.approx(1)
    assert len(hits) == 8 * 12 and sum(hits) >= at_least(0.95, len(hits))


def test_a_story_says_what_a_replay_says():
    lines = []
    fairfang.replay(vampire(players=2), 5, say=lines.append)
    told = fairfang.story(vampire(players=2), 5)
    own = [line for step in told.steps for line in (step.title, *step.lines)]
    assert [line.strip() for line in lines[2:] if line] == [*own[1:], told.outcome]
    names = told.board.names
    assert [names[on] for _, (on,) in told.steps[0].pieces] == ["red", "green", "b17"]


def test_a_story_says_who_is_knocked_out():
    before, after = fairfang.story(tug(players=3)).steps[2:4]
    assert (before.out, after.out) == ([], [2]) and "Knocked out: seat 3." in after.lines


def test_the_chances_in_a_game_of_sides_go_by_side():
    told = fairfang.story({"game": str(TOY_GAMES / "plot.py"), "players": 4})
    assert [name.split()[0] for name in told.parties] == ["palace", "plotters"]
    assert sorted(each.mean for each in told.steps[-1].chances) == [0, 1]


class Tokens(Table):
    taken: PerSeat[int]


def test_a_storys_chances_start_from_the_next_seat_where_turn_just_returns():
    def turn(rules, state, dice):
        state.taken[state.seat] += 1
        if sum(state.taken) == 4:
            state.win(int(state.taken[0] == state.taken[1]))

    told = fairfang.story(Game(title="Tokens", players=[2], state=Tokens, turn=turn))
    assert [step.chances[1].mean for step in told.steps] == [1] * 5

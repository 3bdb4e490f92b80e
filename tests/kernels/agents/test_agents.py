"""Agents and mistakes as a user meets them: names, limits, seeds, replays and secrets."""

import re

import pytest

import fairfang
from fairfang import InputError, copy
from fairfang_kernels import Dice
from fairfang_kernels.engine.match import compiled, compiled_thinker, interpreted
from fairfang_kernels.play.agents.tree import edges_for
from helpers import EXAMPLES, TOY_GAMES, cells, edited, figures, match, near, riddles

PIG, CLANS = EXAMPLES / "pig.py", EXAMPLES / "clans.py"
RIDDLES = TOY_GAMES / "riddles.py"


def pig(strategies, **more):
    return {"game": str(PIG), "players": 2, "strategies": strategies, "rules": {"goal": 20}, **more}


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("search", "search(iterations=1000)"),
        ("search(iterations=20,000,mistakes=0)", "search(iterations=20000)"),
        ("flat(iterations=1e3, rollout=random, mistakes=0)", "flat(iterations=1000)"),
        ("search(rollout='hold')", "search(iterations=1000, rollout=hold(at=20))"),
        ("random( mistakes = 0.5 )", "random(mistakes=0.5)"),
        (
            "search(mistakes=0.1, rollout=hold(mistakes=0.2, at=9), exploration=2, iterations=5)",
            "search(iterations=5, exploration=2, rollout=hold(at=9, mistakes=0.2), mistakes=0.1)",
        ),
    ],
)
def test_labels_read_back_as_themselves(written, label):
    assert match(pig(written)).strategies[0].label == label
    assert match(pig(label)).strategies == match(pig(written)).strategies


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ("search(iterations=1000001)", "iterations: should be less than or equal to 1000000"),
        ("flat(iterations=0)", "greater than or equal to 1"),
        ("search(500)", "as in iterations=500"),
        ("search(rollouts=hold)", 'did you mean "rollout"'),
        ("search(rollout=hodl)", 'rollout: unknown strategy "hodl"; did you mean "hold"'),
        ("search(rollout=flat)", "one of the game's own strategies"),
        ("hold(mistakes=20)", "mistakes: should be less than or equal to 1"),
        ("serach", 'did you mean "search"'),
    ],
)
def test_bad_strategies_are_refused(written, message):
    with pytest.raises(InputError, match=re.escape(message)):
        match(pig(written))


@pytest.mark.parametrize(
    ("change", "message"),
    [(("hold", "search"), "another name"), (("at=20", "mistakes=2"), "every")],
)
def test_a_game_cannot_take_their_names(change, message, here):
    with pytest.raises(fairfang.GameError, match=message):
        fairfang.run(edited(here, PIG, change))


def test_cards_with_no_redeal_are_not_laid_open(here):
    game = edited(here, CLANS, ("    redeal=redeal,\n", ""))
    for analyse in fairfang.run, fairfang.tournament, fairfang.ladder:
        with pytest.raises(InputError, match="search would see every card"):
            analyse({"game": str(game), "strategies": "search"})


def test_mistakes_are_made_at_their_rate():
    games = 40_000
    for rate in 0.1, 1:
        (cell,) = fairfang.run(
            riddles(players=1, strategies=f"bold(mistakes={rate})"), games=games
        ).cells
        assert near(1 - cell.metrics["risks"].mean, rate / 2, rate / 2 * (1 - rate / 2), games)
    (cell,) = fairfang.run(riddles(players=1, strategies="search(mistakes=0.4)"), games=2000).cells
    assert near(cell.metrics["risks"].mean, 0.8, 0.16, 2000)


def test_a_kernel_refuses_strategies_that_it_lacks():
    (plain, erring) = (
        cell.match
        for cell in cells(pig("hold", variants={"v": {"strategies": "hold(mistakes=1)"}}))
    )
    with pytest.raises(fairfang.GameError):
        erring.play(compiled(plain), 1, range(1, 3))


def test_the_seed_alone_fixes_every_game():
    scenario = pig(["search(iterations=60)", "flat(iterations=30, mistakes=0.1)"], games=300)
    once = figures(fairfang.run(scenario, threads=1))
    assert figures(fairfang.run(scenario, threads=3)) == once
    assert figures(fairfang.run(scenario, seed=2)) != once
    (whole,) = fairfang.raw_games(scenario)
    own = match(scenario)
    assert own.play(compiled(own), 1, range(250, 251))[0, 2] == whole.turns[249]


@pytest.mark.parametrize(
    "scenario",
    [
        pig("search(iterations=40)"),
        riddles(players=3, strategies="search(iterations=300)", rules={"answer": "shuffled"}),
        {"game": str(CLANS), "players": 2, "strategies": "search(iterations=5, rollout=greedy)"},
    ],
    ids=["pig", "by history", "cards"],
)
def test_python_thinks_just_as_machine_code_does(scenario):
    both = (fairfang.run(scenario, games=2, interpreted=each) for each in (True, False))
    assert figures(next(both)) == figures(next(both))


def test_a_replay_tells_the_game_that_was_played_and_no_imagined_one():
    scenario, lines = pig("search(iterations=2000)", games=5), []
    fairfang.replay(scenario, 4, say=lines.append)
    (played,) = fairfang.raw_games(scenario)
    assert lines[-1] == f"Seat {played.won[3].argmax() + 1} wins after {played.turns[3]} turns."
    assert sum(line.startswith("Turn ") for line in lines) == played.turns[3]


def test_search_chooses_the_same_whatever_the_hidden_cards():
    own = match({"game": str(CLANS), "players": 3, "strategies": "search(iterations=200)"})
    think, dice, choices = compiled_thinker(own), Dice(), []

    def twice(rules, state, moves, seat, memory):
        twin, other = copy(state), copy(seat)
        own.game.redeal(rules, twin, state.seat, dice)
        assert bytes(twin) != bytes(state)
        unseen, sums = think(rules, twin, moves, other, memory), memory.options[0].worth
        choices.append(think(rules, state, moves, seat, memory))
        assert (choices[-1], memory.options[0].worth) == (unseen, sums)
        assert memory.by_view
        return unseen

    own.play(interpreted(own.game, twice), 1, range(1, 4))
    assert len(choices) > 30


def test_a_full_tree_stops_growing(here):
    wide = "range(4 if", "range(9000 if"
    own = match(
        riddles(
            game=str(edited(here, RIDDLES, wide)), players=1, strategies="search(iterations=100)"
        )
    )
    think, left = compiled_thinker(own), []

    def watched(rules, state, moves, seat, memory):
        move = think(rules, state, moves, seat, memory)
        left.append(memory.tree.edges_left)
        assert len(memory.tree.edges) == edges_for(100)
        return move

    own.play(interpreted(own.game, watched), 1, range(1, 2))
    assert 0 <= left[0] < 9000


def test_agents_play_fewer_games_unless_told():
    scenario = pig("flat(iterations=2)")
    assert fairfang.run(scenario).cells[0].games == 1000
    assert fairfang.run(scenario | {"games": 100_000}).cells[0].games == 100_000


def test_the_report_says_when_nothing_is_secret(capsys):
    for scenario in pig("flat(iterations=2)"), riddles(players=2, strategies="flat"), pig("hold"):
        fairfang.show(fairfang.run(scenario, games=10))
    assert capsys.readouterr().out.count("no secrets") == 1


def test_check_compiles_redeal(here):
    game = edited(here, CLANS, ("    state.deck.redeal(", "    print([1])\n    state.deck.redeal("))
    (fault,) = fairfang.check(game, games=100).faults
    assert "does not compile" in str(fault)
    assert fault.line.text() == "print([1])"


def test_a_gpu_makes_mistakes_and_refuses_agents(fresh_cli):
    def run(strategy, *more):
        words = "run", PIG, "--games", 500, "--players", 2, "--set", f"strategies={strategy}"
        return fresh_cli(*words, *more, NUMBA_ENABLE_CUDASIM="1")

    assert (
        run("hold(mistakes=0.3)", "--device", "cuda").stdout
        == run("hold(mistakes=0.3)").stdout
        != ""
    )
    refused = run("search", "--device", "cuda")
    assert (refused.returncode, "cannot play search" in refused.stderr) == (2, True)

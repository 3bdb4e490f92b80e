import functools
import itertools
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import fairfang
from fairfang_kernels import Dice, InputError, Moves, cheapest, read_die
from fairfang_kernels.primitives.dice import GAMMA, WORD, mix
from helpers import cells, figures, near, vampire


def test_mix_is_splitmix64():
    outputs = [mix(step * GAMMA & WORD) for step in range(3)]
    assert outputs == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]


def test_every_seed_game_and_stream_starts_elsewhere():
    dice, starts = Dice(), set()
    for seed in 0, 1, 2, WORD:
        for game in range(50):
            for stream in range(9):
                dice.start(seed, game, stream)
                assert dice._drawn == mix(mix(mix(mix(seed) + game) + stream))
                starts.add(dice._word)
    assert len(starts) == 4 * 50 * 9


def test_rolls_are_uniform():
    dice = Dice()
    rolls = Counter(dice.roll(6) for _ in range(12_000))
    assert sorted(rolls) == [1, 2, 3, 4, 5, 6]
    assert all(near(count / 12_000, 1 / 6, 5 / 36, 12_000) for count in rolls.values())


def test_cheapest_breaks_ties_uniformly():
    moves, dice, prices = Moves(), Dice(), {5: 2, 6: 1, 7: 3, 8: 1, 9: 1, 10: 2}
    for move in [*prices, 6, 6]:
        moves.add(move)
    picks = Counter(cheapest(moves, dice, prices.get) for _ in range(3000))
    assert sorted(picks) == [6, 8, 9]
    assert all(near(count / 3000, 1 / 3, 2 / 9, 3000) for count in picks.values())


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        *[(text, (1, 2, 3, 4)) for text in ("d4", "D4", "1d4", " 1D4 ", "d 4", "1, 2, 3, 4")],
        ("2d2", (2, 3, 3, 4)),
        ("d3+1", (2, 3, 4)),
        ("1d3 - 1", (0, 1, 2)),
        ("d%", tuple(range(1, 101))),
        ([0, 0, 5], (0, 0, 5)),
    ],
)
def test_dice_as_gamers_type_them(typed, faces):
    assert read_die(typed).faces == faces


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *[(value, "no faces") for value in ([], "d0", "0d6")],
        *[(value, "is not a die") for value in (6, "6", "six", [1.5], [True], "d")],
        *[(value, "is not a die") for value in ("d6+", "5d6!>=5", "2 2d6", ["hit", 1])],
        *[(value, "the limit") for value in ("d999999999", "999999999d6", "31d6kh3", "50d20!")],
        ([1] * 10_001, "at most 10,000"),
        ([2**40], "must roll from"),
        ("2d6kh3", "more dice than it rolls"),
        *[
            (value, "no single die passes.*To test a total")
            for value in ("2d6>=7", "3d6=10", "d6<1")
        ],
        *[(value, "every single die passes") for value in ("3d6<=10", "4dF<2")],
        *[(value, "could test the total") for value in ("d6+d8>=5", "3+d20>=11")],
        ("2d6+3>=10", "To test a total"),
        *[(value, "cannot be combined") for value in ("5d10!>=8", "4d6!kh3", "4d6d1>4", "4d6!d1")],
        ("4d6d4", "keeps none"),
        ("6d6 d4", "is not a die; write"),
        ("d1!", "for ever"),
        ("d66", 'write "d6.10.d6" for a die for each digit, or "1d66"'),
    ],
)
def test_bad_dice(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_die(typed)


def rolls(count, sides=range(1, 7)):
    return list(itertools.product(sides, repeat=count))


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("4d6", map(sum, rolls(4))),
        ("2W6 \u2212 1d6 + 3", (a + b - c + 3 for a, b, c in rolls(3))),
        ("4d6kh3", (sum(roll) - min(roll) for roll in rolls(4))),
        ("4d6dl1", (sum(roll) - min(roll) for roll in rolls(4))),
        ("4d6d1", (sum(roll) - min(roll) for roll in rolls(4))),
        ("2W6\u20131", (sum(roll) - 1 for roll in rolls(2))),
        ("3d6\u22655+1", (sum(face >= 5 for face in roll) + 1 for roll in rolls(3))),
        ("3d6 \u2264 2", (sum(face <= 2 for face in roll) for roll in rolls(3))),
        ("\u22121, 0, 1", [-1, 0, 1]),
        ("3d6dh1", (sum(roll) - max(roll) for roll in rolls(3))),
        ("2d20kl", map(min, rolls(2, range(1, 21)))),
        ("4dF", map(sum, rolls(4, [-1, 0, 1]))),
        ("5d6>=5", (sum(face >= 5 for face in roll) for roll in rolls(5))),
        ("3d6=1", (roll.count(1) for roll in rolls(3))),
        ("d6*10+d6", (10 * a + b for a, b in rolls(2))),
        ("1d66", range(1, 67)),
        ("[-1, 0, 500]", [-1, 0, 500]),
    ],
)
def test_each_way_to_fall_is_counted_and_a_die_reads_back_as_it_is_written(typed, totals):
    die = read_die(typed)
    assert die.faces == tuple(sorted(totals))
    assert read_die(die.written()) == die


def test_an_exploding_die_has_the_exact_chances():
    ways = read_die("d6!").ways
    chances = {total: Fraction(own, sum(ways.values())) for total, own in ways.items()}
    assert [chances.get(total, 0) for total in (5, 6, 7, 12, 13)] == [
        *(Fraction(1, 6), 0, Fraction(1, 36), 0, Fraction(1, 216))
    ]


THROW = """
from fairfang import Die, Game, Metric, Settings, Table, rule

class Rules(Settings):
    die: Die = rule("d6", "Numbers.")
    combat: dict[str, Die] = rule({"red": ["hit", "hit", "shield", "blank"]}, "Symbols.")

class State(Table):
    total: int
    is_low: bool
    hits: int

def apply(rules, state, move, dice):
    state.total = rules.die.roll(dice)
    state.is_low, state.hits = state.total <= 30, rules.combat["red"].roll(dice) == "hit"
    state.win(0)

GAME = Game(title="Throw", players=[1], settings=Rules, state=State, apply=apply,
            metrics=[Metric("total"), Metric("is_low"), Metric("hits")])
"""


def test_dice_with_too_many_ways_to_list_and_dice_with_symbols_are_rolled_fairly(here):
    (here / "throw.py").write_text(THROW)
    scenario, games = {"game": "throw.py", "rules": {"die": "10d6"}}, 200_000
    means = {k: v.mean for k, v in fairfang.run(scenario, games=games).cells[0].metrics.items()}
    ways = functools.reduce(np.convolve, [[0] + [1] * 6] * 10)
    low = ways[:31].sum() / 6**10
    assert near(means["total"], 35, 10 * 35 / 12, games) and near(means["hits"], 0.5, 0.25, games)
    assert near(means["is_low"], low, low * (1 - low), games)
    assert figures(fairfang.run(scenario, games=50)) == figures(
        fairfang.run(scenario, games=50, interpreted=True)
    )
    for rules, cause in ({"die": ["hit"]}, "are numbers"), ({"combat.red": "d6"}, "are symbols"):
        with pytest.raises(InputError, match=cause):
            fairfang.run({"game": "throw.py", "rules": rules})


@pytest.mark.parametrize("die", ["d4-2", "d101", "10d6"])
def test_a_bundled_game_refuses_a_die_that_it_cannot_play(die):
    for rules in (
        vampire(rules={"vampire_die": die}),
        {"game": "jagd-der-vampire", "rules": {"red_die": die}},
    ):
        with pytest.raises(InputError, match=r"from 0 to 100|more than 10,000 ways"):
            cells(rules)

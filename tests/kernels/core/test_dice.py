from collections import Counter

import pytest

from fairfang_kernels import Dice, InputError, Moves, cheapest, read_die
from fairfang_kernels.primitives.dice import GAMMA, WORD, mix
from helpers import near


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
        *[(value, "from 0 to 100") for value in ([-1], "d101", "d4-2")],
        *[(value, "1000") for value in ("d999999999", "999999999d6", "4d6", [1] * 1001)],
    ],
)
def test_bad_dice(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_die(typed)

import pytest

from fairfang_kernels import Record, native


class Numbers(Record):
    base: int
    exponent: int
    power: int
    ones: int


def work(numbers):
    numbers.power = numbers.base**numbers.exponent
    numbers.ones = numbers.power.bit_count()


@pytest.mark.parametrize(
    ("base", "exponent"), [(0, 0), (0, 70), (-1, 10**9 + 1), (-1, 100), (2, 62), (-3, 39), (7, 1)]
)
def test_powers_and_bit_counts_are_pythons(base, exponent):
    numbers = Numbers(base=base, exponent=exponent)
    native.load(work, [Numbers])(numbers)
    assert (numbers.power, numbers.ones) == (base**exponent, (base**exponent).bit_count())

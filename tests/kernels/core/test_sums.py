import math

import pytest

from fairfang_kernels import Record, native
from fairfang_kernels.support.faults import Fault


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


class Fractions(Record):
    case: int
    x: float
    result: float


def reckon(own):
    if own.case == 0:
        own.result = math.sqrt(own.x)
    elif own.case == 1:
        own.result = math.log(own.x)
    elif own.case == 2:
        own.result = math.exp(own.x)
    elif own.case == 3:
        own.result = own.x**1.5
    elif own.case == 4:
        own.result = float(int(own.x))
    elif own.case == 5:
        own.result = float(round(own.x))
    else:
        own.result = float(math.floor(own.x))


@pytest.mark.parametrize("case", range(7))
@pytest.mark.parametrize("x", [-2.0, 0.0, 2.25, 1e18, math.inf, math.nan])
def test_fractions_fail_just_where_python_does(case, x):
    plain, compiled = Fractions(case=case, x=x), Fractions(case=case, x=x)
    try:
        reckon(plain)
    except (ValueError, OverflowError, TypeError) as error:
        is_complex = isinstance(error, TypeError)  # which Python minds only as it is stored
        with pytest.raises(Fault if is_complex else native.KernelFault):
            native.load(reckon, [Fractions])(compiled)
    else:
        native.load(reckon, [Fractions])(compiled)
        assert repr(compiled) == repr(plain)


def test_a_fraction_too_large_for_a_whole_number():
    with pytest.raises(Fault, match="64 bits"):
        native.load(reckon, [Fractions])(Fractions(case=4, x=1e19))

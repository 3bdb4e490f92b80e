"""Records behave the same in Python and in machine code."""

import gc
import random
from typing import Annotated

import numpy as np
import pytest

from fairfang_kernels import Array, Column, Int8, Int16, Record, column, native
from fairfang_kernels.primitives.records import copy


class Pair(Record):
    small: Int8
    flag: bool

    def doubled(self, extra=0):
        return 2 * self.small + extra


class Box(Record):
    number: int
    real: float
    pair: Pair
    pairs: Annotated[Array[Pair], 2]
    row: Annotated[Array[Int16], 3]
    table: Column[Int16]


def filled(number=0):
    return Box(number=number, row=[1, 2, 3], table=column(Int16, [10, 20]), pair=Pair(small=100))


def compiled(function):
    return native.load(function, [Box], lambda: None)


def exercise(box):
    box.pairs[1] = box.pair
    box.pair.small = -9
    box.pair.flag = box.number > 0
    box.number = (1 << box.pairs[1].small - 60) + box.pairs[1].doubled() + box.pair.doubled(1)
    box.row[2] = box.table[1] // -3 + Pair().small
    box.real = box.row[1] / 8


@pytest.mark.parametrize("way", [compiled, lambda function: function])
def test_assignment_copies_and_narrow_fields_compute_wide(way):
    box = filled(7)
    way(exercise)(box)
    assert (box.pairs[1].small, box.pair.flag) == (100, True)
    assert (box.number, box.row[2], box.real) == (2**40 + 200 - 17, -7, 0.25)


def reads_row(box):
    box.number = box.row[box.number]


def writes_table(box):
    box.table[box.number] = 1


def narrows(box):
    box.pair.small = box.number


def divides(box):
    box.number = 7 // box.number


@pytest.mark.parametrize(
    ("kernel", "good", "bad", "error"),
    [
        (reads_row, 2, 3, IndexError),
        (reads_row, 0, -1, IndexError),
        (writes_table, 1, 2, IndexError),
        (writes_table, 0, -1, IndexError),
        (narrows, 127, 128, OverflowError),
        (narrows, -128, -129, OverflowError),
        (divides, 1, 0, ZeroDivisionError),
    ],
)
def test_faults_are_never_silent(kernel, good, bad, error):
    kernel(filled(good))
    compiled(kernel)(filled(good))
    with pytest.raises(error):
        kernel(filled(bad))
    with pytest.raises(native.KernelFault):
        compiled(kernel)(filled(bad))


def truncates(box):
    box.number = box.real


def uses_random(box):
    box.real = random.random()


def uses_numpy_random(box):
    box.real = np.random.random()


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        (truncates, "whole numbers"),
        (uses_random, "draw from `dice`"),
        (uses_numpy_random, "draw from `dice`"),
    ],
)
def test_code_that_would_differ_from_python_is_refused(kernel, cause):
    with pytest.raises(native.CompileError, match=cause):
        compiled(kernel)


def test_a_record_keeps_its_columns_alive():
    box = Box(table=column(Int16, range(30_000)))
    gc.collect()
    litter = [np.full(30_000, -1, np.int16) for _ in range(20)]
    assert (box.table[0], box.table[29_999], len(litter)) == (0, 29_999, 20)


def test_a_copy_is_separate():
    box = filled()
    twin = copy(box)
    twin.row[0] = 9
    assert box.row[0] == 1


def test_a_misspelt_field_is_an_error():
    with pytest.raises(AttributeError):
        Pair().smal = 1

"""Operations on whole vectors give the same in machine code as in Python."""

import numpy as np

from fairfang_kernels import native
from fairfang_kernels.primitives.records import Record, copy
from fairfang_kernels.primitives.vectors import (
    WIDTH,
    Reals,
    Wholes,
    add_vector,
    blend,
    clamp_vector,
    dot,
)


class Vectors(Record):
    total: Wholes
    clamped: Wholes
    row: Wholes
    reals: Reals
    more: Reals
    product: int


def work(own):
    add_vector(own.total, own.row)
    own.clamped = own.total
    clamp_vector(own.clamped, 8191)
    own.product = dot(own.clamped, own.row)
    blend(own.reals, 0.9, own.more, -0.37)
    blend(own.more, 1.0, own.row, 0.001)


def test_compiled_vectors_equal_pythons_to_the_bit_even_where_a_sum_does_not_fit():
    kernel, luck = native.load(work, [Vectors]), np.random.default_rng(1)
    for _ in range(20):
        total, row = luck.integers(-(2**15), 2**15, WIDTH), luck.integers(-4095, 4096, WIDTH)
        total[:2], row[:2] = (32_000, -32_000), (4000, -4000)
        reals, more = luck.normal(size=(2, WIDTH)).tolist()
        plain = Vectors(total=total.tolist(), row=row.tolist(), reals=reals, more=more)
        compiled = copy(plain)
        work(plain)
        kernel(compiled)
        assert bytes(compiled) == bytes(plain)
        assert [plain.total[0], plain.total[1]] == [2**15 - 1, -(2**15)]
        assert plain.product == (total + row).clip(0, 8191) @ row

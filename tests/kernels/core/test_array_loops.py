"""A loop over an `Array`, in plain Python."""

import pytest

from fairfang_kernels import Array, Record


class Track(Record):
    squares: Array[int, 3]


def test_it_stops_once_the_array_is_written_over():
    track = Track(squares=[1, 2, 3])
    with pytest.raises(ValueError, match="written over"):
        for _ in track.squares:
            track.squares = [7, 8, 9]

"""Playing and counting on an NVIDIA GPU, with some games checked against the processor."""

import ctypes
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from importlib.util import find_spec
from types import GenericAlias
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from .. import native
from ..native.errors import GPU_HEAP_BYTES
from ..play.playout import shared_playout
from ..play.reduce_rows import Counts, Played, Totals, count, task_count
from ..primitives.moves import FEW
from ..primitives.packing import PackedRecords
from ..primitives.records import Column, Int32, ctype_of
from ..support.faults import GameError
from ..support.inputs import InputError
from .compile_units import recipe_for
from .cpu import COUNT_TAKES, Buffer, Processor
from .match import Match

SPOT_CHECKS = 4  # games at the end of every batch, which the processor plays too
FIRST_PARCEL = 2**16  # bytes of room for a kernel's arguments, which grows if need be
USE_THE_CPU = "--device cpu plays the very same games"
OLDEST_NUMBA_CUDA = 0, 30  # as in pyproject.toml
UPGRADE = f"install fairfang again with its cuda extra, and restart any notebook; {USE_THE_CPU}"


def find_card() -> str:
    """The GPU's name. Raises if there is none."""
    if not find_spec("numba_cuda"):
        raise InputError(
            '--device cuda: needs the cuda extra (in a clone, `pip install ".[cuda]"`); '
            f"{USE_THE_CPU}"
        )
    try:
        from ..native.cuda import launcher
    except Exception as error:  # an old numba-cuda fails in many ways beside a new Numba or NumPy
        cause = f"numba-cuda does not load ({type(error).__name__}: {error})"
        raise InputError(f"--device cuda: {cause}; {UPGRADE}") from None
    if tuple(map(int, version("numba-cuda").split(".")[:2])) < OLDEST_NUMBA_CUDA:
        raise InputError(f"--device cuda: numba-cuda {version('numba-cuda')} is too old; {UPGRADE}")
    if not (card := launcher.card()):
        raise InputError(
            f"--device cuda: found no NVIDIA GPU with a driver (see `nvidia-smi`); {USE_THE_CPU}"
        )
    return card


def ptx_of(match: Match, strategies: Collection[int], on_compile: Callable[[], object]) -> str:
    """The GPU's code for a match's game, with only the strategies that have these indices."""
    try:
        return native.to_ptx(*_compiler_arguments(match, strategies, on_compile))
    except native.CompileError as error:
        where = f"{error.line}, `{error.line.text()}`" if error.line else match.game.title
        raise InputError(f"--device cuda: cannot play {where}: {error}; use --device cpu") from None


def _compiler_arguments(
    match: Match, strategies: Collection[int], on_compile: Any
) -> tuple[Any, ...]:
    """What `native.to_ptx` or `native.load` takes, to compile the GPU's form of the playout."""
    kinds = *match.kernel_types, int, int
    return shared_playout(match.game, strategies), kinds, on_compile, recipe_for(match.game)


class Gpu:
    """An NVIDIA GPU as a `Device`, for all matches of one game that keep to some strategies."""

    most_bytes = 2**27
    stretch = 16  # so that even a small lot gives most lanes a task

    def __init__(
        self,
        match: Match,
        strategies: Collection[int],
        processor: Processor,
        on_compile: Callable[[], object],
    ) -> None:
        """Compile for the GPU. `strategies` are indices among the game's own."""
        self.name = find_card()
        from ..native.cuda import launcher

        self.processor = processor
        self._cuda = launcher
        self._buffers = WeakValueDictionary[int, Buffer]()  # by address on the GPU
        playing, counting = ptx_of(match, strategies, on_compile), native.to_ptx(count, COUNT_TAKES)
        with self._driver_errors():
            self._play = launcher.Launcher(
                playing, lambda: native.load(*_compiler_arguments(match, strategies, lambda: None))
            )
            self._count = launcher.Launcher(counting, lambda: native.load(count, COUNT_TAKES))
            self._parcels = launcher.room(FIRST_PARCEL, np.uint8)
        # One game for each lane, so that even heavy games do not trip a desktop card's watchdog
        self.first_job = self._play.lanes

    def play(
        self, match: Match, seed: int, numbers: range, checks: int = SPOT_CHECKS, per_lane: int = 1
    ) -> Buffer:
        """Play the games with these numbers, and give a row for each in the GPU's memory.

        The last `checks` of them are played on the processor too, and a difference raises. The
        games are shared out among the lanes, about `per_lane` to each, or more if lanes run short.
        """
        expected = self.processor.play(match, seed, numbers[-checks:])  # it checks the types too
        lanes = -(-len(numbers) // per_lane)
        with self._driver_errors():
            rows = self._cuda.room((len(numbers), match.width), np.int32)
        batch = match.batch(match.settings.max_turns, seed, numbers, self.column(Int32, rows))
        if not self._launch(self._play, (match.rules, batch, match.blank()), lanes):
            self.processor.play(match, seed, numbers)  # which says where and why
            raise InputError(
                f"--device cuda: {self.name} cannot finish a game that the CPU can. The known "
                f"causes are a `legal` that adds more than {FEW:,} moves at a time, and lists that "
                f"take over {GPU_HEAP_BYTES:,} bytes at a time; use --device cpu"
            )
        (unlike,) = (self.fetch(rows[-len(expected) :]) != expected).any(axis=1).nonzero()
        if len(unlike):
            cause = f"it goes differently on {self.name} than on the CPU; use --device cpu"
            raise GameError(cause, game=numbers[-checks:][unlike[0]])
        return rows

    def count(self, played: Played, totals: Totals, counts: Counts) -> None:
        """Add the rows of `played` into `totals` and `counts`, which lie on the GPU."""
        if not self._launch(self._count, (played, totals, counts), task_count(played)):
            raise GameError(f"its games cannot be counted on {self.name}; use --device cpu")

    def zeros(self, length: int) -> Buffer:
        """A new buffer of so many 64-bit zeros, on the GPU."""
        with self._driver_errors():
            return self._cuda.upload(np.zeros(length, np.int64))

    def column(self, item: Any, buffer: Buffer) -> Column[int]:
        """A buffer as a Column of such items, which lies on the GPU: Python must not read it."""
        kind = ctype_of(GenericAlias(Column, item))
        start = self._cuda.address(buffer)
        self._buffers[start] = buffer
        made: Column[int] = kind(ctypes.cast(start, ctypes.POINTER(kind._type_)), buffer.size)
        return made

    def fetch(self, buffer: Buffer) -> NDArray[Any]:
        """A copy of a buffer, as a NumPy array in the processor's memory."""
        with self._driver_errors():
            return np.asarray(buffer.copy_to_host())

    def _launch(self, launcher: Any, records: Sequence[Any], lanes: int) -> bool:
        """Copy a kernel's arguments to the GPU and run it. Gives whether every lane succeeded."""
        parcel = PackedRecords(records, self._buffers)
        with self._driver_errors():
            if len(parcel.data) > self._parcels.size:
                self._parcels = self._cuda.room(len(parcel.data), np.uint8)
            block = self._parcels[: len(parcel.data)]
            start = self._cuda.address(block)
            block.copy_to_device(parcel.moved_to(start))
            return bool(launcher([start + offset for offset in parcel.offsets], lanes))

    @contextmanager
    def _driver_errors(self) -> Iterator[None]:
        """Turn any error of the GPU's driver into a message for the user."""
        try:
            yield
        except Exception as error:  # the driver and its libraries have errors of no common kind
            cause = f"--device cuda: {self.name} failed: {error}; {USE_THE_CPU}"
            raise InputError(cause) from error

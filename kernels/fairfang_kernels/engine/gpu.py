"""Playing and counting on an NVIDIA GPU, with the processor looking over its shoulder."""

import ctypes
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from types import GenericAlias
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from .. import native
from ..play.playout import shared_playout
from ..play.reduce_rows import Counts, Played, Totals, count, tasks
from ..primitives.moves import FEW
from ..primitives.packing import Parcel
from ..primitives.records import Column, Int32, storage
from ..support.faults import GameError
from ..support.inputs import InputError
from .compile_units import recipe_for
from .cpu import COUNT_TAKES, Buffer, Processor
from .match import Match

SPOT_CHECKS = 4  # games at the end of every lot
INSTEAD = "--device cpu plays the very same games"


def find_card() -> tuple[str, int]:
    if not find_spec("numba_cuda"):
        raise InputError(
            f'--device cuda: needs the cuda extra (in a clone, `pip install ".[cuda]"`); {INSTEAD}'
        )
    from ..native.cuda import launcher

    if not (card := launcher.card()):
        raise InputError(
            f"--device cuda: found no NVIDIA GPU with a driver (see `nvidia-smi`); {INSTEAD}"
        )
    return card


def ptx_of(match: Match, strategies: Collection[int], on_compile: Callable[[], object]) -> str:
    try:
        return native.to_ptx(*_playout(match, strategies, on_compile))
    except native.CompileError as error:
        where = f"{error.line}, `{error.line.text()}`" if error.line else match.game.title
        raise InputError(f"--device cuda: cannot play {where}: {error}; use --device cpu") from None


def _playout(match: Match, strategies: Collection[int], on_compile: Any) -> tuple[Any, ...]:
    kinds = *match.kernel_types, int, int
    return shared_playout(match.game, strategies), kinds, on_compile, recipe_for(match.game)


class Gpu:
    """It serves all the matches of one game that use only these strategies."""

    first_job, most_bytes = 2**14, 2**27

    def __init__(
        self,
        match: Match,
        strategies: Collection[int],
        processor: Processor,
        on_compile: Callable[[], object],
    ) -> None:
        self.name, self.lanes = find_card()
        from ..native.cuda import launcher

        self.processor, self._cuda = processor, launcher
        self._buffers = WeakValueDictionary[int, Buffer]()
        self._play = launcher.Launcher(
            ptx_of(match, strategies, on_compile),
            lambda: native.load(*_playout(match, strategies, lambda: None)),
        )
        self._count = launcher.Launcher(
            native.to_ptx(count, COUNT_TAKES), lambda: native.load(count, COUNT_TAKES)
        )

    def play(
        self, match: Match, seed: int, numbers: range, checks: int = SPOT_CHECKS, each: int = 1
    ) -> Buffer:
        """The last games, `checks` of them, are played on both. A lane gets `each` or more."""
        expected = self.processor.play(match, seed, numbers[-checks:])  # it also checks the kinds
        lanes = min(-(-len(numbers) // each), self.lanes)
        with self._driving():
            rows = self._cuda.room((len(numbers), match.width), np.int32)
        batch = match.batch(match.settings.max_turns, seed, numbers, self.column(Int32, rows))
        if not self._launch(self._play, (match.rules, batch, match.blank()), lanes):
            self.processor.play(match, seed, numbers)  # which says where and why
            raise InputError(
                f"--device cuda: {self.name} cannot finish a game that the CPU can. The one known "
                f"cause is a `legal` that adds more than {FEW:,} moves at a time; use --device cpu"
            )
        (unlike,) = (self.fetch(rows[-len(expected) :]) != expected).any(axis=1).nonzero()
        if len(unlike):
            cause = f"it goes differently on {self.name} than on the CPU; use --device cpu"
            raise GameError(cause, game=numbers[-checks:][unlike[0]])
        return rows

    def count(self, played: Played, totals: Totals, counts: Counts) -> None:
        if not self._launch(self._count, (played, totals, counts), min(tasks(played), self.lanes)):
            raise GameError(f"its games cannot be counted on {self.name}; use --device cpu")

    def zeros(self, length: int) -> Buffer:
        with self._driving():
            return self._cuda.upload(np.zeros(length, np.int64))

    def column(self, item: Any, buffer: Buffer) -> Column[int]:
        """Python must not read it."""
        kind, start = storage(GenericAlias(Column, item)), self._cuda.address(buffer)
        self._buffers[start] = buffer
        made: Column[int] = kind(ctypes.cast(start, ctypes.POINTER(kind._type_)), buffer.size)
        return made

    def fetch(self, buffer: Buffer) -> NDArray[Any]:
        with self._driving():
            return np.asarray(buffer.copy_to_host())

    def _launch(self, launcher: Any, records: Sequence[Any], lanes: int) -> bool:
        parcel = Parcel(records, self._buffers)
        with self._driving():
            block = self._cuda.room(len(parcel.data), np.uint8)
            start = self._cuda.address(block)
            block.copy_to_device(parcel.moved_to(start))
            return bool(launcher([start + offset for offset in parcel.offsets], lanes))

    @contextmanager
    def _driving(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the driver and its libraries have errors of no common kind
            raise InputError(f"--device cuda: {self.name} failed: {error}; {INSTEAD}") from error

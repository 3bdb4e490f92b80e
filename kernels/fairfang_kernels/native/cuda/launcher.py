"""Running PTX with numba-cuda.

A lane is one of the GPU's threads. A kernel takes three records, its lane, and how many there are.
"""

import hashlib
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any

import numpy as np
from numba import cuda

from .. import cache
from ..errors import ENTRY, SCRATCH_NOTE, SUCCESS

BLOCK = 64  # lanes in a CUDA block
MOST_REGISTERS = 128  # in a lane. Large games would take 254, and half as many lanes would fit
SCRATCH_SHARE = 0.5  # of the free memory, at most
NO_REPORT = -1  # each lane's status at first, so that one which never reports has failed
SIGNATURE = f"void({'int64, ' * 6}int32[::1])"
SIMULATED = bool(cuda.config.ENABLE_CUDASIM)
SIMULATED_LANES = 6

cuda.config.CUDA_LOW_OCCUPANCY_WARNINGS = False  # a run's first jobs are small on purpose


def card() -> str | None:
    """The GPU's name, or None if there is no GPU."""
    if SIMULATED:
        return "the CUDA simulator"
    return str(cuda.get_current_device().name) if cuda.is_available() else None


def room(shape: Any, kind: Any) -> Any:
    """A new array in the GPU's memory, of this shape and dtype, with nothing written to it."""
    return cuda.device_array(shape, kind)


def upload(array: Any) -> Any:
    """A copy of a NumPy array, in the GPU's memory."""
    return cuda.to_device(array)


def address(buffer: Any) -> int:
    """Where an array starts in the GPU's memory."""
    described = buffer.__array_interface__ if SIMULATED else buffer.__cuda_array_interface__
    return int(described["data"][0])


def assembled(ptx: str, capability: tuple[int, int]) -> bytes:
    """PTX as machine code for one kind of card, ready to link. That takes seconds, so is cached."""
    from cuda.core import Linker, LinkerOptions, ObjectCode

    given = ptx, capability, MOST_REGISTERS, version("nvidia-nvjitlink")
    key = hashlib.sha256(repr(given).encode()).hexdigest()[:32]
    if (code := cache.read(key, "cubin")) is None:
        arch = "sm_{}{}".format(*capability)
        options = LinkerOptions(arch=arch, max_register_count=MOST_REGISTERS, incremental=True)
        code = bytes(Linker(ObjectCode.from_ptx(ptx.encode()), options=options).link("cubin").code)
        cache.write(key, code, "cubin")
    return code


def kernel_calling(entry: Any) -> Any:
    """The numba-cuda kernel that has each lane call `entry`, and keeps each lane's status."""

    def run(slot: int, scratch: int, one: int, two: int, three: int, lanes: int, kept: Any) -> None:
        lane = cuda.grid(1)
        if lane < lanes:
            kept[lane] = entry(slot, scratch, one, two, three, lane, lanes)

    return cuda.jit(run) if SIMULATED else cuda.jit(run, max_registers=MOST_REGISTERS)


def entry_of(ptx: str, capability: tuple[int, int]) -> Any:
    """A kernel's PTX, as a function that numba-cuda can call on such a card."""
    code = cuda.Cubin(assembled(ptx, capability))
    return cuda.declare_device(ENTRY, f"int32({', '.join(['int64'] * 7)})", code, abi="c")


class Launcher:
    """A kernel's PTX, ready to run on the GPU with up to `lanes` lanes."""

    def __init__(self, ptx: str, load_for_cpu: Callable[[], Any]) -> None:
        """The simulator cannot read PTX, so it runs the same code from `load_for_cpu()`."""
        if SIMULATED:
            on_cpu = load_for_cpu().entry
            self.kernel = kernel_calling(lambda slot, scratch, *passed: on_cpu(*passed))
            self.lanes, scratch = SIMULATED_LANES, 0
        else:
            self.kernel = kernel_calling(
                entry_of(ptx, cuda.get_current_device().compute_capability)
            )
            scratch = int(ptx.removeprefix(SCRATCH_NOTE).partition("\n")[0])
            self.lanes = self._lanes_that_fit(scratch)
        self._slot, self._scratch = room(1, np.int64), room(max(self.lanes * scratch, 1), np.uint8)
        self._statuses = room(self.lanes, np.int32)

    def _lanes_that_fit(self, scratch: int) -> int:
        """As many lanes as the driver says can run at once, if there is room for their scratch."""
        compiled = self.kernel.compile(SIGNATURE)
        free = cuda.current_context().get_memory_info().free
        at_once: int = compiled.max_cooperative_grid_blocks(BLOCK) * BLOCK
        return max(min(at_once, int(free * SCRATCH_SHARE) // max(scratch, 1)), 1)

    def __call__(self, records: Sequence[int], lanes: int) -> bool:
        """Run the kernel on the records at these addresses. True if every lane succeeded."""
        lanes = min(lanes, self.lanes)
        statuses, block = self._statuses[:lanes], min(lanes, BLOCK)
        statuses.copy_to_device(np.full(lanes, NO_REPORT, np.int32))
        places = address(self._slot), address(self._scratch), *records
        self.kernel[-(-lanes // block), block](*places, lanes, statuses)
        return bool(np.isin(statuses.copy_to_host(), SUCCESS).all())

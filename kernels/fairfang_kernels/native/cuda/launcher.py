"""Running PTX with numba-cuda.

A lane is one of the GPU's threads. A kernel takes three records, its lane, and how many there are.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numba import cuda

from ..errors import ENTRY, SUCCESS

BLOCK = 64  # lanes in a CUDA block
LANES_PER_CORE = 1024  # about as many as a multiprocessor has registers for
NO_REPORT = -1  # each lane's status at first, so that one which never reports has failed
SIMULATED = bool(cuda.config.ENABLE_CUDASIM)
SIMULATED_LANES = 6

cuda.config.CUDA_LOW_OCCUPANCY_WARNINGS = False  # a run's first jobs are small on purpose


def card() -> tuple[str, int] | None:
    """The GPU's name and the number of lanes that keep it busy, or None if there is no GPU."""
    if SIMULATED:
        return "the CUDA simulator", SIMULATED_LANES
    if not cuda.is_available():
        return None
    device = cuda.get_current_device()
    return device.name, device.MULTIPROCESSOR_COUNT * LANES_PER_CORE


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


class Launcher:
    """A kernel's PTX, ready to run on the GPU."""

    def __init__(self, ptx: str, load_for_cpu: Callable[[], Any]) -> None:
        """The simulator cannot read PTX, so it runs the same code from `load_for_cpu()`."""
        if SIMULATED:
            on_cpu = load_for_cpu().entry

            def entry(result: int, heap: int, *passed: int) -> Any:
                return on_cpu(*passed)

        else:
            signature = f"int32({', '.join(['int64'] * 7)})"
            entry = cuda.declare_device(ENTRY, signature, cuda.PTXSource(ptx.encode()), abi="c")

        def run(slot: int, one: int, two: int, three: int, statuses: Any) -> None:
            lane = cuda.grid(1)
            if lane < len(statuses):
                statuses[lane] = entry(slot, slot, one, two, three, lane, len(statuses))

        self.kernel = cuda.jit(run)

    def __call__(self, records: Sequence[int], lanes: int) -> bool:
        """Run the kernel on the records at these addresses. True if every lane succeeded."""
        slot, statuses = room(1, np.int64), upload(np.full(lanes, NO_REPORT, np.int32))
        block = min(lanes, BLOCK)
        self.kernel[-(-lanes // block), block](address(slot), *records, statuses)
        return bool(np.isin(statuses.copy_to_host(), SUCCESS).all())

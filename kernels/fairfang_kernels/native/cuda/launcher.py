"""Running PTX with numba-cuda: a kernel of three records, its lane, and the number of lanes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numba import cuda

from ..errors import ENTRY, SUCCESS

BLOCK = 64  # lanes
LANES_PER_CORE = 1024  # about as many as one has registers for
UNHEARD = -1  # as a status: a lane that never reports has failed
SIMULATED = bool(cuda.config.ENABLE_CUDASIM)
SIMULATED_LANES = 6

cuda.config.CUDA_LOW_OCCUPANCY_WARNINGS = False  # a run's first jobs are small on purpose


def card() -> tuple[str, int] | None:
    """Its name, and the lanes that keep it busy."""
    if SIMULATED:
        return "the CUDA simulator", SIMULATED_LANES
    if not cuda.is_available():
        return None
    device = cuda.get_current_device()
    return device.name, device.MULTIPROCESSOR_COUNT * LANES_PER_CORE


def room(shape: Any, kind: Any) -> Any:
    return cuda.device_array(shape, kind)


def upload(array: Any) -> Any:
    return cuda.to_device(array)


def address(buffer: Any) -> int:
    described = buffer.__array_interface__ if SIMULATED else buffer.__cuda_array_interface__
    return int(described["data"][0])


class Launcher:
    def __init__(self, ptx: str, twin: Callable[[], Any]) -> None:
        """The simulator cannot read PTX. It calls `twin()`, the same code built for the CPU."""
        if SIMULATED:
            entry = twin().entry
        else:
            signature = f"int32({', '.join(['int64'] * 7)})"
            entry = cuda.declare_device(ENTRY, signature, cuda.PTXSource(ptx.encode()), abi="c")

        def run(slot: int, one: int, two: int, three: int, statuses: Any) -> None:
            lane = cuda.grid(1)
            if lane < len(statuses):
                statuses[lane] = entry(slot, slot, one, two, three, lane, len(statuses))

        self.kernel = cuda.jit(run)

    def __call__(self, records: Sequence[int], lanes: int) -> bool:
        """It takes the records' addresses, and tells whether every lane succeeded."""
        slot, statuses = room(1, np.int64), upload(np.full(lanes, UNHEARD, np.int32))
        block = min(lanes, BLOCK)
        self.kernel[-(-lanes // block), block](address(slot), *records, statuses)
        return bool(np.isin(statuses.copy_to_host(), SUCCESS).all())

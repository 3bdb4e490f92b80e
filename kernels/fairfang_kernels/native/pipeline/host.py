"""This computer's processor, as a target for LLVM. It makes the same choices as Numba's JIT."""

import functools
import os
from typing import Any, NamedTuple

import llvmlite.binding as llvm

# On these, LLVM's AVX code is slower, or a virtual machine claims AVX that it lacks.
WITHOUT_AVX = "corei7-avx", "core-avx-i", "sandybridge", "ivybridge", "nocona"
RELOCATION = {"x86": "static", "ppc": "pic"}  # by the start of the target's name


class Host(NamedTuple):
    """The system and the processor that machine code is made for, in LLVM's words."""

    triple: str
    cpu: str
    features: str

    def target_machine(self, level: int = 3) -> Any:
        """A new LLVM target machine, for code that is loaded into a running process."""
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        target = llvm.Target.from_triple(self.triple)
        return target.create_target_machine(
            cpu=self.cpu,
            features=self.features,
            opt=level,
            reloc=RELOCATION.get(target.name[:3], "default"),
            codemodel="jitdefault",  # on Windows this also picks ELF, which alone the JIT can load
            jit=True,
        )


@functools.cache
def this_host() -> Host:
    """This computer, as LLVM finds it, or as Numba's environment variables correct that."""
    cpu = os.environ.get("NUMBA_CPU_NAME", llvm.get_host_cpu_name())
    found = "" if cpu.lower() == "generic" else _features(cpu)
    return Host(llvm.get_process_triple(), cpu, os.environ.get("NUMBA_CPU_FEATURES", found))


def _features(cpu: str) -> str:
    try:
        features = llvm.get_host_cpu_features()
    except RuntimeError:  # LLVM cannot tell on this system
        return ""
    if os.environ.get("NUMBA_ENABLE_AVX", "0" if cpu in WITHOUT_AVX else "1") == "0":
        features.update({name: False for name in features if name.startswith("avx")})
    return str(features.flatten())

"""LLVM's portable code to PTX, which NVIDIA's GPUs run.

It is the very code that a processor gets, so it keeps the checks that CUDA's own compilers lack.
"""

import re
from collections.abc import Mapping
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm

from ...support.faults import Line
from ..errors import ENTRY, CompileError
from ..pipeline.externals import EXACT_IN_C, external_need

TRIPLE, OLDEST = "nvptx64-nvidia-cuda", "sm_75"  # newer cards take its PTX too
SIGNS = {"pow": r"\*\*|pow", "frem": "%|//|divmod"}
WRITTEN_AS = {"pow": "** with a fraction", "frem": "% or // with a fraction"}


def translate(module: Any, symbol: str, functions: Mapping[str, FunctionType]) -> str:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(cpu=OLDEST, opt=3)
    module.link_in(llvm.parse_assembly("".join(map(_stand_in, EXACT_IN_C))))
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    raw = module.clone()
    for _ in range(2):  # as Numba does: the second round finds more, once all is inlined
        builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
        builder.getModulePassManager().run(module, builder)
    if lacking := external_need(module):  # LLVM would end the process over it
        name = lacking.removeprefix("llvm.").removeprefix("numba_").partition(".")[0]
        user = _user(raw, lacking, functions)
        raise CompileError(
            f"it uses {WRITTEN_AS.get(name, f'`{name}`')}, which a GPU does not work out to the "
            "same last digit",
            _line(user, SIGNS.get(name, name)) if user else None,
        )
    ptx: str = machine.emit_assembly(module)
    return ptx.replace(symbol, ENTRY)


def _stand_in(name: str) -> str:
    """For a function that Numba expects from the C library."""
    return f"""
        declare double @llvm.{name}.f64(double)
        define linkonce_odr double @{name}(double %x) alwaysinline {{
            %y = call double @llvm.{name}.f64(double %x)
            ret double %y
        }}"""


def _user(module: Any, name: str, functions: Mapping[str, FunctionType]) -> FunctionType | None:
    """The nearest function of an author's that leads to it."""
    texts = {each.name: str(each) for each in module.functions if not each.is_declaration}
    names = [name]
    for used in names:
        for symbol, text in texts.items():
            if symbol not in names and re.search(rf"[ @]{re.escape(used)}[ (]", text):
                names.append(symbol)
                for part, own in functions.items():
                    if part in symbol and Line.of(own).is_authors:
                        return own
    return None


def _line(function: FunctionType, sign: str) -> Line:
    """The one line that has the sign, or else the function's first."""
    first = Line.of(function)
    lines = {Line(first.file, number) for *_, number in function.__code__.co_lines() if number}
    found = [line for line in lines if re.search(sign, line.text())]
    return found[0] if len(found) == 1 else first

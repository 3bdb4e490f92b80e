"""Turning LLVM's portable code into PTX, which NVIDIA's GPUs run.

It is the very code that a processor gets, so it keeps the checks that CUDA's own compilers lack.
"""

import re
from collections.abc import Mapping
from types import FunctionType
from typing import Any

import llvmlite.binding as llvm

from ...support.faults import Line
from ..errors import ENTRY, GPU_HEAP_BYTES, SCRATCH_NOTE, CompileError
from ..heap import HEADER_FIELDS
from ..language.texts import ASK_PYTHON
from ..pipeline.externals import EXACT_IN_C, external_need, recursive_functions
from .memory import with_copies_by_words, with_scratch_apart

TRIPLE, OLDEST_CARD = "nvptx64-nvidia-cuda", "sm_75"  # newer cards take its PTX too
# How an author writes these: to find the line, and to name them in a message
PATTERNS = {"pow": r"\*\*|pow", "frem": "%|//|divmod"}
TEXT_OPERATIONS = r"(?<!for )\b\w+ in |\.(starts|ends)with|\.split|\.lower|\.upper"
WRITTEN_AS = {"pow": "** with a fraction", "frem": "% or // with a fraction"}


def translate(module: Any, symbol: str, functions: Mapping[str, FunctionType]) -> str:
    """The PTX of an LLVM module, in which the function `symbol` is named `ENTRY`.

    It refuses arithmetic that a GPU would round otherwise, and finds the line among `functions`.
    """
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(cpu=OLDEST_CARD, opt=3)
    module, scratch = with_scratch_apart(module)
    module.link_in(llvm.parse_assembly("".join(map(_definition_of, EXACT_IN_C))))
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    raw = module.clone()
    _refuse_what_needs_the_cpu(raw, functions)
    _wrap(module, symbol, GPU_HEAP_BYTES if "heap's top" in str(raw) else 0)
    for _ in range(2):  # as Numba does: the second round finds more, once all is inlined
        builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
        builder.getModulePassManager().run(module, builder)
    if lacking := external_need(module):  # LLVM would end the process over it
        name = lacking.removeprefix("llvm.").removeprefix("numba_").partition(".")[0]
        user = _authors_caller(raw, lacking, functions)
        raise CompileError(
            f"it uses {WRITTEN_AS.get(name, f'`{name}`')}, which a GPU does not work out to the "
            "same last digit",
            _line_with(user, PATTERNS.get(name, name)) if user else None,
        )
    ptx: str = machine.emit_assembly(with_copies_by_words(module, builder))
    return f"{SCRATCH_NOTE}{scratch}\n{ptx.replace(symbol, ENTRY)}"


def _refuse_what_needs_the_cpu(module: Any, functions: Mapping[str, FunctionType]) -> None:
    text = str(module)
    if ASK_PYTHON in text:
        user = _authors_caller(module, ASK_PYTHON, functions)
        raise CompileError(
            "it looks inside text, for which compiled code asks Python, and a GPU cannot; give the "
            "cards a column for it, and compare that with ==",
            _line_with(user, TEXT_OPERATIONS) if user else None,
        )
    for name in recursive_functions(text):
        for own in (f for part, f in functions.items() if part in name and Line.of(f).is_authors):
            raise CompileError(
                "it uses recursion, for which a GPU has too little stack; write a loop",
                Line.of(own),
            )


def _wrap(module: Any, symbol: str, heap_bytes: int) -> None:
    """Put a function in the kernel's place that calls it with a heap on the lane's own stack.

    In place of a heap, that takes the address of all the lanes' scratch.
    """
    kernel = module.get_function(symbol)
    kernel.name = f"{symbol}.body"
    kinds = [str(each.type) for each in kernel.arguments][2:]
    rest = "".join(f", {kind} %a{place}" for place, kind in enumerate(kinds))
    top, end = (8 * HEADER_FIELDS.index(name) for name in ("top", "end"))
    wrapper = f"""
        @scratch = external addrspace(1) global ptr
        declare i32 @{symbol}.body(ptr, ptr{"".join(f", {kind}" for kind in kinds)})
        define i32 @{symbol}(ptr %result, ptr %scratch{rest}) {{
            store ptr %scratch, ptr addrspace(1) @scratch
            %header = alloca [{len(HEADER_FIELDS)} x i64], align 8
            %memory = alloca [{heap_bytes} x i8], align 16
            %first = ptrtoint ptr %memory to i64
            %last = add i64 %first, {heap_bytes}
            %top = getelementptr i8, ptr %header, i64 {top}
            %end = getelementptr i8, ptr %header, i64 {end}
            store i64 %first, ptr %top
            store i64 %last, ptr %end
            %status = call i32 @{symbol}.body(ptr %result, ptr %header{rest})
            ret i32 %status
        }}"""
    module.link_in(llvm.parse_assembly(wrapper))
    module.get_function(f"{symbol}.body").linkage = "internal"
    module.get_global_variable("scratch").linkage = "internal"


def _definition_of(name: str) -> str:
    """LLVM code for a function that Numba expects from the C library, which a GPU lacks."""
    return f"""
        declare double @llvm.{name}.f64(double)
        define linkonce_odr double @{name}(double %x) alwaysinline {{
            %y = call double @llvm.{name}.f64(double %x)
            ret double %y
        }}"""


def _authors_caller(
    module: Any, name: str, functions: Mapping[str, FunctionType]
) -> FunctionType | None:
    """The author's function that most directly leads to a use of `name`."""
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


def _line_with(function: FunctionType, pattern: str) -> Line:
    """The function's line that matches the pattern, if just one does, or else its first line."""
    first = Line.of(function)
    lines = {Line(first.file, number) for *_, number in function.__code__.co_lines() if number}
    found = [line for line in lines if re.search(pattern, line.text())]
    return found[0] if len(found) == 1 else first

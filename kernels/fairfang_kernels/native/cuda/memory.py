"""Changes to LLVM's code for a GPU's memory: large records off the stack, and copies by words."""

import re
from typing import Any

import llvmlite.binding as llvm

MOST_ON_STACK = 16_384  # bytes in one record
SHORTEST_LOOP = 128  # bytes; LLVM writes out a shorter copy, by words

# An argument that is known to lie at a multiple of 8
ALIGNED = r"ptr [^,]*\balign (?:8|16|32) [^,]*?([%@](?:\"[^\"]+\"|[\w.$-]+))"
COPY = rf"@llvm\.mem(?:cpy|move)\.p0\.p0\.i64\({ALIGNED}, {ALIGNED}, i64 (\d+), i1 false\).*"
ZEROING = rf"@llvm\.memset\.p0\.i64\({ALIGNED}, i8 0, i64 (\d+), i1 false\).*"
BY_WORDS = """
    define internal void @copy_words(ptr %target, ptr %source, i64 %count) alwaysinline {
    start:
        %is_down = icmp ugt ptr %target, %source
        br label %lap
    lap:
        %done = phi i64 [0, %start], [%next, %lap]
        %next = add i64 %done, 1
        %left = sub i64 %count, %next
        %place = select i1 %is_down, i64 %left, i64 %done
        %from = getelementptr i64, ptr %source, i64 %place
        %to = getelementptr i64, ptr %target, i64 %place
        %word = load i64, ptr %from, align 8
        store i64 %word, ptr %to, align 8
        %is_last = icmp eq i64 %left, 0
        br i1 %is_last, label %end, label %lap
    end:
        ret void
    }
    define internal void @zero_words(ptr %target, i64 %count) alwaysinline {
    start:
        br label %lap
    lap:
        %done = phi i64 [0, %start], [%next, %lap]
        %next = add i64 %done, 1
        %to = getelementptr i64, ptr %target, i64 %done
        store i64 0, ptr %to, align 8
        %is_last = icmp eq i64 %next, %count
        br i1 %is_last, label %end, label %lap
    end:
        ret void
    }"""


def with_copies_by_words(module: Any, builder: Any) -> Any:
    """An optimised module whose records are copied and zeroed by words. LLVM would go by bytes."""

    def call(name: str, found: re.Match[str]) -> str:
        *places, size = found.groups()
        if int(size) % 8 or int(size) < SHORTEST_LOOP:
            return found[0]
        return f"@{name}({''.join(f'ptr {each}, ' for each in places)}i64 {int(size) // 8})"

    text = re.sub(COPY, lambda found: call("copy_words", found), str(module))
    text = re.sub(ZEROING, lambda found: call("zero_words", found), text)
    module, passes = llvm.parse_assembly(text + BY_WORDS), llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, builder)
    return module


def with_scratch_apart(module: Any) -> tuple[Any, int]:
    """The module with its large records off the stack, and the bytes that those take in a lane.

    CUDA sets a stack aside for all the threads that a card could hold, which is many times as many
    as have the registers to run. There is no recursion, so each record can have a fixed place.
    """
    total = 0

    def moved(found: re.Match[str]) -> str:
        nonlocal total
        if (size := -(-int(found[1]) // 2) * 16) < MOST_ON_STACK:
            return found[0]
        total += size
        return f" = call align 16 ptr @scratch_at(i64 {total - size})"

    text = re.sub(r" = alloca \[(\d+) x i64\], align 16", moved, str(module))
    text += f"""
        @scratch = addrspace(1) global ptr null
        define internal ptr @scratch_at(i64 %offset) alwaysinline {{
            %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
            %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
            %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
            %earlier = mul i32 %block, %width
            %narrow = add i32 %earlier, %thread
            %lane = zext i32 %narrow to i64
            %own = mul i64 %lane, {total}
            %place = add i64 %own, %offset
            %start = load ptr, ptr addrspace(1) @scratch
            %found = getelementptr i8, ptr %start, i64 %place
            ret ptr %found
        }}"""
    return llvm.parse_assembly(text), total

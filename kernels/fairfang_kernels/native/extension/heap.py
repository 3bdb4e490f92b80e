"""The heap in compiled code: memory is taken from its top, and given back as a function returns.

Nothing in the state or the rules can point into it, so no references are counted.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir

from ..errors import HEAP_FULL, MAX_DEPTH, TOO_DEEP
from ..heap import HEADER_FIELDS

BYTE, WORD = ir.IntType(8), ir.IntType(64)


def tagged(access: Any, kind: Any, name: str) -> Any:
    """Tell LLVM that fields of other names or sizes lie elsewhere, and so may stay in registers."""
    node = access.module.add_metadata
    own = node([f"{name} {kind}", node(["fields"]), WORD(0)])
    access.set_metadata("tbaa", node([own, own, WORD(0)]))
    return access


def load(builder: Any, pointer: Any, kind: Any, name: str) -> Any:
    """Emit a load of the field with this name, as the LLVM type `kind`."""
    return tagged(builder.load(builder.bitcast(pointer, kind.as_pointer())), kind, name)


def store(builder: Any, pointer: Any, value: Any, name: str) -> None:
    """Emit a store to the field with this name."""
    tagged(
        builder.store(value, builder.bitcast(pointer, value.type.as_pointer())), value.type, name
    )


def moved(builder: Any, pointer: Any, by: Any) -> Any:
    """Emit the address that lies so many bytes further on."""
    offset = WORD(by) if isinstance(by, int) else by
    return builder.gep(builder.bitcast(pointer, BYTE.as_pointer()), [offset])


def heap_of(builder: Any) -> Any:
    """The address of the `HeapHeader`. It takes the place of Numba's slot for an error."""
    return builder.function.args[1]


def read_header(builder: Any, name: str) -> Any:
    """Emit a read of one of the header's fields."""
    pointer = moved(builder, heap_of(builder), 8 * HEADER_FIELDS.index(name))
    return load(builder, pointer, WORD, f"heap's {name}")


def write_header(builder: Any, name: str, value: Any, header: Any = None) -> None:
    """Emit a write to one of the header's fields, or to that of another `header`."""
    pointer = moved(builder, header or heap_of(builder), 8 * HEADER_FIELDS.index(name))
    store(builder, pointer, value, f"heap's {name}")


def allocate(context: Any, builder: Any, size: Any) -> Any:
    """Emit the taking of so many bytes, a multiple of 8, and give their address."""
    context.uses_heap = True
    top = read_header(builder, "top")
    left = builder.sub(read_header(builder, "end"), top)
    context.refuse_if(builder.icmp_unsigned(">", size, left), HEAP_FULL)
    write_header(builder, "top", builder.add(top, size))
    return builder.inttoptr(top, BYTE.as_pointer())


def note_change(builder: Any, pointer: Any) -> None:
    """Emit a note that the list at this address may now lead to the newest memory."""
    _lower_to(builder, builder.ptrtoint(pointer, WORD))


def _lower_to(builder: Any, address: Any) -> None:
    lowest = read_header(builder, "lowest_changed")
    lower = builder.select(builder.icmp_unsigned("<", address, lowest), address, lowest)
    write_header(builder, "lowest_changed", lower)


def mark(builder: Any) -> tuple[Any, Any]:
    """Emit the start of a function that will `release` what it takes."""
    before = read_header(builder, "top"), read_header(builder, "lowest_changed")
    write_header(builder, "lowest_changed", WORD(-1))
    return before


def release(builder: Any, top: Any, lowest_changed: Any) -> None:
    """Emit the freeing of all that was taken since a `mark`, unless an older list leads to it."""
    is_kept = builder.icmp_unsigned("<", read_header(builder, "lowest_changed"), top)
    write_header(builder, "top", builder.select(is_kept, read_header(builder, "top"), top))
    _lower_to(builder, lowest_changed)
    # The memory will hold other types, so no access may be moved past this point.
    builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)


@contextmanager
def one_call_deeper(context: Any, builder: Any) -> Iterator[None]:
    """Emit a count of the depth of recursion around a call, which fails past `MAX_DEPTH`."""
    depth = read_header(builder, "depth")
    context.refuse_if(builder.icmp_signed(">=", depth, WORD(MAX_DEPTH)), TOO_DEEP)
    write_header(builder, "depth", builder.add(depth, WORD(1)))
    yield
    write_header(builder, "depth", depth)

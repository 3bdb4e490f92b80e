"""The compiled `listen`, `offer` and `ask`, which cost no more than plain calls.

`listen` puts its arguments on the stack, behind a copy of the heap's header, which every function
is handed anyway. It defines a relay for each callback under a fixed name, so LLVM can inline it.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ...primitives.callbacks import ask, listen, offer
from ..extension.heap import WORD, heap_of, read_header, write_header
from ..heap import HEADER_FIELDS
from ..units import ASK_RELAY, OFFER_RELAY
from .calls import STATUS, call_type, emit_call
from .emitter import Emitter, Value
from .kinds import ANY, INTEGER, Kind
from .operations import allow

RELAYS = {offer: OFFER_RELAY, ask: ASK_RELAY}
HEADER = ir.ArrayType(WORD, len(HEADER_FIELDS))


def _relay(builder: Any, callback: Any) -> Any:
    """A callback's LLVM function. It takes the place for its result, the heap, and a number."""
    shape = ir.FunctionType(STATUS, [WORD.as_pointer(), heap_of(builder).type, WORD])
    return cgutils.get_or_insert_function(builder.module, shape, RELAYS[callback])


@allow(offer, ask, takes=(INTEGER,), gives=types.int64)
def _call_back(out: Emitter, callback: Any, number: Value) -> Any:
    builder = out.builder
    result = cgutils.alloca_once(builder, WORD)
    status = builder.call(_relay(builder, callback), [result, heap_of(builder), out.whole(number)])
    with builder.if_then(builder.icmp_signed("!=", status, STATUS(0)), likely=False):
        builder.ret(status)
    return builder.load(result)


def _listening_type(play: Any, on_offer: Any, on_ask: Any, *given: Any) -> Any:
    for handler in on_offer, on_ask:
        call_type(handler.function, [*given, types.int64])
    return call_type(play.function, given)


@allow(listen, takes=(*[Kind.FUNCTION] * 3, ANY, ...), gives=_listening_type)
def _listen(
    out: Emitter, _: Any, play: Value, on_offer: Value, on_ask: Value, *given: Value
) -> Any:
    builder, packed = out.builder, out.tuple_of(given)
    frame = cgutils.alloca_once(builder, ir.LiteralStructType([HEADER, packed.code.type]))
    heap = builder.bitcast(frame, heap_of(builder).type)
    for name in HEADER_FIELDS:
        write_header(builder, name, read_header(builder, name), heap)
    builder.store(packed.code, cgutils.gep_inbounds(builder, frame, 0, 1))
    for callback, handler in (offer, on_offer), (ask, on_ask):
        relay = _relay(builder, callback)
        inner = Emitter(out.context, ir.IRBuilder(relay.append_basic_block()))
        own = inner.builder.bitcast(heap_of(inner.builder), frame.type)
        kept = inner.builder.load(cgutils.gep_inbounds(inner.builder, own, 0, 1))
        values = [*inner.parts(Value(packed.type, kept)), Value(types.int64, relay.args[2])]
        answer = emit_call(inner, handler.type.function, values)
        inner.builder.store(inner.whole(answer), relay.args[0])
        inner.builder.ret(STATUS(0))
    return emit_call(out, play.type.function, given, heap=heap).code


def unheard_relays(module: Any) -> str:
    """LLVM code that fails, for each relay that a module calls though nothing in it listens."""
    lacking = (f.name for f in module.functions if f.is_declaration and f.name in RELAYS.values())
    return "".join(f"define i32 @{name}(ptr, ptr, i64) {{ ret i32 -1 }}\n" for name in lacking)

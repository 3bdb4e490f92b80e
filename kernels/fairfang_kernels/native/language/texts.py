"""Operations on text. Each asks Python the first time, and finds the answer in a table after."""

from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ..extension.heap import BYTE, WORD, heap_of, load, moved, read_header
from ..extension.text import TextType
from ..text_questions import MOST_ARGUMENTS, TEXT_QUESTIONS, count_pieces, letters, piece
from .calls import written
from .emitter import BIT, Emitter, Value
from .iterators import LOOPABLE
from .kinds import INTEGER, Kind
from .lists import slice_bounds, slice_of
from .operations import allow, is_kind

ASK_PYTHON = "fairfang.ask_python"  # the function through which machine code does so
STIRRING = 0x9E3779B97F4A7C15  # any large odd number
KINDS = {str: Kind.TEXT, int: INTEGER}
TYPES = {str: TextType(), int: types.int64, bool: types.boolean}


def _answer(number: int, out: Emitter, function: Any, *values: Value) -> Any:
    """Emit the answer to the question with this number."""
    builder, key = out.builder, WORD(number + 1)
    words = [each.code if is_kind(each, Kind.TEXT) else out.whole(each) for each in values]
    for word in [*words, WORD(1)]:
        key = builder.add(builder.mul(key, WORD(STIRRING)), word)
    key = builder.mul(key, WORD(STIRRING))
    first = builder.lshr(key, WORD(32))
    counter = cgutils.alloca_once_value(builder, first)
    look, missed, ask, found = (builder.append_basic_block() for _ in range(4))
    builder.branch(look)
    with builder.goto_block(look):
        slot = builder.and_(builder.load(counter), read_header(builder, "last_slot"))
        table = builder.inttoptr(read_header(builder, "answers"), BYTE.as_pointer())
        entry = moved(builder, table, builder.mul(slot, WORD(16)))
        own = load(builder, entry, WORD, "answer")
        builder.cbranch(builder.icmp_signed("==", own, key), found, missed).set_weights([20, 1])
    with builder.goto_block(missed):
        builder.store(builder.add(slot, WORD(1)), counter)
        builder.cbranch(builder.icmp_signed("==", own, WORD(0)), ask, look)
    with builder.goto_block(ask):
        words += [WORD(0)] * (MOST_ARGUMENTS - len(words))
        is_answered = builder.call(
            _asker(builder), [WORD(0), heap_of(builder), key, WORD(number), *words]
        )
        out.fail_if(builder.icmp_signed("==", is_answered, WORD(0)))
        builder.store(first, counter)
        builder.branch(look)
    builder.position_at_end(found)
    answer = load(builder, moved(builder, entry, 8), WORD, "answer")
    return builder.trunc(answer, BIT) if TEXT_QUESTIONS[number].gives is bool else answer


def _asker(caller: Any) -> Any:
    """The function that calls the heap's `Asker`. Like any other, it takes the heap second."""
    rest = [heap_of(caller).type, *[WORD] * (2 + MOST_ARGUMENTS)]
    function = cgutils.get_or_insert_function(
        caller.module, ir.FunctionType(WORD, [WORD, *rest]), ASK_PYTHON
    )
    if function.is_declaration:
        function.linkage = "linkonce_odr"
        function.attributes.add("noinline")
        builder = ir.IRBuilder(function.append_basic_block())
        asker = builder.inttoptr(
            read_header(builder, "ask"), ir.FunctionType(WORD, rest).as_pointer()
        )
        builder.ret(builder.call(asker, function.args[1:]))
    return function


for _number, _question in enumerate(TEXT_QUESTIONS):
    _takes = tuple(KINDS[each] for each in _question.takes)
    allow(_question.operation, takes=_takes, gives=TYPES[_question.gives])(
        partial(_answer, _number)
    )


@written("split", takes=(Kind.TEXT,), makes=list)
def _split(made: list[str], text: str, sep: str | None = None, maxsplit: int = -1) -> None:
    if sep == "":
        raise ValueError
    mark = "" if sep is None else sep
    for place in range(count_pieces(text, mark, maxsplit)):
        made.append(piece(text, mark, maxsplit, place))


@written("partition", takes=(Kind.TEXT, Kind.TEXT))
def _partition(text: str, separator: str) -> tuple[str, str, str]:
    pieces = text.split(separator, 1)
    return (pieces[0], separator, pieces[1]) if len(pieces) > 1 else (text, "", "")


@written("join", takes=(Kind.TEXT, LOOPABLE))
def _join(separator: str, texts: Any) -> str:
    whole = ""
    for place, each in enumerate(texts):
        whole = whole + separator + each if place else each
    return whole


@written("startswith", takes=(Kind.TEXT, Kind.TUPLE))
def _starts_with_any(text: str, starts: tuple[str, ...]) -> bool:
    return any(text.startswith(each) for each in starts)


@written("endswith", takes=(Kind.TEXT, Kind.TUPLE))
def _ends_with_any(text: str, ends: tuple[str, ...]) -> bool:
    return any(text.endswith(each) for each in ends)


@written("_letters", takes=(Kind.TEXT,))
def _letters_of(text: str) -> list[str]:
    return [text[place] for place in range(len(text))]


@written(slice_of, takes=(Kind.TEXT,))
def _slice(text: str, start: Any, stop: Any, step: Any) -> str:
    return letters(text, *slice_bounds(len(text), start, stop, step))

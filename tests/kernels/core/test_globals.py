"""Which globals a function is taken to read."""

import dis

import fairfang
from fairfang_kernels import native
from fairfang_kernels.native.digest import globals_in


def test_an_attribute_is_not_taken_for_a_global_of_its_name():
    scope = {}
    exec("from fairfang import *\ndef peek(pile): pile.show(copy(pile))", scope)
    reached = native.functions_reached(scope["peek"])
    assert fairfang.copy in reached and fairfang.show not in reached


def test_they_are_those_that_dis_finds_among_any_number_of_names():
    steps = "".join(f"\n    name_{n}.attribute_{n}()" for n in range(300))
    scope = {}
    exec(f"def many():{steps}\n    return lambda: inner", scope)
    code = scope["many"].__code__
    loaded = {step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"}
    assert len(loaded) == 300 and set(globals_in(code)) == loaded | {"inner"}

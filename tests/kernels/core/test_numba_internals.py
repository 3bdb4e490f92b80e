"""Each of Numba's internals that docs/compiler.md lists still does what we count on."""

import importlib
import inspect
import itertools
import math
import pkgutil
import re
import sys
from enum import IntEnum
from types import SimpleNamespace
from typing import Literal

import llvmlite.binding as llvm
import pytest
from numba.core import callconv, codegen, config
from numba.core.compiler import DefaultPassBuilder, Flags
from numba.core.registry import cpu_target
from numba_uses import internals_in

from fairfang_kernels import Array, Int8, Record, copy, native, out_of_line, seldom
from fairfang_kernels.native import CompileOptions, Unit
from fairfang_kernels.native.errors import SUCCESS, read_status
from fairfang_kernels.native.pipeline import host, lowering, optimiser, passes
from fairfang_kernels.native.pipeline.compiler import Build
from fairfang_kernels.native.units import plan_unit
from fairfang_kernels.primitives.records import read_only
from fairfang_kernels.support.faults import Fault
from helpers import ROOT

PAGE = (ROOT / "docs" / "compiler.md").read_text("utf-8")
HERE = "# here"
SHORT, LONG = (1, 2), list(range(99))


def listed_internals():
    table = PAGE.partition("| Internals |")[2].partition("\n\n")[0]
    names = set()
    for entry in re.findall(r"`(.+?)`", "".join(re.findall(r"\n\|(.+?)\|", table))):
        start, _, members = entry.removesuffix("}").partition("{")
        names |= {start + member for member in members.split(", ")}
    return names


@pytest.mark.skipif(sys.platform == "darwin", reason="it imports the launcher for CUDA")
def test_the_page_lists_just_the_internals_that_are_used():
    """It also fails if Numba drops a method that we override, which would else go unseen."""
    used = internals_in(inspect.getsource(native), vars(native))
    for found in pkgutil.walk_packages(native.__path__, f"{native.__name__}."):
        module = importlib.import_module(found.name)
        used |= internals_in(inspect.getsource(module), vars(module))
    assert used == listed_internals()


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from numba import njit, types\nfrom numba.extending import overload\ntypes.int64", ""),
        ("from numba.core.base import BaseContext", "BaseContext"),
        ("from numba import _helperlib as c\nc.c_helpers", "_helperlib.c_helpers"),
        ("import numba.core.sigutils", "numba.core.sigutils"),
        ("import numba\nlambda: numba.core.errors", "numba.core"),
        ("from numba.core import cgutils\ncgutils.printf", "cgutils.printf"),
        ("lambda library: library._final_module", "_final_module"),
        ("lambda context: context.nrt", "context.nrt"),
        (
            "from numba.core.lowering import Lower\n"
            "class Own(Lower):\n"
            "    def storevar(self): self.helper(self.module)\n"
            "    def helper(self): pass",
            "Lower Lower.storevar Lower.module",
        ),
    ],
)
def test_the_search_finds_each_way_to_use_an_internal(source, expected):
    scope = {"__name__": "sample"}
    exec(source, scope)
    assert internals_in(source, scope) == set(expected.split())


def test_the_page_names_a_real_test_in_every_row():
    sources = "".join(file.read_text("utf-8") for file in (ROOT / "tests").rglob("test_*.py"))
    rows = re.findall(r"^\|.*`.*\|$", PAGE.partition("## Numba's internals")[2], re.MULTILINE)
    named = [re.findall(r"`(test_\w+)`", row) for row in rows]
    assert named and all(named)
    assert [name for name in itertools.chain(*named) if f"def {name}(" not in sources] == []


class Pair(Record):
    small: Int8
    mood: Literal["calm", "wild"]


class Box(Record):
    number: int
    real: float
    pairs: Array[Pair, 2]
    row: Array[int, 64]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRFANG_CACHE_DIR", str(tmp_path))


def played(kernel, recipe=native.ONE_UNIT, **fields):
    box = Box(**fields)
    native.load(kernel, [Box], recipe=recipe)(box)
    return box


def plays_as_in_python(kernel, **fields):
    plain = Box(**fields)
    kernel(plain)
    return repr(played(kernel, **fields)) == repr(plain) != repr(Box(**fields))


def raw_module(kernel):
    plan = plan_unit(Unit(kernel, [Box]), CompileOptions())
    return Build(CompileOptions(), plan).compile(plan)


def definitions(module, name):
    """The LLVM text of each compiled form of the functions whose names start so."""
    own = re.compile(rf"^{name}\w*_\d+_[0-9a-f]{{32}}")
    return [str(f) for f in module.functions if own.search(f.name) and not f.is_declaration]


X86, ARM = {"avx": True, "avx2": True, "sse4.1": True, "xop": False}, {"neon": True}


@pytest.mark.parametrize(
    ("triple", "target", "cpu", "features"),
    [
        ("x86_64-unknown-linux-gnu", "x86-64", "znver3", X86),
        ("x86_64-unknown-linux-gnu", "x86-64", "ivybridge", X86),
        ("x86_64-unknown-linux-gnu", "x86-64", "nocona", X86),
        ("x86_64-pc-windows-msvc", "x86-64", "alderlake", X86),
        ("x86_64-apple-darwin23.6.0", "x86-64", "skylake", X86),
        ("arm64-apple-darwin23.6.0", "arm64", "apple-m1", {}),
        ("aarch64-unknown-linux-gnu", "aarch64", "neoverse-n1", ARM),
        ("powerpc64le-unknown-linux-gnu", "ppc64le", "pwr9", {}),
    ],
)
def test_the_target_is_numbas_on_every_system(triple, target, cpu, features, monkeypatch):
    class Asked(Exception):
        pass

    def create_target_machine(**options):
        raise Asked(options)

    def options_asked_by(make):
        with pytest.raises(Asked) as raised:
            make()
        return raised.value.args[0]

    fake = SimpleNamespace(name=target, create_target_machine=create_target_machine)
    monkeypatch.setattr(llvm.Target, "from_triple", {triple: fake}.get)
    monkeypatch.setattr(llvm.Target, "from_default_triple", lambda: fake)
    monkeypatch.setattr(llvm, "get_process_triple", lambda: triple)
    monkeypatch.setattr(llvm, "get_host_cpu_name", lambda: cpu)
    monkeypatch.setattr(llvm, "get_host_cpu_features", lambda: llvm.FeatureMap(features))
    monkeypatch.setattr(config, "_os_supports_avx", lambda: True)
    for name in filter(str.isupper, list(vars(config))):  # so that each is put back afterwards
        monkeypatch.setattr(config, name, getattr(config, name))
    for variables in (
        {},
        {"NUMBA_CPU_NAME": "generic"},
        {"NUMBA_CPU_NAME": "sandybridge"},
        {"NUMBA_CPU_FEATURES": "+sse2"},
        {"NUMBA_ENABLE_AVX": "0"},
        {"NUMBA_ENABLE_AVX": "1"},
    ):
        with monkeypatch.context() as patch:
            for name, value in variables.items():
                patch.setenv(name, value)
            config._EnvReloader()
            ours = options_asked_by(lambda: host.this_host.__wrapped__().target_machine())
            assert ours == options_asked_by(lambda: codegen.JITCPUCodegen("sample"))


def test_the_object_code_is_what_numba_would_emit():
    def kernel(box):
        for place in range(64):
            box.row[place] ^= place & box.number
        while box.number > 1:
            box.number = box.number // 2 if box.number % 2 == 0 else 3 * box.number + 1

    module, numbas = raw_module(kernel), cpu_target.target_context.codegen()
    library = numbas.create_library("sample")
    library._final_module = theirs = module.clone()
    theirs.triple, theirs.data_layout = numbas._tm.triple, numbas._data_layout
    library._optimize_final_module()
    machine = host.Host(*numbas.magic_tuple()).target_machine()
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    optimiser.optimise(ours := module.clone(), machine, is_large=False)
    assert machine.emit_object(ours) == numbas._tm.emit_object(theirs)


def doubled(number):
    return 2 * number


def test_numba_leaves_each_function_raw_and_unloaded():
    def outer(box):
        box.number = doubled(box.number)

    module = raw_module(outer)
    (caller,), (callee,) = definitions(module, "outer"), definitions(module, "doubled")
    name = re.search(r'@"?([^"(]+)', callee)[1]
    assert name in caller and "alloca" in caller  # so it is neither inlined nor optimised
    assert not cpu_target.target_context.codegen()._engine.is_symbol_defined(name)
    assert not re.search(r"cpython|cfunc\.", str(module))


def test_our_functions_call_numbas():
    def kernel(box):
        box.number = box.number.bit_count() + (box.number in range(9))  # Numba compiles both

    assert plays_as_in_python(kernel, number=7)


def test_a_function_is_compiled_once_for_all_constants():
    def kernel(box):
        box.number = doubled(1) + doubled(2) + doubled(box.number)

    assert len(definitions(raw_module(kernel), "doubled")) == 1


def test_no_pass_of_numbas_has_come_or_gone_unseen():
    """We run only some of them, so a new one may be needed, and a dropped one must go."""
    state = SimpleNamespace(func_ir=None, flags=Flags())
    usual = {step.__name__ for step, _ in DefaultPassBuilder.define_nopython_pipeline(state).passes}
    assert usual - {step.__name__ for step in passes.AUTHORS_PASSES} == {
        *("TranslateByteCode", "NativeLowering", "DeadBranchPrune", "RewriteDynamicRaises"),
        *("WithLifting", "InlineClosureLikes", "MakeFunctionToJitFunction", "InlineInlinables"),
        *("RewriteSemanticConstants", "GenericRewrites", "NopythonRewrites", "AnnotateTypes"),
        *("FindLiterallyCalls", "LiteralUnroll", "LiteralPropagationSubPipelinePass"),
        *("NoPythonSupportedFeatureValidation", "DumpParforDiagnostics"),
        *("IRLegalization", "FixupArgs", "NopythonTypeInference", "InlineOverloads"),
        *("IRProcessing", "ReconstructSSA", "PreLowerStripPhis"),
    }


def test_an_assignment_inside_a_condition_keeps_its_value():
    def kernel(box):
        if (more := doubled(box.number)) > 3:
            box.number = more

    assert plays_as_in_python(kernel, number=2)


def names_nothing(box):
    box.number = math.nothing  # here


def yields(box):
    yield box.number  # here


def writes_to_a_constant(box):
    read_only(box).number = 1  # here


def stores_a_fraction(box):
    box.row[box.number] = box.real  # here


def stores_text(box):
    box.number = "many"  # here


def misspells(box):
    box.number = box.pairs[0].mood == "wlid"  # here


def forgets_to_call(box):
    box.number.bit_count  # noqa: B018 # here


def swaps(box):
    box.pairs[0], box.pairs[1] = box.pairs[1], box.pairs[0]  # here


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        (names_nothing, "`nothing` is not defined"),
        (yields, "`yield` cannot"),
        (writes_to_a_constant, "may only be read"),
        (stores_a_fraction, "holds whole numbers"),
        (stores_text, "holds a whole number, not text"),
        (misspells, 'never "wlid"'),
        (forgets_to_call, "does nothing without"),
        (swaps, "written over"),
    ],
)
def test_our_passes_can_read_numbas_ir(kernel, cause):
    with pytest.raises(native.CompileError, match=cause) as raised:
        played(kernel)
    assert raised.value.line.text().endswith(HERE)


def test_our_passes_can_rewrite_numbas_ir():
    word = "wild"

    def kernel(box):
        if box.number:
            raise ValueError(f"no message such as {box.number} could be compiled")
        box.real, box.pairs[0].mood, box.pairs[1].mood = float("inf"), "wild", word

    assert plays_as_in_python(kernel)
    with pytest.raises(native.KernelFault):
        played(kernel, number=1)


def test_a_large_constant_is_in_the_code_itself():
    table = list(range(0, -140_000, -1))

    def kernel(box):
        box.number = table[box.number]

    assert "[1120000 x i8]" in str(raw_module(kernel))
    assert played(kernel, number=69_999).number == -69_999


def test_no_references_are_counted():
    def outer(box):
        box.number = len(LONG[box.number :])  # a list, whose references Numba would count

    (code,) = definitions(raw_module(outer), "outer")
    assert "NRT_" not in code


def test_numbas_statuses_are_those_that_we_expect():
    assert (callconv.RETCODE_OK.constant, callconv.RETCODE_NONE.constant) == SUCCESS
    assert read_status(callconv.RETCODE_EXC.constant) is None
    assert read_status(callconv.RETCODE_USEREXC.constant) is None


def test_the_hints_for_speed_reach_llvm(monkeypatch):
    @out_of_line
    def rare(box):
        if box.number:
            raise ValueError

    def loop(box):
        for _ in range(box.number):
            pass

    def outer(box):
        if seldom(box.number):
            rare(box)
        loop(box)

    module = raw_module(outer)
    (rare_code,), (loop_code,) = definitions(module, "rare"), definitions(module, "loop")
    unlikely = re.search(r'(!\d+) = !\{!"branch_weights", i32 1, i32 2000', str(module))
    assert "noinline" in rare_code and "alwaysinline" not in rare_code
    assert "alwaysinline" in loop_code
    assert unlikely and str(module).count(f"!prof {unlikely[1]}\n") == 2  # `seldom`, and `raise`
    assert "pickle" not in rare_code  # as the details of an exception would be
    numbas = lowering.lowering.Lower.lower_expr
    monkeypatch.setattr(
        lowering.FastLower, "_step_of_range", lambda self, _, *rest: numbas(self, *rest)
    )
    (numbas_loop,) = definitions(raw_module(loop), "loop")
    assert loop_code.count("br i1") < numbas_loop.count("br i1")


def checked(box):
    case, big = box.number, box.row[0]
    while case == 0:  # 0
        box.real += 1
    if case == 1:
        box.number = SHORT[-big]  # 1
    if case == 2:
        box.number = LONG[-big]  # 2
    if case == 3:
        box.number = big * 2**62 * 2  # 3
    if case == 4:
        box.number = (big + 1) ** 64  # 4
    if case == 5:
        box.number = int(big * 1e19)  # 5
    if case == 6:
        box.real = math.sqrt(-big)
    if case == 7:
        box.number = 1 // (big - 1)
    if case == 8:
        box.number = LONG[99 * big]


@pytest.mark.parametrize(
    ("case", "cause"), list(enumerate(["never ends", *["negative;"] * 2, *["64 bits"] * 3]))
)
def test_each_check_fails_at_its_line(case, cause):
    with pytest.raises(Fault, match=cause) as raised:
        played(checked, number=case, row=[1])
    assert raised.value.line.text().endswith(f"# {case}")


@pytest.mark.parametrize("case", [6, 7, 8])
def test_what_python_would_raise_is_a_failure(case):
    with pytest.raises(native.KernelFault):
        played(checked, number=case, row=[1])


def test_a_call_to_another_unit_brings_back_its_result_or_its_fault():
    def scaled(box, factor=3):
        return box.row[box.number] * factor  # here

    def kernel(box):
        box.number = scaled(box)

    unit = Unit(scaled, [Box, int], returns_int=True)
    recipe = CompileOptions(is_large=True, apart={scaled: unit})
    plan = plan_unit(Unit(kernel, [Box]), recipe)
    module = Build(recipe, plan).compile(plan)
    assert module.get_function(native.symbol(plan.callees[scaled].key)).is_declaration
    assert played(kernel, recipe, row=[5]).number == 15
    with pytest.raises(native.KernelFault):
        played(kernel, recipe, number=64)
    with pytest.raises(Fault, match="64 bits") as raised:
        played(kernel, recipe, row=[2**62])
    assert raised.value.line.text().endswith(HERE)


WILD = Pair(small=5, mood="wild")


def test_records_and_text_are_types_that_numba_knows():
    def kernel(box):
        either = WILD if box.number else box.pairs[0]  # one is read-only, and one is not
        mood = either.mood if box.number else "calm"  # one has choices, and one has none
        box.number = copy(either).small
        box.pairs[0], box.pairs[1].mood = Pair(), mood

    assert plays_as_in_python(kernel, number=1, pairs=[Pair(small=9)])


class Index(IntEnum):
    THIRD = 2


def test_rows_take_indexes_and_loops():
    def kernel(box):
        box.row[box.number > 0] = box.row[Index.THIRD] + len(box.row)
        for pair in box.pairs:
            box.number += pair.small * (pair.mood == "wild")

    assert plays_as_in_python(kernel, number=1, row=[1, 2, 3], pairs=[Pair(small=9), WILD])

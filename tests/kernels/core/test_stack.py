"""A kernel gets all the stack that its records need, on any thread, or is refused."""

import subprocess
import sys
import threading

import pytest

from fairfang_kernels import Array, Record, copy, native, out_of_line
from fairfang_kernels.native import CompileOptions, Unit, machine_code
from fairfang_kernels.native.interrupts import on_a_fit_thread
from fairfang_kernels.support.threads import USUAL_ROOM, start_thread

ITEMS, COPIES = 62_000, 24


class Large(Record):
    items: Array[int, ITEMS]


def marks_copies(place, a, b, c, d, e, f):
    a.items[place], b.items[place], c.items[place] = 1, 1, 1
    d.items[place], e.items[place], f.items[place] = 1, 1, 1
    other = a.items[0]
    return (
        a.items[other] + b.items[other] + c.items[other]
        + d.items[other] + e.items[other] + f.items[other]
    )  # fmt: skip


def innermost(large):
    large.items[2] += 1


def with_six_copies(inner):
    """A function that holds six copies of a record while it calls another."""

    @out_of_line
    def holder(large):
        a, b, c = copy(large), copy(large), copy(large)
        d, e, f = copy(large), copy(large), copy(large)
        inner(large)
        marked = marks_copies(large.items[1], a, b, c, d, e, f)
        large.items[2] += marked

    return holder


HALF = with_six_copies(with_six_copies(innermost))
WHOLE = with_six_copies(with_six_copies(HALF))
IN_TWO_UNITS = CompileOptions(is_large=True, apart={HALF: Unit(HALF, [Large])})


def loaded():
    return native.load(WHOLE, [Large], recipe=IN_TWO_UNITS)


def on_a_small_thread(work):
    usual = threading.stack_size(2**19)
    try:
        (thread := threading.Thread(target=work)).start()
        thread.join()
    finally:
        threading.stack_size(usual)


def on_a_pools_thread(work):
    start_thread(work).join()


def test_the_stack_is_that_of_the_copies_in_every_unit():
    code, least = loaded().entry, COPIES * ITEMS * 8
    assert USUAL_ROOM < least < code.stack < 1.01 * least  # quick code keeps more there
    code.order_the_best()
    code.take_delivery(waits=True)
    assert least < code.stack < least + 2000


@pytest.mark.parametrize("run", [lambda work: work(), on_a_small_thread, on_a_pools_thread])
def test_more_copies_than_a_stack_holds_run_on_any_thread(run):
    kernel, large = loaded(), Large(items=[7, 7])
    run(lambda: kernel(large))
    assert large.items[2] == COPIES + 1
    assert threading.stack_size() == 0


@pytest.mark.parametrize(
    ("run", "stack", "stays"),
    [
        (on_a_pools_thread, USUAL_ROOM, True),
        (on_a_small_thread, 100_000, True),
        (on_a_small_thread, 490_000, False),
    ],
)
def test_a_call_stays_on_a_thread_that_has_room(run, stack, stays):
    seen = []

    def note():
        seen.append(threading.current_thread())

    run(lambda: (note(), on_a_fit_thread(note, stack)))
    assert (seen[0] is seen[1]) == stays


def test_more_than_any_thread_can_have_is_refused(monkeypatch):
    monkeypatch.setattr(machine_code, "MAX_ROOM", 10_000_000)
    monkeypatch.setattr(native, "_loaded", {})
    with pytest.raises(native.CompileError, match=r"take 11,90.* over the limit of 10,000,000"):
        loaded()


IN_RUST_AT_EXIT = """
import threading, pydantic
from typing import Annotated
from fairfang_kernels.support.threads import start_thread

def for_ever(value):
    has_begun.set()
    while True:
        pass

has_begun = threading.Event()
checked = pydantic.TypeAdapter(Annotated[int, pydantic.AfterValidator(for_ever)])
start_thread(lambda: checked.validate_python(1))
has_begun.wait()
raise SystemExit(1)
"""


def test_a_thread_that_is_still_at_work_does_not_abort_the_exit():
    done = subprocess.run([sys.executable, "-c", IN_RUST_AT_EXIT], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (1, b"")

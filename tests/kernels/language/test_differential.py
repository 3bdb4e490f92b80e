"""Programs made at random give Python's result when compiled, or else are refused at a line."""

import random
import re
import sys
from collections import Counter

import programs
import pytest

from fairfang_kernels.native.language import arithmetic, callbacks, operations
from fairfang_kernels.native.pipeline import passes  # noqa: F401 (it adds to the list)


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRFANG_CACHE_DIR", str(tmp_path))


def test_every_allowed_operation_means_what_it_does_in_python(tmp_path, monkeypatch):
    def noting(operation, given):
        found = usual(operation, given)
        used.add(found)
        return found

    used, usual = set(), operations.Operation.form
    monkeypatch.setattr(operations.Operation, "form", noting)
    rng = random.Random(0)
    sources = programs.every_form(rng) + programs.mixtures(rng, 6)
    if sys.version_info < (3, 11, 4):  # which itself gets `v, v = 2, 1` wrong, unless v is captured
        sources = [re.sub(r"\b(\w), \1 = ", r"_, \1 = ", source) for source in sources]
    wrong, counts = programs.compare(sources, rng, tmp_path, tries=40)
    assert wrong == []
    listed = {(name, f) for name, forms in operations.ALLOWED.items() for f in forms if f.emit}
    of_the_core = {*callbacks.RELAYS, callbacks.listen}  # which no author calls
    assert {name for name, _ in listed - used} == of_the_core
    total = sum(counts, Counter())
    assert total["refused"] < 0.05 * total.total() and total["alike"] > 0.8 * total.total()


def test_an_old_name_for_a_record_is_refused_or_right(tmp_path):
    rng = random.Random(0)
    wrong, refused = programs.compare_singly(programs.replacements(rng, 12), rng, tmp_path, 20)
    assert wrong == []
    assert 0 < refused < 12


def test_the_comparison_notices_a_wrong_operation(tmp_path, monkeypatch):
    monkeypatch.setitem(arithmetic.ROUNDINGS, round, "floor")
    (wrong,), _ = programs.compare(["box.whole = round(box.x)"], random.Random(0), tmp_path, 20)
    assert "truth=" in wrong


def test_rounding_to_digits_is_pythons_at_every_tie():
    for digits in range(-3, 6):
        for halves in range(-2001, 2002, 2):
            number = halves * 5 / 10 ** (digits + 1)
            assert arithmetic._rounded(number, digits) == round(number, digits)

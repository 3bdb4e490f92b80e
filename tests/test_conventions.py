"""What keeps the source readable, where ruff and import-linter cannot see."""

import ast
import inspect
import re
from collections import Counter

import pytest

import fairfang
from helpers import ROOT

SOURCES = [
    file
    for package in (ROOT / "src", ROOT / "kernels")
    for file in package.rglob("*.py")
    if "templates" not in file.parts
]
OF_EVERY_GAME = {"Rules", "State"}  # as the manual names them


def test_no_two_classes_share_a_name():
    trees = [ast.parse(file.read_text("utf-8")) for file in SOURCES]
    names = Counter(
        name
        for tree in trees
        for name in {node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
    )
    assert {name for name, count in names.items() if count > 1} <= OF_EVERY_GAME < names.keys()


@pytest.mark.parametrize("name", fairfang.__all__)
def test_a_public_class_or_function_has_a_docstring_of_its_own(name):
    value = getattr(fairfang, name)
    if inspect.isclass(value) or inspect.isfunction(value):
        assert not (value.__doc__ or name + "(").startswith(name + "(")  # as dataclasses make one
    else:  # a constant or an annotation, which cannot have one
        manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
        assert re.search(rf"\b{name}\b", manual)


@pytest.mark.parametrize("page", ["architecture.md", "compiler.md"])
def test_the_files_that_a_contributors_page_names_exist(page):
    named = re.findall(r"`([\w/]+\.py)`", (ROOT / "docs" / page).read_text("utf-8"))
    files = [file.as_posix() for file in (*SOURCES, *ROOT.glob("[rt]*/**/*.py"))]
    assert named
    assert not [name for name in named if not any(file.endswith(f"/{name}") for file in files)]

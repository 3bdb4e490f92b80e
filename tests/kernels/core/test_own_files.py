"""What the core works out from where its own files lie. A move could break each in silence."""

import inspect
import pkgutil
from pathlib import Path

import pytest

import fairfang
import fairfang_kernels
from fairfang.execution import fingerprints
from fairfang_kernels import Record, native
from fairfang_kernels.model.catalog import bundled_games, load_game
from fairfang_kernels.native.digest import _compiler
from fairfang_kernels.primitives.coded import CodedField
from fairfang_kernels.primitives.text import TextField
from fairfang_kernels.support.faults import Line, blame

KERNELS = Path(fairfang_kernels.__file__).parent


def source_files(*packages):
    return [file for each in packages for file in Path(each.__file__).parent.rglob("*.py")]


def unnoticed_edits(digest, files, monkeypatch):
    """The files in which an edit leaves a cached digest as it was."""
    read_bytes, read_text, edited = Path.read_bytes, Path.read_text, None
    monkeypatch.setattr(Path, "read_bytes", lambda path: read_bytes(path) + b"#" * (path == edited))
    monkeypatch.setattr(
        Path, "read_text", lambda path, *how: read_text(path, *how) + "#" * (path == edited)
    )
    before, unnoticed = digest.__wrapped__(), []
    for edited in files:
        if digest.__wrapped__() == before:
            unnoticed.append(edited)
    return unnoticed


def test_only_the_bundled_games_count_as_an_authors_code():
    files = source_files(fairfang_kernels)
    authors = {file for file in files if Line(str(file), 1).is_authors}
    assert authors == set((KERNELS / "games").rglob("*.py"))
    assert authors and len(authors) < len(files)


@pytest.mark.parametrize("name", bundled_games())
def test_a_fault_in_a_bundled_game_is_blamed_on_its_line(name):
    with pytest.raises(AttributeError) as raised:
        load_game(name).apply(None, None, 0, None)
    folder = KERNELS / "games" / name.replace("-", "_")
    assert Path(blame(raised.value).line.file).is_relative_to(folder)


def test_a_fault_inside_the_core_is_blamed_on_its_caller():
    with pytest.raises(ValueError) as raised:
        fairfang.Dice().below(0)
    assert blame(raised.value).line.file == __file__


def test_an_edit_to_any_part_of_the_compiler_outdates_all_machine_code(monkeypatch):
    compiled_by_hand = [Path(inspect.getfile(each)) for each in (Record, CodedField, TextField)]
    files = [*source_files(native), *compiled_by_hand]
    assert len(files) > len(list(pkgutil.iter_modules(native.__path__)))
    assert not unnoticed_edits(_compiler, files, monkeypatch)


def test_an_edit_to_any_folder_of_fairfang_outdates_saved_progress(monkeypatch):
    one_of_each = {file.parent: file for file in source_files(fairfang, fairfang_kernels)}
    assert not unnoticed_edits(fingerprints.of_fairfang, one_of_each.values(), monkeypatch)

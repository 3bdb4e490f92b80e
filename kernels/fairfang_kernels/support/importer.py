"""Importing an author's files as they are on disk now, whatever this process has seen before."""

import importlib
import importlib.util
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

NEVER_RELOADED = "__main__", "fairfang", "fairfang_kernels"
# As modules spell it. `sysconfig` may name it through a link, as Homebrew's does.
STANDARD_LIBRARY = str(Path(threading.__file__).parent)

_importing = threading.RLock()
_libraries: dict[str, ModuleType] = {}  # modules known to be no author's; there are thousands


def is_standard(module: str, file: str | None) -> bool:
    """Whether a module is part of Python's own library.

    Its name alone cannot tell: an author may well write a wave.py.
    """
    is_elsewhere = file and file.endswith(".py") and not file.startswith(STANDARD_LIBRARY)
    return module.partition(".")[0] in sys.stdlib_module_names and not is_elsewhere


class _SourceOnlyLoader(SourceFileLoader):
    """Loads a module from its source, which it also adds to `texts`.

    Python's bytecode files miss an edit that keeps a file's size, within the same second.
    """

    def __init__(self, name: str, path: str, texts: list[bytes]) -> None:
        super().__init__(name, path)
        self.texts = texts

    def get_code(self, fullname: str) -> Any:
        """Compile the module's source as it is on disk."""
        self.texts.append(self.get_data(self.path))
        return self.source_to_code(self.texts[-1], self.path)


class Importer:
    """Imports an author's files from source, and keeps their texts.

    Within one `fresh_imports`, files share the modules that they import.
    """

    def __init__(self, folders: Sequence[Path]) -> None:
        self.folders = tuple(str(folder) for folder in folders)
        self.texts: list[bytes] = []  # the source of each file that it has loaded

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        """Find a module as Python would, but have an author's loaded from its source."""
        finders = (each for each in sys.meta_path if not isinstance(each, Importer))
        spec = next(filter(None, (each.find_spec(name, path, target) for each in finders)), None)
        if spec and type(spec.loader) is SourceFileLoader and self.is_authors(spec):
            spec.loader = _SourceOnlyLoader(name, str(spec.origin), self.texts)
        return spec

    def load(self, source: Path) -> ModuleType:
        """Import a file, under its own name if that is free, so its helpers can import it too."""
        name = source.parent.name if source.name == "__init__.py" else source.stem
        if getattr(sys.modules.get(name), "__file__", None) == str(source):
            return sys.modules[name]
        if name in sys.modules or name in sys.stdlib_module_names or not name.isidentifier():
            name = f"fairfang_source_{len(sys.modules)}"
        spec = importlib.util.spec_from_file_location(
            name, source, loader=_SourceOnlyLoader(name, str(source), self.texts)
        )
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def is_authors(self, spec: ModuleSpec) -> bool:
        """Whether a module is an author's own, and not part of an installed library."""
        place = spec.origin or next(iter(spec.submodule_search_locations or ()), "")
        is_source = spec.origin is None or place.endswith(".py")
        if not place or not is_source or not _may_be_authors(spec.name, place):
            return False
        root = _root_of(place, tuple(sys.path))
        return not root or root in self.folders or not _holds_libraries(root)

    def authors_modules(self) -> dict[str, ModuleType]:
        """The author's modules that this process has imported, by name."""
        found = {}
        may_skip = not any(map(_holds_libraries, self.folders))
        known = _libraries if may_skip else {}
        for name, module in [
            each for each in sys.modules.copy().items() if known.get(each[0]) is not each[1]
        ]:
            # Asked for anything else, a lazy module would load itself.
            spec = vars(module).get("__spec__") if type(module) is ModuleType else None
            if spec and name != "__main__" and self.is_authors(spec):
                found[name] = module
            elif spec:
                _libraries[name] = module
        return found


# These are asked of every module in the process, at each load of a game.
@cache
def _may_be_authors(module: str, place: str) -> bool:
    return module.partition(".")[0] not in NEVER_RELOADED and not is_standard(module, place)


@lru_cache(maxsize=2**15)
def _root_of(place: str, path: tuple[str, ...]) -> str:
    return max((root for root in path if place.startswith(f"{root}{os.sep}")), key=len, default="")


@cache
def _holds_libraries(folder: str) -> bool:
    return Path(folder).is_relative_to(STANDARD_LIBRARY) or any(Path(folder).glob("*.dist-info"))


@contextmanager
def fresh_imports(folders: Sequence[Path]) -> Iterator[Importer]:
    """Import an author's files afresh, with these folders first on the path.

    It leaves the process's own imports as they were.
    """
    with _importing:
        importer, path = Importer(folders), list(sys.path)
        sys.path[:0] = importer.folders
        hidden = {name: sys.modules.pop(name) for name in importer.authors_modules()}
        sys.meta_path.insert(0, importer)
        importlib.invalidate_caches()
        try:
            yield importer
        finally:
            for name in importer.authors_modules():
                del sys.modules[name]
            sys.modules.update(hidden)
            sys.meta_path.remove(importer)
            sys.path[:] = path


def note_imports() -> list[str]:
    """Remember the state of the author's imported files, and name those edited since."""
    edited = []
    for module in Importer(()).authors_modules().values():
        spec: Any = module.__spec__  # a reload brings a new one
        with suppress(OSError, TypeError):
            stamp = hash(Path(spec.origin).read_bytes())
            if vars(spec).setdefault("fairfang_stamp", stamp) != stamp:
                edited.append(spec.name)
    return edited

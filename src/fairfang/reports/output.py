"""Writing a result to a file, in the format that its extension names."""

import importlib
import pkgutil
import tempfile
from pathlib import Path

from fairfang_kernels.files import replace_file
from fairfang_kernels.inputs import InputError, unknown, within

from ..result import Result
from . import formats


def check(path: Path) -> None:
    """Refuse now what could not be written after the games are played."""
    known = [f".{module.name}" for module in pkgutil.iter_modules(formats.__path__)]
    with within(f"--out {path}"):
        if path.suffix.lower() not in known:
            raise unknown("extension", path.suffix, known)
        if not path.parent.is_dir():
            raise InputError(f"the folder {path.parent} does not exist; create it first")
        if path.exists() and not path.is_file():
            raise InputError("is not a file; choose another name")
        try:
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
            if path.exists():
                path.open("ab").close()
        except OSError as error:
            raise InputError(f"cannot be written ({error.strerror}); choose another") from None


def render(result: Result, extension: str, full: bool = False) -> str:
    text: str = importlib.import_module(f"{formats.__name__}.{extension}").render(result, full)
    return text


def write(result: Result, path: Path, full: bool = False) -> None:
    text = render(result, path.suffix[1:].lower(), full)
    try:
        replace_file(path, text.encode())
    except OSError as error:
        raise InputError(f"--out {path}: cannot be written ({error.strerror})") from None

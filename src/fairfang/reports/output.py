"""Writing a result to a file, in the format that its extension names."""

import importlib
import pkgutil
from pathlib import Path

from fairfang_kernels.files import check_writable, replace_file
from fairfang_kernels.inputs import InputError, unknown, within

from ..findings import Findings
from . import formats


def check(path: Path) -> None:
    known = [f".{module.name}" for module in pkgutil.iter_modules(formats.__path__)]
    with within(f"--out {path}"):
        if path.suffix.lower() not in known:
            raise unknown("extension", path.suffix, known)
        check_writable(path)


def render(result: Findings, extension: str, full: bool = False) -> str:
    text: str = importlib.import_module(f"{formats.__name__}.{extension}").render(result, full)
    return text


def write(result: Findings, path: Path, full: bool = False) -> None:
    text = render(result, path.suffix[1:].lower(), full)
    try:
        replace_file(path, text.encode())
    except OSError as error:
        raise InputError(f"--out {path}: cannot be written ({error.strerror})") from None

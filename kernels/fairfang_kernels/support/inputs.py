"""Reading what users write, and telling them in one line what is wrong with it."""

import difflib
import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import webencodings
from pydantic import (
    BaseModel,
    ConfigDict,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import core_schema

MAX_FILE_BYTES = 1_000_000
MAX_DEPTH = 20
# No field of a form may have one of these names, such as `model_fields`.
PYDANTICS_NAMES = [name for name in dir(BaseModel) if name.startswith("model_")]

# Text between a word processor's quotes. TOML's own texts and comments come first, and are kept.
CURLY_QUOTES = re.compile(
    r"""#.*|(?s:"{3}.*?"{3}|'{3}.*?'{3})|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|"""
    r'[\u201c\u201d\u201e\u2018](?P<curly>[^"\u201c\u201d\u2018\n]{0,1000}?)[\u201c\u201d\u2019](?!\w)'
)

files_read: set[Path] = set()  # the users' own files, so that no output replaces one


class InputError(ValueError):
    """Raised for bad input, such as a misspelt setting, a missing file or a value out of range.

    Its message is the one that the command would print: it names the place, the cause and the fix.
    A game's `prepare` may raise it too, to refuse settings that do not fit together:

        raise InputError("hand_size: is more than the deck holds")

    It is a kind of `ValueError`. For a fault in a game's code, see `GameError`.
    """

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows, in place of a traceback through fairfang's own code."""
        return [f"InputError: {self}"]


@contextmanager
def errors_in(place: object) -> Iterator[None]:
    """Put a key's or a file's name ahead of any InputError that arises in a `with` block.

    Under `with errors_in("red_die"):`, the message "has no faces" becomes "red_die: has no faces".
    """
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}" if place else str(error)) from None


def toml(value: object) -> str:
    """A value written as TOML, as it would be in a scenario."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


def as_written(value: object) -> str:
    """A value as a scenario would spell it, cut to 72 characters, to quote in a message.

    Text gets its quotes, and True becomes true.
    """
    text = toml(value)
    return text if len(text) <= 72 else text[:69] + "..."


def did_you_mean(wrong: str, known: Iterable[str]) -> str:
    """The end of a message about a wrong name: the closest of the `known`, or else a list of them.

    It gives 'did you mean "glove"?', or 'choose from glove, speed'.
    """
    names = {name.lower(): name for name in known}
    begun = [name for name in names if wrong and name.startswith(wrong.lower())]
    if close := difflib.get_close_matches(wrong.lower()[:100], names, 1, 0.65) or begun:
        return f"did you mean {as_written(names[close[0]])}?"
    listed = list(names.values())
    more = ", ..." if len(listed) > 16 else ""
    return f"choose from {', '.join(listed[:16])}{more}"


def unknown_name(what: str, wrong: str, known: Iterable[str]) -> InputError:
    """The InputError to raise for a name that is not among the `known`. `what` is their noun.

    `raise unknown_name("spell", "glov", SPELLS)` says 'unknown spell "glov"; did you mean "glove"?'
    """
    return InputError(f"unknown {what} {as_written(wrong)}; {did_you_mean(wrong, known)}")


def locate(path: str, folder: Path) -> Path:
    """The path that a file in `folder` means by `path`, which may have either kind of slash."""
    if not path.isprintable():
        raise InputError(f"{as_written(path)} is not a path; write / between folders")
    return folder / Path(path.replace("\\", "/")).expanduser()


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """The contents of a user's file, which no output may then replace."""
    data = _bytes_in(path, most)
    files_read.add(path.resolve())
    return data


def _bytes_in(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = b"".join(islice(iter(partial(file.read, 2**20), b""), most // 2**20 + 1))
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})") from None
    if len(data) > most:
        raise InputError(f"is over the limit of {most:,} bytes")
    return data


def read_text(path: Path) -> str:
    """The text of a user's file, which no output may then replace."""
    return _decoded(read_bytes(path))


def text_in(path: Path, most: int) -> str:
    """The text of a file of at most `most` bytes."""
    return _decoded(_bytes_in(path, most))


def _decoded(data: bytes) -> str:
    """UTF-8, or UTF-16 with a byte order mark."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise InputError("is not Unicode text; save it as UTF-8") from None
    return text


def read_toml(path: Path) -> dict[str, Any]:
    """Read a user's TOML file. If it is malformed, the `InputError` says how to mend it."""
    text = CURLY_QUOTES.sub(_straightened, read_text(path))
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not valid TOML: {error}{_toml_advice(text, str(error))}") from None
    _check_depth(table, MAX_DEPTH)
    return table


def _straightened(found: re.Match[str]) -> str:
    return found[0] if found["curly"] is None else f'"{found["curly"]}"'


def _check_depth(value: object, room: int) -> None:
    if isinstance(value, dict | list):
        if not room:
            raise InputError(f"nests tables and lists deeper than the limit of {MAX_DEPTH}")
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, room - 1)


def _toml_advice(text: str, error: str) -> str:
    """What to add to the TOML parser's error: the line at fault, and a likely fix."""
    where = re.search(r"at line (\d+)", error)
    twice = "; a name is set twice, so remove one" if "Cannot overwrite" in error else ""
    if not where:
        return twice
    line = text.split("\n")[int(where[1]) - 1].strip()
    if "immutable namespace" in error:
        return f' in `{line[:60]}`; put a name with a dot in quotes, as in "turns.median"'
    fixes = {
        "[\u201c\u201d\u2018\u2019]": 'use straight quotes (")',
        "\u00a0": "replace the non-breaking spaces with plain ones",
        r"^[\w-]+\.\.": 'put a run of squares in quotes, as in "a1..a9"',
        r"\\": "write / between folders",
        r"^[^=\"'#]*[^\x00-\x7f]": "put a name with accents in quotes",
        r"=[^\"']*\[[\d\s,]*\d\s+\d": "put a comma after each item of a list",
        r"=\s*\d+(,\d{3})+": "write large numbers as 1_000_000",
        r"=\s*(True|False|TRUE|FALSE)\b": "write true and false in lower case",
        r"=[\s\[]*\d*[A-Za-z]": "put text in quotes",
        r"^\[[^\"]*\w \w": 'put a name with spaces in quotes, as in [variants."my fix"]',
        r"^[\"']": "put a comma after each item of a list",
    }
    fix = next((f"; {fix}" for sign, fix in fixes.items() if re.search(sign, line[:200])), "")
    return f" in `{line[:60]}`{twice or fix}"


def typed_value(text: str) -> Any:
    """A value typed outside a file: as TOML reads it, or else the text itself."""
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()


class Form(BaseModel):
    """A table that users fill in: a pydantic model that refuses unknown keys, and never changes.

    Build a class on it, with an annotated field for each key. Use that as the type of a setting,
    or check a table against it with `fill`.
    """

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        validate_default=True,
        arbitrary_types_allowed=True,
        defer_build=True,
        protected_namespaces=(re.compile(f"({'|'.join(PYDANTICS_NAMES)})$"),),
    )

    @model_validator(mode="before")
    @classmethod
    def _knows_each_key(cls, values: object) -> object:
        """Refuse an unknown key in a form that lies inside another, where `fill` does not look."""
        if isinstance(values, dict):
            _refuse_unknown_keys(cls, values, "key")
        return values

    @field_validator("*", mode="before")
    @classmethod
    def _true_is_no_number(cls, value: object, info: ValidationInfo) -> object:
        key = str(info.field_name)
        if isinstance(value, bool) and cls.model_fields[key].annotation in (int, float):
            raise InputError(f"should be a number, not {as_written(value)}")
        return value


class _FreeName:
    """Hides an inherited name from a form's class, so that a field may take it with no warning."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, form: Form | None, kind: type) -> Any:
        if form is None:
            raise AttributeError(self.name)
        return getattr(super(Form, form), self.name)


for _name in {*dir(BaseModel), *dir(type(BaseModel))}:  # such as `copy`, `schema` and `register`
    if not _name.startswith(("_", "model_")):
        setattr(Form, _name, _FreeName(_name))

F = TypeVar("F", bound=Form)


def entries(table: BaseModel | Mapping[str, Any]) -> dict[str, Any]:
    """A form's or a mapping's values, by key. `dict(form)` would call a field named `keys`."""
    return dict(iter(table) if isinstance(table, BaseModel) else table)


def written_as(read: Callable[[Any, Path], Any], write: Callable[[Any], Any]) -> Any:
    """The pydantic schema for a class that users write as plain values.

    `read(value, folder)` makes one, and `write` turns one back into plain values.
    """
    return core_schema.with_info_plain_validator_function(
        lambda value, info: read(value, info.context or Path()),
        serialization=core_schema.plain_serializer_function_ser_schema(write),
    )


def fill(form: type[F], values: Mapping[str, Any], folder: Path = Path(), what: str = "key") -> F:
    """Make a `form` from `values`, or raise an `InputError` that names the key at fault.

    Validators find `folder`, for paths, in their context. `what` is the message's word for a key.
    """
    known = form.model_fields
    if len([key for key in values if key not in known]) > 2:  # perhaps some other kind of file
        missing = [key for key, field in known.items() if field.is_required() and key not in values]
        if missing:
            raise InputError(f"is not a {form.model_config.get('title')}: it has no `{missing[0]}`")
    _refuse_unknown_keys(form, values, what)
    try:
        return form.model_validate(values, context=folder)
    except ValidationError as error:
        problem = error.errors()[0]
    key = ".".join(part for part in problem["loc"] if isinstance(part, str))
    if problem["type"] == "value_error":
        message = str(problem["ctx"]["error"])
    elif problem["type"] == "missing":
        message = f"is missing; add a line `{key} = ...`" if key in known else "is missing"
    else:
        message = problem["msg"].removeprefix("Input ").replace("valid dictionary", "table")
        message = f"{message.partition(', unable')[0]}, not {as_written(problem['input'])}"
        if key in known and (examples := known[key].examples):
            message += f"; write it as in {key} = {toml(examples[0])}"
    raise InputError(f"{key}: {message}" if key else message)


def _refuse_unknown_keys(form: type[Form], values: Mapping[str, Any], what: str) -> None:
    known = form.model_fields
    for key in values:
        if key not in known:
            raise unknown_name(what, str(key), known)


def merged(base: Any, changes: Mapping[str, Any], closed: bool = True) -> dict[str, Any]:
    """The entries of `base` with `changes` made to them. A dotted key reaches an inner table.

    In a `closed` table, a name that is not there yet is taken for a slip.
    """
    given = entries(base) if isinstance(base, Mapping | Form) else {}
    values = {str(key): value for key, value in given.items()}
    for dotted, value in changes.items():
        key, _, inner = str(dotted).partition(".")
        if inner.count(".") > MAX_DEPTH:
            raise InputError(f"{key}: has more dots than the limit of {MAX_DEPTH}")
        is_new = isinstance(base, Mapping) and base and key not in values
        if closed and is_new and not key.lstrip("-").isdigit():
            raise unknown_name("entry", key, values)
        change = {inner: value} if inner else value
        with errors_in(key):
            is_whole = not isinstance(change, Mapping)
            values[key] = change if is_whole else _changed(values.get(key), change, closed)
    return values


def _changed(value: Any, changes: Mapping[str, Any], closed: bool) -> Any:
    if hasattr(type(value), "with_changes"):  # a card list, say
        return value.with_changes(changes)
    if not isinstance(value, list | tuple):
        return merged(value, changes, closed)
    # Entries count from 1, as seats do.
    items = merged({str(place): item for place, item in enumerate(value, 1)}, changes, False)
    if len(items) > len(value):
        raise InputError(
            f"has entries 1 to {len(value)}, not {as_written(list(items)[len(value)])}"
        )
    return list(items.values())

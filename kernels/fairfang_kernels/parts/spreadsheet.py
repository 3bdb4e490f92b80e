"""A table as a spreadsheet saves it: a row for each form, under headings that name its fields."""

import csv
import difflib
import io
import re
import unicodedata
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from ..support.inputs import F, Form, InputError, as_written, errors_in, fill, read_text

DELIMITERS = ",;\t|"
OTHER_HEADINGS = {
    "name": ("card", "card_name", "title"),
    "copies": ("count", "quantity", "qty", "amount", "number_of_copies"),
}
YES_OR_NO = {"x": True, "\u2713": True, "\u2714": True, "-": False}

SheetRow = list[str]


def read_sheet(path: Path, form: type[F], most: int) -> tuple[dict[int, F], list[str]]:
    """Read a CSV file: the forms by row number, and the headings of the columns not read."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError("is a workbook; save the sheet as CSV UTF-8")
    text = read_text(path, "CSV UTF-8")
    readings = {mark: _rows(text, mark) for mark in DELIMITERS}
    # Titles and notes may stand above the headings, which are the row that names the most fields.
    _, mark, start = max(
        (
            ((len(_columns(row, form)), len(row), -place), mark, place)
            for mark, rows in readings.items()
            for place, row in enumerate(rows[:50])
        ),
        key=lambda each: each[0],
        default=(None, ",", 0),
    )
    headings, *rows = readings[mark][start:] or [[]]
    _check_quotes(text, mark, len(headings))
    columns = _columns(headings, form)
    unread = [name for place, name in enumerate(headings) if name and place not in columns.values()]
    _check_headings(headings, columns, unread, form)
    forms = {}
    for number, row in enumerate(rows, start + 2):
        if any(row) and row != headings:
            with errors_in(f"row {number}"):
                forms[number] = _filled(form, row, columns, len(headings), mark)
        if len(forms) > most:
            raise InputError(f"has more rows than the limit of {most:,}")
    if not forms:
        raise InputError("has no rows under its headings")
    return forms, unread


def _rows(text: str, mark: str) -> list[SheetRow]:
    lines = io.StringIO(unicodedata.normalize("NFC", text), newline="")
    try:
        rows = csv.reader(lines, delimiter=mark, skipinitialspace=True)
        return [[" ".join(cell.split()) for cell in row] for row in rows]
    except csv.Error:
        return []


def _check_quotes(text: str, mark: str, width: int) -> None:
    """Refuse a quote that is left open, which would take in the rows below it."""
    lines, number = io.StringIO(text, newline=""), 1
    with suppress(csv.Error):
        for row in csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True):
            inner = [line for cell in row for line in cell.splitlines()[1:]]
            if any(line.count(mark) >= max(width - 2, 2) for line in inner):
                break
            number += 1
        else:
            return
    raise InputError(
        f'row {number}: has a stray quote ("); remove it, or put the whole cell in quotes'
    )


def _key(heading: str) -> str:
    return re.sub(r"\W+", "_", heading.casefold()).strip("_")


def _columns(headings: SheetRow, form: type[Form]) -> dict[str, int]:
    places = {_key(heading): place for place, heading in enumerate(headings)}
    own, found = set(map(_key, form.model_fields)), {}
    for name in form.model_fields:
        others = [other for other in OTHER_HEADINGS.get(name, ()) if other not in own]
        if key := next((each for each in (_key(name), *others) if each in places), None):
            found[name] = places[key]
    return found


def _check_headings(
    headings: SheetRow, columns: dict[str, int], unread: SheetRow, form: type[Form]
) -> None:
    counts = Counter(map(_key, headings))
    for name, field in form.model_fields.items():
        if name in columns and counts[_key(headings[columns[name]])] > 1:
            raise InputError(f"has two columns headed {name}; remove one")
        if name not in columns:
            keys = {_key(heading): heading for heading in unread}
            close = difflib.get_close_matches(name, keys, 1, 0.7)
            if close := close or [key for key in keys if name in key.split("_")]:
                raise InputError(
                    f"has no column {name}; if {as_written(keys[close[0]])} is it, rename it"
                )
            if field.is_required():
                wanted = ", ".join(form.model_fields)
                raise InputError(f"has no column {name}; it needs a row of headings: {wanted}")


def _filled(form: type[F], row: SheetRow, columns: dict[str, int], width: int, mark: str) -> F:
    if any(row[width:]):
        raise InputError(f"has more cells than headings; put text that holds {mark!r} in quotes")
    if re.fullmatch(r"(?i)((grand|sub) ?)?totals?:?|sum:?", next(filter(None, row))):
        raise InputError("looks like a total; remove the row, or give it another name")
    values = {}
    for name, place in columns.items():
        field = form.model_fields[name]
        if cell := "".join(row[place : place + 1]):
            with errors_in(name):
                values[name] = _value(cell, field.annotation, mark)
        elif field.is_required():
            raise InputError(f"{name}: is blank; fill it in")
    return fill(form, values)


def _value(cell: str, kind: Any, mark: str) -> Any:
    if get_origin(kind) is Literal:
        return {str(each).casefold(): each for each in get_args(kind)}.get(cell.casefold(), cell)
    if kind is bool:
        return YES_OR_NO.get(cell.casefold(), cell)
    if kind not in (int, float):
        return cell
    number = cell.replace("\u2212", "-").removeprefix("'")
    # Where cells are parted by commas, a point is a decimal one. Elsewhere it may part thousands.
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}[,.]\d{3}", number) and ("," in number or mark != ","):
        whole, part = re.sub("[,.]", "", number), number.replace(",", ".")
        raise InputError(
            f"{as_written(cell)} could be thousands or decimals; write {whole}, or {part}0"
        )
    return number.replace(",", ".") if re.fullmatch(r"[-+]?\d*,\d+", number) else number

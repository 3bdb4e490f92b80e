"""The rows of cells in a CSV file or a workbook, as text."""

import csv
import io
import re
import unicodedata
import zipfile
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

from ...support.inputs import InputError, read_bytes, unknown_name
from .formats import Format, ods_formats, xlsx_formats

DELIMITERS = ",;\t|"
WORKBOOKS = ".xlsx", ".xlsm", ".ods"
MAX_WORKBOOK_BYTES = 50_000_000  # pictures included
MAX_UNPACKED_BYTES = 50_000_000  # pictures aside
MAX_ROWS, MAX_COLUMNS = 50_000, 200  # of a workbook's sheet, blank ones included
MAX_SHEETS = 100

SheetRow = list[str]


class UnsavedFormula(str):
    """A cell that is blank only because the program that wrote its formula did not work it out."""


def csv_text(path: Path) -> str:
    """The text of a CSV file, in whichever encoding it was saved."""
    import chardet

    data, eras = read_bytes(path), chardet.EncodingEra
    era = eras.MODERN_WEB | eras.LEGACY_MAC
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1, no_match_encoding=None)
    if not found["encoding"]:
        raise InputError(f"is not text; save the sheet as CSV, or as {' or '.join(WORKBOOKS)}")
    return re.sub(r'"[ \xa0]+(?=[,;\t|\r\n]|$)', '"', data.decode(found["encoding"]))


def csv_rows(text: str, mark: str) -> list[SheetRow]:
    """The rows of a CSV file's text, if its cells are parted by this mark."""
    try:
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=mark, skipinitialspace=True)
        return [list(map(_tidied, row)) for row in rows]
    except csv.Error:
        return []


def check_quotes(text: str, mark: str, width: int) -> None:
    """Refuse a quote that is left open, which would take in the rows below it."""
    lines, number = io.StringIO(text, newline=""), 1
    try:
        for row in csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True):
            if any(_holds_rows(cell, place, mark, width) for place, cell in enumerate(row)):
                raise csv.Error
            number += 1
    except csv.Error:
        cause = 'has a stray quote ("); remove it, or put the whole cell in quotes'
        raise InputError(f"row {number}: {cause}") from None


def _holds_rows(cell: str, place: int, mark: str, width: int) -> bool:
    """Whether a cell's lines are just the rest of its row, any whole rows, and part of another."""
    marks = [len(re.findall(f"{re.escape(mark)}(?! )", line)) for line in cell.splitlines()]
    return width > 1 and marks == [width - 1 - place, *[width - 1] * (len(marks) - 2), place]


def workbook_sheets(path: Path, wanted: str) -> dict[str, list[SheetRow]]:
    """The rows of a workbook's sheet with this name, or else of each visible one, by name."""
    import python_calamine as calamine

    file = io.BytesIO(read_bytes(path, MAX_WORKBOOK_BYTES))
    try:
        archive = zipfile.ZipFile(file)
        _check_unpacked_size(archive)
        book = calamine.load_workbook(io.BytesIO(file.getvalue()))
        shown = calamine.SheetVisibleEnum.Visible, calamine.SheetTypeEnum.WorkSheet
        names = [each.name for each in book.sheets_metadata if (each.visible, each.typ) == shown]
        if wanted:
            names = [name for name in book.sheet_names if name.casefold() == wanted.casefold()]
        if wanted and not names:
            raise unknown_name("sheet", wanted, book.sheet_names)
        if len(names) > MAX_SHEETS:
            raise InputError(
                f'has over {MAX_SHEETS} sheets; name one, as in "{path.name}#{names[0]}"'
            )
        is_ods = path.suffix.lower() == ".ods"
        sheets = (book.get_sheet_by_name(name, load_merged_cells=not is_ods) for name in names)
        return {sheet.name: _rows_of(sheet, archive, is_ods) for sheet in sheets}
    except InputError:
        raise
    except (zipfile.BadZipFile, calamine.CalamineError, ExpatError, KeyError, ValueError) as error:
        cause = f"cannot be read as a workbook ({error}); save it again, with no password"
        raise InputError(cause) from None


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    texts = (each for each in archive.infolist() if each.filename.endswith((".xml", ".rels")))
    size = sum(each.file_size for each in texts)
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"unpacks to over the limit of {MAX_UNPACKED_BYTES:,} bytes")


def _rows_of(sheet: Any, archive: zipfile.ZipFile, is_ods: bool) -> list[SheetRow]:
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= MAX_ROWS or last_column >= MAX_COLUMNS:
        raise InputError(
            f'sheet "{sheet.name}" goes past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS} '
            "columns; clear the far cells, or name another sheet"
        )
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [list(map(_as_text, row)) for row in values]
    height, width = len(rows), last_column + 1
    for down, across, how in (
        ods_formats(archive, sheet.name, height, width)
        if is_ods
        else xlsx_formats(archive, sheet.name)
    ):
        if not (0 <= down < height and 0 <= across < width):
            continue
        value = values[down][across]
        if how is Format.FORMULA and value == "":
            rows[down][across] = UnsavedFormula()
        elif how is not Format.FORMULA and type(value) in (int, float):
            rows[down][across] = f"{value * (100 if how is Format.PERCENTAGE else 1):.15g}%"
    for (top, left), (bottom, _) in () if is_ods else sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1] if left <= last_column else ():
            row[left] = rows[top][left]
    return rows


def _as_text(value: Any) -> str:
    """A workbook's cell as a CSV file would have it. An error in a formula shows as #REF! does."""
    if isinstance(value, bool):
        return str(value).upper()
    return (
        f"{value:.15g}"
        if isinstance(value, float)
        else _tidied(str(getattr(value, "value", value)))
    )


def _tidied(cell: str) -> str:
    """A cell with plain single spaces, and no blank line."""
    lines = (" ".join(line.split()) for line in unicodedata.normalize("NFC", cell).splitlines())
    return "\n".join(filter(None, lines))

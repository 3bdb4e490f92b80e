"""A sheet as forms: a card for each row, under headings that name its fields."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple

from ...support.inputs import F, InputError, as_written, errors_in, fill
from .cells import ColumnReader, is_unticked
from .files import (
    DELIMITERS,
    WORKBOOKS,
    SheetRow,
    UnsavedFormula,
    check_quotes,
    csv_rows,
    csv_text,
    workbook_sheets,
)
from .headings import Stated, check_headings, class_column, columns_for, copies_column

LAST_HEADING_ROW = 50
TOTAL = re.compile(r"(?i)((grand|sub) ?)?totals?:?|sum:?|summe:?|gesamt:?")
A_TOTAL = "looks like a total; remove the row, or give it a name of its own"


@dataclass
class Sheet(Generic[F]):
    """What was read from a sheet."""

    forms: dict[int, F] = field(default_factory=dict)  # by row
    headings: dict[str, str] = field(default_factory=dict)  # of the fields that have a column
    unread: list[str] = field(default_factory=list)  # the other headings
    titles: list[int] = field(default_factory=list)  # the rows that only head a section
    units: dict[str, dict[str, str]] = field(default_factory=dict)  # each field's, with a cell


class HeadedRows(NamedTuple):
    """One way to find a table in a file. The best has the most fields, and then the most cells."""

    fields: int
    cells: int
    rows: list[SheetRow]
    start: int  # the place of the headings


def read_sheet(path: Path, sheet: str, form: type[F], stated: Stated, most: int) -> Sheet[F]:
    """Read a CSV file, or a workbook's `sheet`, which may be "" if only one has such a table."""
    if path.suffix.lower() in (".xls", ".xlsb", ".numbers"):
        raise InputError("cannot be read in this format; save it as .xlsx, or as CSV")
    if path.suffix.lower() in WORKBOOKS:
        reading, mark = _best_sheet(path, sheet, form, stated), ""
    else:
        text = csv_text(path)
        readings = {mark: _reading(csv_rows(text, mark), form, stated) for mark in DELIMITERS}
        mark, reading = max(readings.items(), key=lambda each: each[1][:2])
        check_quotes(text, mark, reading.cells)
    return _TableReader(reading, form, stated, mark).read(most)


def _reading(rows: list[SheetRow], form: type[F], stated: Stated) -> HeadedRows:
    """The headings are the row that names the most fields. Titles and notes may stand above."""
    tops = enumerate(rows[:LAST_HEADING_ROW])
    found = (
        HeadedRows(len(columns_for(form, stated, row)), len(row), rows, n)
        for n, row in tops
        if any(row)
    )
    return max(found, key=lambda each: each[:2], default=HeadedRows(0, 0, [[]], 0))


def _best_sheet(path: Path, wanted: str, form: type[F], stated: Stated) -> HeadedRows:
    readings = {
        name: _reading(rows, form, stated) for name, rows in workbook_sheets(path, wanted).items()
    }
    required = {name for name, own in form.model_fields.items() if own.is_required()} - {"name"}
    fitting = [
        name
        for name, own in readings.items()
        if own.fields and required <= columns_for(form, stated, own.rows[own.start]).keys()
    ]
    if fitting[1:]:
        raise InputError(
            f"has cards on several sheets: {', '.join(fitting)}; name one, as in "
            + as_written(f"{path.name}#{fitting[0]}")
        )
    best = max(readings.values(), key=lambda each: each.fields, default=_reading([], form, stated))
    return readings[fitting[0]] if fitting else best


class _TableReader(Generic[F]):
    def __init__(self, reading: HeadedRows, form: type[F], stated: Stated, mark: str) -> None:
        self.form, self.mark = form, mark
        self.headings = headings = [each.replace("\n", " ") for each in reading.rows[reading.start]]
        self.first = reading.start + 2  # the number of the row under the headings
        below = enumerate(reading.rows[reading.start + 1 :], self.first)
        self.rows = {
            number: row + [""] * (len(headings) - len(row))
            for number, row in below
            if any(cell and not is_unticked(cell) for cell in row)
            and row != reading.rows[reading.start]
        }
        self.columns = columns_for(form, stated, headings)
        if "name" not in {*self.columns, *stated}:
            self.columns |= class_column(form, headings, self.columns)
        if not self.columns:
            raise InputError(
                f"has no column name; it needs a row of headings: {', '.join(form.model_fields)}"
            )
        if "copies" not in self.columns and "copies" not in stated:
            cells = {
                headings[n]: [row[n] for row in self.rows.values() if row[n]]
                for n in self._unread()
            }
            if heading := copies_column(form, stated, cells):
                self.columns["copies"] = headings.index(heading)
        check_headings(form, stated, headings, self.columns)
        self._refuse_unsaved_formulas(reading.rows[reading.start + 1 :])
        if (
            not mark
            and (place := self.columns.get("copies")) is not None
            and not any(row[place] for row in self.rows.values())
        ):
            raise InputError(
                f"has nothing under {headings[place]}; remove the column, or if it has formulas, "
                "save the file from a spreadsheet, which works them out"
            )
        self.readers = {
            name: ColumnReader(form, name, headings[place], mark)
            for name, place in self.columns.items()
        }

    def _refuse_unsaved_formulas(self, rows: list[SheetRow]) -> None:
        """They would pass for blank cells, and so for defaults, titles or spare rows."""
        for number, row in enumerate(rows, self.first):
            for name, place in self.columns.items():
                if place < len(row) and isinstance(row[place], UnsavedFormula):
                    raise InputError(
                        f"row {number}: {name}: its formula has no saved value; save the file "
                        "from a spreadsheet, which works it out"
                    )

    def _unread(self) -> list[int]:
        return [n for n, own in enumerate(self.headings) if own and n not in self.columns.values()]

    def read(self, most: int) -> Sheet[F]:
        """Read each row."""
        if len(self.rows) > most:
            raise InputError(f"has more rows than the limit of {most:,}")
        sheet = Sheet[F](
            headings={name: self.headings[place] for name, place in self.columns.items()},
            unread=[self.headings[place] for place in self._unread()],
            titles=self._titles(),
            units={name: reader.first_with for name, reader in self.readers.items()},
        )
        first_rows: dict[tuple[str, ...], int] = {}
        for number, row in self.rows.items():
            if number not in sheet.titles:
                with errors_in(f"row {number}"):
                    sheet.forms[number] = self._filled(number, row)
                    self._refuse_a_total(row, sheet.forms)
                    self._refuse_a_repeat(
                        sheet.forms[number], first_rows.setdefault(tuple(row), number), number
                    )
        if not sheet.forms:
            raise InputError("has no rows under its headings")
        return sheet

    def _titles(self) -> list[int]:
        """The rows that head a section. Where one might as well be a card, it asks."""
        filled = {
            number: sum(bool(cell) and not is_unticked(cell) for cell in row)
            for number, row in self.rows.items()
        }
        full = {number for number, cells in filled.items() if cells > 1}
        lone = (
            [
                number
                for number in filled
                if number not in full and not TOTAL.fullmatch("".join(self.rows[number]))
            ]
            if full
            else []
        )
        needed = [
            n
            for name, n in self.columns.items()
            if name != "name" and self.form.model_fields[name].is_required()
        ]
        copies = self.columns.get("copies")
        needed += [copies] if copies is not None and all(self.rows[n][copies] for n in full) else []
        after_a_gap = [
            n for n in lone if n > self.first and n - 1 not in self.rows and n + 1 in full
        ]
        at_the_top = [n for n in lone if n == self.first and n + 1 in full and after_a_gap]
        for number in lone:
            cell = as_written(next(filter(None, self.rows[number])))
            lacks = [self.headings[n] for n in needed if not self.rows[number][n]]
            if bool(lacks) != (number in after_a_gap + at_the_top) and (
                lacks or number in after_a_gap
            ):
                fill_in = lacks[0] if lacks else "another of its cells"
                raise InputError(
                    f"row {number}: has only {cell}. If that is a card, fill in {fill_in}; "
                    "if it is a title or a note, remove the row"
                )
        return at_the_top + after_a_gap

    def _filled(self, number: int, row: SheetRow) -> F:
        if any(row[len(self.headings) :]):
            raise InputError(
                f"has more cells than headings; put text that holds {self.mark!r} in quotes"
            )
        if TOTAL.fullmatch(next(filter(None, row))):
            raise InputError(A_TOTAL)
        values: dict[str, Any] = {"name": f"row {number}"}
        for name, place in self.columns.items():
            with errors_in(name):
                values |= self.readers[name].entry(row[place])
        return fill(self.form, values)

    def _refuse_a_repeat(self, card: Any, first: int, number: int) -> None:
        """Refuse a row that is just like an earlier one, unless each is one printed card."""
        if first != number and card.copies > 1 and "name" in self.columns:
            heading = self.headings[self.columns.get("copies", 0)]
            raise InputError(
                f"is the same as row {first}; give it one row, with all its copies under {heading}"
            )

    def _refuse_a_total(self, row: SheetRow, forms: Mapping[int, F]) -> None:
        """Refuse a last row with no name, which holds the sum of a column above it."""
        is_last = row is next(reversed(self.rows.values()))
        if is_last and "name" in self.columns and not row[self.columns["name"]] and len(forms) > 2:
            *others, last = forms.values()
            for name in (name for name in self.columns if self.readers[name].kind in (int, float)):
                if 0 != getattr(last, name) == sum(getattr(each, name) or 0 for each in others):
                    raise InputError(A_TOTAL)

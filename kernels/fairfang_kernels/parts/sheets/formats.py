"""What python-calamine does not tell of a workbook's cells: percentages, and unsaved formulas."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from enum import Enum, auto
from xml.parsers import expat

BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}  # those of an .xlsx that are percentages
LITERAL_TEXT = re.compile(r'"[^"]*"|\\.')  # in a number format
SPACING_OR_COLOUR = re.compile(r"[_*].|\[[^\]]*\]")

Tag = tuple[str, dict[str, str]]


class Format(Enum):
    """How a cell differs from the plain value that the workbook has saved for it."""

    PERCENTAGE = auto()  # 0.5 shows as 50%
    PERCENT_SIGN = auto()  # 50 shows as 50%
    FORMULA = auto()  # of a number, so that if the cell is blank, it was never worked out


FormattedCell = tuple[int, int, Format]  # with its row and column, from 0


def xlsx_formats(archive: zipfile.ZipFile, sheet: str) -> Iterator[FormattedCell]:
    """The cells of an .xlsx file's sheet that have a `Format`."""
    styles, row, column, is_number = _percent_styles(archive), -1, -1, False
    for tag, own in _tags(archive, _sheet_file(archive, sheet)):
        if tag == "row":
            row, column = int(own.get("r", row + 2)) - 1, -1
        elif tag == "c":
            column = _column_of(own["r"]) if "r" in own else column + 1
            is_number = own.get("t", "n") == "n"
            if style := styles.get(int(own.get("s", 0))):
                yield row, column, style
        elif tag == "f" and is_number:
            yield row, column, Format.FORMULA
        elif tag == "extLst":  # which follows the cells, and has formulas of its own
            is_number = False


def ods_formats(
    archive: zipfile.ZipFile, sheet: str, height: int, width: int
) -> Iterator[FormattedCell]:
    """The percentages in an .ods file's sheet, which has so many rows and columns in use."""
    is_wanted, rows, columns = False, range(0), range(0)
    for tag, own in _tags(archive, "content.xml"):
        if tag == "table":
            is_wanted, rows = own.get("name") == sheet, range(0)
        elif tag == "table-row":
            rows, columns = _after(rows, own.get("number-rows-repeated"), height), range(0)
        elif tag in ("table-cell", "covered-table-cell"):
            columns = _after(columns, own.get("number-columns-repeated"), width)
            if is_wanted and own.get("value-type") == "percentage":
                yield from ((row, column, Format.PERCENTAGE) for row in rows for column in columns)


def _after(last: range, repeats: str | None, end: int) -> range:
    return range(last.stop, min(last.stop + int(repeats or 1), end))


def _column_of(reference: str) -> int:
    """0 for "A7", and 26 for "AA7"."""
    letters = reversed(reference.rstrip("0123456789").upper()[:3])
    return sum((int(letter, 36) - 9) * 26**place for place, letter in enumerate(letters)) - 1


def _sheet_file(archive: zipfile.ZipFile, sheet: str) -> str:
    sheets = _tags(archive, "xl/workbook.xml")
    link = {own["name"]: own["id"] for tag, own in sheets if tag == "sheet"}[sheet]
    links = _tags(archive, "xl/_rels/workbook.xml.rels")
    target = {own.get("Id"): own for _, own in links}[link]["Target"].lstrip("/")
    return posixpath.normpath(target if target.startswith("xl/") else f"xl/{target}")


def _percent_styles(archive: zipfile.ZipFile) -> dict[int, Format]:
    """The styles that show a percent sign, by their number."""
    codes, styles, section = dict(BUILT_IN_FORMATS), list[str](), ""
    for tag, own in _tags(archive, "xl/styles.xml"):
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            codes[own["numFmtId"]] = own["formatCode"]
        elif (section, tag) == ("cellXfs", "xf"):
            styles.append(SPACING_OR_COLOUR.sub("", codes.get(own.get("numFmtId", ""), "")))
    return {
        number: Format.PERCENTAGE if "%" in LITERAL_TEXT.sub("", code) else Format.PERCENT_SIGN
        for number, code in enumerate(styles)
        if "%" in code
    }


def _tags(archive: zipfile.ZipFile, name: str) -> Iterator[Tag]:
    """Each opening tag of a file in the archive, if it is there, without namespaces."""
    found: list[Tag] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, own: found.append(
        (tag.rpartition(":")[2], {key.rpartition(":")[2]: value for key, value in own.items()})
    )
    names = {each.replace("\\", "/").lower(): each for each in archive.namelist()}
    if name.lower() in names:
        with archive.open(names[name.lower()]) as file:
            while piece := file.read(2**16):
                parser.Parse(piece)
                yield from found
                found.clear()
        parser.Parse(b"", True)
        yield from found

"""The value of a cell, as designers write one: with a unit, as a percentage, a tick or a list."""

import re
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ...support.inputs import InputError, as_written

DASHES = {"-", "--", "\u2013", "\u2014", "\u2212"}  # each stands for a blank
# As spreadsheets write True and False in their main languages
TRUE = "true wahr vrai verdadero verdadeiro vero waar sant sand tosi prawda pravda igaz истина"
FALSE = "false falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis ложь"
FLAGS = dict.fromkeys([*TRUE.split(), "x", "\u2713", "\u2714", "\u2611", "\u2705"], True)
FLAGS |= dict.fromkeys([*FALSE.split(), "-", "\u2610"], False)
FORMULA_ERROR = re.compile(r"#(REF!|DIV/0!|N/A|VALUE!|NAME\?|NUM!|NULL!)")
NUMBER = re.compile(
    r"(?P<before>[x\xd7$\u20ac\xa3\xa5]?) ?(?P<digits>[-+]?[\d.,]*\d(e[-+]?\d+)?) ?(?P<after>\D*)",
    re.IGNORECASE,
)


def is_unticked(cell: str) -> bool:
    """Whether a cell is a box that is not ticked, as fills a spreadsheet's spare rows."""
    return FLAGS.get(cell.casefold()) is False


def plain_kind(kind: Any) -> Any:
    """A field's type without its bounds, or any `| None`."""
    inner = [each for each in get_args(kind) if each is not NoneType]
    is_wrapped = get_origin(kind) is Annotated or (
        get_origin(kind) in (Union, UnionType) and len(inner) == 1
    )
    return plain_kind(inner[0]) if is_wrapped else kind


class ColumnReader:
    """Reads the cells of one column, which must all have the same unit."""

    def __init__(self, kind: Any, has_decimal_points: bool) -> None:
        self.kind, self.has_decimal_points = plain_kind(kind), has_decimal_points
        self.first_with: dict[str, str] = {}  # the first cell that has each unit

    @property
    def is_list(self) -> bool:
        """Whether a cell holds any number of items."""
        return get_origin(self.kind) is list

    def is_blank(self, cell: str) -> bool:
        """Whether a cell gives no value."""
        is_kept = self.kind in (str, bool) or cell in get_args(self.kind)
        return not cell or (cell in DASHES and not is_kept)

    def value(self, cell: str) -> Any:
        """What to give the field for a cell. Anything that is not understood is left for it."""
        if FORMULA_ERROR.fullmatch(cell):
            raise InputError(f"its formula gives {cell}; mend that")
        if not self.is_list:
            return self._item(cell.replace("\n", " "), self.kind)
        mark = next((each for each in "\n;|," if each in cell), "/")
        items = filter(None, map(str.strip, cell.split(mark)))
        return [self._item(each, plain_kind(get_args(self.kind)[0])) for each in items]

    def _item(self, cell: str, kind: Any) -> Any:
        if get_origin(kind) is Literal:
            return {str(each).casefold(): each for each in get_args(kind)}.get(
                cell.casefold(), cell
            )
        if isinstance(kind, type) and issubclass(kind, Enum):
            spellings = {_plain(str(way)): each for each in kind for way in (each.name, each.value)}
            return spellings.get(_plain(cell), cell)
        if kind is bool:
            return FLAGS.get(cell.casefold(), cell)
        return self._number(cell, kind) if kind in (int, float) else cell

    def _number(self, cell: str, kind: type) -> Any:
        if not (found := NUMBER.fullmatch(cell.replace("\u2212", "-").removeprefix("'"))):
            raise InputError(_not_a_number(cell))
        digits, unit = found["digits"], (found["before"] + found["after"]).casefold().strip(". ")
        if unit and not re.fullmatch(r"[^\W\d_]+( [^\W\d_]+)*|[%\xd7$\u20ac\xa3\xa5]", unit):
            raise InputError(_not_a_number(cell))
        if re.fullmatch(r"[-+]?[1-9]\d{0,2}[,.]\d{3}", digits) and (
            "," in digits or not self.has_decimal_points
        ):
            whole, part = re.sub("[,.]", "", digits), digits.replace(",", ".")
            raise InputError(
                f"{as_written(cell)} could be thousands or decimals; write {whole}, or {part}0"
            )
        try:
            number = float(digits.replace(",", "."))
        except ValueError:
            raise InputError(
                f"{as_written(cell)} is not a number; leave out the marks between thousands"
            ) from None
        if number:
            self._check_unit(cell, unit if unit else "a share" if abs(number) <= 1 else "")
        if unit == "%" and kind is float:
            return float(f"{number / 100:.15g}")
        return digits if re.fullmatch(r"[-+]?\d+", digits) else number

    def _check_unit(self, cell: str, unit: str) -> None:
        """Refuse a unit that differs from an earlier one, or that may scale its number."""
        unit = unit.replace("\xd7", "x")
        self.first_with.setdefault(unit.removesuffix("s") if len(unit) > 2 else unit, cell)
        units = self.first_with.keys() - {"", "a share"}
        bare = self.first_with.keys() & ({""} if units == {"%"} else {"", "a share"})
        if len(units) > 1 or (
            bare
            and any(
                len(each) == 1 and each != "x" and each.isascii() and each != "$" for each in units
            )
        ):
            other = next(each for each in self.first_with.values() if each != cell)
            raise InputError(
                f"{as_written(cell)} and {as_written(other)} have different units; give each unit "
                "a column, or make the field a `str`"
            )


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold()) or text


def _not_a_number(cell: str) -> str:
    return (
        f"{as_written(cell)} is not a number; declare the field as `str` (or `Die`, for dice), or "
        "put a number there and mark such cards in a column of their own"
    )

"""The value of a cell, as designers write one: with a unit, as a percentage, a tick or a list."""

import re
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ...support.inputs import Form, InputError, as_written
from ..dice_notation import terms_of, with_plain_signs
from ..die import Die
from .headings import COUNTING, words_in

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
MONTH = (  # in the main languages, but for those that are also words in games, such as "set"
    "jan|feb|mar|mär|mrz|apr|may|mai|mei|maj|jun|jul|aug|sep|oct|okt|nov|dec|dez|january|february|"
    "march|april|june|july|august|sept|september|october|november|december|janv|févr|mars|avr|juin|"
    "juil|août|déc|ene|abr|ago|dic|fev|giu|lug|ott|mrt|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|"
    "ноя|дек"
)
DATE_SHAPES = (  # what a spreadsheet makes of "2-3" or "1/2"
    r"\d\d?\. ?[^\W\d_]\D*([-./ ]\d{2,4})?",  # "2. Mrz", in any language
    r"0\d[-/ ]?[^\W\d_]{3}\D*",  # "02 sty", in any language
    rf"\d\d?[-/ ]?(de )?({MONTH})\.?([-/ ]\d{{2,4}})?|({MONTH})\.?[-/ ]?\d{{1,4}}",
    r"\d\d?\. ?\d\d?\.( ?\d{2,4})?",  # "2.3."
    r"\d\d?[-/]\d\d?[-/](19|20)\d\d|\d{4}[-/]\d\d?[-/]\d\d?( [\d:]+)?",
    r"\d\d?[月월] ?\d\d?[日일]",
)
DATE = re.compile("|".join(DATE_SHAPES), re.IGNORECASE)
CURRENCIES = {"$", "\u20ac", "\xa3", "\xa5"}
UNITS_OF_COPIES = COUNTING | {"x", "copy", "card", "pc", "pcs", "piece", "karte", "karten", "mal"}
NO_UNIT, SHARE = "", "a share"  # a share is a bare number up to 1, which may stand beside 50%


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

    def __init__(self, form: type[Form], name: str, heading: str, delimiter: str = "") -> None:
        self.name, self.field, self.delimiter = name, form.model_fields[name], delimiter
        self.kind = plain_kind(self.field.annotation)
        # The units that a bare number in this column has too
        implied = {
            *words_in(heading),
            *words_in(name),
            *(UNITS_OF_COPIES if name == "copies" else ()),
        }
        self.implied_units = set(map(_singular, implied))
        self.first_with: dict[str, str] = {}  # the first cell that has each unit

    @property
    def is_list(self) -> bool:
        """Whether a cell holds any number of items."""
        return get_origin(self.kind) is list

    def entry(self, cell: str) -> dict[str, Any]:
        """The field's value for a cell, by its name; or nothing, if it takes its default."""
        is_kept = self.kind in (str, bool) or cell in get_args(self.kind)
        if cell and (is_kept or cell not in DASHES):
            return {self.name: self._value(cell)}
        if not self.field.is_required() or self.name == "name":
            return {}
        if not self.is_list and NoneType not in get_args(self.field.annotation):
            raise InputError("is blank; fill it in, or give the field a default")
        return {self.name: [] if self.is_list else None}

    def _value(self, cell: str) -> Any:
        """Anything that is not understood is left for the field to judge."""
        if FORMULA_ERROR.fullmatch(cell):
            raise InputError(f"its formula gives {cell}; mend that")
        if not self.is_list:
            return self._item(cell, self.kind)
        kind = plain_kind(get_args(self.kind)[0])
        if kind in (int, float, Die):
            _refuse_a_date(cell)
        return [self._item(each, kind) for each in _items_in(cell) if each]

    def _item(self, cell: str, kind: Any) -> Any:
        if Die in (kind, get_origin(kind)):
            return _symbols(cell) if self._has_symbols(kind) else _numbered_die(cell)
        cell = cell.replace("\n", " ")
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

    def _has_symbols(self, die: Any) -> bool:
        """Whether a die's type or its default says that its faces are text."""
        face = self.field.default
        for _ in range(2 if self.is_list else 1):
            face = face[0] if isinstance(face, list | tuple) and face else None
        return get_args(die) == (str,) or isinstance(face, str)

    def _number(self, cell: str, kind: type) -> Any:
        _refuse_a_date(cell)
        if not (found := NUMBER.fullmatch(cell.replace("\u2212", "-").removeprefix("'"))):
            raise self._not_a_number(cell)
        digits, unit = found["digits"], (found["before"] + found["after"]).casefold().strip(". ")
        if unit and not re.fullmatch(r"[^\W\d_]+( [^\W\d_]+)*|[%\xd7$\u20ac\xa3\xa5]", unit):
            raise self._not_a_number(cell)
        if self.name == "copies" and re.search(r"\b(per|pro|par|por|je) (?!deck)", unit):
            raise self._not_a_number(cell)
        # In a workbook or beside commas, a point is a decimal one. Elsewhere it may part thousands.
        if re.fullmatch(r"[-+]?[1-9]\d{0,2}[,.]\d{3}", digits) and (
            "," in digits or self.delimiter not in ("", ",")
        ):
            raise self._thousands_or_decimals(cell, digits)
        try:
            number = float(digits.replace(",", "."))
        except ValueError:
            raise InputError(
                f"{as_written(cell)} is not a number; leave out the marks between thousands"
            ) from None
        if number:
            is_share = kind is float and abs(number) <= 1
            self._check_unit(cell, unit or (SHARE if is_share else NO_UNIT))
        if unit == "%" and kind is float:
            return float(f"{number / 100:.15g}")
        return digits if re.fullmatch(r"[-+]?\d+", digits) else number

    def _check_unit(self, cell: str, unit: str) -> None:
        """Refuse a unit that other cells lack, since it may change what its number means."""
        unit = _singular(unit.replace("\xd7", "x"))
        for earlier, other in self.first_with.items():
            if not self._go_together(unit, earlier):
                as_text = "" if self.name == "copies" else ", or make the field a `str`"
                raise InputError(
                    f"{as_written(cell)} and {as_written(other)} have different units; if they "
                    f"mean the same, write both alike; if not, give each unit a column{as_text}"
                )
        self.first_with.setdefault(unit, cell)

    def _go_together(self, *units: str) -> bool:
        named = set(units) - {NO_UNIT, SHARE}
        if len(set(units)) == 1 or not named:
            return True
        if len(named) > 1:
            return self.name == "copies" and named <= self.implied_units
        return named <= self.implied_units | CURRENCIES or set(units) == {"%", SHARE}

    def _not_a_number(self, cell: str) -> InputError:
        fix = (
            "write how many there are in digits, such as 4"
            if self.name == "copies"
            else "declare the field as `str` (or `Die`, for dice), or put a number there and mark "
            "such cards in a column of their own"
        )
        return InputError(f"{as_written(cell)} is not a number; {fix}")

    def _thousands_or_decimals(self, cell: str, digits: str) -> InputError:
        whole, places = digits[:-4], digits[-3:].rstrip("0")
        mark = "," if self.delimiter == ";" and not self.is_list else "."
        decimal = f"{whole}{mark}{places}".rstrip(mark)
        if len(places) == 3 and self.delimiter not in ("", ","):
            decimal += "0, with four decimal places"
        fix = f"write {whole}{digits[-3:]}, or {decimal}"
        return InputError(f"{as_written(cell)} could be thousands or decimals; {fix}")


def _singular(unit: str) -> str:
    return unit.removesuffix("s") if len(unit) > 2 else unit


def _refuse_a_date(cell: str) -> None:
    if DATE.fullmatch(cell):
        raise InputError(
            f'{as_written(cell)} looks like a date, which a spreadsheet makes of "2-3" or "1/2"; '
            "format the column as text, and type the value again"
        )


def _items_in(cell: str) -> list[str]:
    mark = next((each for each in "\n;|," if each in cell), "/")
    return [each.strip() for each in cell.strip().removesuffix(mark).split(mark)]


def _symbols(cell: str) -> list[str]:
    """The faces of a die with symbols: "hit, hit, blank", or as a scenario writes them."""
    items = _items_in(
        cell.removeprefix("[").removesuffix("]") if re.fullmatch(r"\[[^\[]*\]", cell) else cell
    )
    faces = [each.strip("\"'\u201c\u201d\u201e") for each in items]
    has_a_count = any(re.search(r"^\d+ ?(x |\xd7)|( x|\xd7) ?\d+$", each) for each in faces)
    if has_a_count or not all(faces) or terms_of(cell):
        raise InputError(
            f"{as_written(cell)} is not a die with symbols; write a word for every face, as in "
            '"hit, hit, blank"'
        )
    return faces


def _numbered_die(cell: str) -> str | list[int]:
    """A plain number is a die that always shows it, since a column of dice often has a few."""
    cell = cell.replace("\n", " ")
    _refuse_a_date(cell)
    if found := re.fullmatch(r"\[? ?([-+]?\d{1,9})(\.0+)? ?\]?", with_plain_signs(cell)):
        return [int(found[1])]
    if len(_items_in(cell)) > 1 and not re.search(r"\d|d[%f]", cell.lower()):
        raise InputError(f"{as_written(cell)} has symbols; declare the field as `Die[str]`")
    return cell


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold()) or text

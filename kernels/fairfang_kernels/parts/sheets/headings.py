"""Which column of a sheet feeds each field of a card."""

import difflib
import re
from collections.abc import Mapping, Sequence

from ...support.inputs import Form, InputError, as_written, did_you_mean, toml

NAMES = "card", "card_name", "title", "label"
COPIES = "count", "quantity", "qty", "amount", "number_of_copies"  # the first that is there counts
# Words of which a heading for the number of copies may be made
COUNTING = {
    "copies",
    "count",
    "quantity",
    "qty",
    "duplication",
    "duplicates",
    "frequency",
    "freq",
    "anzahl",
    "stück",
    "stueck",
    "stückzahl",
    "stk",
    "stck",
    "aantal",
    "antal",
    "cantidad",
    "copias",
    "quantidade",
    "quantité",
    "quantità",
    "exemplaires",
    "количество",
    "ilość",
    "枚数",
    "数量",
}
FILLERS = {
    "card",
    "cards",
    "deck",
    "in",
    "the",
    "per",
    "of",
    "initial",
    "starting",
    "total",
    "print",
}
NUMBERING = {"number", "num", "no", "nr", "nb", "n", "#", "x"}  # which may as well head an id
SURELY_IDS = 5  # rows that are numbered 1, 2, 3 and so on
UNIT_IN_BRACKETS = re.compile(r"(\([^()]*\)|\[[^\[\]]*\])$")

Stated = Mapping[str, str | None]  # the heading that the author has given for a field, or None


def words_in(heading: str) -> list[str]:
    """The words of a heading, in lower case: `buyCost` and `Buy cost` have the same."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold()
    return re.findall(r"[^\W_]+|#", parted)


def _key(heading: str) -> str:
    return "".join(words_in(heading))


def columns_for(form: type[Form], stated: Stated, headings: Sequence[str]) -> dict[str, int]:
    """The place of each field's column, where the headings name it or the author has."""
    places = {_key(heading): place for place, heading in enumerate(headings) if heading}
    taken = {_key(stated.get(name, name) or "") for name in form.model_fields}
    found = {}
    for name in form.model_fields:
        others = () if name in stated else {"name": NAMES, "copies": COPIES}.get(name, ())
        keys = [
            _key(stated.get(name, name) or ""),
            *(k for k in map(_key, others) if k not in taken),
        ]
        if key := next((each for each in keys if each and each in places), None):
            found[name] = places[key]
    free = [
        n for n, own in enumerate(headings) if own.endswith((")", "]")) and n not in found.values()
    ]
    # Copies have no unit: "Copies (per player)" is for `copies_column` to ask about.
    for name in (each for each in form.model_fields if each not in {*found, *stated, "copies"}):
        with_unit = [n for n in free if _key(UNIT_IN_BRACKETS.sub("", headings[n])) == _key(name)]
        if len(with_unit) == 1:
            found[name] = with_unit[0]
    return found


def class_column(
    form: type[Form], headings: Sequence[str], columns: Mapping[str, int]
) -> dict[str, int]:
    """The column of names, if the first is headed with the class's own name and feeds no field.

    It plays no part in finding the row of headings, since a title above may well be that word.
    """
    first = next((place for place, heading in enumerate(headings) if heading), None)
    if first is None or first in columns.values() or _key(headings[first]) != _key(form.__name__):
        return {}
    return {"name": first}


def copies_column(
    form: type[Form], stated: Stated, unread: Mapping[str, Sequence[str]]
) -> str | None:
    """The heading under which the copies are counted, among those that no field has taken.

    `unread` has each column's filled cells. Where one may count copies or not, it asks.
    """
    for heading, cells in unread.items():
        words = set(words_in(heading))
        numbers = [
            int(found[1])
            for cell in cells
            if (found := re.fullmatch(r"x? ?(\d{1,9})(\.0)? ?x?", cell))
        ]
        if not numbers or len(numbers) < len(cells) / 2:
            continue
        if words <= COUNTING | FILLERS | NUMBERING and (
            words & COUNTING or {"in", "deck"} <= words
        ):
            return heading
        if words <= NUMBERING | FILLERS and words & NUMBERING:
            if (
                len(numbers) >= SURELY_IDS
                and sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))
                and numbers == sorted(numbers)
            ):
                continue
            could_be_ids = len(set(numbers)) == len(numbers) and (
                0 not in numbers or numbers == sorted(numbers) or max(numbers) < len(numbers)
            )
            if not could_be_ids:
                return heading
        elif not words & (COUNTING | {"amount"}):
            continue
        raise InputError(
            f"is {as_written(heading)} the number of copies of each card? If so, write "
            f"{how_to_state(form, {**stated, 'copies': heading})}; if not, write None in its place"
        )
    return None


def how_to_state(form: type[Form], stated: Stated) -> str:
    """The first line of a class of cards, with these headings stated."""
    pairs = ", ".join(f'"{name}": {toml(own) if own else None}' for name, own in stated.items())
    bases = ", ".join(base.__name__ for base in form.__bases__)
    return f"class {form.__name__}({bases}, headings={{{pairs}}})"


def check_headings(
    form: type[Form],
    stated: Stated,
    headings: Sequence[str],
    columns: Mapping[str, int],
) -> None:
    """Refuse a heading that is there twice, one that is missing, or one that looks misspelt."""
    keys = list(map(_key, headings))
    unread = {
        keys[place]: own
        for place, own in enumerate(headings)
        if own and place not in columns.values()
    }
    needed = [
        name for name, own in form.model_fields.items() if own.is_required() and name != "name"
    ]
    guesses = {}
    for name in form.model_fields:
        if name in columns:
            if keys.count(keys[columns[name]]) > 1:
                raise InputError(f"has two columns headed {name}; remove one")
        elif wanted := stated.get(name):
            raise InputError(
                f"has no column {as_written(wanted)}; "
                + did_you_mean(wanted, filter(None, headings))
            )
        elif name in stated and name in needed:
            raise InputError(
                f"{name} has no column, as its heading is given as None; give the field a "
                "default, or put its heading in place of None"
            )
        elif name not in stated:
            close = difflib.get_close_matches(_key(name), unread, 1, 0.7 if name != "name" else 0.8)
            if close := close or [key for key, own in unread.items() if name in words_in(own)]:
                guesses[name] = unread.pop(close[0])
    if guesses:
        fix = "write None in its place"
        if lacking := [name for name in guesses if name in needed]:
            fix += f", and give {' and '.join(lacking)} a default"
        guessed = " and ".join(map(as_written, guesses.values()))
        rename = "is it, rename it" if len(guesses) == 1 else "are those, rename them"
        raise InputError(
            f"has no column {' or '.join(guesses)}; if {guessed} {rename}, or write "
            f"{how_to_state(form, {**stated, **guesses})}; if not, {fix}"
        )
    for name in (each for each in needed if each not in columns):
        raise InputError(
            f"has no column {name}; it needs a row of headings: {', '.join(form.model_fields)}"
        )

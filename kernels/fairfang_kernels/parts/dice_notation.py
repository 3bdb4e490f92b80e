"""Dice as gamers write them, such as "4d6kh3" or "2d6+1d4-1", and the ways that they can fall."""

import operator
import re
from functools import lru_cache
from typing import Any

from ..support.inputs import InputError

MAX_DICE = 200  # in all
MAX_SPAN = 2000  # between the lowest and the highest total, and so the most that one die shows
MAX_KEPT_FROM = 30  # dice, of at most 100 sides
NEGLIGIBLE = 1e-12  # an exploding die stops at a chain of rolls that is rarer than this
TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
COUNTS_NOT_TOTALS = (
    'a test counts the dice that pass it one by one, as "5d6>=5" counts fives and sixes. To test '
    'a total, write only the dice, as in "2d6", and compare the roll in the rules'
)
SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | {"\xd7": "*", "\u2265": ">=", "\u2264": "<="}
)
TERM = (
    r"(?P<sign>[-+])(?:(?P<times>\d{1,4})[*x])?(?:(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%|f)"
    r"(?:(?P<explodes>!)|(?P<keep>k[hl]?|d[hl])(?P<kept>\d{0,3})|(?P<test>[<>]=?|=)(?P<target>\d{1,9}))?"
    r"|(?P<number>\d{1,9}))(?:[*x](?P<factor>\d{1,4}))?"
)


def with_plain_signs(text: str) -> str:
    """The text with a keyboard's signs in place of a word processor's."""
    return text.translate(SIGNS)


def _plain(text: str) -> str:
    plain = re.sub(r"\s", "", with_plain_signs(text).lower()).replace("w", "d")
    return re.sub(r"(d(?:\d+|%|f)!?)d(?=\d)", r"\1dl", plain)  # "4d6d1" drops the lowest


def combines_forms(text: str) -> bool:
    """Whether the same dice explode, are kept or are counted, in more than one of these ways."""
    return bool(re.search(r"d(\d+|%|f)(!|(k[hl]?|d[hl])\d*|[<>]?=\d+|[<>]\d+){2}", _plain(text)))


def terms_of(text: str) -> list[dict[str, Any]] | None:
    """The terms of a sum of dice, each with the groups of `TERM`; None if it is no such sum."""
    if re.search(r"(?i)\d\s+\d|[dw]\d+\s+[dw]\d", text):  # "6d6 d4" may lack a plus
        return None
    plain = _plain(text)
    parts = re.split(r"(?=[-+])", plain if plain[:1] in ("+", "-") else f"+{plain}")[1:]
    found = [re.fullmatch(TERM, part) for part in parts[:MAX_DICE]]
    terms = [each.groupdict() for each in found if each]
    return terms if len(terms) == len(parts) and any(each["sides"] for each in terms) else None


def written(terms: list[dict[str, Any]]) -> str:
    """A sum of dice in one usual spelling: "d6" for "1W6"."""

    def spelt(own: dict[str, Any]) -> str:
        if own["number"]:
            return f"{own['sign']}{int(own['number']) * _factor(own)}"
        sides = {"%": "100", "f": "F"}.get(own["sides"]) or int(own["sides"])
        count = "" if _count(own) == 1 and not reads_as_digits(str(sides)) else _count(own)
        ending = "".join(own[key] or "" for key in ("explodes", "keep", "kept", "test", "target"))
        return (
            f"{own['sign']}{count}d{sides}{ending}{f'*{_factor(own)}' if _factor(own) != 1 else ''}"
        )

    return "".join(each for each in map(spelt, terms) if each[1:] != "0").removeprefix("+")


def reads_as_digits(sides: str) -> bool:
    """Whether gamers take a die with so many sides for a d6 for each digit."""
    return sides in ("66", "666")


@lru_cache(maxsize=64)
def ways_to_fall(notation: str) -> dict[int, int]:
    """How many of a sum's equally likely rolls give each total, from the lowest up."""
    terms = terms_of(notation) or []
    dice = [own for own in terms if own["sides"]]
    if not all(_count(own) and _faces(own) for own in dice):
        return {}
    _check_size(dice)
    _check_tests(terms)
    bonus = sum(int(own["sign"] + own["number"]) for own in terms if own["number"])
    if re.fullmatch(r"d\d+([-+]\d+)?", notation):  # which is not worth loading a library for
        return {face + bonus: 1 for face in _faces(dice[0])}
    total: Any = sum(map(_distribution, dice), start=bonus)
    return dict(total.items())


def _count(term: dict[str, Any]) -> int:
    return int(term["count"] or 1)


def _factor(term: dict[str, Any]) -> int:
    return int(term["times"] or 1) * int(term["factor"] or 1)


def _faces(term: dict[str, Any]) -> range:
    return range(-1, 2) if term["sides"] == "f" else range(1, int(term["sides"]) + 1)


def _explosions(term: dict[str, Any]) -> int:
    """How many times a die may be rolled again."""
    if not term["explodes"]:
        return 0
    if len(_faces(term)) == 1:
        raise InputError("a die with one side would explode for ever")
    return next(n for n in range(100) if len(_faces(term)) ** -(n + 1) < NEGLIGIBLE)


def _check_size(dice: list[dict[str, Any]]) -> None:
    if sum(map(_count, dice)) > MAX_DICE:
        raise InputError(f"has more dice than the limit of {MAX_DICE}")
    spans = (_count(own) * len(_faces(own)) * (1 + _explosions(own)) for own in dice)
    if sum(spans) > MAX_SPAN:
        raise InputError(f"has more sides in all than the limit of {MAX_SPAN:,}")
    for own in (own for own in dice if own["keep"]):
        if _count(own) > MAX_KEPT_FROM or _count(own) * len(_faces(own)) > MAX_SPAN // 4:
            raise InputError(
                f"keeps from over {MAX_KEPT_FROM} dice or {MAX_SPAN // 4} sides, the limit"
            )
        if int(own["kept"] or 1) > _count(own):
            raise InputError("keeps or drops more dice than it rolls")
        if int(own["kept"] or 1) == (0 if own["keep"][0] == "k" else _count(own)):
            raise InputError('keeps none of its dice; to add dice, write a plus, as in "4d6+d4"')


def _check_tests(terms: list[dict[str, Any]]) -> None:
    """Refuse a count of successes that was surely, or may have been, meant as a test of a total."""
    for place, own in enumerate(terms):
        if not own["test"]:
            continue
        passes = {TESTS[own["test"]](face, int(own["target"])) for face in _faces(own)}
        if len(passes) == 1:
            which = "every" if True in passes else "no"
            raise InputError(f"{which} single die passes this test; {COUNTS_NOT_TOTALS}")
        if not all(each["test"] for each in terms[:place]):
            raise InputError(
                f"could test the total or only its last dice; {COUNTS_NOT_TOTALS}. To add to a "
                'count, put the count first, as in "5d6>=5+1"'
            )


def _distribution(term: dict[str, Any]) -> Any:
    import icepool

    one, count = icepool.Die(list(_faces(term))), _count(term)
    if term["explodes"]:
        one = one.explode(depth=_explosions(term))
    if term["test"]:
        one = one.map(lambda face: int(TESTS[term["test"]](face, int(term["target"]))))
    if keep := term["keep"]:
        kept = int(term["kept"] or 1) if keep[0] == "k" else count - int(term["kept"] or 1)
        pool = one.pool(count)
        total = (pool.lowest(kept) if keep in ("kl", "dh") else pool.highest(kept)).sum()
    else:
        total = count @ one
    return total * int(f"{term['sign']}{_factor(term)}")

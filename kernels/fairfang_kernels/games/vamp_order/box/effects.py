"""The words that cards and spaces are written in, as in "2 red, LOSE(coin, 1), DRAW(1)"."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import PlainValidator

from fairfang_kernels import InputError, as_written, unknown_name

from ..names import BONUS, CARDS, DRAW, GAIN, GOODS, LOSE, MOD, STATS, STEAL, TRIGGERS, VERBS

MOST_EFFECTS, MOST_AMOUNT, MOST_DRAWS = 6, 99, 10
THINGS = *GOODS, *CARDS
NOTHING = "nothing"
# What each verb takes ahead of its number, with an example. The others stand alone.
FORMS: dict[int, tuple[list[Sequence[str]], str]] = {
    GAIN: ([THINGS], "GAIN(red, 2)"),
    LOSE: ([THINGS], "LOSE(coin, 1)"),
    STEAL: ([THINGS], "STEAL(coin, 2)"),
    DRAW: ([], "DRAW(1)"),
    BONUS: ([TRIGGERS, THINGS], "BONUS(hunt, red, 1)"),
    MOD: ([STATS], "MOD(free_steps, 1)"),
}
SPELLINGS = {"money": "coin", "favour": "favor", "vigour": "vigor", "pastoral_ring": "ring"}


class Term(NamedTuple):
    """One effect, such as GAIN(red, 2), in the numbers of `names.py`."""

    verb: int
    what: int = 0  # a good, or a MOD's stat
    amount: int = 0
    when: int = 0  # a BONUS's trigger

    @property
    def key(self) -> str:
        """The name by which a scenario changes this effect's amount."""
        if self.verb in (GAIN, LOSE, STEAL, BONUS):
            return THINGS[self.what]
        return STATS[self.what] if self.verb == MOD else VERBS[self.verb].lower()

    def __str__(self) -> str:
        if self.verb == GAIN:
            return f"{self.amount} {self.key}"
        if self.verb not in FORMS:
            return VERBS[self.verb]
        trigger = f"{TRIGGERS[self.when]}, " if self.verb == BONUS else ""
        key = "" if self.verb == DRAW else f"{self.key}, "
        return f"{VERBS[self.verb]}({trigger}{key}{self.amount})"


class EffectText(str):
    """A list of effects as text, in its usual spelling."""

    @property
    def terms(self) -> tuple[Term, ...]:
        """The effects in the text, one by one."""
        return _read(self)

    def total(self, verb: int, what: int = 0) -> int:
        """The sum of the amounts of the effects with this verb and good."""
        return sum(t.amount for t in self.terms if (t.verb, t.what) == (verb, what))

    def with_changes(self, changes: Mapping[str, Any]) -> "EffectText":
        """The text with new amounts, as in {"coin": 3}. A good that is not there yet is gained."""
        terms = list(self.terms)
        for key, amount in changes.items():
            if type(amount) is not int:
                raise InputError(f"{key}: should be a whole number, not {as_written(amount)}")
            places = [place for place, term in enumerate(terms) if term.key in _spellings(key)]
            if len(places) > 1:
                raise InputError(f"{key}: is in {as_written(self)} twice; give the whole text")
            if places:
                terms[places[0]] = terms[places[0]]._replace(amount=amount)
            else:
                terms.append(_term(f"DRAW({amount})" if key == "draw" else f"{amount} {key}"))
        return EffectText(_written(terms))


def allowing(*verbs: int, things: Collection[str] = GOODS) -> Any:
    """A reader, for `Annotated[EffectText, ...]`, that takes only these verbs and things."""
    return PlainValidator(lambda value: read_effects(value, verbs, things), str)


def read_effects(value: Any, verbs: Sequence[int], things: Collection[str] = GOODS) -> EffectText:
    """Check effects that are written as text, a list or a table, and give their usual spelling."""
    if isinstance(value, Mapping):
        value = EffectText(NOTHING).with_changes(value)
    elif isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = ", ".join(value)
    if not isinstance(value, str):
        raise InputError(f'should be text such as "2 red, 1 coin", not {as_written(value)}')
    terms = _read(value)
    for term in terms:
        if term.verb not in verbs:
            allowed = ", ".join(VERBS[verb] for verb in verbs)
            takes = 'a plain list, as in "2 coin"' if list(verbs) == [GAIN] else allowed
            raise InputError(f"{term} has no meaning here; this takes only {takes}")
        if term.verb in (GAIN, LOSE, STEAL, BONUS) and term.key not in things:
            raise InputError(f"{term.key} has no meaning here; choose from {', '.join(things)}")
    return EffectText(_written(terms))


def _written(terms: Sequence[Term]) -> str:
    return ", ".join(map(str, terms)) or NOTHING


@lru_cache(maxsize=4096)  # a sweep reads each text many times
def _read(text: str) -> tuple[Term, ...]:
    if text.count("(") != text.count(")"):
        raise InputError(f"{as_written(text)} has a bracket with no partner")
    parts = re.split(r"(?:[,;+]|\band\b)(?![^()]*\))", text[:1000])
    terms = [_term(p.strip()) for p in parts if p.strip().lower() not in ("", NOTHING, "none")]
    if len(terms) > MOST_EFFECTS or len(text) > 1000:
        raise InputError(f"is over the limit of {MOST_EFFECTS} effects, or 1,000 characters")
    gains = [term.key for term in terms if term.verb == GAIN]
    for good in (each for each in gains if gains.count(each) > 1):
        raise InputError(f"{as_written(text)} has {good} twice; add them up")
    if sum(term.amount for term in terms if term.verb == DRAW) > MOST_DRAWS:
        raise InputError(f"{as_written(text)} draws more cards than the limit of {MOST_DRAWS}")
    return tuple(terms)


def _term(text: str) -> Term:
    call = re.fullmatch(r"([A-Za-z]+)\s*(?:\((.*)\)|\s([-+]?\d+))?", text)
    if not call or (call[1].upper() not in VERBS and call[2] is None):
        amount, name = re.fullmatch(r"(?s)([-+]?[\d.]+)?\s*(.*)", text).groups("1")  # type: ignore[union-attr]
        if call and call[3]:
            raise InputError(f'{as_written(text)} should have its number first, as in "2 coin"')
        return Term(GAIN, _place(name, THINGS, "good"), _amount(amount, text, GAIN))
    if call[1].upper() not in VERBS:
        raise unknown_name("effect", call[1], VERBS)
    verb = VERBS.index(call[1].upper())
    given = [word.strip() for word in (call[2] or call[3] or "").split(",") if word.strip()]
    lists, example = FORMS.get(verb, ([], VERBS[verb]))
    if len(given) != (len(lists) + 1 if verb in FORMS else 0):
        raise InputError(f"write {as_written(text)} as in {example}")
    kinds = {THINGS: "good", TRIGGERS: "trigger", STATS: "stat"}
    places = [_place(w, own, kinds[tuple(own)]) for w, own in zip(given, lists, strict=False)]
    when, what = [0, 0, *places][-2:]
    return Term(verb, what, _amount(given[-1], text, verb) if given else 0, when)


def _spellings(word: str) -> list[str]:
    plain = re.sub(r"['\u2019]|_blood$", "", "_".join(word.lower().split()))
    return [SPELLINGS.get(each, each) for each in (plain, plain.removesuffix("s"))]


def usual_name(word: str, names: Collection[str]) -> str:
    """The one of `names` that a word spells, as "King's Castle" does kings_castle; or itself."""
    return next((each for each in _spellings(word) if each in names), word)


def _place(word: str, names: Sequence[str], kind: str) -> int:
    if (name := usual_name(word, names)) not in names:
        raise unknown_name(kind, word, GOODS if kind == "good" else names)
    return names.index(name)


def _amount(word: str, text: str, verb: int) -> int:
    least = -MOST_AMOUNT if verb == MOD else 0
    if not re.fullmatch(r"[-+]?\d{1,9}", word) or not least <= int(word) <= MOST_AMOUNT:
        is_loss = verb == GAIN and word.startswith("-")
        hint = "; write a loss as in LOSE(coin, 1)" if is_loss else ""
        raise InputError(
            f"{as_written(text)} needs a whole number from {least} to {MOST_AMOUNT}{hint}"
        )
    return int(word)

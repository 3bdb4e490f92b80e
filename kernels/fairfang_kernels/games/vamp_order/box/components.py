"""What each card and board of the box has printed on it."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    StrictInt,
    model_validator,
)

from fairfang_kernels import InputError, SettingGroup, as_written, unknown_name

from ..names import BLOCK, BONUS, DRAW, EXPEL, GAIN, GOODS, LOSE, MOD, STEAL, TIEBREAK
from ..printed import MOST_CARDS, MOST_KINDS, MOST_WINDOWS
from .effects import MOST_DRAWS, NOTHING, THINGS, EffectText, allowing, read_effects, usual_name

MOST_SLOTS = 10
SPENT = [good for good in GOODS if good not in ("fear", "power")]
SCORING = [good for good in SPENT if good not in ("dark", "letter")]
ARROWS = "north", "east", "south", "west"

Small = Annotated[StrictInt, Field(ge=0, le=99)]
Copies = Annotated[StrictInt, Field(ge=0, le=MOST_CARDS)]
Reward = Annotated[EffectText, allowing(GAIN, LOSE, DRAW)]
Goods = Annotated[EffectText, allowing(GAIN)]
Cost = Annotated[EffectText, allowing(GAIN, things=SPENT)]
Loss = Annotated[EffectText, allowing(GAIN, things=THINGS)]
SpaceReward = Annotated[
    str | bool, PlainValidator(lambda v: v is not False and read_effects(v, (GAIN, LOSE, DRAW)))
]
AnyCase = BeforeValidator(lambda text: text.strip().lower() if isinstance(text, str) else text)


def one_for_each(names: Collection[Any], what: str) -> Any:
    """A check, for `Annotated[dict[...], ...]`, that a table has just these names.

    It puts the entries in this order. `what` is the names' noun, for errors.
    """

    def check(written: dict[Any, Any]) -> dict[Any, Any]:
        table = {usual_name(k, names) if isinstance(k, str) else k: v for k, v in written.items()}
        if len(table) < len(written):
            raise InputError(f"has one {what} twice, in two spellings")
        for name in table.keys() - set(names):
            raise unknown_name(what, str(name), map(str, names))
        for name in (each for each in names if each not in table):
            raise InputError(f"{name}: is missing; give every {what} an entry")
        return {name: table[name] for name in names}

    return AfterValidator(check)


def named_entries(most: int = MOST_KINDS) -> Any:
    """A check, for `Annotated[dict[...], ...]`, of a deck or board whose owner picks the names."""

    def check(table: dict[str, Any]) -> dict[str, Any]:
        if not 1 <= len(table) <= most:
            raise InputError(f"should have 1 to {most} entries, not {len(table):,}")
        for name in (each for each in table if "." in each or not each.strip()):
            raise InputError(f"{as_written(name)}: give it a name, with no dot in it")
        if (cards := sum(getattr(each, "copies", 1) for each in table.values())) > MOST_CARDS:
            raise InputError(f"has {cards:,} cards, which is over the limit of {MOST_CARDS}")
        return table

    return AfterValidator(check)


class Side(SettingGroup):
    """One side of a location: what each of its spaces gives, or false if it has no such space."""

    primary: SpaceReward = False
    shared: SpaceReward = False

    @model_validator(mode="after")
    def _has_a_space(self) -> Self:
        if not self.primary and not self.shared:
            raise InputError(f'needs a primary or a shared space, as in shared = "{NOTHING}"')
        return self


class Location(SettingGroup):
    """A location's two sides."""

    night: Side
    day: Side


class Icons(SettingGroup):
    """What a location's dawn or dusk icon gives, on each side."""

    night: Reward
    day: Reward


class Offer(SettingGroup):
    """One bundle that Dracula's Castle sells."""

    price: Small  # in coins
    gives: Goods


class Castle(SettingGroup):
    """What Dracula's Castle sells, by night and by day."""

    night: Offer
    day: Offer


class Laboratory(SettingGroup):
    """What the Laboratory gives for each kind of discard."""

    unused: Reward
    used: Reward
    prey: Reward
    pupil: Reward


class Cemetery(SettingGroup):
    """What it costs to dig, by day and by night, and to exhume a minion."""

    day_dig: Cost
    night_dig: Cost
    exhume: Cost


class Slots(SettingGroup):
    """The room on a player board, for prey and for used horror cards."""

    prey: int = Field(ge=1, le=MOST_SLOTS)
    used: int = Field(ge=1, le=MOST_SLOTS)


class Window(SettingGroup):
    """One place in the pupil row: when it is open, and what its pupil costs."""

    side: Annotated[Literal["night", "day", "both"], AnyCase]
    cost: Cost


class Institute(SettingGroup):
    """The pupil row, and which window loses its pupil at midnight and at noon."""

    windows: list[Window] = Field(min_length=1, max_length=MOST_WINDOWS)
    midnight_discards: int = Field(ge=1)
    noon_discards: int = Field(ge=1)

    @model_validator(mode="after")
    def _discards_from_the_row(self) -> Self:
        if (last := max(self.midnight_discards, self.noon_discards)) > len(self.windows):
            raise InputError(f"discards from window {last}, but has only {len(self.windows)}")
        return self


class Pupil(SettingGroup):
    """A pupil card, with its lasting effects."""

    copies: Copies = 1
    effects: Annotated[EffectText, allowing(BONUS, MOD, TIEBREAK)]


class DraculaCard(SettingGroup):
    """A Dracula card, whose effects fall on every player."""

    copies: Copies = 1
    effects: Annotated[EffectText, allowing(GAIN, LOSE, DRAW, BONUS, MOD)]


def _read_arrows(text: Any) -> str:
    if not isinstance(text, str):
        raise InputError(f'should be text such as "north", not {as_written(text)}')
    words = [word for word in re.split(r"[\s,+]+", text.lower()) if word not in ("", "none")]
    for word in (each for each in words if each not in ARROWS):
        raise unknown_name("direction", word, ARROWS)
    return " ".join(words)


class Prey(SettingGroup):
    """A prey card: what hunting it gives, and where it smudges dark blood."""

    rank: Annotated[Literal["villager", "noble", "religious"], AnyCase]
    copies: Copies = 1
    gives: Reward
    lower: Reward = EffectText(NOTHING)
    smudges: Annotated[
        list[Annotated[str, PlainValidator(_read_arrows)]],
        BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    ] = Field(default_factory=list, max_length=MOST_CARDS)  # for each copy in turn

    @model_validator(mode="after")
    def _has_halves_if_religious(self) -> Self:
        if self.lower.terms and self.rank != "religious":
            raise InputError("lower: only a religious card has a lower half")
        return self


class HorrorCard(SettingGroup):
    """A horror card: its kind, the mark that says when it may be played, and its effects."""

    kind: Annotated[Literal["advance", "attack", "defense"], AnyCase]
    mark: Annotated[Literal["night", "day", "both", "table", "any"], AnyCase]
    copies: Copies = 1
    effects: Annotated[EffectText, allowing(GAIN, LOSE, STEAL, DRAW, EXPEL, BLOCK)]

    @model_validator(mode="after")
    def _does_as_its_kind_does(self) -> Self:
        verbs = {term.verb for term in self.effects.terms}
        if (self.kind == "defense") != (BLOCK in verbs) or (BLOCK in verbs and len(verbs) > 1):
            raise InputError("effects: BLOCK is a defense's, and its only one")
        if EXPEL in verbs and self.kind == "attack" and self.mark != "table":
            raise InputError("effects: on the board, only an advance can EXPEL")
        if EXPEL not in verbs and self.kind == "advance" and self.mark != "table":
            raise InputError("effects: on the board, every advance should EXPEL")
        return self


class Tribute(SettingGroup):
    """A tribute card: the good that it asks for, and the reward for each size of bid."""

    asks: Annotated[str, PlainValidator(lambda v: _one_good(v))]
    copies: Copies = 1
    bids: list[Annotated[StrictInt, Field(ge=1, le=99)]] = Field(max_length=MOST_SLOTS)
    rewards: list[Reward]

    @model_validator(mode="after")
    def _has_tiers(self) -> Self:
        if len(self.bids) != len(self.rewards):
            raise InputError(f"has {len(self.bids)} bids, but {len(self.rewards)} rewards")
        if sum(reward.total(DRAW) for reward in self.rewards) > MOST_DRAWS:
            raise InputError(f"rewards: draw more cards than the limit of {MOST_DRAWS}")
        return self


def _one_good(value: Any) -> str:
    terms = read_effects(value, [GAIN], SPENT).terms
    if len(terms) != 1 or terms[0].amount != 1:
        raise InputError(f'should be one good, such as "coin", not {as_written(value)}')
    return terms[0].key


class Chamber(SettingGroup):
    """A chamber of the high table: the goods that it takes, and the power that it gives."""

    cost: Annotated[EffectText, allowing(GAIN, things=SCORING)]
    power: int = Field(1, ge=1, le=99)


class Expulsion(SettingGroup):
    """What expelling a rival from a chamber costs and gives."""

    to_occupant: Small  # coins
    to_supply: Small
    perversion: Small


DieLosses = Annotated[list[Loss], Field(min_length=1, max_length=20)]


class AttackDice(SettingGroup):
    """What each face of Van Helsing's three dice takes."""

    orange: DieLosses
    yellow: DieLosses
    blue: DieLosses

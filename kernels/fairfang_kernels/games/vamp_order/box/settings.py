"""The settings of Vamp Order. Their values are in data.toml."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, PlainValidator, StrictInt

from fairfang_kernels import Settings, from_data, house_rule, unknown_name

from ..market import sale_price
from ..names import COIN, GAIN, GOODS, SITES, TRADED
from ..printed import MOST_CHAMBERS
from .components import (
    MOST_SLOTS,
    AttackDice,
    Castle,
    Cemetery,
    Chamber,
    DraculaCard,
    Expulsion,
    HorrorCard,
    Icons,
    Institute,
    Laboratory,
    Location,
    Prey,
    Pupil,
    Reward,
    Slots,
    Small,
    Tribute,
    named_entries,
    one_for_each,
)

SEATS = 6
COUNTS = range(2, SEATS + 1)
RECALLS = "perfect", "none"

Steps = Annotated[list[Small], Field(min_length=1, max_length=100)]
LayoutPlace = Annotated[StrictInt, Field(ge=0, le=len(SITES))]


def _read_recall(value: Any) -> Any:
    for each in value if isinstance(value, list) else [value]:
        if each not in RECALLS:
            raise unknown_name("recall", str(each), RECALLS)
    return value


class OrderSettings(Settings):
    """The values that a scenario may change: the whole box, our rulings, and house rules."""

    data_file = "../data.toml"

    start: Reward = from_data("What each player starts with.")
    extra_red: list[Small] = from_data("More at the start, by seat.", examples=[[0, 0, 0, 0, 1, 1]])
    noons: int = from_data("High tables: 3 make 20 rounds, and 2 make 12.", ge=1, le=3)
    free_steps: Annotated[dict[int, Small], one_for_each(COUNTS, "player count")] = from_data(
        "By player count. One more is free if these all entered night."
    )
    church_influence: Small = from_data("To be held, for the night Church.")
    van_helsing_toll: Small = from_data("The dark paid to stop with him at night.")
    bar_choice: list[Reward] = from_data("The day Bar's.", min_length=1, max_length=MOST_SLOTS)
    castle: Castle = from_data("What Dracula's Castle sells, for how many coins.")
    most_pupils: int = from_data("For one player.", ge=1, le=MOST_SLOTS)
    pair_reward: Reward = from_data("For two prey in one hunt.")
    taint: int = from_data("The dark at which a prey leaves the grid.", ge=1, le=99)
    hand_limit: int = from_data("Horror cards, used and unused.", ge=1, le=MOST_SLOTS)
    wake_near: Small = from_data("The dark that reactivates a minion on the vampire's way.")
    wake_far: Small = from_data("The same, at any range.")
    minion_step: Small = from_data("The dark for each of a minion's steps.")
    minion_market_fee: Small = from_data("The coins that it pays if a vampire is there.")
    tribute_prize: Reward = from_data("For a sole highest bidder.")
    expulsion: Expulsion = from_data("The coins that it costs, and the perversion that it gives.")
    centre_letters: Small = from_data("The cost of a return to the high table's centre.")
    table_card_cost: Small = from_data("The dark for a horror card at the high table.")
    fear_penalty: Small = from_data("The power that each fear costs at the end.")

    horizontal: Literal["east-west", "north-south"] = from_data("Van Helsing's first direction.")
    opening_midnight: bool = from_data("The midnight at which the game starts has its four steps.")
    blocked_card_is_lost: bool = from_data("A wholly blocked card is discarded, and not kept.")
    attacks_in_place: bool = from_data("Van Helsing attacks if he starts at his target.")
    icons_before_flip: bool = from_data("The icon that counts is on the side that is turned down.")
    shifted_acts: bool = from_data("A vampire who is expelled to another location acts there.")
    minions_block: bool = from_data("A minion that has used a primary space keeps vampires off it.")
    old_smudges_fire: bool = from_data("At noon the cards that stayed in the grid smudge again.")
    prices_reset: bool = from_data("The market's cubes go back to the top after each noon.")
    recall: Annotated[str | list[str], PlainValidator(_read_recall)] = from_data(
        'A "perfect" memory of screens and the cemetery, or "none"; or a list, by seat.'
    )

    market: Annotated[dict[str, Steps], one_for_each(GOODS[:TRADED], "traded good")] = from_data(
        "Each column's prices, from the top."
    )
    locations: Annotated[dict[str, Location], one_for_each(SITES, "location")] = from_data(
        "Each side's spaces, with what they give beside the location's action."
    )
    icons: Annotated[dict[str, Icons], one_for_each(SITES, "location")] = from_data(
        "Each side's dawn or dusk icon."
    )
    slots: Slots = from_data("On a player board, for prey and for used horror cards.")
    laboratory: Laboratory = from_data("What each kind of discard gives.")
    cemetery: Cemetery = from_data("The cost of each dig, and of a minion.")
    chambers: Annotated[dict[str, Chamber], named_entries(MOST_CHAMBERS)] = from_data(
        "The high table."
    )
    institute: Institute = from_data("The pupil row, from the left.")
    pupils: Annotated[dict[str, Pupil], named_entries()] = from_data("The pupil deck.")
    prey: Annotated[dict[str, Prey], named_entries()] = from_data("The prey deck.")
    horror_cards: Annotated[dict[str, HorrorCard], named_entries()] = from_data("The horror deck.")
    tributes: Annotated[dict[str, Tribute], named_entries()] = from_data("The tribute deck.")
    dracula_cards: Annotated[dict[str, DraculaCard], named_entries()] = from_data(
        "The Dracula deck."
    )
    fear_trackers: Annotated[dict[int, Steps], one_for_each(COUNTS, "player count")] = from_data(
        "By player count, the faces of a d6 that give fear, at a total fear of 0, 1, 2 and so on."
    )
    attack_dice: AttackDice = from_data("What each face takes.")

    layout: Annotated[dict[str, LayoutPlace], one_for_each(SITES, "location")] = house_rule(
        dict.fromkeys(SITES, 0),
        "A place for a location, or 0 to shuffle it in. 1 to 3 are the east line, north first.",
    )
    table_opener: int = house_rule(
        0, "A seat that opens every high table, or 0 to go by influence.", ge=0, le=SEATS
    )
    first_player: Literal["token", "rotates"] = house_rule(
        "token", 'With "rotates", the token passes left after a round in which it changed no hands.'
    )
    van_helsing_moves: bool = house_rule(True, "With false, he stays at the Church.")
    castle_may_profit: bool = house_rule(
        False, "Play even if the Castle's goods resell for more than they cost."
    )

    def __notices__(self) -> list[str]:
        """Likely slips: a profit at the Castle, and a card with more smudge entries than copies."""
        return [
            f"{profit}; coins grow from visit to visit." for profit in self.castle_profits()
        ] + [
            f'prey.{name}.smudges: one copy takes one entry; write two arrows as "north east".'
            for name, card in self.prey.items()
            if card.copies == 1 and len(card.smudges) > 1 and all(card.smudges)
        ]

    def castle_profits(self) -> Iterator[str]:
        """A sentence for each offer at the Castle whose goods resell for more than they cost.

        At the top of its column, a good sells any number of times for one price.
        """
        for side, offer in self.castle:
            sales = (
                offer.gives.total(GAIN, good) * sale_price(self.market[name][0])
                for good, name in enumerate(GOODS[:TRADED])
            )
            if (resale := sum(sales) + offer.gives.total(GAIN, COIN)) > offer.price:
                yield (
                    f"castle.{side}: {offer.gives} costs {offer.price}, and sells for {resale} at "
                    "the top of the market"
                )

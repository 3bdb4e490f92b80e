"""Card lists, as spreadsheets save them."""

from typing import Literal

import pytest

import fairfang
from fairfang import Card, Cards, InputError
from helpers import EXAMPLES, cells


class Spell(Card):
    kind: Literal["hit", "heal"]
    mana_cost: int
    odds: float = 1.0
    rare: bool = False


CLEAN = 'name,kind,mana_cost,odds,rare,copies\nÉclair,hit,-2,0.5,true,3\n"Rest, long",heal,4,,,\n'
EXPECTED = (
    Spell(name="Éclair", kind="hit", mana_cost=-2, odds=0.5, rare=True, copies=3),
    Spell(name="Rest, long", kind="heal", mana_cost=4),
)


def read(folder, text, encoding="utf-8"):
    (folder / "spells.csv").write_bytes(text.encode(encoding))
    return Cards.read(Spell, "spells.csv", folder)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        (CLEAN.replace(",", "\t").replace("Rest\t", "Rest,"), "utf-16"),
        (
            "sep=;\nName;Kind;Mana Cost;Odds;Rare;Qty\n"
            "Éclair;HIT;\u22122;0,5;x;3,0\nRest, long;Heal;4",
            "utf-8",
        ),
        ("My spells,,\nversion 2\n\n" + CLEAN.replace("\n", ",,\n,,,\n"), "utf-8"),
        ("".join(f",{line}\n" for line in CLEAN.splitlines()), "utf-8"),
        (CLEAN.replace(",", ", ").replace("4", "4.0\u00a0").replace("É", "E\u0301"), "utf-8"),
        (CLEAN.replace("true", "Yes").replace("4,,", "+4,1,FALSE"), "utf-8"),
    ],
)
def test_each_way_of_saving_gives_the_same_cards(here, text, encoding):
    cards = read(here, text, encoding)
    assert (cards.cards, cards.notices) == (EXPECTED, ())


def test_other_columns_are_pointed_out(here):
    cards = read(here, CLEAN.replace("copies", "copies,Artist").replace(",3", ',3,"A\nand B, C"'))
    assert cards.cards == EXPECTED
    assert cards.notices == ("These columns of spells.csv are not read: Artist.",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("copies", "copys", 'no column copies; if "copys" is it, rename it'),
        ("mana_cost", "price", "no column mana_cost; it needs a row of headings"),
        ("rare", "kind", "two columns headed kind"),
        ("-2", "two", 'row 2: mana_cost: should be a valid integer, not "two"'),
        ("-2", "1.5", "row 2: mana_cost: should be a valid integer"),
        ("-2", '"1,500"', "could be thousands or decimals"),
        (",4,", ",,", "row 3: mana_cost: is blank"),
        ("heal", "cure", "row 3: kind: should be 'hit' or 'heal'"),
        ('"Rest, long"', "éclair", 'row 3: "éclair" is on row 2 too'),
        ("Éclair", "Éclair, big", "row 2: has more cells than headings"),
        ('"Rest, long"', "Total", "row 3: looks like a total"),
        ("0.5,true,3", '0.5,true,"3', "row 2: has a stray quote"),
        ("heal,4,,,", 'heal,4,,,"\nJab,hit,1', "row 3: has a stray quote"),
        (CLEAN, "", "no column name"),
    ],
)
def test_a_bad_list_names_the_row_and_the_column(here, old, new, message):
    with pytest.raises(InputError, match=f"spells.csv: .*{message}"):
        read(here, CLEAN.replace(old, new))


def test_another_encoding_is_refused_with_the_fix(here):
    with pytest.raises(InputError, match="save it as CSV UTF-8"):
        read(here, CLEAN, "cp1252")


def test_a_scenario_swaps_the_list_and_changes_a_card_in_it(here):
    (here / "mine.csv").write_text("name,kind,power,copies\nDr. Claw,strike,30,20")
    variants = {"weak": {"cards": {"Dr. Claw": {"power": 1}}}}
    scenario = {"game": EXAMPLES / "clans.py", "rules": {"cards": "mine.csv"}, "variants": variants}
    strong, weak = fairfang.run(scenario, players=2, games=50).cells
    assert (strong.turns.mean, weak.turns.mean > 15) == (1, True)
    assert weak.settings["cards"] == "mine.csv (Dr. Claw.power = 1)"
    both = {"cards": "mine.csv", "cards.Dr. Claw.power": 1}
    assert cells(scenario, rules=both)[0].match.settings.cards[0].power == 1


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("cards.Mual.power", 'cards: unknown card "Mual"; did you mean "Maul"'),
        ("cards.Maul.powre", 'cards: Maul: unknown column "powre"'),
        ("cards.Maul", "name a card and a column"),
    ],
)
def test_a_bad_change_to_a_card(key, message):
    with pytest.raises(InputError, match=message):
        cells(EXAMPLES / "clans.py", rules={key: 1})

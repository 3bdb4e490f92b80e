"""Card lists, as spreadsheets save them."""

import re
import zipfile
from typing import Literal

import pytest

import fairfang
from fairfang import Card, Cards, Die, InputError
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
        (CLEAN.replace("\n", "\r\n"), "cp1252"),
        (CLEAN.replace("mana_cost", "manaCost").replace("copies", "In deck"), "utf-8"),
        (CLEAN.replace("true,3", "WAHR,3x").replace("4,,", "4E+00,\u2014,"), "utf-8"),
        (CLEAN.replace("-2,0.5", "-2 Mana,50%").replace(",4,", ",4 mana,"), "utf-8"),
        (CLEAN.replace('long"', 'long" ') + ",,,,FALSE,\n", "utf-8"),
        (CLEAN.replace("true", "Yes").replace("4,,", "+4,1,FALSE"), "utf-8"),
    ],
)
def test_each_way_of_saving_gives_the_same_cards(here, text, encoding):
    cards = read(here, text, encoding)
    (size,) = cards.notices
    assert cards.cards == EXPECTED and size.startswith("spells.csv has 4 cards, by its column")


def test_other_columns_are_pointed_out(here):
    cards = read(here, CLEAN.replace("copies", "copies,Artist").replace(",3", ',3,"A\nand B, C"'))
    assert cards.cards == EXPECTED
    assert cards.notices[1:] == ("These columns of spells.csv are not read: Artist.",)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("copies", "copys", 'no column copies; if "copys" is it, rename it'),
        ("mana_cost", "price", "no column mana_cost; it needs a row of headings"),
        ("rare", "kind", "two columns headed kind"),
        ("-2", "two", 'row 2: mana_cost: "two" is not a number; declare the field as `str`'),
        ("-2", "1.5", "row 2: mana_cost: should be a valid integer"),
        ("-2", '"1,500"', "could be thousands or decimals"),
        (",4,", ",,", "row 3: mana_cost: is blank"),
        ("heal", "cure", "row 3: kind: should be 'hit' or 'heal'"),
        (",,,\n", ",,,\nÉclair,hit,-2,0.5,true,3", "row 4: is the same as row 2"),
        (",,,\n", ",,,\n,hit,2,,,4", "row 4: looks like a total"),
        (",,,\n", ",,,\nNap\nJab,hit,1", 'row 4: has only "Nap". If that is a card, fill in kind'),
        ("copies", "Number", 'is "Number" the number of copies.*headings=."copies": "Number"'),
        ("copies", "Player count", 'is "Player count" the number of copies'),
        ("-2", "2k", 'row 3: mana_cost: "4" and "2k" have different units'),
        ("Éclair", "#REF!", "row 2: name: its formula gives #REF!"),
        ("-2", "2-3", '"2-3" is not a number'),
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


class Thing(Card):
    cost: int = 0


def things(folder, text, kind=Thing, encoding="utf-8"):
    (folder / "things.csv").write_bytes(text.encode(encoding))
    return Cards.read(kind, "things.csv", folder)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,Cost,Num\nWell,1,8\nMill,3,4\nKeep,6,0", "Well 8 1; Mill 4 3; Keep 0 6"),
        ("Name,Cost,card-count\nWell,1,2\nMill,3,4", "Well 2 1; Mill 4 3"),
        ("No.,Name\n1,A\n2,B\n3,C\n4,D\n5,E", "A 1 0; B 1 0; C 1 0; D 1 0; E 1 0"),
        ("Name,Cost,Copies\nSea,,\nSkiff,1,3\n,,\nHills,,\nGoat,1,4", "Skiff 3 1; Goat 4 1"),
        ("Name,Cost\nPass,\nSkiff,1", "Pass 1 0; Skiff 1 1"),
        ("tier,cost\n1,2\n1,2", "row 2 1 2; row 3 1 2"),
        ("id,label,cost\nA1,Skiff,1\nA2,,2", "Skiff 1 1; row 3 1 2"),
        ("Name,Cost\nPenny,1\nCrown,5\nPenny,1", "Penny 2 1; Crown 1 5"),
        ("Name,Clan,Cost\nJab,otter,1\nJab,heron,2", "Jab 1 1; Jab 1 2"),
        ('Name,Cost,Text\nFeast,3,"Draw.\nGain wood, clay, or wool."', "Feast 1 3"),
    ],
)
def test_a_deck_has_the_cards_that_its_designer_meant(here, text, expected):
    assert "; ".join(f"{c.name} {c.copies} {c.cost}" for c in things(here, text)) == expected


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(["Щит", "Меч"], "cp1251"), (["小舟", "塔"], "cp932"), (["Łódź", "Żółw"], "cp1250")],
)
def test_a_list_is_read_in_the_encoding_of_its_language(here, names, encoding):
    cards = things(here, "name;cost\n" + "".join(f"{name};1\n" for name in names), Thing, encoding)
    assert [card.name for card in cards] == names


def test_an_author_can_say_which_heading_feeds_a_field_and_cells_hold_more_than_numbers(here):
    class Loot(Card, headings={"worth": "Amount", "copies": None, "name": "What"}):
        worth: int | None
        tags: list[Literal["hit", "guard"]]
        damage: Die = "d4"

    text = 'What,Amount,Tags,Damage,Qty\nAxe,50,"Hit, guard",2d6,3\nRag,,,,9'
    axe, rag = things(here, text, Loot)
    assert (axe.name, axe.copies, axe.worth, axe.tags) == ("Axe", 1, 50, ["hit", "guard"])
    assert (str(axe.damage), rag.worth, rag.tags, str(rag.damage)) == ("2d6", None, [], "d4")
    with pytest.raises(InputError, match='no column "What"'):
        things(here, text.replace("What", "Item"), Loot)


def workbook(path, sheets):
    """The least that makes an .ods file, with these sheets' rows."""

    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int | float) else '"string"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    def table(name, rows):
        lines = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{"".join(lines)}</table:table>'

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        tables = "".join(table(*each) for each in sheets.items())
        file.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")


def test_a_workbook_gives_its_one_sheet_of_cards_or_the_one_that_is_named(here):
    sheets = {"Notes": [["To do"]], "Sea": [["Boats"], ["Name", "Cost"], ["Skiff", 2], [7, 1.0]]}
    workbook(here / "one.ods", sheets)
    assert [(c.name, c.cost) for c in Cards.read(Thing, "one.ods", here)] == [
        ("Skiff", 2),
        ("7", 1),
    ]
    workbook(here / "two.ods", sheets | {"Hills": [["Name"], ["Goat"]]})
    assert Cards.read(Thing, "two.ods#hills", here)[0].name == "Goat"
    workbook(here / "wide.ods", {"Far": [["Name"] * 201]})
    workbook(here / "vast.ods", {"Long": [["x" * 50_000_001]]})
    (here / "bad.xlsx").write_text("Name,Cost")
    causes = {
        "two.ods": 'several sheets: Sea, Hills; name one, as in "two.ods#Sea"',
        "two.ods#Hils": 'did you mean "Hills"',
        "wide.ods": "past the limit",
        "vast.ods": "unpacks to over",
        "bad.xlsx": "cannot be read as a workbook",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            Cards.read(Thing, name, here)


def test_every_report_gives_the_decks_size(cli):
    small = EXAMPLES / "clans.py", "--players", 2, "--games", 200
    for command in "run", "tournament":
        assert re.search(r"clans_cards.csv has \d+ cards, by\s+its", cli(command, *small).stdout)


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

"""Card lists, as spreadsheets save them."""

import re
import zipfile
from typing import Literal

import pytest

import fairfang
from fairfang import Card, Cards, Die, InputError, Settings, rule
from fairfang_kernels.engine.notices import notices
from fairfang_kernels.model.rules_record import rules_of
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
        (
            "Thing,Cost [gold],Stk.\nWell,1,2 Stk\nMill,3 gold,4x\nKeep,6,1",
            "Well 2 1; Mill 4 3; Keep 1 6",
        ),
        ("Name,Cost\nWell,$1\nMill,3", "Well 1 1; Mill 1 3"),
        ("Name,Cost (old),Cost\nWell,1,2", "Well 1 2"),
        ("Thing,\nName,Text\nWell,Deep", "Well 1 0"),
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


def workbook(path, sheets, last_row=""):
    """The least that makes an .ods file, with these sheets' rows."""

    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int | float) else '"string"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    def table(name, rows):
        lines = (f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{"".join(lines)}{last_row}</table:table>'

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


def xlsx(path, rows):
    """The least that makes an .xlsx file. A cell is text, or else its style and its XML."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c s="{value[0]}">{value[1]}</c>'

    codes = ["0.0%", "0&quot;%&quot;", "0_%"]  # the styles 2 to 4; 1 is Excel's own percentage
    formats = "".join(
        f'<numFmt numFmtId="{164 + n}" formatCode="{c}"/>' for n, c in enumerate(codes)
    )
    styles = "".join(f'<xf numFmtId="{number}"/>' for number in (0, 9, 164, 165, 166))
    lines = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    link = '<Relationships><Relationship Id="a" Type="{}" Target="{}"/></Relationships>'
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    files = {
        "_rels/.rels": link.format(f"{kinds}/officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link.format(f"{kinds}/worksheet", "worksheets/one.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kinds}"><sheets><sheet name="One" r:id="a"/>'
        "</sheets></workbook>",
        "xl/styles.xml": f"<styleSheet><numFmts>{formats}</numFmts><cellXfs>{styles}</cellXfs>"
        "</styleSheet>",
        "xl/worksheets/one.xml": f"<worksheet><sheetData>{lines}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(path, "w") as file:
        for name, text in files.items():
            file.writestr(name, text)


class Shot(Card):
    whole: int = 0
    share: float = 0


@pytest.mark.parametrize(
    ("style", "value", "expected"),
    [
        (1, 1, (100, 1)),
        (1, 0.5, (50, 0.5)),
        (2, 0.07, (7, 0.07)),
        (3, 50, (50, 0.5)),
        (4, 1, (1, 1)),
    ],
)
def test_a_workbooks_percentage_is_read_as_it_is_shown(here, style, value, expected):
    number = style, f"<v>{value}</v>"
    xlsx(here / "shots.xlsx", [["Name", "Whole", "Share"], ["Dart", number, number]])
    (dart,) = Cards.read(Shot, "shots.xlsx", here)
    assert (dart.whole, dart.share) == expected


def test_a_percentage_in_an_ods_file_may_be_repeated_across_and_down(here):
    row = (
        '<table:table-row table:number-rows-repeated="2"><table:table-cell office:value="0.5" '
        'office:value-type="percentage" table:number-columns-repeated="2"/></table:table-row>'
    )
    workbook(here / "shots.ods", {"Notes": [["To do"]], "Shots": [["Whole", "Share"]]}, row)
    cards = Cards.read(Shot, "shots.ods#Shots", here)
    assert [(card.whole, card.share) for card in cards] == [(50, 0.5)] * 2


def test_a_formula_with_no_saved_value_does_not_take_the_default(here):
    rows = [["Name", "Cost", "Notes"], ["Skiff", (0, "<f>2+1</f><v>3</v>"), (0, "<f>1</f>")]]
    xlsx(here / "things.xlsx", rows)
    assert Cards.read(Thing, "things.xlsx", here)[0].cost == 3
    xlsx(here / "things.xlsx", [*rows, ["Barge", (0, "<f>2+1</f><v/>")]])
    with pytest.raises(InputError, match="row 3: cost: its formula has no saved value"):
        Cards.read(Thing, "things.xlsx", here)


DATES = "02. Mrz|2-Mar|02-févr|02.мар|2.maalis|02 sty|2 mars|2.3.|Mrz 02|02.03.2027|2月3日|02.III"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[(f"Name;Share\nA;{date}", "looks like a date") for date in DATES.split("|")],
        ("Name;Whole\nA;2 per player\nB;3", '"3" and "2 per player" have different units'),
        ("Name;Whole\nA;1\nB;2x", "different units"),
        ("Name;Whole\nA;1\nB;50%", "different units"),
        ("Name;Share (kg)\nA;2\nB;500 g", "different units"),
        ("Name;Copies\nA;2 per player", "in digits"),
        ("Name;Copies\nA;four", "write how many there are in digits"),
        ("Name;Share\nA;1.250", "write 1250, or 1,25$"),
        ("Name;Share\nA;1,255", "write 1255, or 1,2550, with four decimal places"),
        ('Name,Share\nA,"1,255"', r"write 1255, or 1\.255$"),
        ("Name;Whole (gold);Whole (wood)\nA;1;2", "has no column whole"),
        ("Name;Copies (per player)\nA;2", "the number of copies of each card"),
    ],
)
def test_a_number_that_could_mean_something_else_is_refused(here, text, message):
    with pytest.raises(InputError, match=message):
        things(here, text, Shot)


class Trap(Card, headings={"odds": "Hit"}):
    cost: int
    damage: Die = "d4"
    omen: Die[str] = ["blank"]  # noqa: RUF012
    odds: float = 1


TRAPS = "Trap;Cost (gold);Damage;Omen;Hit;Stück\nPit;3;{};{};25%;2\nNet;1;d6;star;0,5;1"


@pytest.mark.parametrize(
    ("damage", "omen", "faces"),
    [
        ("0", "skull, star, star", (0,)),
        ("[3]", "skull/star/star", (3,)),
        ("\u22121", '["skull", "star", "star"]', (-1,)),
        ("1, 2", '"skull\nstar\nstar"', (1, 2)),
    ],
)
def test_a_cell_holds_a_fixed_roll_or_a_die_with_symbols(here, damage, omen, faces):
    class Rules(Settings):
        traps: Cards[Trap] = rule("things.csv")

    traps = things(here, TRAPS.format(damage, omen), Trap)
    assert (traps[0].name, traps[0].cost, traps[0].copies) == ("Pit", 3, 2)
    assert (traps[0].damage.faces, traps[0].omen.faces) == (faces, ("skull", "star", "star"))
    assert list(rules_of(Rules(traps=traps)).traps[1].omen.faces) == ["star"]


@pytest.mark.parametrize(
    ("damage", "omen", "message"),
    [
        ("hit, miss", "star", r"declare the field as `Die\[str\]`"),
        *[("1", omen, "a word for every face") for omen in ("hit, , miss", "2x hit, miss", "d6")],
    ],
)
def test_a_die_of_the_wrong_kind_or_with_unclear_faces(here, damage, omen, message):
    with pytest.raises(InputError, match=message):
        things(here, TRAPS.format(damage, omen), Trap)


def test_advice_on_headings_covers_them_all_and_keeps_the_authors_own(here):
    line = 'class Trap(Card, headings={"odds": "Hit", "cost": "Gold cost", "damage": "Damages"})'
    with pytest.raises(InputError, match=f"{re.escape(line)}; if not, .*give cost a default"):
        things(here, "Name,Gold cost,Damages,Hit\nPit,1,2,3", Trap)

    class Free(Trap, headings={"cost": None}):
        pass

    with pytest.raises(InputError, match=r"cost has no column.*give the field a default"):
        things(here, "Name,Gold cost,Hit\nPit,1,2", Free)


def test_a_change_to_a_card_may_be_written_as_its_cell_is(here):
    traps = things(here, TRAPS.format("d6", "star"), Trap)
    changes = {"odds": "50%", "damage": 2, "omen": "sun, moon", "cost": "4 gold", "copies": "3x"}
    pit = traps.with_changes({"Pit": changes})[0]
    assert (pit.odds, pit.damage.faces, pit.omen.faces) == (0.5, (2,), ("sun", "moon"))
    assert (pit.cost, pit.copies) == (4, 3)
    with pytest.raises(InputError, match=r"Pit: cost: .*different units"):
        traps.with_changes({"Pit.cost": "2 per player"})


def test_the_size_that_is_reported_is_the_size_that_is_played(here):
    (here / "mine.csv").write_text("name,kind,power,copies\nClaw,strike,30,20\nNew,heal,1,0")
    scenario = {"game": EXAMPLES / "clans.py", "rules": {"cards": "mine.csv"}}
    for copies, size in ([2], "22"), ([0, 1, 5], "20 to 25"):
        swept = cells(scenario | {"sweep": {"cards.New.copies": copies}}, players=2)
        found = notices(swept[0].match.game, [cell.match.settings for cell in swept])
        assert [each for each in found if each.startswith("mine.csv")] == [
            f'mine.csv has {size} cards as played, and 20 in the file, by its column "copies".'
        ]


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

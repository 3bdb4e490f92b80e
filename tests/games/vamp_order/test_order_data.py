"""The data file: its words, changing it from a scenario, and what it refuses."""

import pytest
from order import GAME, Order

import fairfang
from fairfang import InputError
from fairfang.cli.new import write_starter
from fairfang.reports.output import render
from fairfang_kernels.games.vamp_order.names import BANK, HUMAN_VILLAGE
from fairfang_kernels.games.vamp_order.printed import PRIMARY
from fairfang_kernels.model.settings import changed_settings, notices_on
from helpers import cells, match

pytestmark = pytest.mark.usefixtures("no_quick_check")


def settings(**rules):
    return match({"game": GAME, "players": 2, "rules": rules}).settings


@pytest.mark.parametrize(
    "text",
    [
        "2 red, LOSE(coin, 1), DRAW(1)",
        "GAIN(red,2); lose( Coins , 1 ) + DRAW 1,",
        " 2 Red Blood and LOSE(money, 1) and draw(1) ",
        ["2red", "LOSE(coin, +1)", "DRAW(1)"],
    ],
)
def test_effects_read_the_same_however_they_are_typed(text):
    assert settings(start=text).start == "2 red, LOSE(coin, 1), DRAW(1)"


def test_a_dotted_key_changes_one_number_or_one_entry():
    changed = settings(
        **{
            "start.coin": 3,
            "start.ring": 1,
            "start.Vigour": 1,
            "start.draw": 0,
            "pupils.lookout.effects.fear_risk": -2,
            "pupils.steward.effects.coin": 5,
            "locations.bank.day.shared.coin": 1,
            "locations.bank.night.primary": False,
            "tributes.coin.rewards.2.dark": 4,
            "market.ring.5": 7,
        }
    )
    assert changed.start == "3 coin, 1 vigor, 1 red, DRAW(0), 1 ring"
    assert changed.pupils["lookout"].effects == "MOD(fear_risk, -2)"
    assert changed.pupils["steward"].effects == "BONUS(noon, coin, 5)"
    bank = changed.locations["bank"]
    assert (bank.day.shared, bank.night.primary, bank.night.shared) == ("1 coin", False, "3 coin")
    assert (changed.tributes["coin"].rewards[1], changed.market["ring"][4]) == ("4 dark", 7)


def test_one_entry_cannot_be_given_both_whole_and_in_part():
    with pytest.raises(InputError, match=r"prey\.nun\.gives: is given both whole and in part"):
        settings(**{"prey.nun.gives": "1 ring, 1 red", "prey.nun.gives.red": 3})


def numbers(value, key=""):
    if isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from numbers(item, f"{key}.{name}".lstrip("."))
    else:
        yield key, value


def test_every_value_of_the_data_has_a_key_that_a_scenario_can_set():
    usual = settings()
    every = dict(numbers(usual.model_dump(mode="json")))
    assert len(every) > 500
    assert changed_settings(usual, every).model_dump() == usual.model_dump()


def test_a_sweep_reaches_a_number_on_a_card():
    sweep = {"locations.bank.night.primary.coin": {"min": 0, "max": 2}}
    swept = [c.match.settings for c in cells({"game": GAME, "players": 2, "sweep": sweep})]
    assert [each.locations["bank"].night.primary for each in swept] == [
        "0 coin",
        "1 coin",
        "2 coin",
    ]
    table = Order(**{"locations.bank.night.primary.coin": 9})
    assert table.visit(BANK, PRIMARY).stock() == {"coin": 9}


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("market.red", [1, 3, 3], "market.red: one bought for 1 sells at once for 2.*money pump"),
        ("market.dark", [0, 1], "market.dark: it costs nothing.*money pump"),
        ("market.blue", [4, 3], "market.blue: 3 follows 4"),
        ("market.influence", [4, 4], "castle.day: .* costs 3, and sells for 4.*money pump"),
        ("castle.night.price", 0, "castle.night: .*loop"),
        ("castle.night.gives", "3 coin, 1 letter", "castle.night: .*loop"),
        ("laboratory.unused", "2 coin, DRAW(1)", "laboratory.unused: .*loop"),
        ("expulsion.to_supply", 0, "expulsion.to_supply: .*loop"),
        ("chambers.ring.cost", "nothing", "chambers.ring.cost: .*loop"),
        ("chambers.ring.cost.ring", 0, "chambers.ring.cost: .*loop"),
        ("chambers.perversion.cost", "1 perversion", "chambers.perversion.cost: .*loop"),
        ("horror_cards.remorse.effects", "DRAW(1)", "horror_cards.remorse.effects: .*loop"),
        ("horror_cards.table_theft.effects", "2 coin", "horror_cards.table_theft.effects: .*loop"),
        ("chambers.ring.cost", "2 dark", "chambers.ring.cost: dark has no meaning here"),
        ("pupils.clerk.effects", "2 coin", "pupils.clerk.effects: .* takes only BONUS"),
        (
            "pupils.clerk.effects",
            "BONUS(bnak, coin, 1)",
            'unknown trigger "bnak"; did you mean "bank"',
        ),
        ("pupils.clerk.effects", "BONUS(coin, 1)", r"as in BONUS\(hunt, red, 1\)"),
        ("start", "2 gold", 'start: unknown good "gold"'),
        ("start", "-1 coin", r"write a loss as in LOSE"),
        ("start", "1.5 coin", "needs a whole number"),
        ("start", "LOSE(coin, 1", "a bracket with no partner"),
        ("start", "coin 2", "number first"),
        ("start", "1 coin, 2 coin", "has coin twice"),
        ("start", "DRAW(11)", "limit of 10"),
        ("start", 3, "should be text"),
        ("prey.nun.copys", 2, 'prey.nun: unknown key "copys"; did you mean "copies"'),
        ("prey.nun.copies", 100, "prey: has 144 cards"),
        ("prey.miller.lower", "1 red", "prey.miller: lower: only a religious"),
        ("prey.miller.smudges", ["up"], 'unknown direction "up"'),
        ("horror_cards.scare.effects", "BLOCK", "horror_cards.scare: effects: BLOCK"),
        ("horror_cards.shove.effects", "1 fear", "every advance should EXPEL"),
        ("locations.bank.day.primary", False, "locations.bank.day: needs a primary or a shared"),
        ("tributes.coin.bids", [1, 2], "tributes.coin: has 2 bids, but 4 rewards"),
        ("institute.noon_discards", 7, "institute: discards from window 7"),
        ("slots.used", 6, "slots.used: has more cards than the hand_limit"),
        ("start", "DRAW(6)", "start: has more cards than the hand_limit"),
        ("layout", {"bank": 1, "bar": 1}, "layout.bar: bank has place 1 already"),
        ("table_opener", 3, "2 players have no seat 3"),
        ("recall", "some", 'unknown recall "some"'),
    ],
)
def test_bad_data_is_refused_by_its_entry(key, value, message):
    with pytest.raises(InputError, match=message):
        settings(**{key: value})


def test_values_that_fit_only_together_may_be_set_together():
    assert settings(hand_limit=2, **{"slots.used": 2}).hand_limit == 2


def test_two_arrows_that_are_listed_as_two_copies_are_pointed_out():
    changed = settings(**{"prey.nun.copies": 1, "prey.nun.smudges": ["north", "east"]})
    assert "prey.nun.smudges" in notices_on(changed)[0] and not notices_on(settings())


def test_the_most_draws_that_the_data_allows_fit_a_hand():
    rules = {"hand_limit": 10, "prey.miller.gives": "DRAW(10)", "pair_reward": "DRAW(10)"}
    table = Order(**rules).lay(0, "miller").lay(1, "miller").visit(HUMAN_VILLAGE).play(1, 2)
    assert len(table.v[0].hand) == 30 and len(table.until("acted").v[0].hand) == 10


def test_a_castle_that_profits_plays_only_if_asked_and_the_report_says_so():
    rules = {"market.influence": [4, 4], "castle_may_profit": True}
    report = render(fairfang.run(GAME, players=2, games=20, rules=rules), "md")
    assert "coins grow from visit to visit" in report


def test_an_owners_cards_replace_ours_and_are_no_longer_called_guesses(here):
    scenario, data = write_starter("mine", GAME)
    ours = fairfang.run(scenario, players=2, games=50)
    assert ours.cells[0].wins == fairfang.run(GAME, players=2, games=50).cells[0].wins
    data.write_text(
        '[pupils]\nsource = "rulebook"\n'
        'value."Igor the Bold" = { copies = 9, effects = "BONUS(Human Village, power, 1)" }\n'
    )
    (cell,) = fairfang.run(scenario, players=2, games=50).cells
    assert list(cell.usage["pupils hired"]) == ["Igor the Bold"]
    assert "pupils" not in cell.guesses and cell.guesses["prey"] == "stand-in"


def test_an_owner_may_spell_a_location_as_it_is_printed(here):
    _, data = write_starter("mine", GAME)
    data.write_text(data.read_text().replace("value.kings_castle", 'value."King\'s Castle"'))
    assert match({"game": GAME, "data": str(data)}).settings.model_dump() == settings().model_dump()


def test_set_takes_a_quoted_name_as_a_file_does(cli):
    done = cli("replay", GAME, "--set", 'chambers."ring".cost.ring=0')
    assert "chambers.ring.cost: it gives power for nothing" in done.stderr


def test_a_report_names_the_tables_and_spells_out_only_what_changed():
    variants = {"rich": {"chambers.ring.cost": "2 ring"}}
    report = render(
        fairfang.run({"game": GAME, "players": 2, "games": 9, "variants": variants}), "md"
    )
    assert "- Variant rich: chambers.ring.cost = 2 ring.\n" in report
    assert "the tables market, locations," in report and "miller = " not in report


def test_sensitivity_keeps_a_scenarios_change_to_a_table_that_it_varies():
    scenario = {"game": GAME, "players": 2, "games": 2, "rules": {"chambers.ring.power": 50}}
    study = fairfang.sensitivity(scenario, sets=3)
    (score,) = (each for each in study.ranges if each.figure == "score")
    assert study.varied["chambers"][0] == {} and min(each.mean for each in score.by_set) > 60

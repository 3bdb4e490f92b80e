import pytest

from fairfang import InputError
from fairfang.planning.scenario import bundled_scenarios
from helpers import BOARDS, cells, vampire

CONTRACT = """
game = "vampire-game"
players = [2, 3, 4]
strategies = "runner"
games = 1_000_000
seed = 1

[rules]
bites_to_lose = 4

[variants.always-d6]
vampire_die = "d6"

[variants.always-d6.for_players.2]
bites_to_lose = 2

[sweep]
board = ["lanes", "gauntlet"]
strategies = ["runner", "cautious(caution=2)"]
"""


def settings(cell):
    return cell.match.settings.model_dump(mode="json")


def labels(cell):
    return [choice.label for choice in cell.match.strategies]


def test_every_variant_is_played_at_every_count_and_point(here):
    (here / "s.toml").write_text(CONTRACT)
    planned = cells("s.toml")
    assert [cell.number for cell in planned] == list(range(1, 25))
    assert len({(cell.variant, cell.players, str(cell.sweep)) for cell in planned}) == 24
    for cell in planned:
        rival, found = cell.variant == "always-d6", settings(cell)
        assert found["bites_to_lose"] == (2 if rival and cell.players == 2 else 4)
        assert found["vampire_die"] == ("d6" if rival else {"2": "d8", "3": "d6", "4": "d4"})
        assert found["board"] == cell.sweep["board"]
        assert labels(cell) == [cell.sweep["strategies"]] * cell.players


def test_only_the_game_is_required():
    assert [labels(cell) for cell in cells(vampire())] == [["runner"] * n for n in (2, 3, 4)]


@pytest.mark.parametrize("change", [{"vampire_die.2": "d12"}, {"vampire_die": {2: "d12"}}])
def test_a_dotted_key_changes_one_entry(change):
    scenario = vampire(players=2, rules={"vampire_die": "d4"}, variants={"v": change})
    assert settings(cells(scenario)[1])["vampire_die"] == {"2": "d12", "3": "d4", "4": "d4"}


def test_a_dotted_key_can_be_swept():
    planned = cells(vampire(players=2, sweep={"vampire_die": {"3": ["d4", [0, 9]]}}))
    assert [cell.sweep for cell in planned] == [{"vampire_die.3": "d4"}, {"vampire_die.3": [0, 9]}]
    assert settings(planned[1])["vampire_die"] == {"2": "d8", "3": [0, 9], "4": "d4"}


def test_a_variant_goes_on_top_of_the_baselines_for_players():
    rules = {"for_players": {"2": {"bites_to_lose": 1, "garlic_per_space": 9}}}
    planned = cells(vampire(players=[2, 3], rules=rules, variants={"v": {"bites_to_lose": 5}}))
    found = [(s["bites_to_lose"], s["garlic_per_space"]) for s in map(settings, planned)]
    assert found == [(1, 9), (5, 9), (3, 2), (5, 2)]


def test_strategies_by_seat_and_by_variant():
    seats = ["garlic( max_detour = 3 )", "random", "runner"]
    base, rival = cells(
        vampire(players=2, strategies=seats, variants={"v": {"strategies": "random"}})
    )
    assert (labels(base), labels(rival)) == (["garlic(max_detour=3)", "random"], ["random"] * 2)


def test_overrides_beat_the_file_and_pin_the_sweep(here):
    (here / "s.toml").write_text(CONTRACT + "[rules.for_players.3]\nbites_to_lose = 9")
    planned = cells("s.toml", players=3, rules={"board": "gauntlet", "bites_to_lose": 1})
    assert len(planned) == 4
    assert {(s["board"], s["bites_to_lose"]) for s in map(settings, planned)} == {("gauntlet", 1)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_saved_on_windows_with_paths_relative_to_the_scenario(here, encoding):
    (here / "a" / "boards").mkdir(parents=True)
    board = (BOARDS / "gauntlet.toml").read_text()
    (here / "a/boards/é.toml").write_text(board, encoding, newline="\r\n")
    text = "game = 'vampire-game'\n[rules]\nboard = 'boards\\é.toml'\n"
    (here / "a/s.toml").write_text(text, encoding, newline="\r\n")
    bundled = cells(vampire(rules={"board": "gauntlet"}))[0].match.settings.board
    assert cells("a/s.toml")[0].match.settings.board.neighbours == bundled.neighbours


@pytest.mark.parametrize("name", bundled_scenarios())
def test_bundled_scenarios_load_by_name(here, name):
    looks_into_one = name in ("order-table", "order-worth", "jagd-worth")
    assert len(cells(name)) >= (1 if looks_into_one else 3)


BIG_SWEEP = f"[sweep]\nbites_to_lose = {list(range(1, 999))}\nmax_turns = {list(range(1, 999))}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player = 2", 'unknown key "player"; did you mean "players"?'),
        ("bites_to_lose = 2", "bites_to_lose: belongs under [rules]"),
        ("[for_players.2]", "for_players: belongs under [rules]"),
        ("tolerance = '2%'", "write it as in tolerance = 0.02"),
        ("[variants.always d6]", "put a name with spaces in quotes"),
        ("[variants.v1.5]\nmay_stay = false", "put a name with a dot in quotes"),
        ("[variants.a]\nplayers = 2", "for_players changes a rule for one count"),
        ("[rules]\nvampire_die = ['d8', 'd6']", '{2 = "d8", 3 = "d6", 4 = "d4"}'),
        ("watch = [\n'bites'\n'lost']", "put a comma after each item"),
        ("[rules]\nboard = 's.toml'\n[sweep]", "is not a board file"),
        ("players = 5", "players: The Vampire Game is for 2 to 4 players, not 5"),
        ("players = []", "players: is empty"),
        ("players = 2.5", "players: should be a valid integer, not 2.5"),
        ("games = 0", "games: should be greater than or equal to 1"),
        ("games = true", "games: should be a number, not true"),
        ("games = 1e15", "games: should be less than or equal to 10000000000"),
        ("games = 1,000,000", "write large numbers as 1_000_000"),
        ("seed = -1", "seed: should be greater than or equal to 0"),
        ("tolerance = 2", "write 0.02 for 2 points"),
        ("tolerance = nan", "tolerance: should be a finite number"),
        ("watch = ['bite']", 'watch: unknown metric or ending "bite"; did you mean "bites"?'),
        ("strategies = 'runer'", 'strategies: unknown strategy "runer"; did you mean "runner"?'),
        ("strategies = 'cautious(cation=1)'", 'did you mean "caution"?'),
        ("strategies = 'cautious(caution=-1)'", "caution: should be greater than or equal to 0"),
        ("strategies = 'cautious(2)'", "name each value, as in caution=2"),
        ("strategies = ['runner', 'random']", "strategies: lists 2 seats, too few for 3 players"),
        ("strategies = {hunter = 'runner'}", "strategies: The Vampire Game has no roles"),
        ("[rules]\nbite_to_lose = 1", 'rules: unknown setting "bite_to_lose"; did you mean "bites'),
        (
            "[rules]\ngames = 5",
            "rules: games: is not a rule; set it above the file's first [table]",
        ),
        ("[rules]\nvampire_die = []", "rules: vampire_die: [] is a die with no faces"),
        ("[rules]\nvampire_die = d6", "put text in quotes"),
        ("[rules]\nvampire_die.5 = 'd6'", 'vampire_die: "5" is not a number of players'),
        ("[rules]\nplayer_die = [0, 1]", "player_die: only the Vampire's die may roll 0"),
        ("[rules]\nextra_turn = 'bites'", "extra_turn: should be 'bite', 'attack' or 'never'"),
        ("[rules]\nboard = 'lane'", 'there is no board "lane"; did you mean "lanes"?'),
        ("[rules]\nvampire_start = 'c1'", 'vampire_start: "c1" is not a bat square of lanes'),
        ("[rules]\nvampire_start = 'randon'", 'did you mean "random"?'),
        ("[rules.for_players.5]\nmay_stay = false", "put a number of players from 2 to 4"),
        ("players = 2\n[rules.for_players.3]\nmax_turns = 0", "rules.for_players.3: max_turns"),
        ("[variants.baseline]", "[rules] is the baseline"),
        ("[variants]\nv = 3", "variants: v: put it under a variant's name"),
        ("[variants.v]\nboard = 'lanes'\n[sweep]\nboard = ['lanes']", "variants.v: board: is also"),
        ("[variants.v]\nvampire_die.2 = 'd4'\n[sweep]\nvampire_die = ['d6']", "is also in [sweep]"),
        ("[sweep]\nboard = 'lanes'", "sweep: board: should be a list"),
        ("[sweep]\nboard = ['lanes', 'lanes']", "lists a value twice"),
        ("[sweep]\nbites_to_lose = [1, 0]", "sweep: bites_to_lose: should be greater"),
        pytest.param(BIG_SWEEP, "cells are over the limit of 10,000", id="cells"),
        pytest.param("#" * 1_000_000, "over the limit of 1,000,000 bytes", id="size"),
        pytest.param("x = " + "[" * 5000, "not valid TOML", id="brackets"),
        pytest.param("[rules" + ".a" * 21 + "]", "deeper than the limit", id="depth"),
    ],
)
def test_bad_input_names_the_file_the_key_and_the_fix(here, text, message):
    (here / "s.toml").write_text(f'game = "vampire-game"\n{text}\n', "utf-8")
    with pytest.raises(InputError) as error:
        cells("s.toml")
    assert str(error.value).startswith("s.toml: ")
    assert message in str(error.value)
    assert len(str(error.value)) < 250


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({}, "game: is missing"),
        ({"game": "vampire"}, 'did you mean "vampire-game"'),
        ("vampire-dice", 'did you mean "vampire-die"'),
        ("absent.py", "there is no file absent.py"),
        (BOARDS / "lanes.toml", "is not a scenario file"),
        ("", "no such scenario"),
    ],
)
def test_missing_things(here, source, message):
    with pytest.raises(InputError, match=message):
        cells(source)

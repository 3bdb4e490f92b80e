"""The table's parts behave the same in Python and in machine code."""

import gc
import math
from collections import Counter
from enum import IntEnum
from typing import Literal

import pytest

import fairfang
from fairfang import (
    NO_ROUTE,
    Array,
    Board,
    BoardSquare,
    Deck,
    Dice,
    Die,
    InputError,
    PerSeat,
    Pile,
    Record,
    SettingGroup,
    Settings,
    Table,
    copy,
    rule,
)
from fairfang.analyses.board import read_board
from fairfang_kernels import native
from fairfang_kernels.model.rules_record import rules_of
from fairfang_kernels.model.settings import changed_settings, default_settings, notices_on
from fairfang_kernels.model.table import blank
from helpers import ROOT, near


class Player(Record):
    coins: int
    owes: PerSeat[int]

    @property
    def is_rich(self):
        return self.coins > 2


class State(Table):
    deck: Deck[6]
    hands: PerSeat[Pile[6]]
    each: PerSeat[Player]
    points: PerSeat[int]
    phase: Literal["draw", "play"]
    note: str
    out: Array[float, 12]
    dice: Dice


def compiled(function, *kinds):
    return native.load(function, kinds, lambda: None)


def both_ways(kernel, *before, players=3):
    """The state that the kernel leaves."""
    states = [blank(State, players), blank(State, players)]
    kernel(*before, states[0])
    compiled(kernel, *map(type, before), State)(*before, states[1])
    assert bytes(states[0]) == bytes(states[1])
    return states[1]


def handles_a_pile(state):
    hand, other = state.hands[0], state.hands[1]
    for card in 5, 2, 9, 2:
        hand.add(card)
    state.out[0], state.out[1], state.out[2] = sum(hand), max(hand), min(hand)
    state.out[3], state.out[4], state.out[5] = hand.count(2), 9 in hand, 3 not in hand
    hand.remove(2)
    hand.sort()
    other.add(7, copies=2)
    other.add(hand.draw())
    state.out[6], state.out[7] = hand.top(), other.take(0)
    other.move_to(hand)
    state.out[8], state.out[9], state.out[10] = not other, 1 if hand else 0, len(hand)


def test_a_pile():
    state = both_ways(handles_a_pile)
    assert list(state.out)[:11] == [18, 9, 2, 2, 1, 1, 5, 7, 1, 1, 4]
    assert repr(state.hands) == "[[2, 5, 7, 9], [], []]"


def passes_hands(state):
    for seat, hand in enumerate(state.hands):
        hand.add(seat, seat + 1)
    state.hands[0].swap(state.hands[1])
    state.hands[2].swap(state.hands[2])
    first = copy(state.hands[0])
    for seat in range(1, state.players):
        state.hands[seat - 1] = state.hands[seat]
    state.hands[2] = first


def test_hands_change_places():
    assert repr(both_ways(passes_hands).hands) == "[[0], [2, 2, 2], [1, 1]]"


def takes_chances(state):
    state.dice.start(1, 1, 0)
    for _ in range(4000):
        state.out[0] += state.dice.chance(0.25)
        state.out[state.dice.pick((1, 2))] += 1
        state.out[3] += state.dice.chance(0) + (not state.dice.chance(1))


def test_chances_and_picks():
    quarter, one, two, never = list(both_ways(takes_chances).out)[:4]
    assert near(quarter / 4000, 0.25, 3 / 16, 4000)
    assert near(one / 4000, 0.5, 0.25, 4000)
    assert (one + two, never) == (4000, 0)


def runs_through_a_deck(state):
    state.dice.start(1, 1, 0)
    for card in range(5):
        state.deck.add(card)
    state.deck.deal(state.hands[0], 2, state.dice)
    for _ in range(7):
        state.deck.discard(state.deck.draw(state.dice))
    state.deck.deal(state.hands[1], 6, state.dice)
    state.out[0] = state.deck.left()


def test_a_deck_reshuffles_its_discards_and_deals_what_is_left():
    state = both_ways(runs_through_a_deck)
    assert (list(state.hands[0]), sorted(state.hands[1]), state.out[0]) == ([4, 3], [0, 1, 2], 0)


def test_a_shuffle_is_uniform():
    state, orders, trials = blank(State, 1), Counter(), 6000
    for _ in range(trials):
        state.deck.pile = [0, 1, 2]
        state.deck.shuffle(state.dice)
        orders[tuple(state.deck.pile)] += 1
    assert len(orders) == 6
    assert all(near(count / trials, 1 / 6, 5 / 36, trials) for count in orders.values())


def test_a_redeal_keeps_the_seats_own_hand_and_mixes_the_rest_uniformly():
    state, dice, deals, trials = blank(State, 3), Dice(), Counter(), 3000
    state.hands, state.deck.pile, state.deck.discards = [[1], [9, 8], [2]], [3], [7]
    for _ in range(trials):
        twin = copy(state)
        twin.deck.redeal(twin.hands, 1, dice)
        assert (list(twin.hands[1]), list(twin.deck.discards)) == ([9, 8], [7])
        deals[*twin.hands[0], *twin.hands[2], *twin.deck.pile] += 1
    assert len(deals) == 6
    assert all(near(count / trials, 1 / 6, 5 / 36, trials) for count in deals.values())


def takes_turns(state):
    state.knock_out(1)
    for place in range(6):
        if place == 3:
            state.reverse_order()
        state.end_turn()
        state.out[place] = state.seat
    state.end_turn(1)
    state.out[6], state.out[7] = state.seats_in(), state.is_out(1)
    state.points[0], state.points[1], state.points[2], state.points[3] = -2, 9, -5, -2
    state.win_highest(state.points, "points")


def test_turn_order_and_the_highest_score():
    state = both_ways(takes_turns, players=4)
    assert list(state.out)[:8] == [2, 3, 0, 3, 2, 0, 3, 1]
    assert (state.seat, state.over, state.winners, state.ending) == (1, True, 0b1001, "points")


def sees_only_the_seats_in_use(state):
    for seat in range(state.players):
        state.points[seat] = seat + 5
        state.each[seat].coins = seat + 2
    state.out[0], state.out[1] = min(state.points), len(state.each[2].owes)
    state.out[2], state.out[3] = all(state.points), any(state.each[0].owes)
    for player in state.each:
        state.out[4] += player.is_rich


def test_a_row_by_seat_has_no_empty_seats():
    assert list(both_ways(sees_only_the_seats_in_use).out)[:5] == [5, 3, 1, 0, 2]


class Suit(IntEnum):
    CUPS = 1
    COINS = 2


PRICES, NAMES, RATES = {"wood": 2, "ore": 5}, ["wood", "ore"], [1, 0.5]
GRID, LONG, BOSS = [[1, 2], [3, 4]], list(range(100, 200)), Player(coins=8)
ODD = {1, 3}


def price(name, fallback="wood"):
    return PRICES.get(name, PRICES[fallback])


def reads_constants(state):
    state.note = NAMES[state.players - 2] if state.phase == "draw" else "never"
    state.phase = "play"
    state.out[0], state.out[1], state.out[2] = PRICES[state.note], price("gold"), "ore" in PRICES
    state.out[3], state.out[4] = GRID[state.players - 2][0], RATES[state.players - 2]
    state.out[5], state.out[6], state.out[7] = LONG[state.players], LONG[-1], BOSS.coins
    state.out[8], state.out[9] = state.note in ("gold", "ore"), state.players in ODD
    state.out[10], state.out[11] = min(float("inf"), math.sqrt(9)), sum(PRICES.values())
    state.points[2] = PRICES.get("gold") is not None
    state.points[Suit.CUPS] = Suit.COINS
    state.points[0] = state.points[1] == Suit.COINS


def test_text_and_constants():
    state = both_ways(reads_constants)
    assert (state.note, state.phase, list(state.points)) == ("ore", "play", [1, 2, 0])
    assert list(state.out) == [5, 2, 1, 3, 0.5, 103, 199, 8, 1, 1, 3, 7]


def doubled(number, extra=0, *, times=2):
    return number * times + extra


def uses_newer_syntax(state):
    if (seats := abs(state.players)) > 2:
        state.out[0] = state.out[1] = doubled(seats, times=3)
    match state.phase:
        case "play":
            state.out[2] = 1
        case _:
            state.out[2] = doubled(seats, 1)


def test_newer_syntax():
    assert list(both_ways(uses_newer_syntax).out)[:3] == [9, 9, 7]


def stores_a_stray_word(state):
    state.phase = state.note


def test_a_literal_takes_only_its_own_words():
    with pytest.raises(ValueError, match="not one of draw, play"):
        stores_a_stray_word(State(note="rest"))
    with pytest.raises(native.KernelFault):
        compiled(stores_a_stray_word, State)(State(note="rest"))


class Level(SettingGroup):
    monsters: int = 3


class Rules(Settings):
    mode: Literal["easy", "hard"] = rule("hard")
    size: Literal[2, 4] = rule(4)
    odds: float = rule(0.25)
    costs: list[int] = rule([3, 4])
    grid: list[list[int]] = rule([[1], [2, 7]])
    bonus: dict[int, int] = rule({3: 30})
    dice: dict[str, Die] = rule({"red": [6], "blue": "d4"})
    level: Level = rule(Level())

    def doubled(self, place):
        return 2 * self.costs[place]


def reads_settings(rules, state):
    state.out[0], state.out[1], state.out[2] = rules.mode == "hard", rules.size, rules.odds
    state.out[3], state.out[4] = rules.doubled(len(rules.costs) - 1), rules.grid[1][1]
    state.out[5], state.out[6] = rules.bonus[state.players], rules.dice["red"].roll(state.dice)
    state.out[7] = rules.level.monsters


def test_settings_become_rules_and_new_values_keep_their_type():
    usual = rules_of(default_settings(Rules))
    changes = {"mode": "easy", "costs": [1, 2, 9], "bonus.3": 1, "level.monsters": 0}
    changed = rules_of(changed_settings(default_settings(Rules), changes))
    assert type(changed) is type(usual)
    assert list(both_ways(reads_settings, usual).out)[:8] == [1, 4, 0.25, 8, 7, 30, 6, 3]
    assert list(both_ways(reads_settings, changed).out)[:8] == [0, 4, 0.25, 18, 7, 1, 6, 0]
    with pytest.raises(InputError, match="costs: is too large"):
        rules_of(changed_settings(default_settings(Rules), {"costs": [2**70]}))


BOARD = """
paths = ["gate a1..a3 keep", "a2 well"]
one_way = ["keep pit"]
jumps = {well = "gate"}
groups = {safe = "gate keep"}
"""


class Boarded(Settings):
    board: Board = rule("board.toml")


def boarded(folder, text=BOARD, **changes):
    (folder / "board.toml").write_text(text)
    return changed_settings(Boarded.model_validate({}, context=folder), changes)


def walks(rules, state):
    board = rules.board
    gate, well, pit = board.find("gate"), board.find("well"), board.find("pit")
    state.out[0], state.out[1] = board.distance(gate, pit), board.distance(pit, gate)
    state.out[2], state.out[3] = len(board.neighbours[board.find("a2")]), board.size
    state.out[4], state.out[5] = board.jump(well) == gate, board.jump(pit) == pit
    state.out[6], state.out[7] = gate in board.groups["safe"], well in board.groups["safe"]
    state.note = board.names[board.towards(well, pit)]


def test_a_board(here):
    rules = rules_of(boarded(here))
    gc.collect()  # the rules alone must keep their rows alive
    litter = [bytes([255] * size) for size in range(200) for _ in range(50)]
    state = both_ways(walks, rules)
    del litter
    assert (list(state.out)[:8], state.note) == ([5, NO_ROUTE, 3, 7, 1, 1, 1, 0], "a2")


def test_squares_that_are_cut_off_are_pointed_out(here):
    assert notices_on(boarded(here)) == []
    assert notices_on(boarded(here, BOARD.replace("keep pit", "kep pit"))) == [
        "In board.toml, nothing joins gate to kep, pit."
    ]


def test_a_missing_group_is_named_with_those_that_there_are(here):
    with pytest.raises(LookupError, match=r"no key save here, only \['safe'\]"):
        rules_of(boarded(here)).board.groups["save"]


def test_a_scenario_changes_part_of_a_board(here):
    settings = boarded(here, **{"board.jumps.a1": "a3"})
    assert rules_of(settings).board.jump(1) == 3
    assert settings.model_dump()["board"] == 'board.toml (jumps.a1 = "a3")'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('well = "gate"', 'well = "gaet"', 'jumps.well: "gaet" is on no path; did you mean "gate"'),
        ("gate keep", "gate gate", 'groups.safe: "gate" is listed twice'),
        ("a1..a3", "a1..b3", "is not a run of squares"),
        ("a1..a3", "a1..a5000", "more squares than the limit"),
        ("one_way", "oneway", 'did you mean "one_way"'),
    ],
)
def test_a_bad_board_names_the_entry(here, old, new, message):
    with pytest.raises(ValueError, match=message):
        boarded(here, BOARD.replace(old, new))


ISLAND_GAME = """
from fairfang import *

{board_and_rules}

class State(Table):
    square: PerSeat[int]
    tides: int

def setup(rules, state, dice):
    for seat in range(state.players):
        state.square[seat] = rules.board.reefs[0]

def apply(rules, state, move, dice):
    state.square[state.seat] = rules.board.towards(state.square[state.seat], rules.board.harbour)
    state.tides = rules.board.tide
    if state.square[state.seat] == rules.board.harbour:
        state.win(state.seat)
    state.end_turn()

GAME = Game(
    title="Island", players=[2], settings=Rules, state=State, setup=setup, apply=apply,
    metrics=[Metric("tides")],
)
"""
ATOLL = 'paths = ["port a1..a4"]\nharbour = "port"\nreefs = "a4 a2"\n'


@pytest.fixture
def island(here):
    """A game in a folder of its own, with the manual's class built on Board."""
    manual = (ROOT / "docs/parts.md").read_text("utf-8")
    code = manual.split("```python\n")[-1].split("```")[0]
    (here / "game/islands").mkdir(parents=True)
    (here / "game/island.py").write_text(ISLAND_GAME.format(board_and_rules=code))
    (here / "game/islands/atoll.toml").write_text(ATOLL)
    (here / "game/islands/cay.toml").write_text(ATOLL.replace("a4 a2", "a1") + "tide = 5")
    return {"game": "game/island.py", "games": 4}


def test_a_board_with_keys_of_its_own_is_played_by_name_from_a_file_or_changed(island, here):
    (here / "mine.toml").write_text(ATOLL.replace("a4 a2", "a3"))
    variants = {
        "by name": {"board": "cay"},
        "from a file": {"board": "mine.toml"},
        "changed": {"board.reefs": "a2", "board.tide": 3},
    }
    cells = fairfang.run(island | {"variants": variants}).cells
    played = [(cell.turns.mean, cell.metrics["tides"].mean) for cell in cells]
    assert played == [(7, 2), (1, 5), (5, 2), (3, 3)]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"board": "atol"}, 'there is no board "atol"; did you mean "atoll"'),
        ({"board": "x" * 300 + "/y"}, "there is no board"),
        ({"board.harbour": "prot"}, 'harbour: "prot" is on no path; did you mean "port"'),
        ({"board.harbour": "a2"}, "harbour: should not be a reef"),
        ({"board.reefs": "a1 a1"}, 'reefs: "a1" is listed twice'),
        ({"board.tide": "high"}, "tide: should be a valid integer"),
        ({"board.jumps.a1": "a2"}, 'unknown key "jumps"'),
        ({"board": "bare.toml"}, "bare.toml: harbour: is missing"),
    ],
)
def test_such_a_board_is_checked_by_its_keys_and_its_own_check(island, here, rules, message):
    (here / "bare.toml").write_text('paths = ["a b"]')
    with pytest.raises(InputError, match=message):
        fairfang.run(island, rules=rules)


def test_such_a_board_is_drawn_with_its_keys(island):
    drawing, notices = read_board("cay", island["game"])
    assert (drawing.groups, notices) == ({"harbour": [0], "reefs": [1]}, [])


class Ferry(SettingGroup):
    ends: tuple[BoardSquare, BoardSquare]
    fare: int


class Coast(Board):
    off_paths = ("jail",)

    jail: BoardSquare
    tolls: dict[BoardSquare, int]
    ferries: list[Ferry]


class Coastal(Settings):
    board: Coast = rule("board.toml")


def sails(rules, state):
    board = rules.board
    state.out[0], state.out[1] = board.jail, board.tolls[board.find("keep")]
    state.out[2], state.out[3] = board.ferries[0].ends[1], board.jump(board.find("well"))
    state.out[4], state.out[5] = board.distance(0, board.jail), board.groups["safe"][1]


def test_squares_are_numbered_inside_lists_and_tables_and_off_the_paths(here):
    more = 'jail = "cell"\ntolls = {keep = 9}\nferries = [{ends = ["gate", "a3"], fare = 1}]'
    (here / "board.toml").write_text(BOARD + more)
    settings = Coastal.model_validate({}, context=here)
    assert notices_on(settings) == []
    rules = rules_of(settings)
    del settings
    gc.collect()  # the rules alone must keep their rows alive
    litter = [bytes([255] * size) for size in range(200) for _ in range(50)]
    assert list(both_ways(sails, rules).out)[:6] == [7, 9, 3, 0, NO_ROUTE, 4]
    del litter


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"__annotations__": {"size": int}}, "Mine.size: Board has this name already"),
        ({"__annotations__": {"groups": int}}, "Mine.groups: Board has this name already"),
        ({"without": ["jump"]}, "Mine.without: jump is none of a board's usual keys"),
        ({"off_paths": ["jail"]}, "Mine.off_paths: jail is none of this board's own keys"),
    ],
)
def test_a_slip_in_a_class_built_on_board_is_named(members, message):
    with pytest.raises(TypeError, match=message):
        type("Mine", (Board,), members)

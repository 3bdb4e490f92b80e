"""Boards and components, as an owner would correct them."""

import tomllib
from itertools import combinations

import pytest

from fairfang_kernels import InputError
from fairfang_kernels.games.jagd_der_vampire.board import BUNDLED, JagdBoard
from fairfang_kernels.games.jagd_der_vampire.routes import routes_of
from fairfang_kernels.model.settings import notices_on
from fairfang_kernels.parts.paths import steps_from
from helpers import match, write

BOARD = tomllib.loads((BUNDLED / "stand-in.toml").read_text("utf-8"))
PATHS, COLOURS = BOARD["paths"], BOARD["colours"]


def jagd(**rules):
    return match({"game": "jagd-der-vampire", "players": 6, "rules": rules})


@pytest.mark.parametrize("name", sorted(path.stem for path in BUNDLED.glob("*.toml")))
def test_distances_are_those_of_a_search_over_the_bridged_board(name):
    board = JagdBoard.read(name)
    routes, yard = routes_of(board, 3), board.yard
    ends = [*board.roads, *((door, yard) for door in board.doors)]
    for laid in (each for count in (0, 2, 3) for each in combinations(range(len(ends)), count)):
        links, bridged = [set(near) for near in board.neighbours], sum(1 << g for g in laid)
        for one, other in (ends[gap] for gap in laid):
            links[one].add(other)
            links[other].add(one)
        for space in range(0, yard, 7):
            steps, row = steps_from(space, links, {board.start, yard}), routes.row(bridged, space)
            assert [routes.steps(row, goal) for goal in range(1, yard)] == steps[1:yard]
            assert min(routes.to_yard(bridged, space), 10_000) == steps[yard]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"paths": [*PATHS, "x y"]}, 'paths: nothing joins "x" to "v1"'),
        ({"paths": [*PATHS, "r5 yard"]}, 'paths: "yard" is the yard'),
        ({"paths": [*PATHS, "r5 r55"]}, 'colours: "r55" has none'),
        ({"paths": [*PATHS[:3], "r1-r15 r1 r12"]}, 'if "r1-r15" is a run, write r1..r15'),
        ({"yard": "hof"}, 'none leads to "hof"'),
        ({"source": "rulebook"}, "source: goes in the data file"),
        ({"duel_free": "v2"}, "duel_free: is the first space"),
        ({"dungeon_exit": "e33"}, 'dungeon_exit: "e33" is on no path; did you mean "e3"'),
        ({"dungeon_exit": "start"}, "dungeon_exit: should be a coloured space"),
        ({"dungeon_exit": "yard"}, "dungeon_exit: should be a space on a path"),
        ({"start": "yard"}, "start: should be a space on a path"),
        ({"jumps": {"v1": "v2"}}, 'unknown key "jumps"'),
        ({"gaps": ["v3 w3"]}, 'gaps: none leads to "yard"'),
        ({"gaps": ["v3 w3 yard"]}, 'gaps: "v3 w3 yard": should be its two ends'),
        ({"gaps": ["v3 v4", "r5 yard"]}, 'gaps: "v3 v4": a path joins these'),
        ({"gaps": ["r5 yard", "yard r5"]}, 'gaps: "yard r5": is listed twice'),
        ({"gaps": ["start yard"]}, "no gap may touch the start"),
        ({"colours": COLOURS | {"red": "v1"}}, 'colours: red: "v1" is blue already'),
        ({"colours": {"red": " ".join(COLOURS.values())}}, "the board's colours are red"),
    ],
)
def test_a_faulty_board_is_refused_by_its_entry(change, cause, here):
    with pytest.raises(InputError, match=cause):
        jagd(board=write(here / "mine.toml", BOARD | change))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"board": "windng"}, 'board: there is no board "windng"; did you mean "winding"'),
        ({"spell_cards.glove": -1}, "spell_cards: glove: should be from 0"),
        ({"spell_cards.bridge": 0}, "spell_cards: bridge: with none"),
        ({"fate_cards.blue": ["2 spells"]}, 'fate_cards: blue: "2 spells" is no fate card'),
        ({"fate_cards.blue": []}, "fate_cards: blue: should list 1 to"),
        ({"dungeon_fee": 9}, "dungeon_fee: nobody could pay 9, and max_bottles is 8"),
        ({"bottles": 2, "start_bottles": 0}, "dungeon_fee: nobody could pay 3, and bottles is 2"),
        ({"red_die": [8]}, "lowest toll, 9"),
        ({"bottles": 23}, "bottles: 6 players start with 24"),
        ({"start_spells": 5}, "spell_cards: 6 hands and the display take 33"),
        ({"extra_bottles": [0, 1]}, "extra_bottles: lists 2 seats"),
        ({"extra_spell": ["speed"] * 6}, 'extra_spell: the deck has only 3 of "speed"'),
        ({"duel_debt": "all"}, 'duel_debt: should be "margin", or from 0'),
    ],
)
def test_components_that_cannot_be_played_are_refused(rules, cause):
    with pytest.raises(InputError, match=cause):
        jagd(**rules)


def test_a_face_that_looks_like_a_slip_is_pointed_out():
    assert not notices_on(jagd().settings)
    assert "red_die: it has a face of 44" in notices_on(jagd(red_die=[1, 2, 44]).settings)[0]


def test_fate_cards_may_be_typed_loosely():
    loose = jagd(**{"fate_cards.blue": ["Flight ", "+ 1 spells", "\u22122 Bottle"]})
    assert loose.settings.fate_cards["blue"] == ["flight", "+1 spell", "-2 bottles"]

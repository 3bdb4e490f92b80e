"""`board`: a board file, drawn."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

import fairfang
from fairfang.analyses.board import read_board
from fairfang.reports.svg.board_layout import lay_out
from helpers import BOARDS, EXAMPLES, ROOT, match

FILES = [
    *sorted(ROOT.glob("kernels/**/boards/*.toml")),
    *sorted(EXAMPLES.glob("data/*_board.toml")),
]


def drawn(here, text):
    (here / "b.toml").write_text(text)
    return read_board("b.toml", None)[0]


def least_gap(places):
    return min(abs(a - b) for a, b in combinations(places, 2))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_each_games_files_are_known_by_their_keys_and_no_squares_overlap(file):
    board, notices = read_board(str(file), None)
    assert not notices and least_gap(lay_out(board)) > 0.75
    assert ("homes" in board.groups) == (file.parent == BOARDS)


def test_the_command_draws_every_square_and_link(cli, here):
    (here / "b.toml").write_text(
        'paths = ["a1..a3", "x y"]\none_way = ["a3 a4"]\njumps = {a4 = "a1"}'
    )
    done = cli("board", "b.toml")
    assert "6 squares and 4 links, 1 of them one way" in done.stdout
    assert "nothing joins a1 to x, y" in done.stdout and "a4 to a1" in done.stdout
    page = (here / "b.drawing.html").read_text("utf-8")
    svg = ElementTree.fromstring(page[page.index("<svg") : page.index("</svg>") + 6])
    titles = [each.text for each in svg.findall(".//{*}title")]
    assert titles == ["a1", "a2", "a3", "x", "y", "a4"]
    assert sum(path.get("stroke-width") == "2.5" for path in svg.findall(".//{*}path")) == 4


def test_places_are_kept_and_a_line_is_shared_out(here):
    places = '[places]\n"a1..a3" = [[0, 0], [4, 0]]\n"a3, a4" = [[4, 0], [4, 2.0]]'
    assert lay_out(drawn(here, f'paths = ["a1..a4"]\n{places}')) == [0, 1, 2, 2 + 1j]


def test_squares_with_no_place_fall_between_those_with_one(here):
    places = lay_out(drawn(here, 'paths = ["a1..a5"]\nplaces = {a1 = [0, 0], a5 = [8, 0]}'))
    assert [place.real for place in places] == pytest.approx([0, 1, 2, 3, 4], abs=0.2)
    assert places[0] == 0 and places[-1].imag == 0


def test_a_long_track_is_folded(here):
    places = lay_out(drawn(here, 'one_way = ["0..100"]'))
    assert max(abs(a - b) for a, b in combinations(places, 2)) < 30 and least_gap(places) > 0.75


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ("a9 = [0, 0]", '"a9" is on no path'),
        ('a1 = "0, 0"', "is not a place"),
        ("a1 = [0, nan]", "is not a place"),
        ("a1 = [1, 2, 3]", "is not a place"),
        ('"a1..a3" = [0, 0]', "several"),
        ("a1 = [0, 0]\na2 = [0, 0]", '"a1" and "a2" are both at'),
        ('"a1..a3" = [[0, 0], [2, 0]]\na2 = [5, 5]', '"a2" is at .1.0, 0.0. already'),
    ],
)
def test_bad_places(here, places, message):
    with pytest.raises(fairfang.InputError, match=rf"b\.toml: places.*{message}"):
        drawn(here, f'paths = ["a1..a3"]\n[places]\n{places}')


def test_a_slip_is_told_as_the_boards_own_game_would(here):
    lanes = (BOARDS / "lanes.toml").read_text()
    with pytest.raises(fairfang.InputError, match='did you mean "castle"'):
        drawn(here, lanes.replace("castle =", "castel ="))
    drawn(here, lanes.replace("m3 e4", "m3 e44"))
    assert "dead ends at e44" in read_board("b.toml", None)[1][0]
    with pytest.raises(fairfang.InputError, match="is a scenario"):
        drawn(here, 'game = "pig.py"')
    with pytest.raises(fairfang.InputError, match="no board among its settings"):
        read_board("b.toml", "nosferatu")


def test_a_bundled_board_by_name():
    assert len(read_board("generated-3", "vampire-game")[0].groups["homes"]) == 4


@pytest.mark.parametrize("game", ["jagd-der-vampire", "vamp-order", str(EXAMPLES / "wildfire.py")])
def test_every_game_with_a_board_puts_its_seats_on_it(game):
    own = match({"game": game, "players": 3})
    state, narrator = own.blank()[0], own.game.narrator(own.settings, own.rules)
    own.game.setup(own.rules, state, fairfang.Dice())
    assert len(narrator.board(state).names) >= 10
    assert [who for who, _ in narrator.pieces(state) if isinstance(who, int)] == [0, 1, 2]

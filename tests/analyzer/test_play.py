"""`play`: a person in one seat, who sees what that seat may and no more."""

import re
import shutil

import pytest

import fairfang
from fairfang import InputError
from helpers import EXAMPLES, TOY_GAMES, edited, near

PIG, PARLOUR = EXAMPLES / "pig.py", TOY_GAMES / "parlour.py"


def played(source, *replies, **options):
    """All that is said to one who gives these replies, and then quits."""
    lines, left = [], iter(replies)
    fairfang.play(source, ask=lambda prompt: next(left, "quit"), say=lines.append, **options)
    return "\n".join(line.strip() for line in lines)


def replayed(source, **options):
    lines = []
    fairfang.replay(source, say=lines.append, **options)
    return "\n".join(line.strip() for line in lines)


def test_one_who_takes_over_a_game_and_chooses_alike_meets_the_same_game():
    told = replayed(PIG, game=3, players=2)
    later = told[told.index("Turn 6: seat 2") :]
    own_turns = re.findall(r"Turn \d+: seat 2\n(.*?)(?:\n\n|$)", later, re.S)
    replies = re.findall(r"Roll\? (\w+)", "".join(own_turns))
    said = played(PIG, *replies, game=3, players=2, seat=2, turn=6)
    assert "Turn 6. You are seat 2." in said and "Turn 5" not in said
    assert said.splitlines()[-1] == told.splitlines()[-1]


def test_undo_goes_back_one_choice_and_a_slip_is_asked_again():
    said = played(PIG, "undo", "roll", "2", "", "rool", "undo", "h", players=2)
    assert "You have made no choice yet." in said and 'did you mean "roll"' in said
    assert said.count("pot: 0 -> 5") == 1 and "points (seat 1): 0 -> 5" in said


@pytest.mark.parametrize("kind", ["card", "burnt", "number", "signs"])
def test_games_that_differ_only_in_secrets_look_the_same(kind):
    def seen(game):
        said = played(PARLOUR, "look", game=game, seat=2, rules={"kind": kind})
        return said.partition("\n")[2]

    assert len({seen(game) for game in range(1, 7)}) == 1


def test_a_shown_card_is_seen_and_the_chances_go_by_it():
    told = replayed(PARLOUR, rules={"kind": "shown"})
    card = int(re.search(r"hand \(seat 1\): holds #(\d)", told)[1])
    said = played(PARLOUR, "chances", seat=2, rules={"kind": "shown"})
    assert f"hand (seat 1): holds #{card}" in said
    chances = dict(re.findall(r"(?m)^(\d): (\d+)%", said))
    assert chances.pop(str(2 - card // 2 * 2)) == "0"
    assert near(int(*chances.values()) / 100, 0.5, 0.25, 2000)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seat": 3}, "from 1 to 2, not 3"),
        ({"turn": 999}, "no choice from turn 999 on. Seat . wins"),
    ],
)
def test_a_seat_or_a_turn_that_is_not_there_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        played(PIG, players=2, **options)


def test_the_first_card_of_a_list_is_shown_where_it_lies(here):
    shutil.copy(TOY_GAMES / "stall.csv", here)
    changes = [
        ("    scored: PerSeat[int]", "    scored: PerSeat[int]\n    shelf: Array[int, 2]"),
        ("import Card,", "import Array, Card,"),
        ("    for hand in", "    state.shelf[1] = rules.cards.find('Club')\n    for hand in"),
        ("    archery =", "    assert rules.cards[state.shelf[0]].power\n    archery ="),
    ]
    game = edited(here, TOY_GAMES / "stall.py", *changes)
    for said in played(game, players=2), replayed(game, players=2):
        assert "shelf[0]: Sword" in said and "shelf[1]: Club" in said

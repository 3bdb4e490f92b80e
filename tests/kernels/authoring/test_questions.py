"""Rules that ask in mid-turn: what questions give, and the slips that are found in them."""

from dataclasses import replace
from enum import IntEnum

import pytest

import fairfang
from fairfang import (
    PASS,
    Bag,
    Deck,
    Game,
    GameError,
    Hidden,
    InputError,
    PerSeat,
    Pile,
    Private,
    Table,
    copy,
)
from fairfang_kernels.engine.crosscheck import CrossCheck
from fairfang_kernels.engine.match import interpreted
from fairfang_kernels.engine.secret_traces import try_redeal
from fairfang_kernels.engine.secret_variables import secret_in_a_variable
from fairfang_kernels.model.table import blank
from helpers import EXAMPLES, PIG_IN_MOVES, ROOT, TOY_GAMES, edited, match, near

DECKBUILDER = ROOT / "benchmarks" / "deckbuilders" / "deckbuilder.py"
PARLOUR, ORCHARD = TOY_GAMES / "parlour.py", EXAMPLES / "orchard.py"


class Suit(IntEnum):
    CUPS = 1
    DARK_SWORDS = 2


class Plain(Table):
    count: int


def played(script):
    """Play one turn in Python. Gives what the strategy was asked, and the replay's lines."""
    asked, lines = [], []

    def turn(rules, state, dice):
        script(state)
        state.tie()

    def noting(rules, state, moves, dice):
        asked.append((state.seat, state.question, list(moves), state.answer("a")))
        return moves[-1]

    game = Game(title="T", players=[3], state=Plain, turn=turn, strategies=[noting])
    fairfang.replay(game, interpreted=True, say=lines.append)
    return asked, [line.strip() for line in lines]


def test_options_keep_their_order_and_a_single_one_is_the_answer_unasked():
    def script(state):
        assert state.choose(1, "a", [7, 7]) == 7
        assert state.choose(1, "b", [5, -2, 5, 0], optional=True) is None
        assert state.choose(2, "a", [], optional=True) is None
        assert state.confirm(2, "c") is True
        assert state.choose(0, "d", list(Suit)) is Suit.DARK_SWORDS
        assert (state.seat, state.question) == (0, "")

    asked, lines = played(script)
    assert asked == [(1, "b", [5, -2, 0, PASS], 7), (2, "c", [0, 1], PASS), (0, "d", [1, 2], None)]
    told = [
        "A (seat 2)? 7. No other option.",
        "B (seat 2)? Pass. Or: 5; -2; 0.",
        "C (seat 3)? Yes.",
    ]
    assert [line for line in lines if "?" in line] == [*told, "D? Dark swords. Or: cups."]


def test_all_seats_choose_at_once_but_one_that_is_out_and_has_no_options():
    def script(state):
        state.knock_out(1)
        assert state.choose_at_once("a", [range(3), [], (4,)]) == [2, PASS, 4]
        state.bring_back(1)
        assert (state.seats_in(), state.seat_after(0)) == (3, 1)

    assert played(script)[0] == [(0, "a", [0, 1, 2], None)]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (lambda state: state.choose(1, "a", []), 'seat 2 has no options for "a", on turn 1'),
        (lambda state: state.choose(3, "a", [1]), "seat 3 is not at the table"),
        (lambda state: state.choose(0, "a", [20_000]), "within ±16383, not 20000"),
        (lambda state: state.choose(0, "a", ["x", "y"]), "whole number.* not 'x'"),
        (lambda state: state.choose(0, "a", [1, None]), "whole number.* not None"),
        (lambda state: copy(state).confirm(0, "a"), "only `turn` and what it calls can ask"),
        (lambda state: state.choose_at_once("a", [[1]]), "options for each of the 3 seats"),
        (lambda state: [state.choose(0, "a", [1]) for _ in range(10_001)], "turn 1 never ends"),
    ],
)
def test_a_bad_question_is_a_fault_at_its_line(script, message):
    with pytest.raises(GameError, match=message) as fault:
        played(script)
    assert fault.value.line.number == script.__code__.co_firstlineno


def test_a_question_in_setup_or_with_apply_is_a_fault():
    def ask(rules, state, dice):
        state.confirm(0, "a")

    game = Game(title="T", players=[2], state=Plain, setup=ask, turn=ask)
    with pytest.raises(GameError, match="ask in the first turn"):
        fairfang.run(game, interpreted=True)
    game = Game(title="T", players=[2], state=Plain, setup=ask, apply=lambda r, s, m, d: None)
    with pytest.raises(GameError, match="only a game with `turn` can ask"):
        fairfang.run(game, interpreted=True)
    with pytest.raises(TypeError, match="in place of `begin_turn`, `legal` and `apply`"):
        replace(game, turn=ask)


def test_a_state_may_have_fields_named_as_the_new_methods(here):
    fields = "    pot: int", "    question: int\n    answer: bool\n    choose: int\n    pot: int"
    use = "state.pot += roll", "state.question = state.choose = roll; state.pot += state.question"
    rates = [
        fairfang.run(game, players=2, games=500).cells[0].wins
        for game in (edited(here, PIG_IN_MOVES, fields, use), PIG_IN_MOVES, EXAMPLES / "pig.py")
    ]
    assert rates[0] == rates[1] == rates[2]  # and Pig plays the same with `turn`


def test_the_deck_builder_plays_as_its_twin_with_phases_does():
    games = 40_000
    cell = fairfang.run(DECKBUILDER, players=2, games=games).cells[0]
    assert near(cell.win_rate[0].mean, 0.549, 0.25, games)
    assert near(cell.turns.mean, 37.6, 8**2, games / 4)  # the twin's figure is rounded
    assert cell.usage["buy"]["Province"].times.mean == pytest.approx(4, abs=0.05)


def test_tuples_break_ties():
    state = blank(Plain, 3)
    state.win_highest([(5, -2), (5, -1), (5, -1)])
    assert state.winners == 0b110


def test_private_must_be_a_seats_own():
    class Wrong(Table):
        hand: Private[Pile[3]]

    with pytest.raises(TypeError, match=r"`hand` is Private.*PerSeat\[Private"):
        Game(title="T", players=[2], state=Wrong, turn=lambda rules, state, dice: None)


def sitting(game, **rules):
    return match({"game": str(game), "players": 2, "rules": rules}).sitting


HALF = '    half = state.choose(1, "half"'


@pytest.mark.parametrize(
    ("kind", "changes", "message"),
    [
        (
            "card",
            [
                (HALF, "    card = state.hand[0][0]\n" + HALF),
                ("else state.hand[0][0]", "else card"),
            ],
            '`card` keeps a secret from seat 2 while "(half|guess)" is asked',
        ),
        (
            "number",
            [("state.number[0] = ", "state.number[0] = n = "), ("(state.number[0] if", "(n if")],
            "`n` keeps a secret from seat 2",
        ),
        (
            "cards",
            [
                ('said = state.choose_at_once("say", ', "options = ("),
                (
                    "        assert all(",
                    '        said = state.choose_at_once("say", options)\n        assert all(',
                ),
            ],
            "`options` keeps a secret .* inside the call's brackets",
        ),
        ("card", [("[0, 2, 2, 0]", "[9, *state.hand[0]]")], 'options of "half" go by a secret'),
    ],
)
def test_a_secret_outside_the_state_is_found_and_stops_agents(here, kind, changes, message):
    game = edited(here, PARLOUR, *changes)
    assert secret_in_a_variable(sitting(PARLOUR, kind=kind)) is None
    with pytest.raises(InputError, match=f"search would peek: .*line .*{message}"):
        match({"game": str(game), "rules": {"kind": kind}, "strategies": "search"})


@pytest.mark.parametrize("game", [DECKBUILDER, ORCHARD, EXAMPLES / "masquerade.py"])
def test_variables_that_hold_no_secret_pass(game):
    assert secret_in_a_variable(sitting(game)) is None


def refereed(game):
    own = match({"game": str(game), "players": 2})
    check = CrossCheck(own, interpreted(own.game), 1)
    check.play(20)
    check.compare(300, 60)
    return own.game, check.referee.positions


def test_a_strategy_that_reads_a_secret_is_found(here):
    peek = 'state.answer("half") + dice.below(2)', 'state.answer("half") + state.hand[0][0] % 2'
    with pytest.raises(
        GameError, match='`steady` peeks at secrets: on turn 1, seat 2, asked "guess"'
    ):
        refereed(edited(here, PARLOUR, peek))


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("state.deck.pile.draw()", "loses card"),
        ("state.deck.pile[0] = state.deck.pile[1]", "loses card"),
        ("state.deck.redeal(state.hand, 9, dice)", "changes its own `hand`, which seat . plainly"),
        ("state.deck.reshuffle(dice)", "changes the number of cards in `deck.pile`"),
        ("state.turns += 1", "changes `turns`"),
    ],
)
def test_a_redeal_by_hand_that_changes_what_is_plainly_seen_is_found(here, slip, message):
    game, positions = refereed(EXAMPLES / "clans.py")
    assert try_redeal(game, positions).fault is None

    def redeal(rules, state, seat, dice):
        game.redeal(rules, state, seat, dice)
        exec(slip, {"state": state, "dice": dice})

    with pytest.raises(GameError, match=f"`redeal` {message}"):
        raise try_redeal(replace(game, redeal=redeal), positions).fault


class Holdings(Table):
    deck: PerSeat[Hidden[Deck[9]]]
    hand: PerSeat[Private[list[int]]]
    goods: PerSeat[Private[Bag[2]]]


def pools_of(setup, turn=lambda rules, state, dice: state.confirm(0, "a")):
    game = Game(title="T", players=[2], state=Holdings, setup=setup, turn=turn)
    return [len(pool.stock) for pool in match({"game": game}).dealing.pools]


def test_cards_mix_as_narrowly_as_is_safe():
    def own_decks(rules, state, dice):
        for seat in range(2):
            state.deck[seat].pile = [seat, 2, 3, 4]
            state.deck[seat].shuffle(dice)
            state.deck[seat].deal(state.hand[seat], 2, dice)
            state.goods[seat].add(1)

    def split_deck(rules, state, dice):
        own_decks(rules, state, dice)
        state.deck[0].pile[0], state.hand[1][0] = state.hand[1][0], state.deck[0].pile[0]

    def pass_a_card(rules, state, dice):
        if hand := state.hand[state.seat]:
            hand.remove(card := state.choose(state.seat, "pass", hand))
            state.hand[1 - state.seat].add(card)

    def burn_a_card(rules, state, dice):
        state.confirm(0, "a")
        if state.turns == 2:
            state.deck[0].draw(dice)

    # One for each seat, or one for the table; and then one for the bags, which hold other kinds
    assert pools_of(own_decks) == [0, 0, 0]
    assert pools_of(split_deck) == pools_of(own_decks, pass_a_card) == [0, 0]
    assert pools_of(own_decks, burn_a_card) == [8, 0]


def test_agents_refuse_a_deck_that_is_not_declared(here):
    game = edited(here, ORCHARD, ("Hidden[Deck[60], MARKET]", "Deck[60]"))
    with pytest.raises(InputError, match=r"search would see the cards in the `stock\.pile`"):
        match({"game": str(game), "players": 2, "strategies": "search"})

"""`worth`, on a game whose worths are known exactly."""

import shutil
from functools import cache

import numpy as np
import pytest

import fairfang
from fairfang import InputError
from fairfang.analyses.worth.dealt_cards import effect_of
from fairfang.analyses.worth.takers import _share
from fairfang.reports.formats import csv
from fairfang.reports.sections.worth import option_picture
from fairfang_kernels.engine.named_options import choosable, dealt_by_luck
from fairfang_kernels.engine.twins import TurnReplayer
from fairfang_kernels.play.bans import Ban, ban_filter
from helpers import EXAMPLES, ROOT, TOY_GAMES, at_least, covers, edited, match, tilt

STALL = {"game": str(TOY_GAMES / "stall.py")}
QUICK = {"effort": 0.002, "games": 1500}
# For one player. With two, each is half as much.
TRUTH = {"Bow": 0.3, "Arrows": 0.3, "Sword": 0.2, "Charm": 0.1, "Pebble": -0.05, "Shell": -0.05}

pytestmark = pytest.mark.usefixtures("no_quick_check")


@cache
def stall():
    return fairfang.worth(STALL, **QUICK)


def test_each_option_and_the_pair_is_found_alone_and_among_rivals():
    result = stall()
    assert len(result.options) == 2 * 9
    for option in result.options:
        truth, found = TRUTH.get(option.name, 0) / option.players, option.worth
        assert abs(found.mean - truth) <= found.high - found.low  # four standard errors
        if option.table:
            assert option.verdict == ("valuable" if truth else "never worth taking")
            assert option.taken.mean == pytest.approx(float(bool(truth)), abs=0.02)
    together = [set(pair.names) for pair in result.pairs if pair.are_better_together]
    assert together == [{"Bow", "Arrows"}] * 2 and len(result.pairs) > 2


def test_it_is_saved_shown_and_drawn(here, capsys):
    for kind in "json", "md":
        fairfang.save(stall(), here / f"worth.{kind}")
    assert fairfang.load(here / "worth.json") == stall()
    assert len(csv.render(stall(), False, None).splitlines()) == 1 + 2 * 9
    fairfang.show(stall())
    shown = " ".join(capsys.readouterr().out.split())
    assert "Club, Stick and Twig are never worth taking" in shown
    assert "Worth more together: " in shown


def test_a_heavy_burden_is_not_lost_behind_many_slight_ones(capsys):
    first = stall().options[0]

    def dealt(name, worth, verdict):
        found = fairfang.Estimate(worth, worth - 0.01, worth + 0.01)
        own = {"name": name, "worth": found, "verdict": verdict, "table": None}
        return first.model_copy(update=own)

    options = [dealt(f"Idle {n}", 0.001, "undecided") for n in range(60)]
    options += [dealt(f"Slight {n}", -0.03, "burden") for n in range(9)]
    options += [dealt("Kraken", -0.2, "burden")]
    result = stall().model_copy(update={"options": options, "pairs": []})
    fairfang.show(result)
    shown = " ".join(capsys.readouterr().out.split())
    assert "Kraken, Slight 0" in shown and "Kraken (dealt)" in shown and "are dealt it" in shown
    assert option_picture(result, result.cases[0]).rows[-1].label == "Kraken"


def test_intervals_cover_the_truth_and_like_cards_give_no_finding():
    # With no Sword and no Club, the learners take two like cards in turn.
    alike = {"cards.Sword.power": 0, "cards.Club.power": 0}
    seeds = range(1, 7)
    results = [
        fairfang.worth(STALL, ["Stick", "Twig", "Bow"], players=1, rules=alike, seed=seed, **QUICK)
        for seed in seeds
    ]
    options = [option for result in results for option in result.options]
    covered = sum(covers(option.worth, TRUTH.get(option.name, 0)) for option in options)
    assert covered >= at_least(0.95, len(options))
    assert all((option.verdict == "undecided") == (option.name != "Bow") for option in options)


def test_the_interval_for_a_dealt_card_allows_for_the_seat_and_for_shared_games():
    rng, hits, trials = np.random.default_rng(0), 0, 300
    for _ in range(trials):
        held = rng.random((400, 2)) < [0.7, 0.2]  # the stronger seat is dealt it more often
        first_wins = rng.random(400) < 0.6 + 0.1 * held[:, 0] - 0.1 * held[:, 1]
        effect, error = effect_of(
            held * 1.0, np.c_[first_wins, ~first_wins] * 1.0, np.ones((400, 2))
        )
        hits += abs(effect - 0.1) <= 1.96 * error
    assert at_least(0.95, trials) <= hits < trials


def test_a_price_is_a_real_choice_where_it_suits_only_some_players(capsys):
    knack = {"cards.Sword.power": 35, "knack": 10}  # at a cost of 3, it beats a Club with a Charm
    result = fairfang.worth(
        STALL, ["Sword"], price="cost", players=1, rules=knack, effort=0.01, games=1500
    )
    (price,) = result.prices
    taken = {point.value: point.taken.mean for point in price.curve}
    assert list(taken) == [0, 1, 2, 3, 4] and taken[1] > 0.9 > 0.1 > taken[4]
    assert (price.real_choice, price.suggested) == ([3], 3)
    fairfang.show(result)
    assert "cards.Sword.cost = 3" in capsys.readouterr().out


def test_a_card_is_banned_where_it_is_come_by():
    own = match({"game": str(ROOT / "benchmarks/deckbuilders/deckbuilder.py"), "players": 2})
    titles = [usage.title for usage in own.game.usage_tables()]
    assert {titles[table] for ((table, _),) in choosable(own).values()} == {"buy"}
    assert dealt_by_luck(own) == []
    assert len(dealt_by_luck(match({"game": str(EXAMPLES / "clans.py"), "players": 2}))) > 5


def test_a_ban_on_what_usage_counts_forbids_the_moves_that_add_to_it():
    own = match({"game": str(EXAMPLES / "clans.py"), "players": 2})
    state, allowed = TurnReplayer(own.sitting).set_up(1), ban_filter(own.game)
    state.hand[0] = [0, 1, 2]
    for offered, left in ([0, 1, 2], [0, 2]), ([1], [1]):
        moves, kept = fairfang.Moves(), fairfang.Moves()
        for move in offered:
            moves.add(move)
        allowed(own.rules, state, moves, [Ban(table=0, kind=1)], kept)
        assert kept == left


@pytest.mark.parametrize(
    ("scenario", "options", "message"),
    [
        (STALL, {"cards": ["Swort"]}, 'did you mean "Sword"'),
        (STALL, {"price": "cost"}, "say which cards"),
        (STALL, {"cards": ["Sword"], "price": "costs"}, 'did you mean "cost"'),
        (STALL, {"cards": ["Charm"], "price": "cost"}, "is dealt"),
        (tilt(), {}, "names no cards or actions"),
    ],
)
def test_bad_input_is_refused_before_any_training(scenario, options, message):
    with pytest.raises(InputError, match=message):
        fairfang.worth(scenario, **options)


CHOICES = """def card_taken(rules, state, move):
    return move if move in (1, 2, 3) else None


def takes_the_bow(rules, state, move):
    return move == 4


def nothing_taken(rules, state, move):
    return None


GAME = Game("""


def with_choices(here, choices):
    """The stall, in which a move names a card only through `choices`."""
    shutil.copy(TOY_GAMES / "stall.csv", here)
    change = "GAME = Game(", CHOICES + choices
    return {"game": str(edited(here, TOY_GAMES / "stall.py", change))}


def test_choices_name_what_a_move_takes_and_one_that_is_never_offered_is_told(here):
    choices = 'choices={card_taken: "cards", takes_the_bow: ["yew"], nothing_taken: ["Moon"]},'
    scenario, names = with_choices(here, choices), ["yew", "Club", "Moon"]
    found = {o.name: o for o in fairfang.worth(scenario, names, players=1, **QUICK).options}
    yew, club, moon = map(found.get, names)
    assert abs(yew.worth.mean - TRUTH["Bow"]) <= yew.worth.high - yew.worth.low
    assert (yew.verdict, yew.table) == ("valuable", "takes the bow") and yew.taken.mean > 0.98
    assert (club.verdict, moon.verdict) == ("never worth taking", "never a choice")
    assert (moon.worth.mean, moon.taken.mean) == (0, 0)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ("choices=[card_taken],", "its choices as in"),
        ('choices={card_taken: "card"},', 'did you mean "cards"'),
        ('choices={_end_alone: ["x"]},', r"_end_alone should take \(rules, state, move\)"),
    ],
)
def test_choices_of_the_wrong_form_are_refused(here, choices, message):
    with pytest.raises((InputError, fairfang.GameError), match=message):
        fairfang.worth(with_choices(here, choices))


def test_each_role_has_its_own_options_and_takers(capsys):
    result = fairfang.worth(str(TOY_GAMES / "gate.py"), **QUICK)
    found = {(option.role, option.name): option for option in result.options}
    assert set(found) == {("raider", "ram"), ("raider", "wait"), ("guard", "bar"), ("guard", "nap")}
    assert found["raider", "ram"].taken.low > 0.75  # at a barred gate, either will do
    bar = found["guard", "bar"]
    assert abs(bar.taken.mean - 0.25) <= bar.taken.high - bar.taken.low
    assert abs(bar.worth.mean - 0.25 * 0.8) <= bar.worth.high - bar.worth.low
    assert found["guard", "nap"].verdict == "never worth taking"
    fairfang.show(result)
    assert "As guard: " in capsys.readouterr().out


def test_a_card_that_all_take_who_are_offered_it_is_no_real_choice_however_scarce():
    share = _share(np.array([1, 0, 0, 1] * 100), np.array([1, 0, 0, 1] * 100))
    assert share.mean == 1 and 0.97 < share.low < 1
    assert _share(np.zeros(9), np.zeros(9)) is None

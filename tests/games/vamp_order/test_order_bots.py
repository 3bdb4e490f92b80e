"""Vamp Order whole, compiled: its strategies, its invariants, and search."""

import pytest
from order import GAME, Order

import fairfang
from fairfang_kernels.engine.crosscheck import CrossCheck
from fairfang_kernels.engine.match import compiled
from fairfang_kernels.games.vamp_order.bots.trips import stay_worth
from fairfang_kernels.games.vamp_order.bots.view import BotView, look_ahead
from fairfang_kernels.games.vamp_order.bots.visits import deal_worth, shopping_worth
from fairfang_kernels.games.vamp_order.market import price
from fairfang_kernels.games.vamp_order.names import (
    BAR,
    CEMETERY,
    DRACULAS_CASTLE,
    FOREST,
    HUMAN_VILLAGE,
    TRADED,
)
from fairfang_kernels.games.vamp_order.printed import PRIMARY, SHARED
from fairfang_kernels.games.vamp_order.state import CHAMBER, NOBODY, PASS
from fairfang_kernels.model.settings import guesses_in, mark_of
from helpers import match, write
from script import seeded

pytestmark = pytest.mark.usefixtures("no_quick_check")

STRATEGIES = "hunter", "merchant", "minion_keeper", "socialite"


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_each_wins_over_four_games_in_five_against_two_at_random(strategy):
    scenario = {"game": GAME, "players": 3, "strategies": ["random", "random", strategy]}
    assert fairfang.run(scenario, games=300).cells[0].win_rate[2].low > 0.8


@pytest.mark.parametrize("place", range(5))
def test_under_any_guesses_invariants_hold_nobody_peeks_and_python_agrees(place):
    """A whole game in Python, with a redeal at every choice; each strategy has one."""
    usual, dice = match({"game": GAME}).settings, seeded(place)
    values = {
        key: mark_of(usual, key).plausible(mark_of(usual, key).folder) for key in guesses_in(usual)
    }
    rules = {key: own[dice.below(len(own))] for key, own in values.items()}
    rules["recall"] = ["none", "perfect"] * 3
    strategy, players = (*STRATEGIES, "random")[place], (2, 2, 3, 2, 5)[place]
    own = match({"game": GAME, "players": players, "strategies": strategy, "rules": rules})
    trial = CrossCheck(own, compiled(own), seed=place)
    trial.play(1000)
    assert not trial.endless()
    (number, turns), *_ = trial.first_games.values()
    assert trial._difference(number, turns) == ""


def test_every_compiled_game_has_twenty_rounds_and_three_high_tables():
    own = match({"game": GAME, "players": 6, "strategies": [*STRATEGIES, "random", "random"]})
    kernel = compiled(own)
    for number in range(1, 101):
        _, state = own.play_until(10_000, kernel, 1, range(number, number + 1))
        assert (state.over, state.round, state.high_tables) == (True, 20, 3)
        assert all(invariant(own.rules, state) for invariant in own.game.invariants)


def test_each_has_its_own_style():
    result = fairfang.run(
        {"game": GAME, "players": 3, "games": 500, "sweep": {"strategies": STRATEGIES}}
    )
    marks = [
        ("actions", "laboratory"),
        ("actions", "bank"),
        ("deeds", "hire a pupil in rounds 1-4"),
        ("chambers", "influence"),
    ]
    for own, (table, name) in zip(result.cells, marks, strict=True):
        others = [cell.usage[table][name].times.high for cell in result.cells if cell is not own]
        assert own.usage[table][name].times.low > max(others), name


def test_a_bot_sheds_its_fear_before_the_end():
    table = Order().has(fear=4).put(0, HUMAN_VILLAGE)
    table.state.round = 20
    assert {move // 3 for move in table.moving().choices("hunter", 3)} == {FOREST}


def test_a_bot_starts_with_its_largest_stock_so_as_to_alternate():
    table = Order().has(ring=2, red=3).turn("table").play(PASS)
    assert table.choices("hunter", 5) == {CHAMBER + 5}


def test_a_bot_that_waits_lets_a_rival_expel_it():
    table = Order().has(red=3).has(1, ring=1, coin=3)
    table.v[0].chamber, table.state.round = 5, 20
    table.turn("table").play(PASS)
    assert table.choices("hunter(waits=true)", 3) == {PASS} != table.choices("hunter", 3)


def test_an_expelled_bot_goes_by_its_own_coins_and_not_the_casters():
    def shifts(own, casters):
        table = Order().by_day(DRACULAS_CASTLE).put(0, BAR, PRIMARY).has(coin=own)
        table.holds(1, "shove").has(1, dark=3, coin=casters).turn("move", 1)
        return table.play(table.card("shove"), BAR, PASS, PASS).choices("socialite", 2)

    assert shifts(0, 0) == shifts(0, 12) != shifts(12, 0)


def test_a_bot_does_not_wake_a_rival_at_the_last_table_for_nothing():
    table = Order().has(dark=1, ring=1, red=3).holds(0, "table_shove")
    table.v[1].chamber, table.state.round = 5, 20
    assert table.turn("table").choices("hunter", 2) == {PASS}
    assert table.has(dark=1, ring=1).choices("hunter", 2) == {table.card("table_shove")}


def view_at(table):
    view = BotView()
    look_ahead(table.rules, table.state, view)
    return table.rules, table.state, view


def test_a_bot_counts_its_coins_once_at_the_market():
    known = view_at(Order().has(coin=2).moving())
    affordable = [good for good in range(TRADED) if price(*known[:2], good) <= 2]
    deals = [deal_worth(*known, good, 0) for good in affordable]
    assert sum(deal > 0 for deal in deals) > 1 and shopping_worth(*known) == max(deals)


@pytest.mark.parametrize("site", [HUMAN_VILLAGE, CEMETERY])
def test_a_bot_expects_less_for_each_rival_who_acts_before_it(site):
    def worth(*there):
        table = Order(4).lay(0, "miller").buries("duchess").has(2, dark=5, coin=5)
        for seat in there:
            table.put(seat, site, SHARED)
        rules, state, view = view_at(table.turn("move", 2))
        view.wanted = NOBODY
        return stay_worth(rules, state, view, site, SHARED)

    assert worth(0, 1) < worth(0) < worth() == worth(2, 3)


def test_nobody_is_van_helsings_commonest_target_if_he_never_moves():
    (cell,) = fairfang.run(GAME, players=2, games=20, rules={"van_helsing_moves": False}).cells
    assert cell.metrics["chased_most"].mean == 0 and "chased_most_won" not in cell.metrics


@pytest.mark.parametrize(("cost", "power"), [("3 red, 1 coin", 2), ("10 ring, 1 coin", 5)])
def test_a_further_chamber_of_mixed_cost_does_not_lead_the_bots_astray(here, cost, power):
    usual = match({"game": GAME}).settings.model_dump()["chambers"]
    chambers = usual | {"mixed": {"cost": cost, "power": power}}
    data = write(here / "box.toml", {"chambers": {"source": "rulebook", "value": chambers}})
    scenario = {"game": GAME, "players": 3, "games": 300}
    ours, theirs = (fairfang.run(scenario | more).cells[0] for more in ({}, {"data": data}))
    assert theirs.metrics["mean_score"].high > ours.metrics["mean_score"].low


def test_the_bots_hire_pupils_that_are_worth_it():
    rules = {
        f"pupils.{name}.effects": "BONUS(noon, power, 2)" for name in ("clerk", "dancer", "gossip")
    }
    assert fairfang.run(GAME, players=2, games=200, rules=rules).cells[0].metrics["hires"].low > 0.5


def test_search_beats_random():
    scenario = {"game": GAME, "players": 2, "strategies": ["random", "search(iterations=40)"]}
    assert fairfang.run(scenario, games=16, rules={"noons": 2}).cells[0].win_rate[1].low > 0.5


def test_a_replay_tells_the_game_that_was_played():
    rules, said = {"strategies": "random"}, []
    (games,) = fairfang.raw_games(GAME, players=3, games=1, rules=rules)
    fairfang.replay(GAME, 1, players=3, rules=rules, say=said.append)
    assert f"after {games.turns[0]} turns, with a score of {games.score[0]}" in said[-1]
    for words in (
        "It is noon.",
        "The bids are",
        "Van Helsing goes after",
        "Picks: pass.",
        "After fear",
    ):
        assert any(words in line for line in said), words

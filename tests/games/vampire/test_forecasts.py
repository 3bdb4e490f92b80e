"""A forecast is only ever a short cut: with none, every game goes the same way."""

import pytest

from boards import grid_board, ladder_board
from fairfang_kernels.engine.match import compiled
from fairfang_kernels.games.vampire_game import GAME, forecasts, legal_moves, routes
from fairfang_kernels.play.playout import playout
from helpers import match, vampire

RULES = [
    {},
    {"board": "gauntlet", "may_stay": False, "exact_home": True},
    {"may_turn_back": True, "bitten_player": "stays", "garlic_per_space": 1},
    {"steer_vampire": "either_direction", "vampire_die": [0, 1, 32, 40]},
    {"board": "ladder.toml", "player_die": "d12", "garlic_per_space": 1},
    {"board": "grid.toml", "player_die": "d3", "steer_vampire": "two_dice"},
]


@pytest.fixture
def planned(here):
    (here / "ladder.toml").write_text(ladder_board(200))
    (here / "grid.toml").write_text(grid_board(9))

    def forget():
        for each in routes.plan_routes, forecasts.marks_of, forecasts.plan_flights:
            each.cache_clear()

    def plan(rules):
        forget()
        return match(vampire(players=4, strategies=["random", "runner"] * 2, rules=rules))

    yield plan
    forget()


@pytest.mark.parametrize("rules", RULES)
def test_games_are_the_same_without_them_and_however_marks_are_shared(rules, planned, monkeypatch):
    def rows():
        own = planned(rules)
        return own.play(compiled(own), 1, range(1, 3001)).tolist()

    usual = rows()
    monkeypatch.setattr(forecasts, "MARKS", 11)
    assert rows() == usual
    monkeypatch.setattr(forecasts, "MARKS", 1)  # every flight and square needs a closer look
    monkeypatch.setattr(routes, "FORECAST_WALKS_PER_SEAT", 0)
    assert rows() == usual


def test_most_turns_have_one(planned, monkeypatch):
    held, offer = [], legal_moves.offer_forecast
    monkeypatch.setattr(
        legal_moves, "offer_forecast", lambda *a: held.append(offer(*a)) or held[-1]
    )
    planned({}).play(playout(GAME), 1, range(1, 11))
    assert sum(held) > 0.85 * len(held) > 0

"""Agreement with an independent program in C, and how the strategies rank."""

import shutil

import pytest
from scene import BOARD, write_board

import fairfang
from boards import grid_board
from fairfang_kernels.engine.match import compiled
from fairfang_kernels.play.game_row import ENDING, METRICS, RESULT, TURNS
from helpers import BOARDS, match, near, vampire
from yardstick import yardstick

GAMES = 60_000
HARSH = {"bitten_player": "stays", "extra_turn": "attack", "garlic_per_space": 1}


@pytest.mark.skipif(not shutil.which("cc"), reason="the yardstick needs a C compiler")
@pytest.mark.parametrize(
    ("board", "seats", "rules"),
    [
        *[("lanes", ["runner"] * players, {}) for players in (2, 3, 4)],
        ("lanes", ["random"] * 3, {"vampire_start": "b5", "extra_turn": "never"}),
        ("lanes", ["runner"] * 2, {"player_die": "d20", "exact_home": True, "max_turns": 25}),
        ("gauntlet", ["runner"] * 4, {"vampire_start": "random"}),
        ("gauntlet", ["random", "runner", "random"], HARSH | {"may_stay": False}),
        ("gauntlet", ["runner"] * 3, {"vampire_die": [0, 0, 1, 9], "princesses_to_win": 1}),
        ("small", ["random"] * 4, HARSH | {"vampire_die": "d8", "max_consecutive_turns": 2}),
        ("small", ["runner"] * 4, {"bites_to_lose": 6, "exact_home": True, "may_stay": False}),
        ("grid", ["runner", "random", "random"], HARSH | {"player_die": [1, 1, 2, 5]}),
    ],
)
def test_agreement(here, board, seats, rules):
    write_board(here / "small.toml", BOARD)
    (here / "grid.toml").write_text(grid_board(6))
    folder = BOARDS if board in ("lanes", "gauntlet") else here
    rules = rules | {"board": str(folder / f"{board}.toml")}
    game = match(vampire(players=len(seats), strategies=seats, rules=rules))
    rows = game.play(compiled(game), 1, range(1, GAMES + 1))
    theirs = yardstick.simulate(len(seats), seats, GAMES, **rules)
    bites, saves, *_ = rows[:, METRICS:].reshape(GAMES, -1, len(seats)).sum(axis=2).T
    pairs = [
        *[(rows[:, RESULT] == 1 << seat, wins) for seat, wins in enumerate(theirs["wins"])],
        (rows[:, ENDING] == 1, theirs["survivals"]),
        (rows[:, ENDING] == -1, theirs["unfinished"]),
        (rows[:, TURNS], theirs["turns"]),
        (bites, theirs["bites"]),
        (saves, theirs["saves"]),
    ]
    for ours, total in pairs:
        assert near(ours.mean(), total / GAMES, 2 * ours.var(), GAMES)


@pytest.mark.parametrize("board", ["lanes", "gauntlet"])
def test_cautious_clearly_beats_runner_over_both_seats(board):
    sweep = {"strategies": [["cautious", "runner"], ["runner", "cautious"]]}
    first, second = fairfang.run(
        vampire(players=2, games=20_000, rules={"board": board}, sweep=sweep)
    ).cells
    assert (first.win_rate[0].low + second.win_rate[1].low) / 2 > 0.55


def test_the_garlic_strategy_is_saved_more_often():
    sweep = {"strategies": ["runner", "garlic"]}
    plain, fetching = fairfang.run(vampire(players=3, games=5000, sweep=sweep)).cells
    assert fetching.metrics["saves"].low > 10 * plain.metrics["saves"].high

"""`check`: the tests that every game should pass."""

import re
from collections.abc import Mapping
from typing import Any

from fairfang_kernels import random
from fairfang_kernels.engine.crosscheck import CrossCheck
from fairfang_kernels.engine.inspector import Inspector, board_to_map
from fairfang_kernels.engine.match import interpreted
from fairfang_kernels.engine.notices import notices
from fairfang_kernels.engine.secret_traces import try_redeal
from fairfang_kernels.engine.secret_variables import secret_in_a_variable
from fairfang_kernels.model.game import Game
from fairfang_kernels.play.referee import Position
from fairfang_kernels.support.faults import DataError, GameError

from ..execution.preflight import may_end, played_by, spread_over, strategies_in, without_agents
from ..execution.progress import Progress
from ..execution.runner import Runner
from ..execution.same_games import plays_one_game
from ..planning.cells import PlannedCell, most_demanding
from ..planning.plan import Plan, make_plan
from ..planning.scenario import Players, Source
from ..results.check import Check
from ..text import counted
from .replay.replay import GameTeller
from .session import open_session

COMPILED_GAMES = 10_000  # in each cell
# Play in Python gets a budget for each of those games, which all the cells share.
PYTHON_STEPS = 3
PYTHON_SECONDS = 0.006  # only a heavy game runs out of time before it runs out of steps
WHOLE_GAME_SECONDS = 30  # for each strategy's first cell, since some faults come late in a game
MOST_SCENARIO_CELLS = 24
TOLD_TURNS = 200  # the narrator is asked for its pieces after each of the first so many
REDEALT_POSITIONS = 500  # at most, over all the cells
BRIEF_SEARCH = "search(iterations=50)"
SEARCHED_TURNS = 200  # how much of a game that search plays, at most


def check(
    game: Source,
    *,
    games: int | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> Check:
    """Test a game for faults, at each player count with each of its strategies.

    `game` is a game's file or name, or a `Game`. It may also be a scenario, and then up to 24 of
    its cells are tried too. Each of these tables plays `games` compiled games, by default 10,000,
    and some of them again in plain Python, which tests the invariants and looks for peeking.
    The other options are those of `run`.

    It prints nothing, and gives a `Check`. A fault in the game is not raised, but listed there:

        found = fairfang.check("pig.py")
        assert found.passed, found.faults
    """
    try:
        scenario, runner = open_session(game, locals())
        return _check(
            make_plan(scenario.with_keys(games=games or COMPILED_GAMES, goals={})), runner
        )
    except (GameError, DataError) as error:
        fault = error if isinstance(error, GameError) else GameError(str(error))
        return Check(game.title if isinstance(game, Game) else str(game), [fault])


def _check(plan: Plan, runner: Runner) -> Check:
    game, games, seed = plan.game, plan.scenario.file.games, plan.scenario.file.seed
    cells = _cells_to_try(plan)
    kernel = runner.devices.processor(most_demanding(cells)).kernel
    found = Check(
        game.title,
        cells=len(cells),
        invariants=len(game.invariants),
        tested_peeking=game.has_secrets,
        has_cards=game.has_cards,
        open_roles=bool(game.sides),
        notices=notices(game, [cell.match.settings for cell in cells]),
    )
    endings_seen: set[int] = set()
    mixes_tried: set[frozenset[int]] = set()  # each is the strategies of one table
    repeating: list[PlannedCell] = []  # the cells in which every game is the same
    asked: set[str] = set()  # the questions
    stages = 0  # the most that any game ended
    positions: list[Position] = []  # in which to look for traces of the secrets
    runner.progress.expecting(len(cells) * games)
    for cell in cells:
        crosscheck = CrossCheck(cell.match, kernel, seed)
        mix = strategies_in(cell)
        least_seconds = 1 if mix in mixes_tried else WHOLE_GAME_SECONDS
        seconds = max(PYTHON_SECONDS * games / len(cells), least_seconds)
        try:
            with cell.replayable(seed):
                crosscheck.play(games)
                crosscheck.compare(PYTHON_STEPS * games // len(cells), seconds)
                if may_end(cell, plan) and (slip := crosscheck.endless() or crosscheck.idle_seat()):
                    raise slip
                # If no game was finished in Python, retelling one would take too long.
                if cell is cells[0] and crosscheck.compared:
                    _try_narrator_and_maps(cell, seed)
            if plays_one_game(cell, runner.devices, seed):
                repeating.append(cell)
        except GameError as fault:
            if _fingerprint(fault) not in map(_fingerprint, found.faults):
                found.faults.append(fault)
        mixes_tried.add(mix)
        met = crosscheck.referee.positions
        positions += met[:: len(met) * len(cells) // REDEALT_POSITIONS + 1]
        asked |= crosscheck.referee.questions
        stages = max(stages, crosscheck.referee.stages)
        found.compiled += crosscheck.played
        found.interpreted += crosscheck.compared
        found.open_roles &= not crosscheck.referee.has_redealt_roles
        endings_seen |= crosscheck.first_games.keys()
        runner.progress.played(games)
    if game.has_secrets and found.passed:
        _check_secrets(found, plan, positions, runner)
    if unasked := [name for name in game.questions if found.interpreted and name not in asked]:
        found.notices.append(f'`questions` has "{unasked[0]}", which no game in Python asked.')
    if found.interpreted and game.stages and stages != len(game.stages):
        found.notices.append(
            f"The game names {counted(len(game.stages), 'stage')}, but no game ended more than "
            f"{stages}: call state.end_stage() once for each."
            if stages < len(game.stages)
            else f"A game calls state.end_stage() {stages} times, but `stages` names fewer."
        )
    if repeating:
        found.notices.append(_same_game_notice(repeating, len(cells)))
    found.unseen_endings = [
        name for place, name in enumerate(game.endings) if place not in endings_seen
    ]
    return found


def _check_secrets(found: Check, plan: Plan, positions: list[Position], runner: Runner) -> None:
    """Add to a check what becomes of a game's secrets when they are dealt again."""
    redealt = try_redeal(plan.game, positions)
    tables = [cell.match.sitting for cell in played_by(plan, [random.__name__])]
    faults = [redealt.fault, *map(secret_in_a_variable, tables)]
    found.faults += [fault for fault in faults if fault][:1]
    found.redealt, found.dealt_in_part = redealt.dealt, redealt.partly
    found.seen_piles, found.remembered = redealt.untouched, redealt.remembered
    if found.passed:
        _try_search(plan, runner)


def _same_game_notice(repeating: list[PlannedCell], tried: int) -> str:
    """A notice that every game is the same in these cells, out of so many that were `tried`."""
    first = repeating[0]
    labels = " and ".join(dict.fromkeys(choice.label for choice in first.match.strategies))
    place = (
        f" in {len(repeating):,} of the {tried:,} combinations, as with "
        f"{counted(first.players, 'player')} played by {labels}"
    )
    return (
        f"Every game is the same{place if len(repeating) < tried else ''}, so `run` gives no "
        "verdict on it. If the dice should matter, look for a missing shuffle or roll."
    )


def _try_narrator_and_maps(cell: PlannedCell, seed: int) -> None:
    teller = GameTeller(cell, seed, 1, None, lambda line: None)
    teller.tell(keep_turns=TOLD_TURNS)
    teller.board_and_pieces()
    if cell.match.game.maps:
        inspector = Inspector(cell.match, in_python=True, on_compile=lambda: None)
        inspector.count(cell.match, seed, range(1, 2), len(board_to_map(cell.match).names))


def _try_search(plan: Plan, runner: Runner) -> None:
    """Have `search` play a game at each player count.

    Only agents have a redeal compiled, and play on from what it deals.
    """
    seed = plan.scenario.file.seed
    for cell in played_by(plan, [BRIEF_SEARCH]):
        think = runner.devices.thinker(cell.match)
        turns = min(SEARCHED_TURNS, cell.match.settings.max_turns)
        with cell.replayable(seed):
            cell.match.play_until(turns, interpreted(plan.game, think), seed, range(1, 2))


def _cells_to_try(plan: Plan) -> list[PlannedCell]:
    """Some of the scenario's cells, and each strategy at each player count, with no repeats."""
    names = [strategy.__name__ for strategy in plan.game.strategies]
    cells: list[PlannedCell] = []
    for cell in *spread_over(without_agents(plan), MOST_SCENARIO_CELLS), *played_by(plan, names):
        if not any(cell.match.is_like(other.match) for other in cells):
            cells.append(cell)
    return cells


def _fingerprint(fault: GameError) -> object:
    """What tells a fault from others. One turns up in many cells, with other numbers in it."""
    return fault.line, re.sub(r"[^a-z]+", "", fault.cause)[:30]

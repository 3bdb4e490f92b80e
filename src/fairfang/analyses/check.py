"""`check`: the tests that every game should pass."""

import re
from collections.abc import Mapping
from typing import Any

from fairfang_kernels.engine.crosscheck import CrossCheck
from fairfang_kernels.engine.inspector import Inspector, board_to_map
from fairfang_kernels.engine.match import interpreted
from fairfang_kernels.engine.notices import notices
from fairfang_kernels.model.game import Game
from fairfang_kernels.support.faults import DataError, GameError

from ..execution.preflight import may_end, played_by, spread_over, strategies_in, without_agents
from ..execution.progress import Progress
from ..execution.runner import Runner
from ..planning.cells import PlannedCell, most_demanding
from ..planning.plan import Plan, make_plan
from ..planning.scenario import Players, Source
from ..results.check import Check
from ..text import counted
from .replay.replay import GameTeller
from .session import open_session

GAMES = 10_000  # compiled, in each cell
STEPS = 3  # in Python, over all cells, for each of those games
SECONDS = 0.006  # likewise, which only a heavy game needs
WHOLE_GAME = 30  # seconds, for each strategy's first cell: some faults come only late in a game
MOST_CELLS = 24  # of a scenario's own
TOLD_TURNS = 200
BRIEF_SEARCH, SEARCHED_TURNS = "search(iterations=50)", 200


def check(
    game: Source,
    *,
    games: int | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    progress: Progress | None = None,
) -> Check:
    """Try a game for faults, at each player count with each strategy; or a scenario's cells too."""
    try:
        scenario, runner = open_session(game, locals())
        return _check(make_plan(scenario.but(games=games or GAMES, goals={})), runner)
    except (GameError, DataError) as error:
        fault = error if isinstance(error, GameError) else GameError(str(error))
        return Check(game.title if isinstance(game, Game) else str(game), [fault])


def _check(plan: Plan, runner: Runner) -> Check:
    game, games, seed = plan.game, plan.scenario.file.games, plan.scenario.file.seed
    cells, seen, played_out = _cells(plan), set[int](), set[frozenset[int]]()
    kernel, progress = runner.devices.kernel(most_demanding(cells)), runner.progress
    found = Check(game.title, cells=len(cells), invariants=len(game.invariants))
    found.tested_peeking, found.has_cards = bool(game.redeal), game.has_cards
    found.open_roles = bool(game.sides)
    found.notices = notices(game, [cell.match.settings for cell in cells])
    stages = 0
    progress.expecting(len(cells) * games)
    for cell in cells:
        trial, kind = CrossCheck(cell.match, kernel, seed), strategies_in(cell)
        seconds = max(SECONDS * games / len(cells), 1 if kind in played_out else WHOLE_GAME)
        try:
            with cell.replayable(seed):
                trial.play(games)
                trial.compare(STEPS * games // len(cells), seconds)
                if may_end(cell, plan) and (slip := trial.endless() or trial.idle_seat()):
                    raise slip
                if cell is cells[0] and trial.compared:  # or it would take too long
                    _retell(cell, seed)
        except GameError as fault:
            if _kind(fault) not in map(_kind, found.faults):
                found.faults.append(fault)
        played_out.add(kind)
        stages = max(stages, trial.referee.stages)
        found.compiled += trial.played
        found.interpreted += trial.compared
        found.open_roles &= not trial.referee.has_recast
        seen |= trial.first.keys()
        progress.played(games)
    if game.redeal and found.passed:
        _search(plan, runner)
    if found.interpreted and game.stages and stages != len(game.stages):
        found.notices.append(
            f"The game names {counted(len(game.stages), 'stage')}, but no game ended more than "
            f"{stages}: call state.end_stage() once for each."
            if stages < len(game.stages)
            else f"A game calls state.end_stage() {stages} times, but `stages` names fewer."
        )
    found.unseen_endings = [name for place, name in enumerate(game.endings) if place not in seen]
    return found


def _retell(cell: PlannedCell, seed: int) -> None:
    """It tries the narrator, and any maps."""
    teller = GameTeller(cell, seed, 1, None, lambda line: None)
    teller.tell(keeping=TOLD_TURNS)
    teller.on_the_board()
    if cell.match.game.maps:
        onlooker = Inspector(cell.match, in_python=True, on_compile=lambda: None)
        onlooker.count(cell.match, seed, range(1, 2), len(board_to_map(cell.match).names))


def _search(plan: Plan, runner: Runner) -> None:
    """Only agents have `redeal` compiled, and play on from what it deals."""
    seed = plan.scenario.file.seed
    for cell in played_by(plan, [BRIEF_SEARCH]):
        think = runner.devices.thinker(cell.match)
        turns = min(SEARCHED_TURNS, cell.match.settings.max_turns)
        with cell.replayable(seed):
            cell.match.play_until(turns, interpreted(plan.game, think), seed, range(1, 2))


def _cells(plan: Plan) -> list[PlannedCell]:
    names = [strategy.__name__ for strategy in plan.game.strategies]
    cells: list[PlannedCell] = []
    for cell in *spread_over(without_agents(plan), MOST_CELLS), *played_by(plan, names):
        if not any(cell.match.is_like(other.match) for other in cells):
            cells.append(cell)
    return cells


def _kind(fault: GameError) -> object:
    """The same fault turns up in many cells, with other numbers in it."""
    return fault.line, re.sub(r"[^a-z]+", "", fault.cause)[:30]

"""A replay with what a page adds to it: the pieces on the board, and each party's chances."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.match import Match
from fairfang_kernels.primitives.records import Numbers, room
from fairfang_kernels.support.inputs import InputError

from ...execution.devices import Devices
from ...execution.jobs import GroupProgress
from ...execution.progress import Progress
from ...execution.runner import Runner
from ...execution.tasks import Inspecting
from ...planning.cells import check_secrets
from ...planning.scenario import Players, Source
from ...results.base import Conditions, Estimate, Z
from ...results.story import Story, StoryStep
from ...stats.intervals import score
from ...stats.summary import conditions_of
from ..session import open_session
from ..shape.win_chances import Watched, final_shares
from .replay import GameTeller, heading, ready_to_tell

MOST_TURNS = 10_000
PLAYOUTS, FEWEST_PLAYOUTS = 1000, 20
EFFORT = 5 * 10**8  # playouts, times the square of the turns; so a long game gets fewer


def story(
    scenario: Source,
    game: int = 1,
    *,
    cell: int | None = None,
    variant: str | None = None,
    seed: int | None = None,
    players: Players = None,
    rules: Mapping[str, Any] | None = None,
    interpreted: bool = False,
    progress: Progress | None = None,
) -> Story:
    """The game that `replay` tells, to save as a page or to show in a notebook."""
    written, runner = open_session(scenario, locals())
    plan, teller = ready_to_tell(written, game, cell, variant, runner, lambda line: None)
    teller.tell(keeping=MOST_TURNS)
    turns, match = teller.turns, teller.match
    if teller.turn.state.turns > MOST_TURNS:
        raise InputError(f"--out: this game has more turns than a page's limit of {MOST_TURNS:,}")
    playouts = min(max(EFFORT // len(turns) ** 2, FEWEST_PLAYOUTS), PLAYOUTS)
    chances, no_chances = [list[Estimate]()] * len(turns), ""
    try:
        check_secrets(match, "There are no chances of winning, because playouts")
    except InputError as refusal:
        no_chances = f"{refusal}."
    else:
        chances = _chances(teller, playouts, runner)
    board, pieces = teller.on_the_board()
    steps = zip(turns, pieces, chances, strict=True)
    return Story(
        **plan.scenario.asked(
            "replay", cell=teller.cell.number, game=game, out="replay.html"
        ).about(),
        notices=[],
        number=game,
        cell=heading(plan, teller.cell) + ".",
        outcome=teller.outcome,
        conditions=Conditions(**conditions_of(teller.cell)),
        strategies=[choice.label for choice in match.strategies],
        board=board,
        parties=_parties(teller),
        party_of=[
            match.parties.place_of(seat, role) if match.parties.are_rivals else seat
            for seat, role in enumerate(turns[0].state.role)
        ],
        playouts=playouts,
        no_chances=no_chances,
        steps=[
            StoryStep(
                title=t.title, lines=t.lines, pieces=p, chances=c, out=_out(match, t.state, c)
            )
            for t, p, c in steps
        ],
    )


def _out(match: Match, state: Any, chances: list[Estimate]) -> list[int]:
    seats = enumerate(chances if match.parties.are_seats else ())
    return [seat for seat, chance in seats if state.is_out(seat) and not chance.mean]


def _parties(teller: GameTeller) -> list[str]:
    match, roles = teller.match, list(teller.turns[0].state.role)
    if match.game.sides:
        seats = {
            side: [str(n) for n, r in enumerate(roles, 1) if r in own]
            for side, own in match.game.sides.items()
        }
        return [
            f"{side} (seat{'s' * (len(own) > 1)} {', '.join(own)})" if own else side
            for side, own in seats.items()
        ]
    if not match.parties.are_rivals:
        return ["the table" if match.players > 1 else "the player"]
    # A piece shows only its number.
    names = [name + f" (seat {n})" * (str(n) not in name) for n, name in enumerate(teller.names, 1)]
    return [name + f", {role}" * bool(role) for name, role in zip(names, roles, strict=True)]


@dataclass(frozen=True)
class Forecaster(Inspecting):
    """The task that plays out one game's positions, which stand in its jobs as games would."""

    game: int
    positions: Any
    playouts: int

    def device(self, devices: Devices, match: Match) -> Inspector:
        """An inspector that plays out positions."""
        return devices.inspector(match, traces=False, plays_out=True)

    def play(self, device: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """The mean and the variance of each party's share, by position."""
        game = Watched(device, match, seed, self.game)
        shares = (game.outcomes(self.positions, [n - 1], range(self.playouts))[0] for n in numbers)
        return np.array([(own.mean(axis=0), own.var(axis=0)) for own in shares])[..., :-1]


def _chances(teller: GameTeller, playouts: int, runner: Runner) -> list[list[Estimate]]:
    """Each party's chance after each turn. Those after the last are the result itself."""
    *before, end = (turn.state for turn in teller.turns)
    positions = room(type(end), len(before))
    for place, state in enumerate(before):
        positions[place] = state
    task = Forecaster(teller.number, positions, playouts)
    group = GroupProgress((teller.cell,), task, len(before), weight=playouts)
    runner.device_for(task, group.group)
    runner.begin("Chances of winning")
    runner.expect(len(before) * playouts)
    runner.play([group], teller.seed)
    moments = group.tallies[0].values.swapaxes(1, 2).tolist() if before else []
    result = final_shares(teller.match, end)[:-1].tolist()
    found = [
        [score(mean, spread, playouts, (0, 1), Z) for mean, spread in turn] for turn in moments
    ]
    return [*found, [Estimate(share, share, share) for share in result]]

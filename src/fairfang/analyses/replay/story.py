"""`story`: a replay with what a page adds: the pieces on the board, and each party's chances."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from fairfang_kernels.engine.inspector import Inspector
from fairfang_kernels.engine.match import Match
from fairfang_kernels.primitives.in_numpy import room
from fairfang_kernels.primitives.records import Numbers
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
from ..shape.win_chances import InspectedGame, final_winners, shares_by_winners
from .replay import GameTeller, cell_heading, ready_to_tell

MOST_TURNS = 10_000  # on a page
MOST_PLAYOUTS, FEWEST_PLAYOUTS = 1000, 20  # for the chances after one turn
EFFORT = 5 * 10**8  # bounds the playouts times the square of the turns, so a long game gets fewer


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
    """Retell one game as a page to step through, with its board and the chances of winning.

    The arguments are those of `replay`, but for `say`: `game` is the game's number, and `cell` or
    `variant` says which cell it is from. The game may have up to 10,000 turns.

    It prints nothing, and gives a `Story`, which shows itself in a notebook. Or save it:

        fairfang.save(fairfang.story("vampire-rulebook", game=3), "game.html")
    """
    loaded, runner = open_session(scenario, locals())
    plan, teller = ready_to_tell(loaded, game, cell, variant, runner, lambda line: None)
    teller.tell(keep_turns=MOST_TURNS)
    turns, match = teller.turns, teller.match
    if teller.turn.state.turns > MOST_TURNS:
        raise InputError(f"--out: this game has more turns than a page's limit of {MOST_TURNS:,}")
    playouts = min(max(EFFORT // len(turns) ** 2, FEWEST_PLAYOUTS), MOST_PLAYOUTS)
    no_chances = _why_no_chances(match)
    chances = [[] for _ in turns] if no_chances else _chances(teller, playouts, runner)
    board, pieces = teller.board_and_pieces()
    steps = [
        StoryStep(
            title=turn.title,
            lines=turn.lines,
            pieces=turn_pieces,
            chances=turn_chances,
            standing=teller.standing(turn.state),
            out=_seats_out(match, turn.state, turn_chances),
        )
        for turn, turn_pieces, turn_chances in zip(turns, pieces, chances, strict=True)
    ]
    asked = plan.scenario.with_command(
        "replay", cell=teller.cell.number, game=game, out="replay.html"
    )
    return Story(
        **asked.about(),
        notices=[],
        number=game,
        cell=cell_heading(plan, teller.cell) + ".",
        outcome=teller.outcome,
        conditions=Conditions(**conditions_of(teller.cell)),
        strategies=[choice.label for choice in match.strategies],
        board=board,
        seats=teller.names,
        parties=_party_names(teller),
        party_of=[
            match.parties.place_of(seat, role) if match.parties.are_rivals else seat
            for seat, role in enumerate(turns[0].state.role)
        ],
        playouts=playouts,
        no_chances=no_chances,
        steps=steps,
    )


def _why_no_chances(match: Match) -> str:
    """A sentence on why this match can have no chances of winning; or "" if it can."""
    opening = "There are no chances of winning, because"
    if match.agents:
        return f"{opening} {match.agents[0].name} is too slow to play the playouts behind them."
    try:
        check_secrets(match, f"{opening} playouts")
    except InputError as refusal:
        return f"{refusal}."
    return ""


def _seats_out(match: Match, state: Any, chances: list[Estimate]) -> list[int]:
    """The seats that are knocked out and have no chance left, where each plays for itself."""
    seats = enumerate(chances if match.parties.are_seats else ())
    return [seat for seat, chance in seats if state.is_out(seat) and not chance.mean]


def _party_names(teller: GameTeller) -> list[str]:
    """What the page calls each of those who can win."""
    match = teller.match
    roles = list(teller.turns[0].state.role)
    if match.game.sides:
        return [_side_name(side, members, roles) for side, members in match.game.sides.items()]
    if not match.parties.are_rivals:
        return ["the table" if match.players > 1 else "the player"]
    names = []
    for number, (name, role) in enumerate(zip(teller.names, roles, strict=True), 1):
        # A piece shows only its seat's number, so the name must hold that too.
        numbered = name if str(number) in name else f"{name} (seat {number})"
        names.append(f"{numbered}, {role}" if role else numbered)
    return names


def _side_name(side: str, members: Sequence[str], roles_by_seat: Sequence[str]) -> str:
    seats = [str(number) for number, role in enumerate(roles_by_seat, 1) if role in members]
    if not seats:
        return side
    return f"{side} ({'seats' if len(seats) > 1 else 'seat'} {', '.join(seats)})"


@dataclass(frozen=True)
class ChanceReader(Inspecting):
    """The task that plays out one game's positions, which stand in its jobs as games would."""

    game: int  # its number
    positions: Any
    playouts: int

    def device(self, devices: Devices, match: Match) -> Inspector:
        """An inspector that plays out positions."""
        return devices.inspector(match, traces=False, plays_out=True)

    def play(self, device: Inspector, match: Match, seed: int, numbers: range) -> Numbers:
        """The mean and the variance of each party's share, by position."""
        game = InspectedGame(device, match, seed, self.game)
        counts = game.winners_from(self.positions, [n - 1 for n in numbers], range(self.playouts))
        shares = shares_by_winners(match.parties.count)[:, :-1]  # less the column for nobody's win
        means = counts @ shares / self.playouts
        variances = (counts[..., None] * (shares - means[:, None]) ** 2).sum(axis=1) / self.playouts
        return np.stack([means, variances], axis=1)


def _chances(teller: GameTeller, playouts: int, runner: Runner) -> list[list[Estimate]]:
    """Each party's chance after each turn. Those after the last are the result itself."""
    *before, end = (turn.state for turn in teller.turns)
    positions = room(type(end), len(before))
    for place, state in enumerate(before):
        positions[place] = state
    task = ChanceReader(teller.number, positions, playouts)
    group = GroupProgress((teller.cell,), task, len(before), weight=playouts)
    runner.device_for(task, group.group)
    runner.begin("Chances of winning")
    runner.expect(len(before) * playouts)
    runner.play([group], teller.seed)
    moments = group.tallies[0].values.swapaxes(1, 2).tolist() if before else []
    shares = shares_by_winners(teller.match.parties.count)
    result = shares[final_winners(teller.match, end), :-1].tolist()
    found = [
        [score(mean, variance, playouts, (0, 1), Z) for mean, variance in turn] for turn in moments
    ]
    return [*found, [Estimate(share, share, share) for share in result]]

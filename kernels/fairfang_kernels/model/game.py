"""`Game`, which ties a game's parts together. docs/writing-games.md walks through each of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, chain
from pathlib import Path
from typing import Any

from ..parts.bag import Bag
from ..parts.piles import Pile
from ..parts.secrets import StatePlace, places_in
from ..primitives.dice import Dice
from ..primitives.moves import Moves, random
from ..primitives.records import Array, PerSeat, Record, ctype_of, fields, holds
from ..support.importer import note_imports
from .game_checks import check_kinds, check_parts, check_style
from .metrics import Metric, ScoreMetric, standings_of
from .narrator import Narrator
from .parties import Parties
from .questions import SEATS, OptionNames, option_names, with_questions
from .rules_record import rules_of
from .settings import Settings, default_settings
from .strategies import AGENTS, LEARNED, Strategy, strategy_name
from .table import FINISHED, Table
from .usage import MAX_KINDS, Usage, kinds_counted

MOVES = "_moves"  # stands for a field, in the Usage that counts named moves or options


def nothing_happens(rules: Any, state: Any, dice: Dice) -> None:
    """Do nothing: the `setup` or `begin_turn` of a game that gives none."""


def no_choice(rules: Any, state: Any, moves: Moves) -> None:
    """Offer the one move 0: the `legal` of a game that gives none."""
    moves.add(0)


def no_moves(rules: Any, state: Any, move: int, dice: Dice) -> None:
    """Do nothing: the `apply` of a game that has `turn` in its place."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    """A game for fairfang to play: its state, its rules as functions, and what to report.

    A game's file makes one, under the name GAME:

        GAME = Game(title="Pig", players=[2, 3, 4], state=State, turn=turn)

    Only `title`, `players`, `state` and `turn` are required. Give each function by its name, with
    no (). The rules and strategies are compiled: docs/writing-games.md lists the little of Python
    that they cannot use.

    The game and its players:
        title            Its name in reports.
        players          The player counts that it takes, such as [2, 3, 4]: from 1 to 8.
        cooperative      True if all win or lose together.
        roles            Factions, such as ["bear", "wolf"]. fairfang gives them out before
                         `setup`, and `state.role[seat]` tells who is who.
        repeat_roles     True if several seats may take the same faction.
        sides            Teams with their roles, as {"village": ["seer"], "wolves": ["wolf"]}.
                         Unlike factions, these roles are for your `setup` to deal.
        settings         A class built on `Settings`, with the values that a scenario may change.
                         Functions get them as `rules`.
        state            A class built on `Table`, with all that changes during a game.

    The rules:
        setup            (rules, state, dice). Runs once, before the first turn.
        turn             (rules, state, dice). Plays a whole turn, and asks the seats what they do
                         with `state.choose`, `confirm` and `choose_at_once`.
        redeal           (rules, state, seat, dice). Deals again, at random, any secrets from this
                         seat that `Hidden` and `Private` cannot declare, such as roles.
        invariants       Functions (rules, state) that return True if all is well, for `check` to
                         test after every step. They may use any Python.
        prepare          (settings, players). For heavy games: plain Python that builds `rules`,
                         as a `Record` of tables.

    In place of `turn`, a turn may be cut into moves, until the rules call `state.end_turn()`:
        begin_turn       (rules, state, dice). Runs at the start of each turn, before any choice.
                         It may end the turn or the game.
        legal            (rules, state, moves). Calls `moves.add(move)` for each move open to
                         `state.seat`: a whole number from 0 to 16,383. By default, just move 0.
        apply            (rules, state, move, dice). Makes a move.

    Ways to play:
        strategies       Functions (rules, state, moves, dice) that return one of `moves`. The
                         first is the default, and `random` is always among them.
        role_strategies  Those that play only one role, as {"wolf": [sly, bold]}. A role's first
                         is its default.
        sensible_play    The strategies that `sensitivity` tries, as ["hold(at=20)"]. By default,
                         all but `random`.

    What reports show:
        endings          The ways in which it ends, as {"escape": "games won by escape"}. Each
                         label completes "the share of ...". The rules then name one each time,
                         as in `state.win(seat, "escape")`.
        score            The name of a field of the state in which higher is better. If rivals
                         each have one, their standings are added to `metrics`.
        stages           The parts of a game with such scores, as ["the first age"]. Each
                         completes "the leader after ..."; see `Table.end_stage`.
        metrics          Fields of the state to average, as [Metric("coins")].
        usage            Cards or actions to count, as [Usage("bought", "cards")].
        questions        Names for the options of each question, for replays and usage, as in
                         {"buy": "cards"}: a list, an enum, a setting that has them, or "seats".
        move_names       A name for each move, by number, for replays. Named moves get usage too.
        choices          What `worth` measures, where a move's number does not say what it takes:
                         {spell_picked: ["fire", "ice"]}. Each function (rules, state, move) gives
                         a place among its names, or None; with one name, True or False.
        maps             What to mark on the board, by title: functions (rules, before, after)
                         that give the square where it happened in a turn, or NOWHERE.
        narrator         A class built on `Narrator`, to tell replays in your own words.
        rulings          Sentences on readings of the rules that no setting changes.
        caveats          Sentences on what the model leaves out, which every report repeats.

    For `fairfang new`:
        starter_files    Files for it to copy, by the setting that names each.
        introductory     True if it starts from this game unless told otherwise.
    """

    title: str
    players: Sequence[int]
    cooperative: bool = False
    roles: Sequence[str] = ()
    repeat_roles: bool = False
    sides: Mapping[str, Sequence[str]] = field(default_factory=dict)
    settings: type[Settings] = Settings
    state: type[Table]
    prepare: Callable[[Any, int], Record] = rules_of

    setup: Callable[[Any, Any, Dice], None] = nothing_happens
    turn: Callable[[Any, Any, Dice], None] | None = None
    begin_turn: Callable[[Any, Any, Dice], None] = nothing_happens
    legal: Callable[[Any, Any, Moves], None] = no_choice
    apply: Callable[[Any, Any, int, Dice], None] = no_moves
    redeal: Callable[[Any, Any, int, Dice], None] | None = None
    invariants: Sequence[Callable[[Any, Any], bool]] = ()
    strategies: Sequence[Strategy] = ()
    role_strategies: Mapping[str, Sequence[Strategy]] = field(default_factory=dict)
    sensible_play: Sequence[str] = ()

    endings: Mapping[str, str] = field(default_factory=lambda: {FINISHED: "games finished"})
    score: str | None = None
    stages: Sequence[str] = ()
    metrics: Sequence[Metric] = ()
    usage: Sequence[Usage] = ()
    questions: Mapping[str, OptionNames] = field(default_factory=dict)
    move_names: Sequence[str] = ()
    choices: Mapping[Callable[[Any, Any, int], int | None], OptionNames] = field(
        default_factory=dict
    )
    maps: Mapping[str, Callable[[Any, Any, Any], int]] = field(default_factory=dict)
    narrator: type[Narrator] = Narrator
    rulings: Sequence[str] = ()
    caveats: Sequence[str] = ()
    starter_files: Mapping[str, Path] = field(default_factory=dict)
    introductory: bool = False

    def __post_init__(self) -> None:
        """Check the declaration, and add the strategies, roles and metrics that it implies."""
        check_kinds(self)
        check_style(self, self.apply is not no_moves, self._has_steps)
        if self.turn:
            object.__setattr__(self, "state", with_questions(self.state))
        declared = [strategy.__name__ for strategy in self.strategies]
        implied = dict.fromkeys([*chain(*self.role_strategies.values()), random])
        added = [strategy for strategy in implied if strategy.__name__ not in declared]
        object.__setattr__(self, "strategies", (*self.strategies, *added))
        object.__setattr__(self, "roles", self.roles or tuple(chain(*self.sides.values())))
        # A copy that `replace` makes arrives with its standings, which are added afresh.
        from_fields = [metric for metric in self.metrics if not isinstance(metric, ScoreMetric)]
        object.__setattr__(self, "metrics", from_fields)
        check_parts(self)
        if self.has_standings:
            object.__setattr__(self, "metrics", from_fields + standings_of(self.stages))
        note_imports()

    @property
    def _has_steps(self) -> bool:
        return self.begin_turn is not nothing_happens or self.legal is not no_choice

    @property
    def rule_functions(self) -> tuple[Callable[..., None], ...]:
        """The functions that play it: `setup`, and then `turn` or those in its place."""
        steps = (self.turn,) if self.turn else (self.begin_turn, self.legal, self.apply)
        return self.setup, *steps

    @property
    def declared_secrets(self) -> list[StatePlace]:
        """The places in its state that are `Hidden` or `Private`."""
        return [place for place in places_in(self.state) if place.secret]

    @property
    def has_secrets(self) -> bool:
        """Whether it says what is secret: by `Hidden` and `Private`, or by a `redeal`."""
        return bool(self.redeal or self.declared_secrets)

    @property
    def factions(self) -> Sequence[str]:
        """The roles that a scenario gives out. A game with sides has none: it deals its own."""
        return () if self.sides else self.roles

    @property
    def plays_by_role(self) -> bool:
        """Whether each role has a default strategy, in place of one default for every seat."""
        return bool(self.sides or self.role_strategies)

    def strategies_for(self, role: str | None) -> list[str]:
        """The names of the strategies that can play a role. The first is its default.

        The role's own come first, and then those that play any role. Agents are not listed.
        """
        by_role = {r: [s.__name__ for s in listed] for r, listed in self.role_strategies.items()}
        restricted = set(chain(*by_role.values()))
        names = [strategy.__name__ for strategy in self.strategies]
        return by_role.get(role or "", []) + [name for name in names if name not in restricted]

    def suits(self, strategy: str, role: str | None) -> bool:
        """Whether a strategy, by name or label, can play a role; or every role, given None."""
        for_all = {*AGENTS, LEARNED} - {own.__name__ for own in self.strategies}
        return strategy_name(strategy) in (*self.strategies_for(role), *for_all)

    def strategy_as(self, strategy: str, role: str) -> str:
        """The strategy that plays a role: the one given if it suits, or else the default."""
        return strategy if self.suits(strategy, role) else self.strategies_for(role)[0]

    def sensible_strategies(self, role: str | None = None) -> list[str]:
        """The `sensible_play` that suits a role; or the role's default, if none does."""
        not_random = [strategy.__name__ for strategy in self.strategies if strategy is not random]
        listed = [name for name in self.sensible_play or not_random if self.suits(name, role)]
        return listed or self.strategies_for(role)[:1]

    def sensible_anywhere(self) -> list[str]:
        """The strategies that are sensible play for at least one role, each listed once."""
        return list(dict.fromkeys(chain(*map(self.sensible_strategies, self.roles or [""]))))

    def parties(self, players: int) -> Parties:
        """Who can win with this many players: each seat, each side, or the whole table."""
        if self.sides:
            return Parties("side", players, self.sides)
        return Parties("table" if self.cooperative or players == 1 else "seat", players)

    @property
    def has_cards(self) -> bool:
        """Whether the state holds a Pile, a Deck or a Bag, and so may have secrets."""
        return holds(self.state, Pile) or holds(self.state, Bag)

    @property
    def has_standings(self) -> bool:
        """Whether the seats are rivals who each have a score, so that one can be in the lead."""
        by_seat = self.score is not None and self.is_by_seat(self.score)
        return by_seat and self.parties(max(self.players)).are_seats

    @cached_property
    def counted_moves(self) -> dict[Usage, int]:
        """The usage tables that need no field, each with its room: named questions' and moves'.

        Names from a setting get room to spare, so that a longer list seldom compiles again.
        """
        are_settings = any(isinstance(names, str) for names in self.questions.values())
        defaults = default_settings(self.settings) if are_settings else None
        tables = {}
        for question, names in self.questions.items():
            own = option_names(names, defaults)[: max(self.players) if names == SEATS else None]
            if isinstance(names, str) and names != SEATS:
                tables[Usage(MOVES, names, question, question=question)] = len(own) // 8 * 8 + 16
            else:
                tables[Usage(MOVES, own, question, question=question)] = len(own)
        if len(self.move_names) > 1:
            tables[Usage(MOVES, tuple(self.move_names), "moves")] = len(self.move_names)
        totals = accumulate(tables.values())
        return dict(
            table for table, total in zip(tables.items(), totals, strict=True) if total <= MAX_KINDS
        )

    def usage_tables(self) -> dict[Usage, int]:
        """Each usage table, with how many kinds it has room for. `counted_moves` come last."""
        tables = {usage: kinds_counted(fields(self.state)[usage.field]) for usage in self.usage}
        return tables | self.counted_moves

    def option_tables(self) -> dict[Usage, int]:
        """The tables whose kinds a player may be kept from: its `choices`, or else its usage."""
        chosen = {Usage(own.__name__, names): MAX_KINDS for own, names in self.choices.items()}
        return chosen or self.usage_tables()

    def player_counts(self) -> str:
        """The player counts in words, such as "2 to 4" or "2 or 4"."""
        first, last = min(self.players), max(self.players)
        if len(set(self.players)) == last - first + 1 > 1:
            return f"{first} to {last}"
        return " or ".join(map(str, self.players))

    def is_by_seat(self, name: str) -> bool:
        """Whether a field of the state holds a value for each seat."""
        return issubclass(fields(self.state)[name], PerSeat | Array)

    def value_kind(self, name: str) -> Any:
        """The ctype of a field of the state; or of each seat's value, if it holds one for each."""
        kind = fields(self.state)[name]
        return kind._type_ if self.is_by_seat(name) else kind

    def is_rate(self, metric: Metric) -> bool:
        """Whether a metric is a yes or a no, so that its average is a share."""
        if isinstance(metric, ScoreMetric):
            return metric.is_rate
        return self.value_kind(metric.name) is ctype_of(bool)

"""What `fairfang games` and `fairfang bench` show."""

import inspect
from collections.abc import Iterator, Mapping, Sequence

from fairfang_kernels.model.game import Game
from fairfang_kernels.model.provenance import Source
from fairfang_kernels.model.settings import mark_of, settings_marked
from fairfang_kernels.model.strategies import AGENTS, LEARNED, Learned, choose_strategy
from fairfang_kernels.support.inputs import toml

from ..analyses.bench import Speed
from ..planning.game_figures import figures_of
from ..planning.scenario import Scenario
from ..reports.document.blocks import Block, Bullets, Heading, Paragraph, TableBlock
from ..reports.document.wording import listed
from ..results.figures import SEAT_GAP

# The heading for the settings from each source
SOURCES: dict[Source, str] = {
    "rulebook": "Settings from the rulebook",
    "house rule": "House rules to try",
    "stand-in": "Stand-ins: our guesses at parts that we have not seen",
    "ruling": "Rulings: our readings where the rulebook is silent or unclear",
    "limit": "Limits",
}


def catalog(games: Mapping[str, Game | None], scenarios: Sequence[str]) -> Iterator[Block]:
    """The list of games and bundled scenarios. A game that does not load is given as None."""
    rows = [
        [name, game.title, game.player_counts()] if game else [name, "does not load", ""]
        for name, game in games.items()
    ]
    yield TableBlock(["Game", "Title", "Players"], rows)
    yield Paragraph("`fairfang games NAME` shows a game's settings, strategies and guesses.")
    yield Paragraph(f"Bundled scenarios, for `fairfang run NAME`: {', '.join(scenarios)}.")


def describe(scenario: Scenario) -> Iterator[Block]:
    """All about a scenario's game: its roles, settings, strategies and figures."""
    game = scenario.game
    players = f"{game.player_counts()} {'players' if max(game.players) > 1 else 'player'}"
    together = ", who win or lose together" if game.cooperative else ""
    yield Heading(f"{game.title} ({scenario.game_name}), for {players}{together}", 1)
    if game.sides:
        sides = [f"{side} ({', '.join(roles)})" for side, roles in game.sides.items()]
        yield Paragraph(f"Sides, with their roles: {listed(sides, most=8)}.")
    if game.factions:
        yield Paragraph(f"Roles: {', '.join(game.roles)}.")
    yield from map(Paragraph, game.caveats)
    yield from _settings(scenario)
    yield from _strategies(game)
    yield from _figures(game)


def _settings(scenario: Scenario) -> Iterator[Block]:
    game = scenario.game
    defaults = scenario.defaults.model_dump(mode="json")
    fields = game.settings.model_fields
    for source, title in SOURCES.items():
        items = [
            _entry(
                f"{key} = {toml(defaults[key])}",
                fields[key].description,
                _alternatives(scenario, key),
            )
            for key in settings_marked(scenario.defaults, source)
        ]
        items += [f"{text} (Fixed.)" for text in game.rulings if source == "ruling"]
        if items:
            yield from (Heading(title), Bullets(items))


def _strategies(game: Game) -> Iterator[Block]:
    by_name = {strategy.__name__: strategy for strategy in game.strategies}
    for role in *game.role_strategies, None:
        whose = f" for {role or 'any role'}" if game.role_strategies else ""
        names = [
            name for name in game.strategies_for(role) if not (role and game.suits(name, None))
        ]
        has_default = role or len(game.role_strategies) < max(len(game.roles), 1)
        default = " (the first is the default)" if has_default else ""
        yield Heading(f"Strategies{whose}{default}")
        yield Bullets([_strategy(name, by_name[name], game) for name in names])
    first = game.strategies[0].__name__
    yield Heading("Strategies that every game has")
    for_all = AGENTS | ({} if LEARNED in by_name else {LEARNED: Learned})
    yield Bullets([_strategy(name, form, game) for name, form in for_all.items()])
    yield Paragraph(
        f"The first two may imagine games by another strategy, as in search(rollout={first}). Any "
        f"strategy takes a share of moves to make at random, as in {first}(mistakes=0.2)."
    )
    yield Paragraph(f"`sensitivity` tries {listed(game.sensible_anywhere(), most=12)}.")


def _figures(game: Game) -> Iterator[Block]:
    yield Heading("Figures, for goals; metrics and endings may also be watched")
    names = {SEAT_GAP: "side_gap"} if game.sides else {}
    yield Bullets([f"{names.get(k, k)}: {figure.label}" for k, figure in figures_of(game).items()])
    faction = f" A faction's own is win_rate.{game.factions[0]}." if game.factions else ""
    yield Paragraph(
        "Also win_rate for every seat, win_rate.1 or a metric's name and .1 for one seat, "
        "turns.median, turns.p95 and other percentiles, and changes such as versus_baseline.turns."
        + faction
    )


def _alternatives(scenario: Scenario, key: str) -> str:
    mark = mark_of(scenario.defaults, key)
    others = mark.plausible(mark.folder)[1:]
    return f" `sensitivity` also tries {listed(map(toml, others), most=4)}." if others else ""


def speeds(title: str, measured: Sequence[Speed]) -> Iterator[Block]:
    """The table of what `bench` measured, with each row's speed-up over the first."""
    rows = [
        [
            str(speed.threads),
            f"{speed.games_per_second:,.0f}",
            f"{speed.turns_per_second:,.0f}",
            f"{speed.games_per_second / measured[0].games_per_second:.2f}",
        ]
        for speed in measured
    ]
    yield Heading(title, 1)
    yield TableBlock(["Threads", "Games a second", "Turns a second", "Speed-up"], rows)


def _strategy(name: str, source: object, game: Game) -> str:
    """A strategy's entry: its name with its default values, and the docstring of `source`."""
    choice = choose_strategy(name, game.strategies)
    values = ", ".join(f"{key}={toml(value)}" for key, value in choice.values.items())
    is_brief = values and choice.label == name
    return _entry(f"{name}({values})" if is_brief else choice.label, inspect.getdoc(source))


def _entry(name: str, *about: str | None) -> str:
    """One line for a list: a name, and then whatever is said about it."""
    return f"{name}: {' '.join(' '.join(filter(None, about)).split())}".removesuffix(": ")

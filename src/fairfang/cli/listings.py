"""What `fairfang games` and `fairfang bench` show."""

import inspect
from collections.abc import Iterator, Mapping, Sequence

from fairfang_kernels.model.game import Game
from fairfang_kernels.model.provenance import Source
from fairfang_kernels.model.strategies import AGENTS, choose_strategy
from fairfang_kernels.support.inputs import toml

from ..analyses.bench import Speed
from ..planning.game_figures import figures_of
from ..planning.scenario import Scenario
from ..reports.document.blocks import Block, Bullets, Heading, Paragraph, TableBlock
from ..reports.document.wording import listed
from ..results.figures import SEAT_GAP

SOURCES: dict[Source, str] = {
    "rulebook": "Settings from the rulebook",
    "house rule": "House rules to try",
    "stand-in": "Stand-ins: our guesses at parts that we have not seen",
    "ruling": "Rulings: our readings where the rulebook is silent or unclear",
    "limit": "Limits",
}


def catalog(games: Mapping[str, Game | None], scenarios: Sequence[str]) -> Iterator[Block]:
    rows = [
        [name, game.title, game.player_counts()] if game else [name, "does not load", ""]
        for name, game in games.items()
    ]
    yield TableBlock(["Game", "Title", "Players"], rows)
    yield Paragraph("`fairfang games NAME` shows a game's settings, strategies and guesses.")
    yield Paragraph(f"Bundled scenarios, for `fairfang run NAME`: {', '.join(scenarios)}.")


def describe(scenario: Scenario) -> Iterator[Block]:
    game, together = scenario.game, ", who win or lose together" * scenario.game.cooperative
    players = f"{game.player_counts()} player{'s' * (max(game.players) > 1)}"
    yield Heading(f"{game.title} ({scenario.game_name}), for {players}{together}", 1)
    if game.sides:
        sides = [f"{side} ({', '.join(roles)})" for side, roles in game.sides.items()]
        yield Paragraph(f"Sides, with their roles: {listed(sides, most=8)}.")
    if game.factions:
        yield Paragraph(f"Roles: {', '.join(game.roles)}.")
    yield from map(Paragraph, game.caveats)
    defaults, fields = scenario.defaults.model_dump(mode="json"), game.settings.model_fields
    for source, title in SOURCES.items():
        items = [
            _entry(
                f"{key} = {toml(defaults[key])}", fields[key].description, _others(scenario, key)
            )
            for key in scenario.defaults.marked(source)
        ]
        items += [f"{text} (Fixed.)" for text in game.rulings if source == "ruling"]
        if items:
            yield from (Heading(title), Bullets(items))
    by_name = {each.__name__: each for each in game.strategies}
    for role in *game.role_strategies, None:
        whose = f" for {role or 'any role'}" * bool(game.role_strategies)
        own = [name for name in game.strategies_for(role) if not (role and game.suits(name, None))]
        has_default = role or len(game.role_strategies) < max(len(game.roles), 1)
        yield Heading(f"Strategies{whose}" + " (the first is the default)" * bool(has_default))
        yield Bullets([_strategy(name, by_name[name], game) for name in own])
    first = game.strategies[0].__name__
    yield Heading("Strategies that every game has")
    yield Bullets([_strategy(name, form, game) for name, form in AGENTS.items()])
    yield Paragraph(
        f"Those two may imagine games by another strategy, as in search(rollout={first}). Any "
        f"strategy takes a share of moves to make at random, as in {first}(mistakes=0.2)."
    )
    yield Paragraph(f"`sensitivity` tries {listed(game.sensible_anywhere(), most=12)}.")
    yield Heading("Figures, for goals; metrics and endings may also be watched")
    names = {SEAT_GAP: "side_gap"} if game.sides else {}
    yield Bullets([f"{names.get(k, k)}: {figure.label}" for k, figure in figures_of(game).items()])
    yield Paragraph(
        "Also win_rate for every seat, win_rate.1 or a metric's name and .1 for one seat, "
        "turns.median, turns.p95 and other percentiles, and changes such as versus_baseline.turns."
        + f" A faction's own is win_rate.{''.join(game.factions[:1])}."
        * bool(game.factions)
    )


def _others(scenario: Scenario, key: str) -> str:
    mark = scenario.defaults.mark(key)
    others = mark.plausible(mark.folder)[1:]
    return f" `sensitivity` also tries {listed(map(toml, others), most=4)}." * bool(others)


def speeds(title: str, measured: Sequence[Speed]) -> Iterator[Block]:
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
    choice = choose_strategy(name, game.strategies)
    values = ", ".join(f"{key}={toml(value)}" for key, value in choice.values.items())
    is_brief = values and choice.label == name
    return _entry(f"{name}({values})" if is_brief else choice.label, inspect.getdoc(source))


def _entry(name: str, *about: str | None) -> str:
    return f"{name}: {' '.join(' '.join(filter(None, about)).split())}".removesuffix(": ")

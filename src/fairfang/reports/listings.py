"""What `fairfang games` and `fairfang bench` show."""

import inspect
from collections.abc import Iterator, Mapping, Sequence

from fairfang_kernels.game import Game
from fairfang_kernels.inputs import toml
from fairfang_kernels.strategies import Strategy, choose_strategy

from ..bench import Speed
from .document import Block, Bullets, Heading, Paragraph, Table

SOURCES = {
    "rulebook": "Settings from the rulebook",
    "stand-in": "Stand-ins: our guesses at parts that we have not seen",
    "ruling": "Rulings: our readings where the rulebook is silent or unclear",
    "limit": "Limits",
}


def catalog(games: Mapping[str, Game], scenarios: Sequence[str]) -> Iterator[Block]:
    rows = [[name, game.title, _players(game)] for name, game in games.items()]
    yield Table(["Game", "Title", "Players"], rows)
    yield Paragraph("`fairfang games NAME` shows a game's settings, strategies and guesses.")
    yield Paragraph(f"Bundled scenarios, for `fairfang run NAME`: {', '.join(scenarios)}.")


def describe(name: str, game: Game) -> Iterator[Block]:
    yield Heading(f"{game.title} ({name}), for {_players(game)} players", 1)
    defaults = game.settings().model_dump(mode="json")
    for source, title in SOURCES.items():
        items = [
            f"{key} = {toml(defaults[key])}: {field.description}"
            for key, field in game.settings.model_fields.items()
            if game.settings.source(key) == source
        ]
        items += [f"{text} (Fixed.)" for text in game.rulings if source == "ruling"]
        if items:
            yield from (Heading(title), Bullets(items))
    yield Heading("Strategies (the first is the default)")
    yield Bullets([_strategy(strategy, game) for strategy in game.strategies])
    yield Heading("Endings and metrics")
    labels = {**game.endings, **{metric.name: metric.label for metric in game.metrics}}
    yield Bullets([f"{key}: {label}" for key, label in labels.items()])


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
    yield Table(["Threads", "Games a second", "Turns a second", "Speed-up"], rows)


def _players(game: Game) -> str:
    return f"{game.players[0]} to {game.players[-1]}"


def _strategy(strategy: Strategy, game: Game) -> str:
    label = choose_strategy(strategy.__name__, game.strategies).label
    return f"{label}: {' '.join((inspect.getdoc(strategy) or '').split())}"

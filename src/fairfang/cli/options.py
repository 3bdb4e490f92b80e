"""The options that commands share: each one's help, and how what is typed for it is read."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from fairfang_kernels.support.inputs import InputError, as_written, typed_value

from .output import CommandOutput

Command = Callable[..., None]
Options = dict[str, Any]  # ready to pass to the library's function

ScenarioName = Annotated[
    str, typer.Argument(help="A scenario file, or a bundled scenario's name, or a game.")
]


def option(about: str, metavar: str, *names: str) -> Any:
    """An option that takes a value. Its name is its parameter's, unless it is given."""
    return typer.Option(*names, help=about, metavar=metavar, show_default=False)


def flag(name: str, about: str) -> Any:
    """An option that takes no value."""
    return typer.Option(name, help=about)


def typed_number(text: str | None) -> Any:
    """Read a number as people type it. The library says what is wrong with anything else."""
    if text is None:
        return None
    value = typed_value(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _typed_counts(texts: list[str] | None) -> str | None:
    return ",".join(texts) if texts else None


def _typed_rules(texts: list[str] | None) -> dict[str, Any]:
    changes = {}
    for text in texts or ():
        key, equals, value = text.partition("=")
        if not equals:
            raise InputError(f"--set: write RULE=VALUE, not {as_written(text)}")
        changes[re.sub(r'"([^".]*)"', r"\1", key.strip())] = typed_value(value)
    return changes


@dataclass(frozen=True)
class SharedOption:
    """An option that several commands take."""

    name: str
    metavar: str  # empty for a flag
    about: str  # its help
    kind: Any = str | None  # the type that typer should read it as
    default: Any = None
    read: Callable[[Any], Any] = lambda value: value  # turns that into what the library takes

    def parameter(self, key: str, about: str | None) -> Parameter:
        """The parameter that declares it to typer, perhaps with other words for its help."""
        about = about or self.about
        declaration = (
            option(about, self.metavar, self.name) if self.metavar else flag(self.name, about)
        )
        hint = Annotated[self.kind, declaration]  # type: ignore[name-defined]
        return Parameter(key, Parameter.KEYWORD_ONLY, default=self.default, annotation=hint)


# By their names in the library's functions. A command takes those that its function takes.
RUN_OPTIONS = {
    "games": SharedOption(
        "--games", "N", "Games in each cell, such as 1_000_000 or 1e6.", read=typed_number
    ),
    "precision": SharedOption(
        "--precision",
        "SHARE",
        "Or: play until each win rate is this close, such as 0.001.",
        read=typed_number,
    ),
    "seed": SharedOption("--seed", "N", "The seed for all dice.", int | None),
    "players": SharedOption(
        "--players",
        "COUNTS",
        "Player counts, such as 3, 2,4 or 2-4.",
        list[str] | None,
        read=_typed_counts,
    ),
    "rules": SharedOption(
        "--set",
        "RULE=VALUE",
        "Change a rule; repeat for more.",
        list[str] | None,
        read=_typed_rules,
    ),
    "threads": SharedOption(
        "--threads", "N", "Threads to use; by default, one for each core.", int | None
    ),
    "device": SharedOption(
        "--device", "NAME", "cpu (the default), or cuda for an NVIDIA GPU.", str, "cpu"
    ),
    "cluster": SharedOption("--cluster", "ADDRESS", "Or: play on a Dask scheduler's workers."),
    "interpreted": SharedOption(
        "--interpreted",
        "",
        "Play in plain Python: slow, but print and a debugger work.",
        bool,
        False,
    ),
}
# By their names in `CommandOutput`
OUTPUT_OPTIONS = {
    "full": SharedOption("--full", "", "Show everything in detail.", bool, False),
    "as_json": SharedOption("--json", "", "Print JSON, not a report.", bool, False),
    "out": SharedOption(
        "--out",
        "FILE",
        "Also write .html, .md, .json or .csv; repeat for more.",
        list[Path] | None,
        read=lambda paths: paths or [],
    ),
}


def with_options_of(function: Callable[..., Any], **about: str) -> Callable[[Command], Command]:
    """Give a command the shared options, in place of its parameters `options` and `output`.

    `options` stands for those of RUN_OPTIONS that the library's `function` takes, and `output` for
    OUTPUT_OPTIONS. `about` has other help for any of them.
    """
    taken = signature(function).parameters
    # By the parameter that they replace: what makes its value, and the options that go into that
    groups: dict[str, tuple[Callable[..., Any], dict[str, SharedOption]]] = {
        "options": (dict, {key: RUN_OPTIONS[key] for key in RUN_OPTIONS if key in taken}),
        "output": (CommandOutput, OUTPUT_OPTIONS),
    }

    def decorate(command: Command) -> Command:
        declared = signature(command).parameters

        @wraps(command)
        def with_options(**typed: Any) -> None:
            for name in groups.keys() & declared.keys():
                make, shared = groups[name]
                values = {key: shared[key].read(typed.pop(key)) for key in shared}
                typed[name] = make(**values)
            command(**typed)

        parameters = []
        for name, parameter in declared.items():
            if name in groups:
                shared = groups[name][1]
                parameters += [shared[key].parameter(key, about.get(key)) for key in shared]
            else:
                parameters.append(parameter.replace(kind=Parameter.KEYWORD_ONLY))
        vars(with_options)["__signature__"] = Signature(parameters)
        with_options.__annotations__ = {p.name: p.annotation for p in parameters}
        return with_options

    return decorate

"""What every analysis begins and ends with: its shared options, and Ctrl-C."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from inspect import signature
from typing import Any

from ..execution.runner import Runner
from ..planning.scenario import Overrides, Scenario, Source, load_scenario

# An option belongs to the scenario or to the runner, and is declared there.
SCENARIO_OPTIONS = tuple(Overrides.model_fields)
RUNNER_OPTIONS = tuple(signature(Runner).parameters)


class Interrupted(KeyboardInterrupt):
    """Raised when Ctrl-C stops an analysis during play. It is a `KeyboardInterrupt`.

    Its `result` is what the analysis would give for the games so far, and is marked as `partial`:

        try:
            result = fairfang.run("vampire-die")
        except fairfang.Interrupted as stop:
            result = stop.result

    Ctrl-C while the game first compiles raises a plain `KeyboardInterrupt`. So it always does in
    `raw_games`, `check`, `replay` and `story`, which have no partial result.
    """

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


def open_session(source: Source, arguments: Mapping[str, Any]) -> tuple[Scenario, Runner]:
    """Load a scenario with its overrides, and make the runner that will play it.

    `arguments` are a public function's `locals()`. So its signature alone says which of the
    shared options it takes, and the command line reads them from there too.
    """

    def given(names: tuple[str, ...]) -> dict[str, Any]:
        return {name: arguments[name] for name in names if name in arguments}

    runner = Runner(**given(RUNNER_OPTIONS))
    return load_scenario(source, **given(SCENARIO_OPTIONS)), runner


@contextmanager
def partial_on_ctrl_c(so_far: Callable[[], object]) -> Iterator[None]:
    """Turn Ctrl-C into `Interrupted`, with the result that `so_far` then gives."""
    try:
        yield
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None

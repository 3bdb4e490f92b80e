"""Reading back a result that was saved as JSON. No game is loaded for it."""

import json
import math
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from fairfang_kernels.support.inputs import InputError, as_written, errors_in, text_in

from .base import FORMAT
from .compare import Changes
from .learning import Learning
from .run import Result
from .sensitivity import Sensitivity
from .skill import Ladder, Tournament
from .tune import Tuning
from .worth import Worth

WithGoals = Result | Tuning | Sensitivity  # the results that have `meets_goals`
AnyResult = WithGoals | Tournament | Ladder | Learning | Worth | Changes

MAX_BYTES = 2 * 10**9
KINDS: dict[str, type[AnyResult]] = {
    "run": Result,
    "tune": Tuning,
    "sensitivity": Sensitivity,
    "tournament": Tournament,
    "ladder": Ladder,
    "learn": Learning,
    "worth": Worth,
    "changes": Changes,
}
FROM_A_NEWER_VERSION = "was saved by a newer fairfang, {}; upgrade fairfang to read it"


def load(path: str | PathLike[str]) -> AnyResult:
    """Read back a result that was saved as JSON, by `save`, `--out FILE.json` or `--json`.

    It gives a `Result`, `Tuning`, `Sensitivity`, `Tournament`, `Ladder`, `Learning`, `Worth` or
    `Changes`, whichever was saved. No game is loaded, so its files need not be there:

        fairfang.save(fairfang.load("result.json"), "report.html")

    It raises `InputError` for a file that is no result, is damaged, or needs a newer fairfang. See
    docs/results.md for the fields.
    """
    with errors_in(path):
        table = _parsed(text_in(Path(path), MAX_BYTES))
        if not isinstance(table, dict) or "format" not in table:
            raise InputError("is not a fairfang result; save one with --out FILE.json")
        version, kind = table["format"], table.get("analysis", "run")
        if type(version) is int and version > FORMAT:
            raise InputError(
                FROM_A_NEWER_VERSION.format(f"in format {version}, and this one reads {FORMAT}")
            )
        if isinstance(kind, str) and kind not in KINDS:
            raise InputError(FROM_A_NEWER_VERSION.format(f"with the analysis {as_written(kind)}"))
        try:
            result = KINDS.get(str(kind), Result).model_validate(table)
        except ValidationError as error:
            problem = error.errors()[0]
            raise damaged(
                f"{'.'.join(map(str, problem['loc']))}: {problem['msg'].lower()}"
            ) from None
        run = getattr(result, "result", result)
        if isinstance(run, Result) and not run.partial and len(run.cells) != run.cells_planned:
            raise damaged(f"it has {len(run.cells):,} of its {run.cells_planned:,} cells")
        return result


def concluded(result: AnyResult, conclusion: str) -> AnyResult:
    """The result with a designer's own conclusion, in place of any that its scenario gave."""
    if not isinstance(result, Tuning | Sensitivity):
        return result.model_copy(update={"conclusion": conclusion.strip()})
    return result.model_copy(
        update={"result": result.result and concluded(result.result, conclusion)}
    )


def damaged(cause: str) -> InputError:
    """The error for a saved result that cannot be trusted, with advice on what to do."""
    return InputError(f"is damaged ({cause}); run its command again, or find another copy")


def _parsed(text: str) -> Any:
    if not text.lstrip().startswith("{"):
        if text.strip():
            raise InputError("is not JSON; give a result that was saved with --out FILE.json")
        raise damaged("it is empty")
    try:
        return json.loads(
            text, parse_float=_finite, parse_constant=_finite, object_hook=_with_interval_checked
        )
    except json.JSONDecodeError as error:
        is_cut = not text[error.pos :].strip() or "Unterminated" in error.msg
        raise damaged(
            "it is cut short" if is_cut else f"line {error.lineno}: {error.msg.lower()}"
        ) from None
    except (ValueError, RecursionError) as error:
        raise damaged(str(error)) from None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text[:20]} is no number")
    return number


def _with_interval_checked(table: dict[str, Any]) -> dict[str, Any]:
    is_figure = table.keys() == {"low", "mean", "high"} and {*map(type, table.values())} == {float}
    if is_figure and not table["low"] - 1e-9 <= table["mean"] <= table["high"] + 1e-9:
        raise ValueError(f"the figure {table['mean']} lies outside its interval")
    return table


def as_result(given: object) -> AnyResult:
    """Give back the result of an analysis, and raise `TypeError` for anything else."""
    if not isinstance(given, AnyResult):
        raise TypeError(f"give the result of an analysis, not a {type(given).__name__}")
    return given

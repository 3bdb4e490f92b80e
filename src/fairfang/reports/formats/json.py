"""The whole result as JSON, which `load` reads back."""

import json

from ...results.saved import AnyResult


def render(result: AnyResult, full: bool, attach: object) -> str:
    """A result as JSON. It is ASCII, so that it passes through any pipe unharmed."""
    return json.dumps(result.model_dump(mode="json"), indent=2, allow_nan=False) + "\n"

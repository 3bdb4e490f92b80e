"""What a game wants averaged."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Metric:
    """A field of the state, read when a game stops."""

    name: str
    label: str = ""  # for a yes-or-no field, it completes "the share of ..."
    among: str | None = None  # another metric: count only the seats for which it is not zero

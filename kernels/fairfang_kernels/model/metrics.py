"""What a game wants averaged, and the metrics that follow from rivals' scores."""

from collections.abc import Sequence
from dataclasses import dataclass

CONTEST_WON = "contest_won"  # a metric that only says where a margin applies
HAS_LEADER = "has_leader_"  # begins a metric's name, which ends in a stage's number
SEATS_SCORE = "mean_score"
# The stages of a game that declares none
QUARTERS = "a quarter of the turns", "half of the turns", "three quarters of the turns"


@dataclass(frozen=True)
class Metric:
    """A field of the state that reports should average, as in `Metric("coins")`.

    List these under a Game's `metrics`. The field is read once, when a game stops.

        name    The field: an int or a bool, or a PerSeat of them. A bool is reported as a share.
        label   Its words in reports, as in "coins per player"; by default, its name. A bool's
                label completes "the share of ...".
        among   Another metric's name. Only the seats for which that one is not zero are counted.
    """

    name: str
    label: str = ""
    among: str | None = None


@dataclass(frozen=True)
class ScoreMetric(Metric):
    """A metric that fairfang works out from the scores, in place of reading it from a field."""

    is_rate: bool = False


def standings_of(stages: Sequence[str]) -> list[ScoreMetric]:
    """The metrics of a game in which rivals each have a score, in the order of a game's row."""
    metrics = [
        ScoreMetric(SEATS_SCORE, "score per player"),
        ScoreMetric("score_spread", "top score less the lowest"),
        ScoreMetric(CONTEST_WON, "games with a winner", is_rate=True),
        ScoreMetric("winning_margin", "winning margin", among=CONTEST_WON),
    ]
    for stage, name in enumerate(stages or QUARTERS, 1):
        led, won = f"{HAS_LEADER}{stage}", f"leader_wins_{stage}"
        metrics += [
            ScoreMetric(led, f"games with one leader after {name}", is_rate=True),
            ScoreMetric(won, f"games won by the leader after {name}", among=led, is_rate=True),
        ]
    return metrics

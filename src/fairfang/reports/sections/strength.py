"""What every report under `learned` says of it: how it fares against the game's best strategy."""

from collections.abc import Sequence

from fairfang_kernels.model.strategies import RANDOM

from ...results.base import About, Strength
from ..document.wording import figure_of, plainly, quoted, situation


def strength_notes(result: About) -> list[str]:
    """A sentence on where `learned` does least well, of the places where it is not weaker."""
    rest = [each for each in result.strengths if each.verdict != "worse"]
    if not rest:
        return []
    least = _least(rest)
    if least.verdict == "better" and len(rest) == len(result.strengths):
        how, opening = "beats", "at worst, " if rest[1:] else ""
    elif any(each.verdict == "better" for each in rest):
        how, opening = "in places beats", "at worst, " if least.verdict != "better" else ""
    else:
        how, opening = "is not shown to differ from", ""
    player = result.names.strategy(least.strategy)
    return [f"The player {player} {how} {best_in_words(rest)}: {opening}{_how(result, least)}."]


def weakness_warnings(result: About) -> list[str]:
    """A warning, if `learned` is anywhere weaker than the game's best strategy."""
    weaker = [each for each in result.strengths if each.verdict == "worse"]
    if not weaker:
        return []
    worst = _least(weaker)
    return [
        f"The player {result.names.strategy(worst.strategy)} is weaker than "
        f"{best_in_words(weaker)}: {_how(result, worst)}. So its figures do not describe the best "
        "play known. A higher effort may help."
    ]


def best_in_words(strengths: Sequence[Strength]) -> str:
    """What `learned` was measured against. Beating random play says little, so that is named."""
    if all(each.against == RANDOM for each in strengths):
        return "random play, for want of a better strategy to test it on"
    return "the game's best strategy"


def _least(strengths: Sequence[Strength]) -> Strength:
    return min(strengths, key=lambda each: (each.verdict == "better", each.gain.mean))


def _how(result: About, strength: Strength) -> str:
    """Its figure beside the best strategy's, with the place if the result has several."""
    own, rival = (plainly(each, figure_of(strength)) for each in (strength.own, strength.rival))
    places = []
    if len({(each.players, repr(each.sweep)) for each in result.strengths}) > 1:
        places.append(f"with {situation(strength)}")
    if len({each.variant for each in result.strengths}) > 1:
        places.append(f"under {quoted(strength.variant)}")
    if strength.role:
        places.append(f"as {strength.role}")
    does, other = "scores" if strength.by_score else "wins", result.names.strategy(strength.against)
    return " ".join([*places, f"it {does} {own}, where {other} {does} {rival}"])

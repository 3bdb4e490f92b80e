"""The summary of what each card or action is worth."""

from collections.abc import Iterator

from fairfang_kernels.support.inputs import toml

from ...results.worth import Price, Worth, WorthCase
from ...text import counted
from ..document.blocks import Claim, Evidence, Summary, Verbatim
from ..document.wording import case_name, listed, plainly
from ..sections.assumptions import no_secrets_note
from ..sections.cautions import MOST_NOTICES
from ..sections.strength import weakness_warnings
from ..sections.worth import (
    field_of,
    in_case,
    option_picture,
    option_table,
    price_picture,
    price_table,
    unit_of,
)
from .phrases import guessed, title_of

OPTIONS = "options"


def summary(result: Worth) -> Summary:
    """Which options matter most and which not at all, in the first case; and any prices."""
    title = title_of(result, "what is each card or action worth?", "what each is worth")
    if not result.options:
        return Summary(title, [Claim("It was stopped before anything was measured.")], "undecided")
    case = result.cases[0]
    prices, place = in_case(result.prices, case), case_name(result, case)
    claims = [*(Claim(_price(p), p.name) for p in prices), *_findings(result, case)]
    table = option_table(in_case(result.options, case), case)
    others = len(result.cases) - 1
    return Summary(
        title,
        claims[:3],
        "undecided" if result.partial else None,
        warnings=[
            *(
                ["It was stopped early, so some bans were never adapted to."]
                if result.partial
                else []
            ),
            *(
                [f"This is for {place}; the details have {counted(others, 'more case')}."]
                if others
                else []
            ),
            *weakness_warnings(result),
            *no_secrets_note(result, []),
            *result.notices[:MOST_NOTICES],
        ],
        picture=price_picture(prices[0]) if prices else option_picture(result, case),
        evidence=[
            *(Evidence(p.name, f"{p.name} by its {field_of(p)}", price_table(p)) for p in prices),
            Evidence(OPTIONS, f"Worth with {place}, in {unit_of(case)[1]}", table),
        ],
        grounds=[
            *filter(None, [guessed(result.cases)]),
            *result.caveats,
            "An option's worth is what a player who teaches itself loses by never choosing it, or "
            f"gains by being dealt it. From {counted(result.games, 'game')}. Each ± is a 95% "
            "margin of error. A verdict takes more proof, since some of many options would stand "
            "out by luck.",
        ],
        next_step=_to_paste(prices),
    )


def _findings(result: Worth, case: WorthCase) -> Iterator[Claim]:
    options, (figure, unit) = in_case(result.options, case), unit_of(case)

    def named(verdict: str) -> list[str]:
        return [option.name for option in options if option.verdict == verdict]

    def said(verdict: str, one: str, several: str) -> list[str]:
        names = named(verdict)
        return [f"{listed(names)} {several if names[1:] else one}"] if names else []

    good = said("essential", "is essential", "are essential")
    if best := next((option for option in options if option.verdict == "valuable"), None):
        size = f"{plainly(best.worth, figure).rstrip('%')} {'in score' if case.by_score else unit}"
        most = "worth most, at" if named("valuable")[1:] else "worth"
        good.append(f"{'of the rest, ' if good else ''}{best.name} is {most} {size}")
    yield Claim(f"{'; '.join(good) or 'Nothing is shown to be worth anything'}.", OPTIONS)
    poor = said("never worth taking", "is never worth taking", "are never worth taking")
    poor += said("burden", "is a burden", "are burdens")
    poor += said("never a choice", "was never a choice", "were never a choice")
    poor += said("undecided", *["could not be told apart from nothing"] * 2)
    if poor:
        yield Claim(f"{'; '.join(poor)}.", OPTIONS)
    pairs = [" with ".join(p.names) for p in in_case(result.pairs, case) if p.are_better_together]
    if pairs:
        yield Claim(f"Worth more together: {listed(pairs)}.")


def _price(price: Price) -> str:
    field, values = field_of(price), price.real_choice
    if not values:
        taken = [f"{point.value:g}" for point in price.curve if point.taken.mean > 0.5]
        shunned = [f"{point.value:g}" for point in price.curve if point.taken.mean <= 0.5]
        sides = {
            "nearly all take it at": taken,
            "hardly any at" if taken else "hardly any take it at": shunned,
        }
        found = ", and ".join(
            f"{words} {listed(own, 'or', 7)}" for words, own in sides.items() if own
        )
        return f"No {field} that was tried makes {price.name} a real choice: {found}."
    span = f"{values[0]:g} to {values[-1]:g}" if values[1:] else f"{values[0]:g}"
    now = "which takes in" if price.now in values else "and not at"
    return f"{price.name} is a real choice at a {field} of {span}, {now} its present {price.now:g}."


def _to_paste(prices: list[Price]) -> tuple[str, Verbatim] | None:
    def key_of(price: Price) -> str:
        return ".".join(
            part if part.isidentifier() else toml(part) for part in price.key.split(".")
        )

    lines = [f"{key_of(p)} = {p.suggested:g}" for p in prices if p.suggested is not None]
    return ("To try that, put this under [rules]:", Verbatim(lines)) if lines else None

"""The summary of what each card or action is worth."""

from collections.abc import Iterator
from itertools import zip_longest

from fairfang_kernels.support.inputs import toml

from ...results.worth import InCase, Price, Worth, WorthCase
from ...text import counted
from ..document.blocks import Claim, Evidence, Summary, Verbatim
from ..document.wording import case_name, listed, plainly, situation
from ..sections.assumptions import no_secrets_note
from ..sections.cautions import MOST_NOTICES
from ..sections.strength import weakness_warnings
from ..sections.worth import (
    field_of,
    first_cases,
    in_case,
    option_picture,
    option_table,
    price_picture,
    price_table,
    unit_of,
    weightiest_first,
)
from .phrases import guessed, title_of

OPTIONS = "options"
STOPPED = "It was stopped early, so some bans or prices were never measured."


def summary(result: Worth) -> Summary:
    """Which options matter most and which not at all, in the first case; and any prices."""
    title = title_of(result, "what is each card or action worth?", "what each is worth")
    if not result.options:
        return Summary(title, [Claim("It was stopped before anything was measured.")], "undecided")
    cases = first_cases(result)
    prices = [price for case in cases for price in in_case(result.prices, case)]
    findings = [list(_findings(result, case)) for case in cases]
    in_turn = (claim for claims in zip_longest(*findings) for claim in claims if claim)
    claims = [*(Claim(_as_role(p, _price(p)), _as_role(p, p.name)) for p in prices), *in_turn]
    others = len(result.cases) - len(cases)
    more = counted(others, "more case")
    return Summary(
        title,
        claims[: max(3, len(cases))],
        "undecided" if result.partial else None,
        warnings=[
            *([STOPPED] if result.partial else []),
            *([f"This is for {situation(cases[0])}; the details have {more}."] if others else []),
            *weakness_warnings(result),
            *no_secrets_note(result, []),
            *result.notices[:MOST_NOTICES],
        ],
        picture=price_picture(prices[0]) if prices else option_picture(result, cases[0]),
        evidence=[
            *(
                Evidence(name, f"{name} by its {field_of(price)}", price_table(price))
                for price in prices
                for name in [_as_role(price, price.name)]
            ),
            *(
                Evidence(
                    _as_role(case, OPTIONS),
                    f"Worth with {case_name(result, case)}, in {unit_of(case)[1]}",
                    option_table(weightiest_first(in_case(result.options, case)), case),
                )
                for case in cases
            ),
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


def _as_role(found: InCase | WorthCase, text: str) -> str:
    return f"As {found.role}: {text}" if found.role else text


def _findings(result: Worth, case: WorthCase) -> Iterator[Claim]:
    options, (figure, unit) = weightiest_first(in_case(result.options, case)), unit_of(case)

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
    table = _as_role(case, OPTIONS)
    if good:
        yield Claim(_as_role(case, f"{'; '.join(good)}."), table)
    poor = said("never worth taking", "is never worth taking", "are never worth taking")
    poor += said("burden", "is a burden", "are burdens")
    poor += said("never a choice", "was never a choice", "were never a choice")
    poor += said("undecided", *["could not be told apart from nothing"] * 2)
    if poor:
        yield Claim(_as_role(case, f"{'; '.join(poor)}."), table)
    pairs = [" with ".join(p.names) for p in in_case(result.pairs, case) if p.are_better_together]
    if pairs:
        yield Claim(_as_role(case, f"Worth more together: {listed(pairs)}."))


def _price(price: Price) -> str:
    field, values = field_of(price), price.real_choice
    if not values:
        often = [f"{point.value:g}" for point in price.curve if point.taken.mean > 0.5]
        seldom = [f"{point.value:g}" for point in price.curve if point.taken.mean <= 0.5]
        sides = {"most take it at": often, "few at" if often else "few take it at": seldom}
        found = ", and ".join(
            f"{words} {listed(own, 'or', 7)}" for words, own in sides.items() if own
        )
        return (
            f"No {field} that was tried is shown to make {price.name} a real choice: of those who "
            f"are offered it, {found}."
        )
    tried = [point.value for point in price.curve]
    is_range = len(values) == tried.index(values[-1]) - tried.index(values[0]) + 1 > 1
    span = listed([f"{value:g}" for value in values], "or", len(values))
    span = f"{values[0]:g} to {values[-1]:g}" if is_range else span
    now = "is one of those" if price.now in values else "is not shown to make it one"
    return f"{price.name} is a real choice at a {field} of {span}. Its present {price.now:g} {now}."


def _to_paste(prices: list[Price]) -> tuple[str, Verbatim] | None:
    def key_of(price: Price) -> str:
        return ".".join(
            part if part.isidentifier() else toml(part) for part in price.key.split(".")
        )

    lines = [f"{key_of(p)} = {p.suggested:g}" for p in prices if p.suggested is not None]
    return ("To try that, put this under [rules]:", Verbatim(lines)) if lines else None

"""Finding the values of a card's field, such as its cost, at which it is a real choice."""

from fairfang_kernels import Cards
from fairfang_kernels.parts.sheets.headings import words_in
from fairfang_kernels.support.inputs import InputError, unknown_name

from ...planning.rule_changes import Layer
from ...results.base import BASELINE
from ...results.worth import Price, PricePoint
from .appraisal import Appraisal
from .takers import UNKNOWN

REACH = 3  # steps, on each side of the present value
# Between these shares of those offered it, a card is a real choice. Once a game is as good as
# over, players take anything, so even a useless card has some takers.
SELDOM, NEARLY_ALWAYS = 0.2, 0.8


class PriceSearch:
    """Tries one card at several values of a field, with learners that train for each."""

    def __init__(self, appraisal: Appraisal, name: str, field: str) -> None:
        self.appraisal, self.name = appraisal, name
        self.price: Price | None = None
        if name not in appraisal.chosen:
            raise InputError(f'"{name}" is dealt, and only a card that is chosen has a price')
        cell, skill_runner = appraisal.cell, appraisal.skill_runner
        lists = ((key, own) for key, own in cell.match.settings if isinstance(own, Cards))
        found = [(key, card) for key, cards in lists for card in cards if card.name == name]
        if not found:
            raise InputError(f'"{name}" is in no card list, so it has no {field}')
        setting, card = found[0]
        numbers = {key: value for key, value in card if type(value) in (int, float)}
        field = next((key for key in numbers if words_in(key) == words_in(field)), field)
        if field not in numbers:
            raise unknown_name("number on a card", field, numbers)
        self.key, self.now = f"{setting}.{name}.{field}", numbers[field]
        step = max(round(abs(self.now) / 6), 1) if type(self.now) is int else abs(self.now) / 4 or 1
        near = (self.now + step * n for n in range(-REACH, REACH + 1))
        plan = skill_runner.plan
        (case,) = (c for c in plan.cases if (c.players, c.sweep) == (cell.players, cell.sweep))
        self.cells = {self.now: cell}
        for value in (
            value for value in near if value != self.now and (value >= 0 or self.now < 0)
        ):
            layers = {"price": [Layer("--price", {self.key: value}, plan.folder)]}
            try:
                cells = plan.with_variants(layers, [case]).cells
            except InputError:  # the game allows no such value
                continue
            (own,) = (each for each in cells if each.variant != BASELINE)
            self.cells[value] = skill_runner.seated(
                own, appraisal.home.line_up_of(appraisal.player.label)
            )

    def run(self) -> None:
        """Play each value, and set `price`."""
        appraisal, name = self.appraisal, self.name
        appraisal.skill_runner.runner.train(self.cells.values())
        curve = [
            PricePoint(
                value=value, taken=appraisal.takers_in(cell, [name])[name].when_offered or UNKNOWN
            )
            for value, cell in sorted(self.cells.items())
        ]
        real = [
            point
            for point in curve
            if SELDOM <= point.taken.low <= point.taken.high <= NEARLY_ALWAYS
        ]
        values = [point.value for point in real]
        best = min(real, key=lambda point: abs(point.taken.mean - 0.5), default=None)
        self.price = Price(
            **appraisal.where(),
            name=name,
            key=self.key,
            now=self.now,
            curve=curve,
            real_choice=values,
            suggested=best.value if best and self.now not in values else None,
        )

"""Vamp Order in words, for replays. It tells the secrets too."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from fairfang_kernels import Drawing, Narrator

from .board import CELLS, LINE, LINES, NOWHERE, distance
from .box.settings import OrderSettings
from .discards import KINDS, PREY_CARD, PUPIL_CARD, UNUSED, USED, excess, held
from .market import price, sale_price
from .movement import fare, paths_to
from .names import GOODS, SITES
from .prey import WIDTH
from .printed import PRIMARY, Rules
from .state import (
    CARD,
    CHAMBER,
    EMPTY,
    GRID,
    PASS,
    TO_CENTRE,
    WAKE,
    State,
    Vampire,
    first_of,
    is_day,
)
from .steps import DISCARDS, PAUSES
from .van_helsing import hunted_seat

PHASES = {
    "move": "moves",
    "act": "acts",
    "minion": "its minion",
    "bid": "bids",
    "table": "at table",
}
PLACES = {UNUSED: "hand", USED: "used cards", PREY_CARD: "prey", PUPIL_CARD: "pupils"}
FIXED = {"favor": "pay a favor", "minion acts": "act"}


class OrderNarrator(Narrator):
    """Tells a replay of Vamp Order, with every hand and stock in view."""

    settings: OrderSettings
    rules: Rules

    def setup(self, state: State) -> list[str]:
        """The board's layout, what each seat starts with, and the prey."""
        rows = [[_site(state, cell) for cell in range(row, CELLS, LINE)] for row in range(LINE)]
        lines = ["The board, from west to east:", *(f"  {', '.join(row[::-1])}" for row in rows)]
        for seat, vampire in enumerate(state.vampire):
            hand = ", ".join(self._card(UNUSED, card) for card in vampire.hand)
            lines.append(f"Seat {seat + 1} has {_stock(vampire)}, and holds {hand or 'no card'}.")
        return lines + self._grid(state)

    def board(self, state: State) -> Drawing:
        """The grid of locations, as this game has laid them out."""
        cells = range(CELLS)
        return Drawing.of(
            "the locations",
            [_site(state, cell) for cell in cells],
            [[other for other in cells if distance(cell, other) == 1] for cell in cells],
            places={cell: (-(cell // LINE), cell % LINE) for cell in cells},
        )

    def pieces(self, state: State) -> Iterator[tuple[int | str, int]]:
        """The vampires, their minions, Van Helsing and a marker for day, each with its cell."""
        for seat, vampire in enumerate(state.vampire):
            yield seat, vampire.cell
            yield f"minion {seat + 1}", vampire.minion.cell
        yield "Van Helsing", state.van_helsing
        yield from (("day", cell) for cell in range(CELLS) if is_day(state, cell))

    def _grid(self, state: State) -> list[str]:
        names = [
            "-" if card == EMPTY else self._card(PREY_CARD, card) + (f"+{dark}" if dark else "")
            for card, dark in zip(state.grid, state.tokens, strict=True)
        ]
        rows = (f"  {', '.join(names[first : first + WIDTH])}" for first in range(0, GRID, WIDTH))
        return ["The prey, with any dark on them:", *rows]

    def begin_turn(self, before: State, after: State) -> list[str]:
        """The round and the phase, and where the player stands with what goods."""
        vampire = after.vampire[after.seat]
        where = f", at the {_place(after, vampire.cell)}" if after.phase in ("move", "act") else ""
        return [f"Round {after.round}, {PHASES[after.phase]}{where}, with {_stock(vampire)}."]

    def option(self, state: State, move: int) -> str:
        """A move in words; or "" for a plain pass."""
        step = state.step
        if step == "route":
            path = paths_to(self.rules, state, state.turn.goal // 3)[move]
            sets = list(path.entered)[: path.steps]
            cells = [(later ^ own).bit_length() - 1 for own, later in itertools.pairwise(sets)]
            way = "by " + ", ".join(_site(state, cell) for cell in cells) if cells else "straight"
            red, vigor = fare(self.rules, state, path)
            return f"{way}, for {red} red and {vigor} vigor" if red or vigor else way
        if step == "aim":
            is_table = state.phase == "table"
            return f"at the {self._chamber(move) if is_table else _site(state, move)}"
        if step in DISCARDS:
            return f"discard {self._card(excess(state), move)}"
        if step == "bar":
            return self.settings.bar_choice[move]
        if step == "keep":
            return f"keep {self._card(PREY_CARD, state.seen[move])}"
        if step in ("bid", "castle", "digs"):
            return f"{ {'castle': 'buy', 'digs': 'dig'}.get(step, step) } {move}"
        if move == PASS:
            return {"go": "stay", "shift": "stay", "chamber": "go inactive"}.get(step, "")
        return FIXED.get(step) or self._deed(state, move)

    def _deed(self, state: State, move: int) -> str:
        step = state.step
        if step in ("go", "shift"):
            return f"{_place(state, move // 3)} {'primary' if move % 3 == PRIMARY else 'shared'}"
        if step in (*PAUSES, "defend"):
            return "reactivate" if move == WAKE else f"play {self._card(UNUSED, move - CARD)}"
        if step == "trade":
            good, sells = divmod(move - 1, 2)
            cost = price(self.rules, state, good)
            return (
                f"sell {GOODS[good]} for {sale_price(cost)}"
                if sells
                else f"buy {GOODS[good]} for {cost}"
            )
        if step in ("hunt", "hunt again"):
            row, column = divmod(move - 1, WIDTH)
            return f"hunt {self._card(PREY_CARD, state.grid[move - 1])} ({'abcd'[column]}{row + 1})"
        if step == "hire":
            return f"hire {self._card(PUPIL_CARD, state.row[move - 1])} (window {move})"
        if step == "laboratory":
            card, kind = divmod(move - 1, KINDS)
            return f"sell {'used ' if kind == USED else ''}{self._card(kind, card)}"
        if step == "chamber":
            return "return to the centre" if move == TO_CENTRE else self._chamber(move - CHAMBER)
        return f"{'raise a minion at' if step == 'exhume' else 'to'} the {_site(state, move - 1)}"

    def apply(self, before: State, after: State) -> list[str]:
        """What a move led to: any event, and each change in the players' goods and cards."""
        said = list(self._events(before, after))
        for seat, (was, now) in enumerate(zip(before.vampire, after.vampire, strict=True)):
            if changes := list(self._differences(was, now)):
                said.append(f"Seat {seat + 1}: {'; '.join(changes)}.")
        if after.tribute != before.tribute or (after.phase == "bid" and before.phase != "bid"):
            asked = GOODS[self.rules.tributes[after.tribute].asks]
            said.append(f"The tribute card asks for {asked}.")
        return said

    def _events(self, before: State, after: State) -> Iterator[str]:
        step = before.step
        if after.van_helsing != before.van_helsing:
            target = hunted_seat(self.rules, before) + 1
            place = _place(after, after.van_helsing)
            yield f"Van Helsing goes after seat {target}, as far as the {place}."
        elif step == "attacked":
            yield f"He attacks seat {first_of(before.victims, before.first) + 1}."
        elif step == "flip":
            cells = [cell for cell in range(CELLS) if (before.day ^ after.day) >> cell & 1]
            kind = "Dawn" if is_day(after, cells[0]) else "Dusk"
            hour = "" if after.round % LINES else f" It is {'noon' if after.day else 'midnight'}."
            yield f"{kind} comes to the {', '.join(_site(after, c) for c in cells)}.{hour}"
        elif step == "reveal":
            yield f"The bids are {', '.join(str(vampire.bid) for vampire in before.vampire)}."
        elif step == "dracula" and after.dracula != EMPTY:
            name, card = list(self.settings.dracula_cards.items())[after.dracula]
            yield f"Dracula's card is {name}: {card.effects}."
        elif step == "close table" or after.over:
            when = "After fear" if after.over else "The table closes"
            yield f"{when}, with power at {', '.join(map(str, after.power))}."
            yield from () if after.over else self._grid(after)
        elif after.first_token != before.first_token:
            yield "Takes the first-player token."

    def _differences(self, was: Vampire, now: Vampire) -> Iterator[str]:
        stocks = zip(GOODS, was.stock, now.stock, strict=True)
        if goods := [f"{new - old:+} {good}" for good, old, new in stocks if new != old]:
            yield ", ".join(goods)
        for kind, place in PLACES.items():
            old, new = Counter(held(was, kind)), Counter(held(now, kind))
            for sign, cards in ("+", new - old), ("-", old - new):
                if cards:
                    yield f"{place} {self._cards(sign, kind, cards.elements())}"
        if was.minion.cell != NOWHERE and now.minion.cell == NOWHERE:
            yield "loses its minion"

    def _cards(self, sign: str, kind: int, cards: Iterable[int]) -> str:
        return ", ".join(sign + self._card(kind, card) for card in cards)

    def _card(self, kind: int, card: int) -> str:
        if kind == PREY_CARD:
            return list(self.settings.prey)[self.rules.prey[card].kind]
        return list(self.settings.pupils if kind == PUPIL_CARD else self.settings.horror_cards)[
            card
        ]

    def _chamber(self, chamber: int) -> str:
        return f"{list(self.settings.chambers)[chamber]} chamber"


def _site(state: State, cell: int) -> str:
    return SITES[state.site_at[cell]]


def _place(state: State, cell: int) -> str:
    return f"{'day' if is_day(state, cell) else 'night'} {_site(state, cell)}"


def _stock(vampire: Vampire) -> str:
    held = [f"{count} {good}" for good, count in zip(GOODS, vampire.stock, strict=True) if count]
    return ", ".join(held) or "nothing"

"""Where a roll can take a piece: the walk, the slide and staying put."""

from typing import Annotated, NamedTuple

from fairfang_kernels import Array, Board, Int8, Int16, Int32, Moves, Record, out_of_line

from .board import SEATS
from .move_codes import option
from .routes import Opening, WalkStep
from .state import NOBODY, NOWHERE, Rules, State, in_the_way

VAMPIRE = 1 << SEATS  # among occupants, after one bit for each seat
VICTIM = 2 << SEATS
MOST_STEPS = 2 * Board.MAX_LINKS  # of one seat: each link, both ways


class MoveOrder(NamedTuple):
    """What a walk meets when the Vampire moves first, or when the piece does."""

    vampire: int
    victim: int  # the square of an opponent who is still to be attacked
    forbidden: int
    stocked: int  # the spaces that would give this player a card


@out_of_line
def list_walks(rules: Rules, state: State, opening: Opening, moves: Moves) -> None:
    """Offer every end of a walk, with the Vampire or the piece moving first; and staying put."""
    here, vampire = state.square[state.seat], state.vampire
    attacked = state.victim != NOBODY
    wanted = 0 if state.garlic[state.seat] else -1
    vampire_first = MoveOrder(vampire, NOWHERE, NOWHERE, state.stocked & wanted)
    piece_first = MoveOrder(
        state.flew_from, vampire if attacked else NOWHERE, vampire, state.stocked_before & wanted
    )
    if opening.steps_left:
        walk_on(rules, state, (vampire_first, piece_first), opening, moves)
    else:
        marks = in_the_way(state)
        same_stock = vampire_first.stocked == piece_first.stocked
        for index in range(opening.first, opening.last):
            walk = rules.routes.walks[index]
            if same_stock and not rules.routes.marks[walk.square] & marks:
                moves.add(option(walk.square, first_stocked(walk.passed, piece_first)))
                continue
            met_vampire = land(rules, state, piece_first, walk.step, walk.passed, moves)
            if met_vampire or not same_stock:  # only then can the order matter
                land(rules, state, vampire_first, walk.step, walk.passed, moves)
    if (rules.may_stay & (here != vampire)) | (len(moves) == 0):
        moves.add(option(here, 0))


def occupants(rules: Rules, state: State, order: MoveOrder, square: int) -> int:
    """One bit for each thing on the square that would make the piece slide on."""
    if not rules.routes.marks[square] & in_the_way(state):
        return 0
    found = VAMPIRE * (square == order.vampire) | VICTIM * (square == order.victim)
    for seat in range(SEATS):
        found |= (1 << seat) * (state.square[seat] == square)
    return 0 if square == rules.castle else found & ~(1 << state.seat)


def first_stocked(passed: int, order: MoveOrder) -> int:
    """The first garlic space among those `passed` that would give a card, or 0."""
    while not (order.stocked | 1) >> (passed & 15) & 1:  # space 0 ends the list
        passed >>= 4
    return passed & 15


def garlic_after(step: WalkStep, space: int, order: MoveOrder) -> int:
    """The space that the player has taken a card from, once this step is made."""
    return step.space if space == 0 and order.stocked >> step.space & 1 else space


class Slide(Record):
    """A walk that has landed on a taken square, and must slide on."""

    step: Int32
    space: Int8
    crossed: Int8  # the occupants slid over


class Slides(Record):
    """Slides still to be followed. Four occupied squares at most keep them to 3 + 2 + 1."""

    count: int
    waiting: Annotated[Array[Slide], 6]


def land(
    rules: Rules, state: State, order: MoveOrder, step: int, passed: int, moves: Moves
) -> bool:
    """End a walk with this step, or slide on from it to every next free square.

    It tells whether it met the Vampire, on either of the squares that this order minds.
    """
    routes, slides = rules.routes, Slides()
    met = arrive(rules, state, order, step, first_stocked(passed, order), 0, slides, moves)
    while slides.count:
        slides.count -= 1
        slide = slides.waiting[slides.count]
        taken, space, crossed = routes.steps[slide.step], slide.space, slide.crossed
        for index in range(taken.first, taken.last):
            step = routes.onward[index]
            card = garlic_after(routes.steps[step], space, order)
            met |= arrive(rules, state, order, step, card, crossed, slides, moves)
    return met


def arrive(
    rules: Rules,
    state: State,
    order: MoveOrder,
    step: int,
    space: int,
    crossed: int,
    slides: Slides,
    moves: Moves,
) -> bool:
    """Offer a free square, or note a slide from a taken one. Tell whether the Vampire was met."""
    square = rules.routes.steps[step].square
    here = occupants(rules, state, order, square)
    if not here:
        if square != order.forbidden:
            moves.add(option(square, space))
    elif not here & crossed:
        slide = slides.waiting[slides.count]
        slide.step, slide.space, slide.crossed = step, space, crossed | here
        slides.count += 1
    return (square == order.vampire) | (square == order.forbidden)


class WalkFront(Record):
    """Walks of equal length, merged where they meet, so that forks cannot multiply them."""

    count: int
    steps: Annotated[Array[Int16], MOST_STEPS + 1]
    # For each step, one bit for each space that a walk took a card from; bit 0 is for none.
    cards: Annotated[Array[Int16], MOST_STEPS]

    def add(self, step: int, cards: int) -> None:
        """Add a walk that ends in this step, merged with any other that does."""
        slot = step % MOST_STEPS  # one seat's steps are consecutive
        self.steps[self.count] = step
        self.count += self.cards[slot] == 0  # arithmetic, since no processor could predict it
        self.cards[slot] |= cards

    def pop(self) -> tuple[int, int]:
        """Take out one walk: its last step, and the set of spaces that it may have a card from."""
        self.count -= 1
        step = self.steps[self.count]
        slot = step % MOST_STEPS
        cards, self.cards[slot] = self.cards[slot], 0
        return step, cards


def walk_on(
    rules: Rules, state: State, orders: tuple[MoveOrder, MoveOrder], opening: Opening, moves: Moves
) -> None:
    """Finish, a step at a time, the walks that an opening began, and land them in each order."""
    front, spare = WalkFront(), WalkFront()
    for place, order in enumerate(orders):
        if place == 0 or order.stocked != orders[0].stocked:  # or else the walks are the same
            while front.count:
                front.pop()
            for index in range(opening.first, opening.last):
                walk = rules.routes.walks[index]
                front.add(walk.step, 1 << first_stocked(walk.passed, order))
            for _ in range(opening.steps_left):
                step_on(rules, order, front, spare)
                front, spare = spare, front
        for index in range(front.count - 1, -1, -1):
            step, space = front.steps[index], 0
            while cards := front.cards[step % MOST_STEPS] >> space:
                if cards & 1:
                    land(rules, state, order, step, space, moves)
                space += 1


def step_on(rules: Rules, order: MoveOrder, front: WalkFront, ahead: WalkFront) -> None:
    """Move every walk from `front` to `ahead`, by each step that may follow its last."""
    routes = rules.routes
    while front.count:
        step, cards = front.pop()
        for index in range(routes.steps[step].first, routes.steps[step].last):
            onward = routes.onward[index]
            found = (cards & 1) << garlic_after(routes.steps[onward], 0, order)
            ahead.add(onward, cards & ~1 | found)

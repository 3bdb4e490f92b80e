import random
from typing import Annotated

import pytest

from fairfang_kernels import Array, Column, MenuMaker, Menus, Moves, Record, native, seldom
from fairfang_kernels.primitives.moves import MAX_MOVES

CLEAR, ADD, MENU, HAS = range(4)
STEPS = 400


class Script(Record):
    menus: Menus
    steps: Column[int]
    values: Column[int]
    seen: Annotated[Array[int], STEPS]


def follow(script):
    moves = Moves()
    for place, step in enumerate(script.steps):
        value = script.values[place]
        if seldom(step == CLEAR):
            moves.clear()
        elif step == ADD:
            moves.add(value)
        elif step == MENU:
            moves.add_menu(script.menus, value)
        digest = int(step == HAS and value in moves)
        for move in moves:
            digest = (digest * 31 + move + 1) % 2**40
        script.seen[place] = digest


@pytest.mark.parametrize("compiles", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_moves_are_an_ordered_set_however_they_are_added(seed, compiles):
    rng, maker = random.Random(seed), MenuMaker()
    pool = [0, 1, 63, 64, 127, MAX_MOVES - 1, *rng.sample(range(MAX_MOVES), 4)]
    lists = {maker.add(own): own for own in (rng.choices(pool, k=size) for size in range(9))}
    steps = rng.choices([CLEAR, ADD, MENU, HAS], k=STEPS)
    values = [rng.choice(list(lists) if step == MENU else pool) for step in steps]
    script = Script(menus=maker.menus(), steps=steps, values=values)
    (native.load(follow, [Script]) if compiles else follow)(script)

    moves = {}
    for step, value, seen in zip(steps, values, script.seen, strict=True):
        added = [value] if step == ADD else lists[value] if step == MENU else []
        moves = {} if step == CLEAR else moves | dict.fromkeys(added)
        digest = int(step == HAS and value in moves)
        for move in moves:
            digest = (digest * 31 + move + 1) % 2**40
        assert seen == digest


@pytest.mark.parametrize("number", [-1, 0, 1, 2, 1 << 8 | 1, 1 << 8 | 3, 2 << 8 | 1, 2**40])
def test_a_number_that_is_no_menus_is_refused(number):
    maker = MenuMaker()
    maker.add([4, 5])
    script = Script(menus=maker.menus(), steps=[MENU], values=[number])
    with pytest.raises(IndexError, match="is no menu's number"):
        follow(script)
    with pytest.raises(native.KernelFault):
        native.load(follow, [Script])(script)


@pytest.mark.parametrize("moves", [[-1], [MAX_MOVES], [0.5], range(256)])
def test_a_menu_holds_only_moves_and_not_too_many(moves):
    with pytest.raises((ValueError, TypeError), match=r"move|integer"):
        MenuMaker().add(moves)

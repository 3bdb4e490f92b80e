"""Playing a horror card, on the board or at the high table: aiming, blocking and suffering it."""

from fairfang_kernels import Dice, Moves

from .board import CELLS, distance
from .discards import USED, discard
from .goods import affords, has, resolve
from .high_table import occupant, send_to_centre
from .movement import full_primaries, offer_spaces, open_spaces
from .names import ADVANCE, AT_TABLE, ATTACK, DARK, DEFENSE, EXPEL
from .printed import NO_SPACE, PRIMARY, SHARED, PrintedHorror, Rules
from .state import CARD, PASS, State, barred, first_of, mark_at, side_at, vampires_at


def targets(rules: Rules, state: State) -> int:
    """How many places a card could be aimed at: the chambers, or the cells."""
    return len(rules.chambers) if state.phase == "table" else CELLS


def reach(rules: Rules, state: State, target: int) -> int:
    """The dark that it costs to aim a card at this target."""
    if state.phase == "table":
        return rules.table_card_cost
    return max(distance(state.vampire[state.mover].cell, target), 1)


def can_aim(rules: Rules, state: State, card: PrintedHorror, target: int) -> bool:
    """Whether the mover can pay to reach a target, and this card may be played there."""
    caster = state.vampire[state.mover]
    if caster.stock[DARK] < reach(rules, state, target):
        return False
    if state.phase != "table":
        is_own = card.kind == ADVANCE and target == caster.cell
        return card.mark & mark_at(state, target) != 0 and not is_own
    may_enter = target != caster.chamber and affords(caster, rules.chambers[target].cost) > 0
    return card.mark & AT_TABLE != 0 and (card.kind == ATTACK or may_enter)


def offer_cards(rules: Rules, state: State, moves: Moves) -> None:
    """Offer each horror card in hand that has a target now, unless one was played this turn."""
    caster = state.vampire[state.mover]
    if state.turn.has_played:
        return
    kind, at_table = ADVANCE if state.phase == "move" else ATTACK, state.phase == "table"
    for card in caster.hand:
        own = rules.horror_cards[card]
        is_due = own.kind != DEFENSE if at_table else own.kind == kind and own.mark != AT_TABLE
        for target in range(targets(rules, state) if is_due else 0):
            if can_aim(rules, state, own, target):
                moves.add(CARD + card)
                break


def play(state: State, card: int) -> None:
    """Take a horror card from the mover's hand, to be aimed next."""
    turn = state.turn
    turn.has_played, turn.card, turn.then = True, card, state.step
    state.vampire[state.mover].hand.remove(card)
    state.played[state.mover][card] += 1
    state.step = "aim"


def offer_targets(rules: Rules, state: State, moves: Moves) -> None:
    """Offer each target at which the card in play can be aimed."""
    for target in range(targets(rules, state)):
        if can_aim(rules, state, rules.horror_cards[state.turn.card], target):
            moves.add(target)


def victims_at(state: State, card: PrintedHorror, target: int) -> int:
    """The set of rivals that a card would strike at this target."""
    if state.phase == "table":
        return occupant(state, target) & ~(1 << state.mover)
    seats = vampires_at(state, target) & ~(1 << state.mover)
    for seat in range(state.players if card.kind == ADVANCE else 0):
        seats &= ~(int(state.vampire[seat].space != PRIMARY) << seat)
    return seats


def aim(rules: Rules, state: State, target: int) -> None:
    """Pay for the chosen target, and line up the victims there."""
    turn = state.turn
    turn.cost = reach(rules, state, target)
    state.vampire[state.mover].stock[DARK] -= turn.cost
    state.victims = victims_at(state, rules.horror_cards[turn.card], target)
    state.step = "next victim"


def next_victim(rules: Rules, state: State) -> None:
    """Ask the next victim to defend; or, after the last, put the card away and carry on."""
    turn = state.turn
    if state.victims:
        state.seat, state.step = first_of(state.victims, state.first), "defend"
        state.victims &= ~(1 << state.seat)
        return
    state.seat, state.step = state.mover, turn.then
    if turn.hits or not turn.blocks:
        use_up(rules, state, turn.card)
    elif rules.blocked_card_is_lost:
        state.horror_discards.add(turn.card)
    else:
        state.vampire[state.mover].hand.add(turn.card)
    state.is_crowded = True


def use_up(rules: Rules, state: State, card: int) -> None:
    """Put a card among the seat's used ones. A full rack discards its oldest."""
    used = state.vampire[state.seat].used
    if len(used) == rules.used_slots:
        discard(state, state.seat, USED, used[0])
    used.add(card)


def offer_defenses(rules: Rules, state: State, moves: Moves) -> None:
    """Offer PASS, and each defense card that fits and that the victim can pay for."""
    victim, caster = state.vampire[state.seat], state.vampire[state.mover]
    mark = AT_TABLE if state.phase == "table" else mark_at(state, caster.cell)
    moves.add(PASS)
    for card in victim.hand:
        own = rules.horror_cards[card]
        if own.kind == DEFENSE and own.mark & mark and victim.stock[DARK] >= state.turn.cost:
            moves.add(CARD + card)


def defend(rules: Rules, state: State, move: int, dice: Dice) -> None:
    """Block the card in play with a defense; or, for PASS, suffer its effects."""
    victim, turn = state.vampire[state.seat], state.turn
    state.step = "next victim"
    if move != PASS:
        victim.stock[DARK] -= turn.cost
        victim.hand.remove(move - CARD)
        use_up(rules, state, move - CARD)
        state.played[state.seat][move - CARD] += 1
        turn.blocks += 1
        return
    effects = rules.horror_cards[turn.card].effects
    resolve(state, state.seat, effects, dice)
    turn.hits += 1
    if has(effects, EXPEL):
        expel(rules, state)


def expel(rules: Rules, state: State) -> None:
    """Push the victim from its place: to the table's centre, the shared space, or no space."""
    victim = state.vampire[state.seat]
    if state.phase == "table":
        send_to_centre(state, state.seat)
    elif side_at(rules, state, victim.cell).spaces & SHARED:
        victim.space = SHARED
    else:
        victim.space = NO_SPACE
        if not state.waiting >> state.seat & 1:
            state.step = "shift"


def offer_shifts(rules: Rules, state: State, moves: Moves) -> None:
    """Offer an expelled vampire the spaces next door. Even a shared one must be empty."""
    full, shared = full_primaries(rules, state), 0
    for vampire in state.vampire:
        shared |= int(vampire.space == SHARED) << vampire.cell
    for cell in range(CELLS):
        if distance(cell, state.vampire[state.seat].cell) == 1 and not barred(state) >> cell & 1:
            spaces = open_spaces(rules, state, cell, full)
            offer_spaces(moves, cell, spaces & ~(SHARED * (shared >> cell & 1)))
    if not len(moves):
        moves.add(PASS)


def shift(rules: Rules, state: State, move: int) -> None:
    """Move an expelled vampire to the chosen space, and settle whether it still acts."""
    victim = state.vampire[state.seat]
    acts = victim.acts and move != PASS and rules.shifted_acts
    state.shut_out[state.seat] += victim.acts and not acts
    victim.acts, state.step = acts, "next victim"
    if move != PASS:
        victim.cell, victim.space = divmod(move, 3)

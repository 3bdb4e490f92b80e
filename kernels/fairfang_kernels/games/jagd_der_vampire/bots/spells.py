"""Which spells a bot plays before its action, and where its bridges go."""

from fairfang_kernels import Dice, Moves, out_of_line

from ..cards import BRIDGE, ELIXIR_1, ELIXIR_3, GLOVE, SPEED
from ..rules import are_all_laid
from ..state import DUNGEON, STOP, Rules, State
from .valuation import NEVER, Style, bridge_cards, distance, entry_price, has_way_in, wants_in

NEAR, FAR = 3, 6  # steps from the yard: to stock up within the one, and to speed beyond the other
FEW_BOTTLES, WORTH_A_BRIDGE = 2, 2
USELESS = 100 * NEVER


def choose_spell(rules: Rules, state: State, style: Style, moves: Moves, dice: Dice) -> int:
    """The next spell to play, or STOP: a glove, an elixir that fits, a bridge or a speed."""
    seat, turn = state.seat, state.turn
    if turn.fate_draws:
        return STOP
    if not turn.gloves and moves.has(GLOVE):
        return GLOVE
    if turn.plays + 1 < rules.spells_per_turn:
        for elixir in range(ELIXIR_3, ELIXIR_1 - 1, -1):
            fits = state.bottles[seat] + elixir - ELIXIR_1 + 1 <= rules.max_bottles
            if fits and moves.has(elixir):
                return elixir
    if state.place[seat] == DUNGEON:
        return STOP
    steps, is_entering = distance(rules, state, state.place[seat]), wants_in(rules, state, style)
    may_bridge = not turn.bridges and moves.has(BRIDGE) and (is_entering or bridge_cards(state) > 1)
    bridging = best_bridging(rules, state, style) if may_bridge else USELESS
    if is_entering:
        as_it_lies = entry_price(rules, state, style, state.bridged, may_speed(rules, state))
        if bridging + 1 < as_it_lies or (bridging + 1 == as_it_lies < NEVER and dice.chance(0.5)):
            return BRIDGE
        if as_it_lies < NEVER:
            return SPEED if as_it_lies % 2 else STOP
    if bridge_cards(state) > 1 and bridging - NEVER <= steps - WORTH_A_BRIDGE:
        return BRIDGE
    is_walking = not needs_supplies(rules, state, style, steps)
    return SPEED if is_walking and steps > FAR and may_speed(rules, state) else STOP


def may_speed(rules: Rules, state: State, plays_first: int = 0) -> bool:
    """Whether the seat could still play its first speed, after so many other `plays_first`."""
    has_play = state.turn.plays + plays_first < rules.spells_per_turn
    return has_play and not state.turn.speeds and state.hand[state.seat].count(SPEED) > 0


def needs_supplies(rules: Rules, state: State, style: Style, steps: int) -> bool:
    """Whether a bot so many steps from the yard would rather resupply than move."""
    bottles = state.bottles[state.seat]
    is_unready = bottles < style.toll_reserve or not has_way_in(rules, state)
    return bottles < min(FEW_BOTTLES, rules.max_bottles) or (steps <= NEAR and is_unready)


def best_bridging(rules: Rules, state: State, style: Style) -> int:
    """The least `price_laying` that playing a bridge card could lead to."""
    if not are_all_laid(rules, state):
        return best_laying(rules, state, style, 0)
    least = USELESS
    for gap in range(rules.routes.gaps):
        if state.bridged >> gap & 1:
            least = min(least, price_lifting(rules, state, style, gap))
    return least


def price_lifting(rules: Rules, state: State, style: Style, gap: int) -> int:
    """The best price to be had by moving this gap's bridge. One at the yard is lifted first."""
    if gap < rules.routes.roads and state.bridged >> rules.routes.roads:
        return USELESS + 1
    return best_laying(rules, state, style, 1 << gap)


@out_of_line
def best_laying(rules: Rules, state: State, style: Style, lifted: int) -> int:
    """The least `price_laying` of any free gap, once the gaps `lifted` have lost their bridge."""
    least = USELESS
    for gap in range(rules.routes.gaps):
        if not state.bridged >> gap & 1:
            least = min(least, price_laying(rules, state, style, lifted, gap))
    return least


def price_laying(rules: Rules, state: State, style: Style, lifted: int, gap: int) -> int:
    """The price of laying a bridge on this gap: the `entry_price` that it would allow.

    Failing an entry, a road costs NEVER plus the steps then left, and a door is USELESS.
    """
    here, bridged = state.place[state.seat], state.bridged & ~lifted | 1 << gap
    if wants_in(rules, state, style):
        can_speed = may_speed(rules, state, int(state.step == "cast"))
        if (price := entry_price(rules, state, style, bridged, can_speed)) < NEVER:
            return price
    if gap >= rules.routes.roads or here == DUNGEON:
        return USELESS
    return NEVER + rules.routes.to_any_door(bridged, here)

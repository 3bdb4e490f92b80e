"""A round: turns until dawn, the pile, the darkness card, and the stake."""

from fairfang_kernels import Dice

from .library import discard, draw, is_quiet, read_darkness, stock_library
from .state import (
    BITE,
    COMPONENT,
    DISTORTION,
    MIRROR,
    NIGHT,
    NOTHING,
    RENFIELD,
    RITUALS,
    RUMOR,
    STAKE,
    TRANSFUSION,
    Rules,
    State,
)
from .suspicion import suspect_everybody, weigh_discard, weigh_pile, weigh_reveal


def setup(rules: Rules, state: State, dice: Dice) -> None:
    """Pick the vampire, deal the hands, and set the clock."""
    deal_roles(state, 1 + dice.below(state.players - 1))
    for seat in range(state.players):
        state.gift[seat] = NOTHING
    stock_library(rules, state, dice)
    for seat in range(1, state.players):
        draw(rules, state, seat, rules.hand_size, dice)
    state.clock, state.rounds = rules.clock_nights, 1
    suspect_everybody(state)


def deal_roles(state: State, vampire: int) -> None:
    """Make this seat the vampire, and the other suspects hunters."""
    state.vampire = vampire
    for seat in range(state.players):
        state.role[seat] = "hunter"
    state.role[RENFIELD] = "renfield"
    state.role[vampire] = "vampire"


def begin_turn(rules: Rules, state: State, dice: Dice) -> None:
    """Draw two cards, unless Renfield has yet to pick the first holder."""
    if state.step != "first holder":
        draw(rules, state, state.seat, 2, dice)
        state.step = "discard"


def apply(rules: Rules, state: State, move: int, dice: Dice) -> None:
    """Make a move of the present step."""
    if state.step == "discard":
        discard(state, state.seat, move)
        weigh_discard(rules, state, state.seat, move)
        state.step = "give"
    elif state.step == "give":
        give(rules, state, move, dice)
    elif state.step == "bite":
        bite(rules, state, move)
    elif state.step == "lose":
        lose_card(rules, state, move, dice)
    elif state.step == "ritual":
        perform_ritual(rules, state, move)
    elif state.step == "heal":
        heal(rules, state, move, dice)
    elif state.step == "mirror":
        reveal(state, move)
        check_darkness(rules, state)
    elif state.step == "darkness":
        reveal(state, move)
        state.darkness_reveals += 1
        offer_stake(rules, state)
    elif state.step == "dawn":
        state.step = "stake" if move == STAKE else "pass"
    elif state.step == "stake":
        finish(state, "staked" if move == state.vampire else "wrong_stake")
    elif state.step == "pass":
        pass_stake(rules, state, move)
    else:  # Renfield's pick of the first holder opens that seat's turn
        state.holder, state.seat, state.step = move, move, "discard"
        draw(rules, state, move, 2, dice)


def give(rules: Rules, state: State, card: int, dice: Dice) -> None:
    """Put a card in the action pile, turn a clock card, and open the pile if the round is over."""
    state.hand[state.seat].remove(card)
    state.gift[state.seat] = card
    state.dawn = dice.below(state.clock + 1 - state.given) == 0  # among the cards not yet turned
    state.given += 1
    is_cut_short = state.ran_out and rules.empty_library == "ends_round"
    if state.dawn or state.given == state.players - 1 or is_cut_short:
        open_pile(rules, state)
    else:
        state.end_turn(state.seat % (state.players - 1) + 1)


def open_pile(rules: Rules, state: State) -> None:
    """Show the round's pile: nights go to the clock, and a ritual or any bites follow."""
    bites = nights = components = 0
    for card in state.gift:
        bites, nights = bites + (card == BITE), nights + (card == NIGHT)
        components += card == COMPONENT
    weigh_pile(rules, state, bites)
    is_ritual = components == state.given
    if rules.pile_shown == "announced" and not is_ritual:
        discard_face_down(state, is_spoilt_by_rumor=not bites and not nights)
    else:
        state.discards.add(COMPONENT, components)
        state.discards.add(RUMOR, state.given - components - bites - nights)
    for seat in range(state.players):
        state.gave_lone_bite[seat] |= state.given == 1 and state.gift[seat] == BITE
        state.gift[seat] = NOTHING
    state.lone_piles += state.given == 1
    state.clock, state.unplaced, state.given = state.clock + nights, bites, 0
    if is_ritual:
        state.seat, state.step = state.holder, "ritual"
    else:
        go_on_biting(rules, state)


def discard_face_down(state: State, is_spoilt_by_rumor: bool) -> None:
    """Discard an announced pile's rumors and components unseen, and note who knows of which."""
    for seat in range(1, state.players):
        card = state.gift[seat]
        if card != NOTHING and is_quiet(card):
            state.face_down.add(card)
            state.memory[seat].face_down.add(card)
            state.memory[RENFIELD].face_down.add(card)
        if is_spoilt_by_rumor and card != RUMOR:
            state.memory[seat].face_down.add(RUMOR)


def go_on_biting(rules: Rules, state: State) -> None:
    """Have Renfield place the next bite, or go on to the darkness card."""
    if state.unplaced:
        state.seat, state.step = RENFIELD, "bite"
    else:
        check_darkness(rules, state)


def bite(rules: Rules, state: State, victim: int) -> None:
    """Place a bite on the victim, who must lose a card. Enough bites end the game."""
    state.unplaced -= 1
    state.bitten[victim] += 1
    state.bite_count += 1
    state.bites += 1
    state.darkness_master = True
    state.seat, state.step = victim, "lose"
    if state.bite_count == rules.bites_to_win:
        finish(state, "bitten")


def lose_card(rules: Rules, state: State, card: int, dice: Dice) -> None:
    """The bitten seat discards the card that it chose, or a random one."""
    if rules.bite_loss == "random":
        state.last_discard = state.hand[state.seat].draw_at_random(dice)
        state.discards.add(state.last_discard)
    else:
        discard(state, state.seat, card)
    go_on_biting(rules, state)


def perform_ritual(rules: Rules, state: State, ritual: int) -> None:
    """Spend a ritual, and carry it out. Once all three are spent, each may be used again."""
    state.spent[ritual] = True
    if all(state.spent):
        for each in range(len(RITUALS)):
            state.spent[each] = False
    state.rituals += 1
    state.third_ritual = state.rituals >= len(RITUALS)
    state.mirrors += ritual == MIRROR
    state.transfusions += ritual == TRANSFUSION
    state.distortions += ritual == DISTORTION
    works = RITUALS[ritual] != rules.blank_ritual
    chooser = RENFIELD if rules.mirror_chooser == "renfield" else state.holder
    if works and ritual == MIRROR and can_reveal(state, chooser):
        state.seat, state.step = chooser, "mirror"
    elif works and ritual == TRANSFUSION and any(state.bitten):
        state.step = "heal"
    else:
        if works and ritual == DISTORTION and state.clock:
            state.clock -= 1
            state.discards.add(NIGHT)
        check_darkness(rules, state)


def heal(rules: Rules, state: State, seat: int, dice: Dice) -> None:
    """Take a bite off a seat, which draws a card."""
    state.bitten[seat] -= 1
    state.bite_count -= not rules.healed_bites_count
    state.discards.add(BITE)
    draw(rules, state, seat, 1, dice)
    check_darkness(rules, state)


def can_reveal(state: State, chooser: int) -> bool:
    """Whether there is an unrevealed suspect, other than the chooser, to pick."""
    hidden = state.players - 1 - sum(state.revealed)
    return hidden > (chooser != RENFIELD and not state.revealed[chooser])


def reveal(state: State, seat: int) -> None:
    """Show the table whether a seat is the vampire."""
    state.revealed[seat] = True
    state.vampire_revealed |= seat == state.vampire
    weigh_reveal(state, seat)


def check_darkness(rules: Rules, state: State) -> None:
    """Have the holder reveal a seat if the darkness card calls for it; or go on to the stake."""
    if state.ran_out and rules.empty_library == "round_goes_on":
        read_darkness(rules, state)
    must_reveal, state.must_reveal, state.ran_out = state.must_reveal, False, False
    if must_reveal and can_reveal(state, state.holder):
        state.seat, state.step = state.holder, "darkness"
    else:
        offer_stake(rules, state)


def offer_stake(rules: Rules, state: State) -> None:
    """At dawn, let the holder use the stake or pass it. With no dawn, it must be passed."""
    if state.dawn:
        state.seat, state.step = state.holder, "dawn"
    else:
        state.seat = RENFIELD if rules.night_stake_passer == "renfield" else state.holder
        state.step = "pass"


def pass_stake(rules: Rules, state: State, seat: int) -> None:
    """Give the stake to a seat, which opens the next round; or call off a game at max_rounds."""
    state.holder = seat
    if state.rounds == rules.max_rounds:
        state.lone_bite = state.gave_lone_bite[state.vampire]
        state.call_off()
    else:
        state.rounds += 1
        state.end_turn(seat)


def finish(state: State, ending: str) -> None:
    """End the game: the hunters win if the vampire is staked, and otherwise its side does."""
    state.lone_bite = state.gave_lone_bite[state.vampire]
    if ending == "staked":
        state.win_role("hunter", ending)
    else:
        state.win_role("vampire", ending)
        state.win_role("renfield", ending)

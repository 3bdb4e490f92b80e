"""Vamp Order: twenty rounds of gathering goods by night and day, for power at three high tables."""

from fairfang_kernels import Game, Metric, Usage

from . import invariants
from .bots.routine import hunter, merchant, minion_keeper, socialite
from .box.settings import COUNTS, OrderSettings
from .names import DEEDS, SITES, TRADES
from .narrator import OrderNarrator
from .prepare import prepare
from .rounds import begin_turn, setup
from .secrets import redeal
from .state import State
from .steps import apply, legal, location_chosen

GAME = Game(
    title="Vamp Order",
    players=COUNTS,
    settings=OrderSettings,
    state=State,
    prepare=prepare,
    setup=setup,
    begin_turn=begin_turn,
    legal=legal,
    apply=apply,
    redeal=redeal,
    invariants=(
        invariants.horror_cards_are_conserved,
        invariants.prey_are_conserved,
        invariants.pupils_are_conserved,
        invariants.no_stock_is_negative,
        invariants.limits_hold,
        invariants.nobody_shares_a_place_for_one,
        invariants.every_round_and_table_is_played,
    ),
    strategies=(hunter, merchant, minion_keeper, socialite),
    score="power",
    stages=("the first noon", "the second noon", "the third noon"),
    metrics=(
        Metric("fear", "final fear per player"),
        Metric("fear_decided", "games in which fear changed the winner"),
        Metric("tie_broken", "games won on a tie-break"),
        Metric("chased", "rounds as Van Helsing's target, per player"),
        Metric("losses", "things lost to Van Helsing, per player"),
        Metric("chased_most", "players who are his commonest target"),
        Metric("chased_most_won", "his commonest targets who win", among="chased_most"),
        Metric("last_opener_won", "games won by the last table's opener"),
        Metric("paid_steps", "paid steps per player"),
        Metric("shut_out", "rounds with no action, per player"),
        Metric("hires", "pupils hired per player"),
        Metric("minion_actions", "minion actions per player"),
    ),
    usage=(
        Usage("visits", SITES, "actions", gains="visit_gains", unit="1/100 power"),
        Usage("errands", SITES, "minions' actions", gains="errand_gains", unit="1/100 power"),
        Usage("exchanges", "chambers", "chambers"),
        Usage("deeds", DEEDS),
        Usage("trades", TRADES),
        Usage("hunted", "prey", "prey hunted"),
        Usage("hired", "pupils", "pupils hired"),
        Usage("played", "horror_cards", "horror cards played"),
    ),
    choices={location_chosen: SITES},
    caveats=("Most card and track values are our guesses, and the rules are a prototype's.",),
    narrator=OrderNarrator,
    rulings=(
        "The grid is four lines of three, and one flips each round. A route never doubles back.",
        "Vampires start on no space. One with nowhere to go stays, and takes no action.",
        "Van Helsing's dark must be affordable, and he stops on reaching his target.",
        "An expelled vampire's shift is free even onto Van Helsing, but barred by him by day.",
        "A MOD's free steps come on top of any that night earns.",
        "A hunter whose slots are full may give up the new prey, in place of an old one.",
        "One advance or attack a turn. Attacks spare the caster and minions, and may hit nobody.",
        "A full rack of used cards swaps out its oldest. A defense fills a used slot.",
        "Buying, hiring and digging are optional; a hunt is not. A visit has 200 trades at most.",
        "Digs come from the cemetery's pile, before the one exhumation of a visit.",
        "A minion's same action is the same location. A new one is not put with the Church or him.",
        "A displaced minion leaves the game. One that a minion raises waits for the next round.",
        "Prey lost to Van Helsing goes to the cemetery. An owner picks the pupil that he takes.",
        "A BONUS is for a vampire's own action, and a hunt's needs a prey.",
        "An arrow off the grid does nothing. A tainted place stays empty until the next noon.",
        "Expelling needs its coins on top of the cost. A table advance needs the chamber's cost.",
        "The first-player token stays until it is taken, and counts from the next round.",
        "Supplies never run out. Horror discards are reshuffled, and other decks leave gaps.",
    ),
)

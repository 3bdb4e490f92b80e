"""Checking the settings against each other, and turning them into rules."""

from fairfang_kernels import InputError, as_written, from_settings, values_by_seat

from .bots.valuation import mean_fate
from .cards import SPELLS, read_fate
from .routes import routes_of
from .settings import NONE, JagdSettings
from .state import BY_MARGIN, DISPLAY, NO_SPELL, Rules


def prepare(settings: JagdSettings, players: int) -> Rules:
    """Check the settings against each other, and work out the tables that the rules read."""
    board = settings.board
    _check_stacks(settings)
    _check_bottles(settings, players)
    _check_spells(settings, players)
    stacks = [tuple(map(read_fate, settings.fate_cards[colour])) for colour in board.colours]
    return from_settings(
        Rules,
        settings,
        routes=routes_of(board, settings.bridges),
        start=board.start,
        duel_free=board.duel_free,
        dungeon_exit=board.dungeon_exit,
        colour_of=board.colour_of,
        spaces_of=[sorted(spaces) for spaces in board.colours.values()],
        spell_cards=list(settings.spell_cards.values()),
        fate_cards=stacks,
        mean_fate=[mean_fate(each, settings.max_bottles, settings.max_spells) for each in stacks],
        duel_debt=BY_MARGIN if settings.duel_debt == "margin" else settings.duel_debt,
        extra_spell=[NO_SPELL if s == NONE else SPELLS.index(s) for s in settings.extra_spell],
    )


def _check_stacks(settings: JagdSettings) -> None:
    colours, stacks = settings.board.colours, settings.fate_cards
    if set(colours) != set(stacks):
        raise InputError(
            f"fate_cards: has stacks for {', '.join(stacks)}, but the board's colours are "
            f"{', '.join(colours)}; use the same names on the board and in the data file"
        )


def _check_bottles(settings: JagdSettings, players: int) -> None:
    extras = values_by_seat(settings, "extra_bottles", players)
    lowest_toll = min(settings.red_die.faces) + min(settings.black_die.faces)
    needs = {
        "dungeon_fee: nobody could pay": settings.dungeon_fee,
        "red_die and black_die: nobody could pay their lowest toll,": lowest_toll,
        "start_bottles: a player would start with": settings.start_bottles + max(extras),
    }
    for what, bottles in needs.items():
        for name, most in ("max_bottles", settings.max_bottles), ("bottles", settings.bottles):
            if bottles > most:
                raise InputError(f"{what} {bottles}, and {name} is {most}")
    if (dealt := settings.start_bottles * players + sum(extras)) > settings.bottles:
        raise InputError(
            f"bottles: {players} players start with {dealt}, which is more than there are"
        )
    if max(settings.red_die.faces) + max(settings.black_die.faces) == 0:
        raise InputError("red_die and black_die: they always roll 0, so nobody could resupply")


def _check_spells(settings: JagdSettings, players: int) -> None:
    deck = settings.spell_cards
    extras = [spell for spell in values_by_seat(settings, "extra_spell", players) if spell != NONE]
    if (held := settings.start_spells + (1 if extras else 0)) > settings.max_spells:
        raise InputError(
            f"start_spells: a player would start with {held}, "
            f"and max_spells is {settings.max_spells}"
        )
    if not deck["bridge"]:
        raise InputError("spell_cards: bridge: with none, nobody could enter the yard")
    for spell in extras:
        if extras.count(spell) > deck[spell]:
            raise InputError(f"extra_spell: the deck has only {deck[spell]} of {as_written(spell)}")
    if (dealt := settings.start_spells * players + len(extras) + DISPLAY) > sum(deck.values()):
        raise InputError(
            f"spell_cards: {players} hands and the display take {dealt} cards, "
            f"but there are {sum(deck.values())}"
        )

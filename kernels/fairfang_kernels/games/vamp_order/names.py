"""The game's words, and the numbers that stand for them in the rules."""

GOODS = (
    *("dark", "red", "vigor", "blue", "letter", "influence", "ring"),
    *("coin", "perversion", "fear", "favor", "power"),
)
DARK, RED, VIGOR, BLUE, LETTER, INFLUENCE, RING, COIN, PERVERSION, FEAR, FAVOR, POWER = range(12)
TRADED = 7  # the first so many goods
PUBLIC = 1 << INFLUENCE | 1 << FEAR | 1 << POWER  # the rest lie behind a screen
CARDS = "prey", "pupil"  # which Van Helsing's dice take too
PREY, PUPIL = range(len(GOODS), len(GOODS) + len(CARDS))

SITES = (
    *("bank", "bar", "church", "market", "draculas_castle", "forest", "vampiric_village"),
    *("institute", "human_village", "kings_castle", "laboratory", "cemetery"),
)
BANK, BAR, CHURCH, MARKET, DRACULAS_CASTLE, FOREST, VAMPIRIC_VILLAGE = range(7)
INSTITUTE, HUMAN_VILLAGE, KINGS_CASTLE, LABORATORY, CEMETERY = range(7, 12)

VERBS = "GAIN", "LOSE", "STEAL", "DRAW", "EXPEL", "BLOCK", "TIEBREAK", "BONUS", "MOD"
GAIN, LOSE, STEAL, DRAW, EXPEL, BLOCK, TIEBREAK, BONUS, MOD = range(len(VERBS))
TRIGGERS = *SITES, "hunt", "noon"
HUNT, NOON = range(len(SITES), len(TRIGGERS))
STATS = "free_steps", "fear_risk", "wake_cost"
FREE_STEPS, FEAR_RISK, WAKE_COST = range(len(STATS))

RANKS = "villager", "noble", "religious"  # of prey
VILLAGER, NOBLE, RELIGIOUS = range(len(RANKS))
ADVANCE, ATTACK, DEFENSE = range(3)
AT_NIGHT, BY_DAY, AT_TABLE = 1, 2, 4  # a card's mark is a set of these
MARKS = {"night": 1, "day": 2, "both": 3, "table": 4, "any": 7}

# What the report's usage counts, beside places and cards
CYCLES = [f"rounds {first}-{first + 3}" for first in range(1, 20, 4)]
DEEDS = (
    *("open a high table", "expel", "be expelled", "lie in wait", "return to the centre"),
    *("win a tribute", "be Van Helsing's target", "be attacked by him"),
    *(f"hire a pupil in {cycle}" for cycle in CYCLES),
    *(f"raise a minion in {cycle}" for cycle in CYCLES),
)
OPENS, EXPELS, IS_EXPELLED, WAITS, RETURNS, WINS_TRIBUTE, IS_CHASED, IS_ATTACKED, HIRES = range(9)
RAISES = HIRES + len(CYCLES)
TRADES = [f"{way} {good}" for good in GOODS[:TRADED] for way in ("buy", "sell")]

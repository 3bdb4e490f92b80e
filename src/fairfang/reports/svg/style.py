"""What all pictures share. Colour never says anything alone: a word, shape or dash goes with it."""

WIDTH = 400  # pixels, which a phone shows at nearly full size
FONT = "Helvetica, Arial, Liberation Sans, sans-serif"  # all with the same widths
LETTER = 6.4  # the width of one, roughly, at the usual size of 12

INK, MUTED, FAINT = "#1f2430", "#5b6270", "#e4e6eb"
# From Okabe and Ito's palette, which stays distinct under each common kind of colour blindness
BLUE, RED, GREEN, PINK, ORANGE, SKY = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#e69f00",
    "#56b4e9",
)
# The series of a chart take these colours, `DASHES` and `SHAPES` in turn.
SERIES = BLUE, RED, GREEN, PINK, ORANGE, SKY, INK, "#999999"
# For a seat that is named for a colour
NAMED = {"red": RED, "green": GREEN, "blue": BLUE, "yellow": ORANGE, "pink": PINK, "black": INK}
DASHES = (1, 0), (7, 3), (2, 2), (9, 3, 2, 3), (4, 4), (12, 3), (1, 4), (6, 2, 1, 2)
SHAPES = (
    "circle",
    "square",
    "triangle-up",
    "diamond",
    "cross",
    "triangle-down",
    "triangle-left",
    "triangle-right",
)
PALE_BLUE, PALE_RED, PAPER = "#8ec3e6", "#f3a76b", "#fbf8f3"
ALLOWED = "#dcecf7"  # the shade of the values that are fair, or that meet a goal

VERDICT_COLOURS = {
    **dict.fromkeys(["fair", "met", "better"], BLUE),
    **dict.fromkeys(["unfair", "missed", "worse"], RED),
}


def width_of(*texts: str) -> float:
    """Roughly how many pixels wide the longest of these texts is."""
    return max(map(len, texts), default=0) * LETTER

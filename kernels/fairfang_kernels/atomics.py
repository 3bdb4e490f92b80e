"""Changes to a row that many lanes make at once. Compiled, none of them gets lost."""

from .records import Row


def add_to(row: Row[int], place: int, amount: int) -> None:
    row[place] += amount


def raise_to(row: Row[int], place: int, floor: int) -> None:
    row[place] = max(row[place], floor)


def claim(row: Row[int], place: int, value: int) -> bool:
    """Put it there if the place holds 0, and tell whether the place now holds it."""
    row[place] = row[place] or value
    return row[place] == value

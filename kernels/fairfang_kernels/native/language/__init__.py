"""The Python that an author's code may use: a list of operations, each with Python's meaning.

Importing this package fills in the list. Whatever is not on it is refused at its line.
"""

from . import (
    arithmetic,
    callbacks,
    combinations,
    comparisons,
    dicts,
    enums,
    lists,
    maths,
    named_tuples,
    sequences,
    sets,
    texts,
    totals,
)

__all__ = [
    "arithmetic",
    "callbacks",
    "combinations",
    "comparisons",
    "dicts",
    "enums",
    "lists",
    "maths",
    "named_tuples",
    "sequences",
    "sets",
    "texts",
    "totals",
]

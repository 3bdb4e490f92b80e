"""The part of a build that is the same for every game, and that later builds can use again."""

from typing import Any, NamedTuple

from ...primitives.coded import CodedField
from ...primitives.records import Record, Row, methods, parts
from ...primitives.text import TextField
from ...support.faults import CORE
from ..digest import is_fixed


class SharedWork(NamedTuple):
    """What earlier builds in this process made of the core's own functions and records."""

    translated: dict[object, Any]
    references: dict[tuple[Any, bool], Any]

    def joined(self, translated: dict[Any, Any], references: dict[Any, Any]) -> "SharedWork":
        """This work, with all that is the core's own of a later build's."""
        new = [key for key in references if key not in self.references and _is_shared_type(key[0])]
        return SharedWork(
            self.translated | {f: made for f, made in translated.items() if is_fixed(f)},
            self.references | {key: references[key] for key in new},
        )


SHARED = {is_large: SharedWork({}, {}) for is_large in (False, True)}  # large games inline less


def _is_shared_type(ctype: Any) -> bool:
    """Whether a ctype is all the core's own, so that it means the same in every game."""
    if not issubclass(ctype, Record | Row):
        return not issubclass(ctype, CodedField) or ctype is TextField
    own = (getattr(each, "fget", each) for each in methods(ctype).values())
    is_cores = ctype.__module__.startswith(f"{CORE.name}.") and ".games." not in ctype.__module__
    return is_cores and all(map(is_fixed, own)) and all(map(_is_shared_type, parts(ctype)))

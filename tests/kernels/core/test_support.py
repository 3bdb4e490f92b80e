"""The helpers that both packages share: the garbage collector's pace, and forms' keys."""

import gc

import pytest

from fairfang_kernels.support.garbage import OBJECTS_BETWEEN_COLLECTIONS, few_collections
from fairfang_kernels.support.inputs import Form, InputError, fill


@pytest.mark.parametrize("first_to_leave", [0, 1], ids=["as threads may", "nested"])
def test_collections_are_few_until_the_last_user_leaves(first_to_leave):
    usual, users = gc.get_threshold(), [few_collections(), few_collections()]
    for user in users:
        user.__enter__()
    users.pop(first_to_leave).__exit__(None, None, None)
    between = gc.get_threshold()[0]
    users.pop().__exit__(None, None, None)
    assert between == OBJECTS_BETWEEN_COLLECTIONS != usual[0]
    assert gc.get_threshold() == usual


def test_an_error_restores_the_usual_collections():
    usual = gc.get_threshold()
    with pytest.raises(KeyError), few_collections():
        raise KeyError
    assert gc.get_threshold() == usual


class Die(Form):
    sides: int


class Box(Form, title="box"):
    die: Die


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"dye": {}}, 'unknown setting "dye"; did you mean "die"?'),
        ({"x": 1, "y": 1, "z": 1}, "is not a box: it has no `die`"),
        ({"die": {"side": 6}}, 'die: unknown key "side"; did you mean "sides"?'),
        ({"die": dict.fromkeys("zyxwvu", 1)}, 'die: unknown key "z"; choose from sides'),
    ],
)
def test_the_first_unknown_key_is_named_at_any_depth(values, message):
    with pytest.raises(InputError) as raised:
        fill(Box, values, what="setting")
    assert str(raised.value) == message

"""Other shells, other systems' files and types, an installed package, and a real notebook."""

import ctypes
import shlex
import sys

import pytest
from jupyter_client.manager import start_new_kernel

from fairfang import InputError
from fairfang.cli.new import example_names
from fairfang.execution import fingerprints
from fairfang.planning.scenario import load_scenario
from fairfang.text import as_typed
from fairfang_kernels import native
from fairfang_kernels.engine import gpu
from fairfang_kernels.model.catalog import load_game
from fairfang_kernels.primitives.records import INT_RANGES
from fairfang_kernels.support.inputs import read_toml
from helpers import EXAMPLES


@pytest.mark.parametrize(
    ("word", "typed"),
    [
        ("rules.goal=50", "rules.goal=50"),
        ("my game.toml", '"my game.toml"'),
        ("hold(at=20)", '"hold(at=20)"'),
        ('strategies=["hold", "random"]', "\"strategies=['hold', 'random']\""),
    ],
)
def test_a_printed_command_has_only_the_quotes_that_every_shell_reads(word, typed):
    assert as_typed([word]) == typed


def test_a_word_that_shells_read_differently_is_quoted_for_this_system(monkeypatch):
    word = 'name="King\'s $5"'
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(as_typed([word])) == [word]
    monkeypatch.setattr(sys, "platform", "win32")
    assert as_typed([word, "C:\\my games\\"]) == r'''"name=\"King's $5\"" "C:\my games\\"'''


def test_a_fingerprint_is_the_same_with_windows_line_endings_and_names_for_types(here, monkeypatch):
    text = (EXAMPLES / "pig.py").read_text("utf-8")
    found = []
    for ending in "\n", "\r\n":
        (here / "pig.py").write_bytes(text.replace("\n", ending).encode())
        found.append(fingerprints.of_game(load_game(str(here / "pig.py"))))
    assert found[0] == found[1]
    usual = native.digest_of(ctypes.c_int64)[0]
    same = type("c_another", (ctypes.c_int64,), {})
    monkeypatch.setitem(INT_RANGES, same, INT_RANGES[ctypes.c_int64])
    assert usual == native.digest_of(same)[0] != native.digest_of(ctypes.c_uint64)[0]


def test_curly_quotes_are_read_as_quotes_but_not_inside_a_text(here):
    lines = (
        "a = \u201cd6\u201d",
        "b = [\u2018x\u2019, \u201eit\u2019s\u201c]",
        'c = "\u201cso\u201d"',
    )
    (here / "typed.toml").write_text("\n".join(lines), "utf-8")
    assert read_toml(here / "typed.toml") == {
        "a": "d6",
        "b": ["x", "it\u2019s"],
        "c": "\u201cso\u201d",
    }


def test_each_example_can_be_copied_out_whole(cli):
    for name in example_names():
        assert not cli("new", "--example", name).returncode
        assert load_scenario(f"{name}.toml")
    assert "already exists" in cli("new", "--example", "pig").stderr
    assert 'did you mean "clans"' in cli("new", "--example", "clan").stderr


@pytest.mark.skipif(sys.platform == "darwin", reason="CUDA is not made for macOS")
def test_an_old_numba_cuda_gets_a_message(monkeypatch):
    monkeypatch.setattr(gpu, "version", lambda name: "0.11.0")
    with pytest.raises(InputError, match=r"numba-cuda 0\.11\.0 is too old"):
        gpu.find_card()


@pytest.mark.filterwarnings("ignore")  # Jupyter's own, about its paths and sockets
def test_a_real_notebook_shows_each_thing_once_and_briefly(here):
    def outputs(code):
        shown = []
        client.execute_interactive(code, output_hook=shown.append, timeout=120)
        kinds = "stream", "display_data", "execute_result", "error"
        return [each["content"] for each in shown if each["msg_type"] in kinds]

    broken = (EXAMPLES / "pig.py").read_text("utf-8").replace("dice.roll(6)", "dice.roll(6) // 0")
    (here / "broken.py").write_text(broken, "utf-8")
    manager, client = start_new_kernel(cwd=str(here))
    try:
        outputs(f"import fairfang; PIG = {str(EXAMPLES / 'pig.py')!r}")
        (report,) = outputs("fairfang.show(fairfang.run(PIG, games=100), full=True)")
        (check,) = outputs("fairfang.check(PIG, players=2, games=10)")
        (bad_input,), (fault,) = (
            outputs("fairfang.run('pgi')"),
            outputs("fairfang.run('broken.py')"),
        )
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert "Pig" in str(report) and check["data"]["text/plain"].startswith("Pig passes")
    assert "\n" not in "\n".join(bad_input["traceback"]) and "pgi" in bad_input["traceback"][0]
    cause, line = "\n".join(fault["traceback"]).splitlines()
    assert "division by zero" in cause and "// 0" in line

"""All that can be shown with no GPU: the PTX links, and the CUDA simulator plays as a CPU does."""

import importlib
import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import fairfang
from fairfang_kernels import Column, InputError, Int16, Record, native
from fairfang_kernels.engine import gpu
from fairfang_kernels.engine.cpu import COUNT_TAKES
from fairfang_kernels.native.errors import SCRATCH_NOTE
from fairfang_kernels.play.reduce_rows import count
from fairfang_kernels.primitives.packing import PackedRecords
from fairfang_kernels.primitives.records import Array
from helpers import EXAMPLES, PIG_IN_MOVES, ROOT, edited, match, vampire, write

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="CUDA is not made for macOS")

PIG = PIG_IN_MOVES
SIMULATED = {"NUMBA_ENABLE_CUDASIM": "1"}
ON_GPU = "--device", "cuda"


def ptx_of(scenario, strategies=None):
    own = match(scenario)
    return gpu.ptx_of(own, strategies or range(len(own.game.strategies)), lambda: None)


@pytest.fixture
def link(monkeypatch):
    """What numba-cuda does before a first launch, for an H100 that is not there."""
    from numba.cuda import codegen, dispatcher

    from fairfang_kernels.native.cuda.launcher import entry_of, kernel_calling

    card = SimpleNamespace(compute_capability=(9, 0))
    monkeypatch.setattr(dispatcher, "get_current_device", lambda: card)
    monkeypatch.setattr(codegen.CUDACodeLibrary, "_ensure_cc", lambda *_: card.compute_capability)

    def cubin(ptx):
        jitted = kernel_calling(entry_of(ptx, card.compute_capability))
        kinds = tuple(map(jitted.typeof_pyval, [*[2**47] * 6, np.zeros(1, np.int32)]))
        kernel = dispatcher._Kernel(jitted.py_func, kinds, **jitted.targetoptions)
        return bytes(kernel._codelibrary.get_cubin().code)

    return cubin


@pytest.mark.parametrize(
    "game",
    ["vampire-game", *(str(path) for path in sorted(EXAMPLES.glob("*.py")))],
    ids=os.path.basename,
)
def test_games_compile_to_ptx_that_links(game, link):
    ptx = ptx_of({"game": game})
    assert "fma." not in ptx  # it would round otherwise than the CPU
    assert b"fairfang_entry" in link(ptx)


@pytest.mark.parametrize(
    ("top", "code", "cause"),
    [
        ("", 'state.pot += state.role[0].startswith("a")', "looks inside text.*startswith"),
        ("def down(n):\n    return n and down(n - 1)", "down(state.pot)", "recursion.*def down"),
    ],
)
def test_what_needs_the_processor_is_refused_by_name(here, top, code, cause):
    line = "        roll = dice.roll(6)\n"
    changes = ("\nROLL, HOLD", f"\n{top}\nROLL, HOLD"), (line, f"{line}        {code}\n")
    with pytest.raises(InputError) as raised:
        ptx_of({"game": str(edited(here, PIG, *changes))})
    assert all(part in str(raised.value) for part in cause.split(".*"))


def test_the_vampire_game_keeps_its_scratch_off_the_stack_and_copies_by_words():
    ptx = ptx_of({"game": "vampire-game"})
    assert int(ptx.removeprefix(SCRATCH_NOTE).split()[0]) > 60_000
    assert 0 < sum(map(int, re.findall(r"__local_depot\d+\[(\d+)\]", ptx))) < 12_000
    loops = [found[0] for found in re.finditer(r"(\$L__\w+):[^$]*?bra\s+\1;", ptx)]
    stores = {own for loop in loops for own in re.findall(r"st\.(?:local\.)?b(\d+)", loop)}
    assert "64" in stores and "8" not in stores


def test_a_launcher_asks_the_driver_how_many_lanes_fit(link, monkeypatch):
    """With all of numba-cuda's own work, but for the calls to the driver."""
    from numba.cuda import codegen, dispatcher

    from fairfang_kernels.native.cuda import launcher

    memory = SimpleNamespace(free=2**30)
    context = SimpleNamespace(
        device=SimpleNamespace(compute_capability=(9, 0), MULTIPROCESSOR_COUNT=132),
        get_active_blocks_per_multiprocessor=lambda function, block, shared: 8,
        get_memory_info=lambda: memory,
    )
    monkeypatch.setattr(dispatcher, "get_context", lambda: context)
    monkeypatch.setattr(dispatcher._Kernel, "bind", lambda self: self._codelibrary.get_cubin())
    monkeypatch.setattr(codegen.CUDACodeLibrary, "get_cufunc", lambda self: None)
    monkeypatch.setattr(launcher.cuda, "current_context", lambda: context)
    monkeypatch.setattr(launcher.cuda, "get_current_device", lambda: context.device)
    monkeypatch.setattr(launcher, "room", lambda shape, kind: None)
    tally = native.to_ptx(count, COUNT_TAKES)
    assert launcher.Launcher(tally, None).lanes == 132 * 8 * 64
    roomy = tally.replace(f"{SCRATCH_NOTE}0", f"{SCRATCH_NOTE}{2**20}")
    assert launcher.Launcher(roomy, None).lanes == 512


def test_the_tally_compiles_to_ptx_that_links(link):
    ptx = native.to_ptx(count, COUNT_TAKES)
    assert "atom." in ptx
    assert b"fairfang_entry" in link(ptx)


def test_a_small_launch_gives_no_warning(monkeypatch):
    from numba.cuda import dispatcher

    importlib.import_module("fairfang_kernels.native.cuda.launcher")

    def configure():
        dispatcher._LaunchConfiguration(None, (1, 1, 1), (1, 1, 1), 0, 0)

    configure()  # the tests take any warning for an error
    monkeypatch.setattr(dispatcher.config, "CUDA_LOW_OCCUPANCY_WARNINGS", True)
    with pytest.warns(match="occupancy"):
        configure()


def test_whole_powers_roots_and_constant_tables_compile(here, link):
    change = "dice.roll(6)", "FACES[int(math.sqrt(2 ** dice.roll(4)))] + round(state.pot / 99)"
    game = edited(
        here, PIG, change, ("ROLL, HOLD =", "import math\nFACES = [1, 6] * 9\nROLL, HOLD =")
    )
    assert b"fairfang_entry" in link(ptx_of({"game": str(game)}))


SCENARIOS = {
    "vampire": vampire(
        games=700,
        players=[2, 4],
        variants={"short": {"max_turns": 60, "steer_vampire": "two_dice"}},
        sweep={"strategies": ["runner", "random", "cautious"]},
    ),
    "pig": {"game": str(PIG), "games": 40_000, "players": 2, "strategies": ["hold", "random"]},
    "roles": {"game": str(EXAMPLES / "clans.py"), "games": 700},
    "cards and a score": {"game": str(EXAMPLES / "wildfire.py"), "games": 700},
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_simulator_gives_the_cpus_results_and_games(name, here, fresh_cli):
    scenario = write(here / "s.toml", SCENARIOS[name])
    done = fresh_cli("run", scenario, "--json", "--games-out", "gpu.csv", *ON_GPU, **SIMULATED)
    assert "Playing on the CUDA simulator, which matched the CPU" in done.stderr, done.stderr
    expected = fairfang.run(scenario, games_out="cpu.csv").model_dump(mode="json")
    assert json.loads(done.stdout)["cells"] == expected["cells"]
    assert (here / "gpu.csv").read_bytes() == (here / "cpu.csv").read_bytes()


def test_a_search_finds_the_same(here, cli, fresh_cli):
    goals = {"goals": {"seat_gap": {"max": 0.05}}, "tune": {"head_start": [0, 4, 8]}}
    scenario = write(here / "s.toml", {"game": str(PIG), "games": 2000, "players": 2, **goals})
    both = cli("tune", scenario), fresh_cli("tune", scenario, *ON_GPU, **SIMULATED)
    assert "simulator" in both[1].stderr
    assert both[0].stdout == both[1].stdout != ""


def simulate(fresh_cli, game):
    return fresh_cli("run", game.name, "--players", 2, "--games", 60_000, *ON_GPU, **SIMULATED)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [("state.points[2] = 1", "index 2 is outside 0 to 1"), ("state.pot *= 2**62", "64 bits")],
)
def test_a_fault_too_rare_for_any_sample_is_still_told_at_its_line(
    slip, cause, here, cli, fresh_cli
):
    rare = f"state.pot += roll\n            if dice.below(900_000) == 7:\n                {slip}"
    game = edited(here, PIG, ("state.pot += roll", rare))
    assert fairfang.run(str(game), players=2, games=1000).cells[0].games == 1000
    done = simulate(fresh_cli, game)
    assert (done.returncode, done.stdout) == (1, "")
    on_cpu = cli("run", game.name, "--players", 2, "--games", 60_000).stderr
    assert done.stderr.endswith(on_cpu[on_cpu.index("fairfang: game") :])
    for words in "matched the CPU", cause, slip, "To watch it: fairfang replay":
        assert words in done.stderr


def test_more_moves_than_a_gpu_holds(here, fresh_cli):
    many = "\n    for move in range(2, 1100 * (state.turns == 1)):\n        moves.add(move)"
    done = simulate(fresh_cli, edited(here, PIG, ("moves.add(HOLD)", "moves.add(HOLD)" + many)))
    assert (done.returncode, done.stdout) == (2, "")
    assert "more than 1,024 moves at a time" in done.stderr


@pytest.mark.parametrize(
    ("sabotage", "cause"),
    [
        ("records[1].seed += isinstance(records[1], Batch)", "goes differently"),
        ("records[1].seed += getattr(records[1], 'first', 0) > 1", "goes differently"),
        ("records[0].width -= isinstance(records[0], Played)", "add up differently"),
    ],
    ids=["at once", "after the sample", "in the tally"],
)
def test_a_gpu_that_disagrees_stops_the_run(sabotage, cause, here):
    target, _, amount = sabotage.partition("= ")
    script = f"""
import fairfang
from fairfang_kernels.play.reduce_rows import Played
from fairfang_kernels.engine.gpu import Gpu
from fairfang_kernels.play.playout import Batch
launch = Gpu._launch
def faulty(self, launcher, records, lanes):
    if {amount}:
        {target}= 1
    return launch(self, launcher, records, lanes)
Gpu._launch = faulty
fairfang.run({str(PIG)!r}, players=2, games=50_000, device="cuda")
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, env=os.environ | SIMULATED, capture_output=True, text=True)
    assert done.returncode == 1
    assert f"{cause} on the CUDA simulator" in done.stderr


@pytest.mark.parametrize(
    ("term", "named"),
    [
        ("math.exp(state.pot / 9)", "`exp`"),
        ("math.log(state.pot + 1.5)", "`log`"),
        ("state.pot**1.3", r"\*\* with a fraction"),
        ("state.pot % 30.5", "% or // with a fraction"),
    ],
)
def test_a_strategy_that_a_gpu_would_round_otherwise_is_named(term, named, here):
    imports = "ROLL, HOLD =", "import math\nROLL, HOLD ="
    scenario = {"game": str(edited(here, PIG, imports, ("state.pot >= at", f"{term} >= at")))}
    with pytest.raises(
        InputError, match=rf"pig.py, line \d+, `return HOLD.* uses {named}, .*device cpu"
    ):
        ptx_of(scenario)
    assert ptx_of(scenario, strategies=[1])  # the others still play


def test_with_no_gpu_it_says_so_before_it_compiles(fresh_cli):
    done = fresh_cli("run", "vampire-game", *ON_GPU, CUDA_VISIBLE_DEVICES="")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("fairfang: --device cuda: found no NVIDIA GPU")


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setattr(gpu, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"\[cuda\]"):
        fairfang.run("vampire-game", device="cuda")


@pytest.mark.parametrize(
    ("how", "cause"),
    [({"device": "gpu"}, "cuda"), ({"device": "cuda", "interpreted": True}, "plays on the CPU")],
)
def test_options_that_cannot_be(how, cause):
    with pytest.raises(InputError, match=cause):
        fairfang.run("vampire-game", **how)


class Inner(Record):
    lists: Column[Column[Int16]]


class Outer(Record):
    flag: bool
    pair: Array[Inner, 2]
    names: Column[str]


def test_a_parcel_holds_all_that_its_records_point_at():
    record = Outer(pair=[Inner(lists=[[1, 2, 3], []]), Inner(lists=[[4]])], names=["ab"])
    parcel = PackedRecords([Inner(), record], ())
    room = np.zeros(len(parcel.data), np.uint8)
    room[:] = parcel.moved_to(room.ctypes.data)
    written = repr(record)
    record.pair[0].lists[0][0], record.pair[1].lists[0][0], record.names[0] = 9, 9, "cd"
    assert repr(Outer.from_buffer(room, parcel.offsets[1])) == written != repr(record)


def test_the_command_for_a_real_gpu_works():
    command = [sys.executable, ROOT / "benchmarks" / "gpu.py", "0.00004", "pig", "clans"]
    done = subprocess.run(command, env=os.environ | SIMULATED, capture_output=True, text=True)
    assert "Every figure agrees" in done.stdout, done.stderr
    assert done.stdout.count("GPU against one thread") == 3

"""Every set of rules that is played gets the quick check, and only once."""

import shlex
import uuid

import pytest

import fairfang
from fairfang import GameError
from fairfang.execution import preflight
from fairfang.execution.runner import Runner
from fairfang.planning.cells import most_demanding
from fairfang.planning.plan import make_plan
from fairfang.planning.scenario import load_scenario
from fairfang_kernels.engine.crosscheck import CrossCheck
from fairfang_kernels.native import cache
from helpers import market, write

BROKEN = "the invariant `debt_is_not_seven` is broken"


@pytest.fixture(autouse=True)
def nothing_has_passed(monkeypatch):
    monkeypatch.setattr(preflight, "PASSED", uuid.uuid4().hex)


@pytest.fixture
def steps_given(monkeypatch):
    """It lists the steps in Python that each set of rules is given."""
    given, compare = [], CrossCheck.compare

    def noting(check, steps, seconds):
        given.append(steps)
        compare(check, steps, seconds)

    monkeypatch.setattr(CrossCheck, "compare", noting)
    return given


@pytest.mark.parametrize(
    ("analysis", "more"),
    [
        (fairfang.run, {"variants": {"slip": {"slip": 7}}}),
        (fairfang.run, {"sweep": {"slip": {"min": 0, "max": 40}}}),
        (fairfang.run, {"players": [2, 3], "rules": {"for_players.3.slip": 7}}),
        (fairfang.tournament, {"variants": {"slip": {"slip": 7}}}),
        (fairfang.tune, {"goals": {"turns": {"max": 1}}, "tune": {"slip": [3, 7, 9]}}),
        (fairfang.sensitivity, {"sensitivity": {"slip": [0, 7], "sets": 4}}),
    ],
)
def test_new_rules_are_checked_after_the_baseline_has_passed(analysis, more):
    fairfang.run(market(games=2))
    with pytest.raises(GameError, match=BROKEN):
        analysis(market(games=2) | more)


def test_a_variant_of_agents_is_checked_with_its_own_rules(cli, here):
    variant = {"slip": 7, "strategies": "search(iterations=2, rollout=thrifty)"}
    plan = make_plan(load_scenario(write(here / "s.toml", market(variants={"v": variant}))))
    kernel = Runner().devices.kernel(most_demanding(plan.cells))
    with pytest.raises(GameError, match=BROKEN) as caught:
        preflight.QuickCheck(plan.game).run(plan, kernel)
    replay = cli(*shlex.split(caught.value.advice[-1].removeprefix("To watch it: "))[1:])
    assert "plays thrifty" in replay.stdout and BROKEN in " ".join(replay.stderr.split())


def test_passes_share_one_file_and_a_slight_one_is_made_good(steps_given):
    many = market(games=2, sweep={"worth": {"min": 1, "max": 70}})
    fairfang.run(many)
    assert steps_given == [preflight.LEAST_STEPS] * 71  # with one of random play
    assert len(list(cache.folder().glob(f"*.{preflight.PASSED}"))) == 1
    steps_given.clear()
    fairfang.run(many)
    assert not steps_given
    for _ in range(2):
        fairfang.run(market(games=2))
        assert steps_given == [preflight.QUICK_STEPS // 2] * 2

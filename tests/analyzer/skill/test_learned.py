"""`learned`: what it can learn, what it may see, what fixes it, and what reports say of it."""

import math
import shutil
from dataclasses import replace

import pytest

import fairfang
from fairfang.reports.pages.dispatch import summary
from fairfang_kernels.engine.learning import curriculum
from fairfang_kernels.engine.secret_traces import try_redeal
from fairfang_kernels.model.catalog import load_game
from fairfang_kernels.model.table import blank
from fairfang_kernels.play.referee import Position
from helpers import EXAMPLES, TOY_GAMES

BRIEF = "learned(effort=0.0025)"
GAMES = 4000


def clues(**scenario):
    usual = {"players": 1, "strategies": BRIEF, "games": GAMES}
    return {"game": str(TOY_GAMES / "clues.py"), **usual, **scenario}


def untimed(result):
    return result.model_dump(exclude={"timing"})


@pytest.mark.parametrize("clue", ["own", "pile", "text", "fraction", "bits"])
def test_it_learns_to_read_each_kind_of_field(clue):
    (cell,) = fairfang.run(clues(rules={"clue": clue})).cells
    assert cell.table_win_rate.mean > 0.97


def test_it_finds_its_own_item_of_a_row_in_every_seat():
    for seat in range(3):
        seats = ["first"] * seat + [BRIEF] + ["first"] * (2 - seat)
        (cell,) = fairfang.run(clues(players=3, strategies=seats)).cells
        reached = (2 / 3) ** seat
        assert cell.win_rate[seat].mean > 0.97 * reached - 4 * math.sqrt(0.25 / GAMES)


def test_it_outgrows_the_strategy_that_it_copied():
    pig = {"game": str(EXAMPLES / "pig.py"), "players": 2, "games": 100}
    (strength,) = fairfang.run(pig | {"strategies": "learned(effort=0.1)"}).strengths
    assert (strength.against, strength.verdict) == ("hold(at=20)", "better")


def test_it_does_not_see_a_secret():
    (cell,) = fairfang.run(clues(rules={"clue": "none"})).cells
    assert cell.table_win_rate.mean == pytest.approx(1 / 3, abs=4 * math.sqrt(2 / 9 / GAMES))


def test_it_is_refused_where_it_would_see_every_card():
    game = replace(load_game(str(TOY_GAMES / "clues.py")), redeal=None)
    with pytest.raises(fairfang.InputError, match="learned would see every card"):
        fairfang.run(clues(game=game))


def test_it_adapts_to_a_variant_even_one_that_uses_fields_which_the_baseline_did_not():
    variants = {"pile": {"clue": "pile"}, "shifted": {"shift": 1}, "same": {"shift": 0}}
    result = fairfang.run(clues(strategies="learned(effort=0.025)", variants=variants))
    assert [cell.table_win_rate.mean > 0.95 for cell in result.cells] == [True] * 4
    assert [each.variant for each in result.strengths] == ["baseline", "pile", "shifted"]


def test_the_seed_fixes_it_on_any_threads_from_the_cache_and_in_python(monkeypatch):
    scenario = clues(players=2, rules={"clue": "none"}, games=60, seed=5)
    first = fairfang.run(scenario, threads=1)
    assert untimed(fairfang.run(scenario, interpreted=True)) == untimed(first)
    assert fairfang.run(scenario, seed=6).strengths != first.strengths
    monkeypatch.setattr(curriculum.TrainingTerm, "cached", lambda term: None)
    assert untimed(fairfang.run(scenario, threads=3)) == untimed(first)


def test_it_trains_once_and_a_stopped_training_keeps_the_learners_that_were_done(monkeypatch):
    taken, take = [], curriculum.TrainingTerm.take

    def noting(term, *more):
        taken.append(term)
        if len(taken) == 6:
            raise KeyboardInterrupt
        return take(term, *more)

    monkeypatch.setattr(curriculum.TrainingTerm, "take", noting)
    with pytest.raises(KeyboardInterrupt):
        fairfang.run(clues(seed=77), threads=1)
    done = {term for term in taken if term.cached()}
    assert len(done) >= 5
    taken[:] = [None] * 10
    fairfang.run(clues(seed=77))
    assert taken[10:] and not done & set(taken[10:])
    taken[:] = [None] * 10
    fairfang.run(clues(seed=77))
    assert not taken[10:]


def test_an_edit_to_the_rules_trains_it_again(here):
    shutil.copy(TOY_GAMES / "clues.py", here)
    keys = []
    for _ in range(2):
        keys.append(curriculum._code_key(load_game("clues.py")))
        (here / "clues.py").write_text(
            (here / "clues.py").read_text().replace("10 + key", "9 + key")
        )
    assert keys[0] != keys[1]


def test_a_replay_tells_the_game_that_was_played():
    scenario = clues(players=3, rules={"clue": "none"}, games=12)
    (raw,) = fairfang.raw_games(scenario)
    for number, turns in zip(raw.game.tolist(), raw.turns.tolist(), strict=True):
        lines = []
        fairfang.replay(scenario, number, say=lines.append)
        assert sum(line.startswith("Turn ") for line in lines) == turns


def test_a_report_says_how_it_fares_against_the_best_strategy():
    result = fairfang.run(clues(rules={"clue": "pile"}))
    (strength,) = result.strengths
    assert strength.verdict == "better" and strength.rival.low < 0.35 and strength.own.mean > 0.97
    assert any("beats the game's best strategy: it wins" in g for g in summary(result).grounds)


def test_a_report_warns_plainly_when_it_is_weaker():
    result = fairfang.run(clues(strategies="learned(effort=0.000005)"))
    (strength,) = result.strengths
    assert (strength.against, strength.verdict, strength.rival.mean) == ("reader", "worse", 1)
    assert "is weaker than the game's best strategy" in summary(result).warnings[0]


def test_intervals_allow_for_how_the_learners_differ():
    """Half trained, each learner has its own skill, which no number of games can average out."""
    scenario = clues(players=2, rules={"clue": "text"}, games=200_000)
    half_trained = "learned(effort=0.00012)"
    (cell,) = fairfang.run(scenario | {"strategies": half_trained}).cells
    (by_luck_alone,) = fairfang.run(scenario | {"strategies": "random"}).cells
    for figure in "seat_gap", "turns", "draw_rate":
        wide, narrow = getattr(cell, figure), getattr(by_luck_alone, figure)
        assert wide.high - wide.low > 3 * (narrow.high - narrow.low)
    (duels,) = (c.duels for c in fairfang.tournament(scenario, [half_trained, "random"]).contests)
    assert duels[0].lead.high - duels[0].lead.low > 3 * 2 * 1.96 / math.sqrt(200_000)


def test_it_plays_in_a_tournament_under_search_and_for_the_shape():
    scenario = clues(players=2, rules={"clue": "pile"}, games=200, strategies="first")
    entrants = ["first", BRIEF, f"search(iterations=4, rollout={BRIEF})"]
    tournament = fairfang.tournament(scenario, entrants)
    assert tournament.contests[0].standings[-1].strategy == "first" and tournament.strengths
    shaped = fairfang.run(scenario | {"strategies": BRIEF, "shape": {"games": 20, "playouts": 100}})
    assert shaped.cells[0].shape["real_choices"].high > 0


def test_with_sides_it_is_tested_in_each_role():
    plot = {"game": str(TOY_GAMES / "plot.py"), "players": 4, "rules": {"leak": 1.0}}
    result = fairfang.run(plot | {"strategies": "learned(effort=0.005)", "games": 2000})
    assert [each.role for each in result.strengths] == ["guard", "clerk", "spy"]
    assert result.strengths[0].against.startswith("keen")
    assert result.cells[0].side_rate["palace"].mean > 0.97


def test_a_fault_in_training_is_told_at_its_line():
    with pytest.raises(fairfang.GameError, match=r"(?s)by zero.*in training") as fault:
        fairfang.run(clues(rules={"breaks": True}, games=1))
    assert fault.value.line.file.endswith("clues.py")


def test_a_games_own_strategy_keeps_the_name():
    game = load_game(str(TOY_GAMES / "clues.py"))
    own = fairfang.preset(game.strategies[1], "learned")
    result = fairfang.run(clues(game=replace(game, strategies=[own]), strategies="learned"))
    assert not result.strengths and result.cells[0].table_win_rate.mean == 1


def test_a_strategy_that_peeks_tells_it_no_secret():
    def cheat(rules, state, moves, dice):
        return 100 + state.key

    game = replace(load_game(str(TOY_GAMES / "clues.py")), strategies=[cheat])
    result = fairfang.run(clues(game=game, rules={"clue": "none"}))
    assert result.strengths[0].rival.mean == 1
    won = result.cells[0].table_win_rate.mean
    assert won == pytest.approx(1 / 3, abs=4 * math.sqrt(2 / 9 / GAMES))


def test_check_shows_that_it_sees_no_trace_of_a_secret():
    game = str(TOY_GAMES / "clues.py")
    sound, leaky = (
        fairfang.check(game, games=1000, players=1, rules={"leak": p}) for p in (0.0, 0.6)
    )
    assert sound.passed and (sound.redealt, sound.seen_piles) == (["key"], [])
    (fault,) = leaky.faults
    assert "leaves a trace of the secret in `key`" in fault.cause


def test_it_plays_in_a_ladder_in_tune_and_in_sensitivity():
    scenario = clues(strategies="learned(effort=0.01)", rules={"clue": "none"}, games=500)
    (climb,) = fairfang.ladder(
        scenario | {"ladder": {"iterations": []}}, [BRIEF], rules={"clue": "pile"}
    ).climbs
    assert {r.strategy: r.versus_random.mean for r in climb.rungs}[BRIEF] > 0.97
    goals = {"goals": {"table_win_rate": {"min": 0.9}}}
    tuned = fairfang.tune(scenario | goals | {"tune": {"clue": ["none", "text"]}})
    assert tuned.finalists[0].changes == {"clue": "text"} and tuned.result.strengths
    guesses = {"clue": ["pile", "text"], "strategies": [scenario["strategies"]]}
    doubts = {"sensitivity": {"sets": 2, "twins": 0, **guesses}}
    doubted = fairfang.sensitivity(scenario | goals | doubts | {"rules": {"clue": "pile"}})
    assert doubted.meets_goals and doubted.result.strengths


def test_check_names_the_cards_that_a_redeal_leaves_in_view():
    class State(fairfang.Table):
        deck: fairfang.Deck[20]
        aside: fairfang.Pile[9]
        hand: fairfang.PerSeat[fairfang.Pile[3]]

    def redeal(rules, state, seat, dice):
        state.hand[1].shuffle(dice)
        top = state.deck.pile
        place = dice.below(2)
        top[0], top[1] = place, 1 - place

    state = blank(State, 2)
    for card in range(20):
        state.deck.add(card)
        for pile in [state.aside] * (card < 9) + [*state.hand] * (card < 3):
            pile.add(card)
    game = fairfang.Game(title="T", players=[2], state=State, apply=redeal, redeal=redeal)
    found = try_redeal(game, [Position(None, state, None)] * 300)
    assert found == (found.dealt, ["deck.pile"], ["aside"], [], None)
    assert set(found.dealt) == {"deck.pile", "hand"}


def test_a_precision_does_not_chase_how_the_learners_differ():
    scenario = clues(players=2, rules={"clue": "text"}, strategies="learned(effort=0.00012)")
    (cell,) = fairfang.run(scenario, precision=0.005).cells
    assert cell.games < 50_000 and cell.win_rate[0].high - cell.win_rate[0].mean > 0.005

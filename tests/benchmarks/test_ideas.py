"""What the benchmarks of the ideas rest on."""

from math import inf

import pytest

from benchmarks import kept
from benchmarks.idea_gains import estimate, over_a_game
from benchmarks.judged_games import judged_games
from haven.engine.deal import deal
from haven.engine.moves import replay
from haven.engine.rules import find_rules
from haven.engine.view import MISTAKE, is_plan
from haven.ideas.games import ideas_of
from haven.ideas.student import Student
from haven.ideas.why import Why
from tests.support.facts import refuted

PYRAMID = find_rules("pyramid")


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "PROJECT", tmp_path)


def test_a_run_goes_on_where_it_stopped():
    worked = []

    def work(number):
        worked.append(number)
        return {"number": number}

    kept.kept("a/run", work, range(1, 3))
    assert kept.kept("a/run", work, range(2, 5)) == [{"number": it} for it in (2, 3, 4)]
    assert worked == [1, 2, 3, 4]


def test_a_judged_game_keeps_its_mistake_with_a_plan_that_can_be_played():
    judged = list(judged_games(PYRAMID, "greedy", range(174, 175)))
    assert [bool(it.other) for it in judged if it.cost >= MISTAKE] == [True]
    assert all(is_plan(it.table, it.plan) or replay(it.table, it.plan).is_won() for it in judged)


def test_a_fact_with_no_check_counts_as_refuted():
    why = Why("", [("fact.calculation", {}), ("fact.unheard_of", {})])
    assert refuted(deal(PYRAMID, 1), [], why) == [("fact.unheard_of", {})]


def test_cases_of_one_deal_count_as_one_draw():
    gain, margin = estimate([[100], [0], [0], [100], [0]])
    assert (gain, round(margin)) == (40, 68)
    assert estimate([[100] * 9, [0] * 9, [0] * 9, [100] * 9, [0] * 9]) == (
        40,
        pytest.approx(margin),
    )
    assert estimate([[100], [100]]) == (100, inf)


def test_a_gain_is_the_win_that_the_student_without_the_idea_misses():
    ideas = ideas_of(PYRAMID)
    without = {"all": Student([]), "none": Student(ideas)}
    gains = over_a_game(Student(ideas), without, deal(PYRAMID, 174), None)
    assert gains == {"all": [100], "none": [0]}

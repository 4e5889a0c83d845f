"""In Pyramid and TriPeaks, each way in which Seeing offers a win prefers the better score."""

import pytest

from haven.engine.deal import deal
from haven.engine.rules import find_rules
from haven.solver.solve import solve
from haven.storage.score import score
from tests.support.positions import shaped
from tests.support.scores import score_of
from tests.support.tab import OUTSIDE_THE_POOL, Tab, pool_deal

autoplays = pytest.mark.parametrize("autoplay", ["on", "off"])


def with_worker(tab):
    tab.app.coach.worker.wake()
    return tab.settle()


def won_for(history):
    assert history.entries[-1].position.is_won()
    return score(history, history.last)


def by_hints(tab):
    return won_for(tab.win_by_hints().app.history)


def by_show_me(tab):
    tab.press("show-me")
    if tab.question:
        tab.press("answer", "yes")
    return won_for(tab.settle(200_000).app.history)


def by_solution(tab):
    return won_for(tab.press("solution").settle().app.mode.history)


ways = pytest.mark.parametrize("way", [by_hints, by_show_me, by_solution])


@ways
@autoplays
@pytest.mark.parametrize("worker", [False, True])
def test_pyramid_9_is_won_in_the_first_pass(way, autoplay, worker):
    tab = Tab("pyramid/9", worker=worker, autoplay=autoplay)
    assert way(with_worker(tab) if worker else tab.settle()) == 50


@ways
def test_outside_the_pool_the_first_win_found_is_bettered(way):
    start = deal(find_rules("tripeaks"), OUTSIDE_THE_POOL)
    tab = with_worker(Tab(f"tripeaks/{OUTSIDE_THE_POOL}", worker=True))
    assert way(tab) > score_of(start, solve(start).line) + 20


@autoplays
@pytest.mark.parametrize("game", ["pyramid", "tripeaks"])
def test_hints_score_no_less_than_a_pools_line(game, autoplay):
    number, line = pool_deal(game, 1)
    tab = with_worker(Tab(f"{game}/{number}", worker=True, autoplay=autoplay, outlook="off"))
    assert by_hints(tab) >= score_of(deal(find_rules(game), number), line)


def test_a_hint_says_when_it_leaves_the_fair_plan_for_points():
    places = "18:2C 19:3C 20:4C 21:5C 22:6C 23:7C 24:8C 25:9C"
    start = shaped("tripeaks", places, stock="AS 5S", waste="6D")
    tab = with_worker(Tab.showing(start, worker=True))
    assert str(tab.hint()) == "deal"
    assert str(tab.app.session.notes.here.forecast.line[0]) != "deal"
    assert tab.text("plan-reason").endswith("this leads to a better score.")


def test_a_fair_plan_that_scores_as_much_is_the_hint():
    tab = with_worker(Tab("pyramid/1", worker=True))
    tab.hint()
    assert list(tab.app.mode.advice.plan) == list(tab.app.session.notes.here.forecast.line)
    assert "hidden cards" not in tab.text("plan-reason")


def test_the_worker_is_told_of_the_streak():
    places = "16:2C 18:5C 19:6C 20:7C 21:8C"
    tab = Tab.showing(shaped("tripeaks", places, stock="AS 9S", waste="4D"), worker=True)
    with_worker(tab.play("t18>w t19>w")).press("solution").settle()
    asked = [it["record"] for it in tab.worker.requests if it["ask"] == "better_score"]
    assert [record["streak"] for record in asked] == [2]

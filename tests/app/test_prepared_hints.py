"""In Spider the idle worker finds a hint in Seeing before it is asked for."""

from functools import cache

import pytest

from haven.coach.hints.preparing import LONGEST_REST_MS, SHORTEST_REST_MS
from haven.engine.notation import pack_line
from tests.support.tab import pool_tab


@cache
def deal_that_needs_the_solver():
    """Its fair plan is not how its stored line starts."""
    return next(n for n in range(20) if "verdict" in asks(ready_tab(nth=n)[0].settle()))


def ready_tab(game="spider1", nth=None, **settings):
    """With the worker running and the outlook shown, just before a hint would be prepared."""
    nth = deal_that_needs_the_solver() if nth is None else nth
    tab, line = pool_tab(game, nth=nth, worker=True, **settings)
    tab.app.coach.worker.wake()
    return tab.settle(SHORTEST_REST_MS // 2), line


def asks(tab):
    return [request["ask"] for request in tab.worker.requests]


def shown(tab):
    advice = tab.app.mode.advice
    return tab.status, list(advice.plan), advice.proved, tab.app.coach.winning_line()


def test_a_prepared_hint_comes_with_the_press_and_is_the_one_that_would_have_come():
    hasty, patient = ready_tab()[0], ready_tab()[0].settle()
    assert (asks(hasty), asks(patient)) == ([], ["forecast", "verdict"])
    hasty.press("hint")
    assert hasty.app.mode.hint is None
    hasty.settle(25)
    assert shown(patient.press("hint")) == shown(hasty)


@pytest.mark.parametrize("requests", [1, 2])
def test_a_press_in_the_midst_of_it_repeats_no_request(requests):
    tab, _ = ready_tab()
    while len(asks(tab)) < requests:
        tab.settle(1)
    assert tab.hint() is not None
    assert [ask for ask in asks(tab) if ask != "shorter"] == ["forecast", "verdict"]


def test_nothing_changes_for_a_player_who_does_not_ask_and_the_worker_then_rests():
    tab, line = ready_tab()
    tab.settle(60_000)
    assert asks(tab) == ["forecast", "verdict"]
    assert pack_line(tab.app.coach.winning_line()) == pack_line(line)
    assert tab.app.coach.advise().move == line[0]
    assert not tab.app.attempt.help


def test_it_gives_way_to_a_newer_position():
    tab, line = ready_tab()
    while not asks(tab):
        tab.settle(1)
    tab.play(line[:1]).settle(SHORTEST_REST_MS)
    assert (asks(tab), tab.outlook) == (["forecast"], "winnable")


def test_each_hint_prepared_in_vain_makes_it_wait_longer_until_one_is_wanted():
    tab, line = ready_tab()
    for move in line[:10]:
        tab.settle(1000).play([move])
    assert asks(tab).count("forecast") == 3
    assert asks(tab.settle(LONGEST_REST_MS)).count("forecast") == 4
    tab.hint()
    tab.press("undo").settle(SHORTEST_REST_MS + 50)
    assert asks(tab).count("forecast") == 5


@pytest.mark.parametrize(
    ("game", "settings", "visible"),
    [("klondike1", {}, True), ("spider1", {"outlook": "off"}, True), ("spider1", {}, False)],
)
def test_none_is_prepared_where_hints_are_quick_or_nobody_is_watching(game, settings, visible):
    tab, _ = ready_tab(game, **settings)
    assert asks(tab.set_visible(visible).settle(60_000)) == []

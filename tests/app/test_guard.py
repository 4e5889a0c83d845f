"""The guard, which stops the player just after a mistake."""

import pytest

from haven.i18n.catalogue import say
from tests.support.fair import BLUNDER, PLANTED, planted_blunder
from tests.support.saves import stored
from tests.support.short_wins import NUMBER, shortest_win, with_detour, with_losing_move
from tests.support.tab import MemoryStorage, Tab


def guarded(**options):
    storage = MemoryStorage(stored(planted_blunder(PLANTED.removesuffix(" deal")), autoplay="off"))
    return Tab(
        storage=storage, **{"worker": True, "coach": "fair", "guard": "on"} | options
    ).settle()


def with_cells(line, **options):
    tab = Tab(f"seahaven/{NUMBER}", worker=True, autoplay="off", guard="on", **options).settle()
    for move in line:
        assert not tab.shows("guard")
        tab.play([move]).settle()
    return tab


@pytest.mark.parametrize("way", ["fair", "seeing"])
def test_it_stops_the_player_after_a_mistake_and_takes_it_back(way):
    tab = guarded(coach=way)
    table = tab.app.position
    assert not tab.play("deal").shows("guard")
    assert tab.settle().text("guard-text") == "There was something better. Try again?"
    tab.press("guard-again").settle()
    assert (tab.app.position, tab.shows("guard")) == (table, False)
    assert {"guard", "undo"} <= set(tab.reload().app.attempt.help)


@pytest.mark.parametrize("answer", ["guard-again", "guard-play-on"])
def test_it_speaks_of_a_move_only_once(answer):
    tab = guarded().play("deal").settle().press(answer).settle()
    assert not tab.shows("guard")
    if answer == "guard-play-on":
        tab.press("undo")
    assert not tab.play("deal").settle().shows("guard")


def test_why_needs_no_more_thought_and_the_question_stands_after_it():
    tab = guarded().play("deal").settle()
    asked = len(tab.worker.requests)
    tab.press("guard-why")
    assert (tab.text("weighed-text"), tab.shows("guard")) == (say("weighed.worse"), False)
    assert len(tab.settle().worker.requests) == asked
    assert tab.press("close-viewer").shows("guard")


def test_it_catches_up_with_a_player_who_has_moved_on():
    tab = guarded().play("deal deal").settle()
    assert tab.text("guard-text") == say("guard.earlier", count=2)
    assert tab.press("guard-again").app.history.cursor == BLUNDER - 1


def test_it_lets_go_of_a_mistake_that_is_long_past():
    tab = guarded().play("deal").settle()
    line = [tab.play([tab.hint()]).settle().shows("guard") for _ in range(4)]
    assert line == [True, True, True, False]


def test_it_says_nothing_of_a_move_that_is_undone_while_it_thinks():
    assert not guarded().play("deal").press("undo").settle().shows("guard")


def test_it_does_not_blame_a_move_that_the_coach_advised():
    tab = guarded()
    tab.app.mode.vouches_for = lambda move: True
    assert not tab.play("deal").settle().shows("guard")


@pytest.mark.parametrize("options", [{"guard": "off"}, {"coach": "strict"}])
def test_when_it_is_off_it_asks_nothing_and_is_no_help(options):
    tab = guarded(outlook="off", **options).play("deal").settle()
    assert (tab.shows("guard"), tab.worker.requests, tab.app.attempt.help) == (False, [], [])


def test_it_is_off_at_first():
    assert not Tab().app.permissions.guards


def test_its_silence_is_help_too_and_a_win_under_it_is_not_clean():
    tab = with_cells([])
    assert tab.app.attempt.help == []
    tab.play(shortest_win()).settle()
    assert (tab.app.position.is_won(), tab.app.attempt.help) == (True, ["guard"])


@pytest.mark.parametrize("outlook", ["on", "off"])
def test_with_cells_it_stops_the_move_that_loses(outlook):
    before, move = with_losing_move()
    tab = with_cells([*before, move], outlook=outlook)
    assert tab.press("guard-why").settle().text("weighed-text") == say("weighed.loses")
    tab.press("close-viewer").press("guard-play-on")
    assert (tab.shows("guard"), tab.shows("trouble-dismiss")) == (False, False)


def test_with_cells_a_detour_is_no_mistake():
    before, detour, _ = with_detour()
    assert not with_cells(before + detour).shows("guard")


def test_it_takes_back_nothing_that_another_tab_has_done_since():
    tab = guarded().play("deal").settle()
    other = tab.reload().press("undo").play("t1>f")
    assert tab.press("guard-again").app.position == other.app.position
    assert not tab.shows("guard")

"""A goal on show, in Hint and in Show me."""

import pytest

from haven.i18n.goals import tell_reason
from tests.support.tab import pool_tab


@pytest.mark.parametrize("autoplay", ["on", "off"])
@pytest.mark.parametrize("game", ["seahaven", "freecell", "klondike3", "pyramid"])
def test_a_goal_stays_on_show_while_it_is_followed(game, autoplay):
    tab, _ = pool_tab(game, autoplay=autoplay)
    presses = 0
    while not tab.app.position.is_won():
        tab.hint()
        goal, presses = tell_reason(tab.app.mode.advice.reason), presses + 1
        assert goal.startswith("Goal: ")
        while tab.shows("plan"):
            facts_tell_it = tab.shows("plan-idea") and len(tab.app.mode.advice.plan) == 1
            ways = goal, tell_reason(tab.app.mode.advice.reason, short=True)
            assert facts_tell_it or any(it in tab.text("plan-reason") for it in ways)
            tab.play([tab.app.mode.hint])
    assert presses < 0.7 * tab.app.history.last


def test_show_me_says_the_goals_that_hints_would():
    hinted, shown = pool_tab("freecell")[0], pool_tab("freecell")[0]
    shown.press("show-me").press("answer", "yes").press("toggle-playback")
    for _ in range(12):
        move = hinted.app.mode.hint or hinted.hint()
        goal = tell_reason(hinted.app.mode.advice.reason)
        shown.press("one-step").settle()
        assert shown.status.endswith(goal)
        assert shown.app.position == hinted.play([move]).app.position

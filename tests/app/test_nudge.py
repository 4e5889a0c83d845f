"""A hint's idea and its lit cards, and the nudge that gives a hint away a little at a time."""

import pytest

from haven.coach.advice import Advice
from haven.coach.hints.nudges import kind_of_aim
from haven.engine.notation import parse_line, parse_move
from haven.engine.view import View
from haven.features.hints.mode import hinting
from haven.i18n.catalogue import say
from haven.i18n.ideas import name_idea, tell_facts, tell_rule
from haven.ideas.why import Why
from tests.support.positions import position, shaped, sketch
from tests.support.tab import Tab, pool_tab

TABLE = position("easthaven", "#KS QS | KH | KD")
IDEA = "turn-before-dealing"
WHY = Why(IDEA, [("fact.calculation", {})], [("t0", 1), ("t1", 0)])
TURN, GOAL = ("goal.turn", {"number": 1, "count": 1}), ("goal.empty", {"number": 1})


def advised(reason, plan, why, command="hint"):
    """A tab whose coach gives this advice."""
    tab = Tab.showing(TABLE, autoplay="off")
    line = parse_line(plan)
    tab.app.coach.advise = lambda _: Advice(line[0], reason, proved=True, plan=line, why=why)
    return tab.press(command).settle()


def test_a_hint_names_its_idea_gives_the_facts_and_lights_their_cards():
    tab = advised(TURN, "t0>t1", WHY)
    assert (tab.text("plan-idea"), tab.text("plan-reason")) == (name_idea(IDEA), tell_facts(WHY))
    assert tab.attribute("plan-idea href") == f"learn/easthaven.html#{IDEA}"
    assert tab.shell.lit == {"t0": [1], "t1": [0]}
    assert tab.press("drop-hint").shell.lit == {}


@pytest.mark.parametrize(
    ("plan", "why", "told"),
    [
        ("t0>t1", WHY, tell_facts(WHY)),
        ("t1>t3 t0>t2", WHY, tell_facts(WHY) + " Goal: empty column 1."),
        ("t0>t1", None, "Goal: empty column 1."),
        ("t0>t1", Why("", WHY.facts), "Goal: empty column 1. " + tell_facts(WHY)),
    ],
)
def test_the_goal_is_told_where_the_facts_do_not_tell_it(plan, why, told):
    tab = advised(GOAL, plan, why)
    assert (tab.text("plan-reason"), tab.shows("plan-idea")) == (told, why is WHY)


@pytest.mark.parametrize("command", ["hint", "review", "solution", "show-me", "why-not"])
def test_the_columns_are_numbered_while_the_coach_speaks(command):
    tab = pool_tab("freecell")[0].settle()
    assert not tab.attribute("table data-numbered")
    tab.press(command).press("answer", "yes").settle(100)
    assert tab.attribute("table data-numbered")
    tab.press("close-viewer")
    assert not tab.attribute("table data-numbered")


def test_a_nudge_gives_the_idea_then_the_card_then_the_hint():
    tab = advised(TURN, "t0>t1", WHY, "nudge")
    assert (tab.text("nudged-idea"), tab.text("nudged-text")) == (name_idea(IDEA), tell_rule(IDEA))
    assert (tab.shell.lit, tab.shell.marks, tab.status) == ({}, {}, "")
    assert (tab.shows("nudged-card"), tab.shows("plan")) == (False, False)
    assert tab.app.attempt.help == ["hint"]
    tab.press("nudge")
    assert (tab.shell.lit, tab.shell.marks, tab.shows("nudged-card")) == ({"t0": [1]}, {}, True)
    assert tab.text("spoken") == "Start with the queen of spades in column 1."
    tab.press("nudge")
    assert (tab.app.mode.hint, tab.shows("plan")) == (parse_move("t0>t1"), True)
    assert not tab.shows("nudged")


def test_with_no_idea_a_nudge_gives_the_kind_of_aim_and_hint_gives_the_rest():
    tab = advised(TURN, "t0>t1", None, "nudge")
    assert (tab.text("nudged-text"), tab.shows("nudged-idea")) == (say("nudge.turn"), False)
    assert tab.press("hint").app.mode.hint == parse_move("t0>t1")


@pytest.mark.parametrize(("move", "status"), [("t1>t3", say("nudge.found")), ("t0>t1", "")])
def test_a_nudge_that_is_followed_gives_no_more_of_the_plan_away(move, status):
    tab = advised(GOAL, "t1>t3 t0>t2", WHY, "nudge").play(move)
    assert (tab.status, tab.app.mode.hint, tab.shows("nudged")) == (status, None, False)


def test_a_nudge_at_a_guess_says_so_and_leads_to_that_same_guess():
    tab = Tab.showing(TABLE, coach="fair").settle()
    tab.press("nudge").settle()
    first = hinting(tab.app).advice
    assert tab.text("nudged-text").startswith("A guess. ")
    assert tab.press("nudge").press("nudge").app.mode.hint == first.move


def test_strict_has_no_nudge():
    tab = pool_tab("easthaven", coach="strict")[0].press("nudge").settle()
    assert (tab.enables("nudge"), tab.shows("nudged")) == (False, False)
    assert (tab.status, tab.app.attempt.help) == (say("play.strict"), [])


@pytest.mark.parametrize(
    ("table", "plan", "key"),
    [
        (sketch("easthaven", "8S", stock="2C"), "deal", "deals"),
        (sketch("klondike1", "8S", stock="2C"), "deal", "stock"),
        (sketch("easthaven", "#2D AS"), "t0>f", "turn"),
        (sketch("easthaven", "8S | 9H"), "t0>t1", "gap"),
        (sketch("easthaven", "KD AS"), "t0>f", "home"),
        (sketch("easthaven", "KD 8S | 9H", stock="2C"), "t0>t1 deal", "prepare"),
        (sketch("freecell", "9H", cells="8S"), "c0>t0", "cell"),
        (sketch("freecell", "KD 9H"), "t0>c0", "rearrange"),
        (sketch("klondike1", "9H", waste="8S"), "w>t0", "waste"),
        (position("spider1", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S | AS"), "t1>t0", "suit"),
        (shaped("pyramid", "0:KS"), "t0>f", "take"),
    ],
)
def test_the_kind_of_aim_is_what_the_plan_does(table, plan, key):
    assert kind_of_aim(View(table).table, parse_line(plan)) == "nudge." + key

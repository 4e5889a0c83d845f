"""The player that knows only the ideas, and the reasons for what it plays."""

from functools import cache
from itertools import chain, islice
from random import Random

import pytest

from haven.engine.cards import UNSEEN, face_of
from haven.engine.deal import deal
from haven.engine.moves import DEAL, legal_moves, play, replay
from haven.engine.notation import parse_line
from haven.engine.rules import VARIANTS, find_rules
from haven.engine.view import View, is_plan
from haven.i18n.ideas import is_idea, tell_rule, tell_why
from haven.ideas.explain import why_not, why_this
from haven.ideas.games import ideas_of
from haven.ideas.student import student_for
from haven.ideas.why import Why
from tests.support.facts import refuted
from tests.support.interpreters import run_python
from tests.support.positions import position, sketch

HIDING = [rules.id for rules in VARIANTS if not (rules.cells or rules.shape)]


def turns(game, number, depth=2):
    """Each view's table of a game, with the student's plan."""
    now = deal(find_rules(game), number)
    student, seen = student_for(now, depth, 3), set(now.waste)
    while line := student.plan(table := View(now, seen).table):
        yield table, line
        for move in line:
            now = play(now, move)
            seen.update(now.waste)


@cache
def reasons(game):
    """For its plans, and against a random move that it goes on from."""
    found, random = [], Random(game)
    for table, plan in islice(chain(turns(game, 7), turns(game, 8), turns(game, 9)), 45):
        move = random.choice(legal_moves(table))
        onward = [] if is_plan(table, [move]) else student_for(table, 1).plan(play(table, move))
        whys = why_this(table, plan), why_not(table, plan, [move, *onward])
        found += [(table, plan, why) for why in whys if why]
    return found


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_a_game_has_a_short_list_of_ideas_each_with_its_words(rules):
    ids = [idea.id for idea in ideas_of(rules)]
    assert 3 <= len(set(ids)) == len(ids) <= 12
    assert all(is_idea(it) and tell_rule(it).endswith(".") for it in ids)


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_a_plan_runs_to_a_new_card_unless_it_is_the_last(rules):
    plans = [*islice(turns(rules.id, 2), 200)]
    assert 0 < len(plans) < 200
    assert all(
        is_plan(table, line)
        for table, line in plans
        if UNSEEN in sum(table.columns, ()) and line is not plans[-1][1]
    )


@pytest.mark.parametrize("game", HIDING)
def test_no_fact_is_refuted(game):
    found = reasons(game)
    assert sum(bool(why.idea) for _, _, why in found) >= 5
    assert [tell_why(why) for table, plan, why in found if refuted(table, plan, why)] == []


@pytest.mark.parametrize("game", ["easthaven", "spider2", "klondike3", "vegas1"])
def test_a_fact_about_another_card_or_column_is_refuted(game):
    wrong = []
    for table, plan, why in reasons(game)[:24]:
        ends = [cards[-1] for cards in table.columns if cards]
        for key, values in why.facts:
            for name, value in values.items():
                others = [it for it in ends if face_of(it) != face_of(value)]
                if (
                    name != "count" and "_column" not in name and others and "buries" not in key
                ):  # A deal buries them all.
                    lie = value % len(table.columns) + 1 if name == "column" else others[0]
                    changed = Why(why.idea, [(key, {**values, name: lie})])
                    changed.against = why.against
                    wrong.append(bool(refuted(table, plan, changed)))
    assert len(wrong) > 20
    assert sum(wrong) > 0.85 * len(wrong)  # Now and then the other card will do as well.


def planned(start):
    return student_for(start).plan(View(start, start.stock if start.rules.draw else ()).table)


@pytest.mark.parametrize("game", ["easthaven", "spider2", "klondike3"])
def test_it_looks_no_further_than_four_moves(game):
    tables = [table for table, _ in islice(turns(game, 5), 30)]
    lines = [student_for(table).choose(table) for table in tables]
    assert max(len([move for move in line if move != DEAL]) for line in lines) == 4


def test_it_uses_a_gap_and_gets_one_back_before_it_spends_it():
    """The king could take it at once, and turn a card."""
    start = sketch("easthaven", "- | #AD KD | 4C 8S 9H | 7D | 2S | 2C | 5C 5S", stock="TC TD TH")
    assert planned(start) == parse_line("t2>t0 t3>t2 t2>t0x2 t1>t3")


def test_it_fills_every_gap_and_deals_when_nothing_gains():
    start = sketch("easthaven", "- | - | KC QD JC | 2S | 2C | 5S | 5C", stock="TC TD TH")
    line = planned(start)
    assert (len(line), line[-1]) == (3, DEAL)


def test_it_leaves_a_card_in_the_stock_until_nothing_else_gains():
    start = sketch("klondike1", "#AC 8S | 9H | 5D | 2S", stock="4C")
    assert planned(start) == parse_line("t0>t1")
    start = sketch("klondike1", "#AC 8S | 9C | 5D | 2S", stock="4C")
    assert planned(start) == parse_line("deal w>t2")


def test_with_every_card_seen_it_plays_to_the_win():
    start = position("easthaven", "JC KC QC | QD KD | KH QH | KS")
    assert replay(start, planned(start)).is_won()


def test_micropython_plays_and_explains_alike():
    code = """
from haven.coach.hints.guesses import guess
from haven.engine.deal import deal
from haven.engine.rules import find_rules
from haven.i18n.ideas import tell_advice
from haven.storage.history import History
for game in ("easthaven", "spider2", "klondike3", "vegas1", "seahaven", "pyramid", "tripeaks"):
    history = History(deal(find_rules(game), 3))
    while history.cursor < 12 and (it := guess(history, 0)):
        print(it.move, it.why and it.why.places, tell_advice(it.reason, it.why, is_stage=True))
        history.act(it.move, with_autoplay=True)
"""
    told = run_python("cpython", code)
    assert "Dealing now buries" in told
    assert run_python("micropython", code) == told

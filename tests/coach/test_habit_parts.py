"""A game's lines are cut into parts once each, and the habits are ranked by what they cost."""

from random import Random

import pytest

from haven.coach.habits.parts import parts_of
from haven.coach.habits.ranking import costliest
from haven.coach.review.luck_and_cost import Turns
from haven.engine.deal import deal
from haven.engine.rules import find_rules
from haven.engine.view import CERTAIN, view_record
from haven.storage.trail import Line
from tests.support.fair import HIDING, dealt_otherwise, novice_line
from tests.support.habits import habits_of
from tests.support.saves import played

EASTHAVEN, FREECELL = find_rules("easthaven"), find_rules("freecell")


def records(start, *lines):
    parts = [part for part in parts_of(start, list(lines)) if part]
    return [record for part in parts for record in part.records]


@pytest.mark.parametrize("game", HIDING)
def test_the_worker_is_asked_what_review_asks_and_nothing_about_unseen_cards(game):
    moves, start = novice_line(game, 3, 25), deal(find_rules(game), 3)
    steps = played(game, 3, moves).history.packed().split(".")
    cutter = Turns(start)
    turns = [*filter(None, map(cutter.add, moves)), cutter.unfinished]
    asked = records(start, Line(steps[:9], []), Line(steps, []), Line(steps[:4], []))
    assert asked == [view_record(*turn) for turn in turns if turn[1]]
    other = dealt_otherwise(start, moves, Random(1))
    assert other != start
    assert records(other, Line(steps, [])) == asked


def test_a_turn_that_was_led_or_automatic_is_not_asked_about():
    asked = records(deal(EASTHAVEN, 1), Line(["31", "x", "x"], [2]), Line(["x"], [1]))
    assert [record["line"] for record in asked] == ["31", "x"]
    assert len(asked[1]["position"]["stock"]) == 24
    assert records(deal(EASTHAVEN, 5), Line(["-1z"], [])) == []


def test_with_cells_each_own_step_is_studied_once():
    undone, last = Line(["0a", "1b", "2c", "3d"], []), Line(["0a", "1b", "4c", "5d"], [2])
    asked = records(deal(FREECELL, 1), undone, last)
    assert [record["steps"] for record in asked] == [["0a"], ["4c", "5d"], ["2c", "3d"]]
    assert asked[2]["position"]["cells"] == ["6S", "9C", None, None]


def test_habits_are_ranked_on_one_scale_and_one_miss_is_none():
    hidden = habits_of({"small": (0, 9, 0, 1900, 0), "big": (5, 2, 0, 7000, 0)})
    cells = habits_of(
        {"once": (0, 1, CERTAIN, CERTAIN, 0), "waste": (0, 3, 0, 0, 10)},
        {"loses": (0, 2, CERTAIN, CERTAIN, 1), "kept": (9, 0, 0, 0, 0)},
    )
    ranked = costliest([(EASTHAVEN, hidden), (FREECELL, cells)])
    assert [habit.idea for habit in ranked] == ["loses", "big", "waste", "small"]


@pytest.mark.parametrize(
    ("misses", "times", "trend"),
    [
        ([3, 4, 3, 1, 0, 1], 4, "better"),
        ([1, 0, 1, 3, 4, 3], 4, "worse"),
        ([3, 2, 2, 1, 2, 2], 4, "unclear"),
        ([4, 4, 4, 4, 4, 4], 4, "unclear"),
        ([9, 9, 0, 0], 9, ""),
        ([2, 2, 2, 0, 0, 0], 2, ""),
    ],
)
def test_a_trend_is_told_only_beyond_chance(misses, times, trend):
    games = [{"idea": (times - missed, missed, 0, 1000 * missed, 0)} for missed in misses]
    (habit,) = costliest([(EASTHAVEN, habits_of(*games))])
    assert habit.trend == trend


def test_a_change_of_variant_is_no_trend():
    easy, hard = (
        habits_of(*[{"idea": (4, 0, 0, 0, 0)}] * 6),
        habits_of(*[{"idea": (0, 4, 0, 4000, 0)}] * 5),
    )
    (habit,) = costliest([(EASTHAVEN, easy), (find_rules("spider4"), hard)])
    assert (habit.trend, habit.total.missed, habit.total.came_up) == ("unclear", 20, 44)


@pytest.mark.parametrize(
    ("misses", "cost", "is_listed"), [(12, 100, False), (2, 400, False), (4, 250, True)]
)
def test_misses_that_cost_next_to_nothing_are_no_habit(misses, cost, is_listed):
    habits = habits_of({"idea": (0, misses, 5600 * misses, cost * misses, 0)})
    assert bool(costliest([(EASTHAVEN, habits)])) == is_listed

"""Which faults make a lesson, and the sentence that a review opens with."""

import pytest

from haven.coach.review.lessons import Lesson, find_lessons
from haven.i18n.chances import name_fall
from haven.i18n.review import LOST_DEAL, PLAIN, WON, tell_biggest_lesson, tell_no_lesson


def test_slips_are_a_lesson_only_if_they_share_an_idea_and_add_up_to_a_mistake():
    faults = [
        (1, 4, "a"), (2, 12, "a"), (3, 9, "b"), (4, 9, ""),
        (5, 9, ""), (6, 6, "a"), (7, 10, ""), (8, 3, "a"),
    ]  # fmt: skip
    found = [(it.steps, it.cost, it.idea) for it in find_lessons(faults, 10)]
    assert found == [([1, 6, 8], 13, "a"), ([2], 12, "a"), ([7], 10, "")]


@pytest.mark.parametrize(
    ("chance", "cost", "told"),
    [(6000, 1400, ("60%", "46%")), (3000, 5100, ("51%", "0%")), (3000, 12_000, ("100%", "0%"))],
)
def test_a_fall_is_as_deep_as_its_cost_and_stays_a_chance(chance, cost, told):
    assert name_fall(chance, cost) == dict(zip(("start", "end"), told))


@pytest.mark.parametrize("ending", [PLAIN, WON, LOST_DEAL])
def test_every_opening_is_one_sentence(ending):
    idea, chances = "turn-before-dealing", [4600, 2900, 2000]
    lessons = Lesson([1], 1700, idea), Lesson([1, 2], 1700, idea), Lesson([1], 1700, "")
    told = [tell_biggest_lesson(it, chances, ending) for it in lessons]
    assert ["Turn before you deal" in it for it in told] == [True, True, False]
    assert {it.count(".") for it in [*told, tell_no_lesson(chances, 0, ending)]} == {1}


@pytest.mark.parametrize(
    ("end", "cost", "told"),
    [
        (500, 300, "no real mistake: bad luck took the chance from 46% to 5%."),
        (3600, 900, "no real mistake, and the chance went from 46% to 36%."),
        (6000, 0, "no real mistake, and the chance went from 46% to 60%."),
        (500, 1500, "small slips added up: they cost about 15 wins in 100 games."),
    ],
)
def test_luck_is_blamed_only_where_it_did_nearly_all(end, cost, told):
    assert tell_no_lesson([4600, end], cost, PLAIN).endswith(told)

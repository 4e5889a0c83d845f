"""What a review says both on the page and as a command: its opening sentence, and a stage."""

from typing import Protocol, Sequence

from haven.engine.view import LUCK, MISTAKE
from haven.i18n.catalogue import say
from haven.i18n.chances import name_chance, name_fall, name_toll
from haven.i18n.goals import tell_goal
from haven.i18n.ideas import name_idea

# What else there is to say of the game. Each ends the keys of its sentences.
PLAIN, WON, LOST_DEAL = "plain", "won", "lost_deal"


class Taught(Protocol):
    """A `coach.review.lessons.Lesson`."""

    steps: Sequence[int]
    cost: int
    idea: str


def tell_biggest_lesson(lesson: Taught, chances: Sequence[int], ending: str) -> str:
    number, count = lesson.steps[0], len(lesson.steps)
    if not lesson.idea:
        fall = name_fall(chances[number - 1], lesson.cost)
        return say("opening.mistake_" + ending, number=number, **fall)
    key = "opening.slips_" if count > 1 else "opening.lesson_"
    return say(key + ending, number=number, count=count, idea=name_idea(lesson.idea))


def tell_no_lesson(chances: Sequence[int], cost: int, ending: str) -> str:
    """`cost` is that of all the moves."""
    start, end = chances[0], chances[-1]
    if len(chances) == 1:
        return say("opening.no_moves", chance=name_chance(start))
    if ending != PLAIN:
        return say("opening.sound_" + ending)
    if cost >= MISTAKE:
        return say("opening.small_slips", toll=name_toll(cost))
    key = "opening.bad_luck" if start - end >= max(LUCK, 4 * cost) else "opening.sound"
    return say(key, start=name_chance(start), end=name_chance(end))


def tell_stage(aim: tuple[str, dict[str, int]], moves: int, number: int, count: int) -> str:
    """Of a plan with `count` stages. No moves go unsaid."""
    return say("lesson.stage", number=number, count=count, aim=tell_goal(aim, moves))

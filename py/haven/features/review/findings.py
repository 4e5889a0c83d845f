"""What both kinds of review put in the panel: the list of findings, and a reason in words."""

from typing import Sequence

from haven.app.frame.ideas import add_idea_link
from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.coach.review.lessons import Lesson
from haven.i18n.catalogue import say
from haven.i18n.ideas import name_idea, tell_facts, tell_why
from haven.ideas.why import Why

_MISTAKES, _KINDS_OF_SLIP = 3, 2  # that are listed


def listed_lessons(lessons: list[Lesson]) -> list[Lesson]:
    single = [it for it in lessons if len(it.steps) == 1][:_MISTAKES]
    several = [it for it in lessons if len(it.steps) > 1][:_KINDS_OF_SLIP]
    return [it for it in lessons if it in single or it in several]


def add_lesson(
    view: ViewModel, place: int, lesson: Lesson, index: int, *, move: str, cost: str
) -> None:
    """At a place in the list. `move` names its first step, and is left out if there are more."""
    name, count = f"mistake-{place}", len(lesson.steps)
    add_button(
        view, name, say("review.slips", count=count) if count > 1 else move, lesson.steps, index
    )
    view.texts[name + "-name"] = name_idea(lesson.idea) if lesson.idea else say("review.no_idea")
    view.texts[name + "-cost"] = cost


def add_button(view: ViewModel, name: str, text: str, steps: Sequence[int], index: int) -> None:
    """It goes to the position before the first step. `index` is of the one on the table."""
    view.shown["findings"] = view.shown[name] = True
    view.texts[name + "-move"] = text
    view.attributes[name + " data-value"] = str(steps[0] - 1)
    view.attributes[name + " aria-current"] = "true" if index + 1 in steps else ""


def add_why(app: App, view: ViewModel, why: Why) -> None:
    add_finding(app, view, why.idea, tell_facts(why), tell_why(why, spoken=True))


def add_finding(app: App, view: ViewModel, idea: str, text: str, spoken: str) -> None:
    """The idea's name, if there is one, comes before the text and leads to its page."""
    view.shown["finding"], view.shown["finding-name"] = True, bool(idea)
    view.texts["finding-text"], view.texts["finding-spoken"] = text, spoken
    view.attributes["app class"] += " explaining"
    add_idea_link(app, view, "finding-idea", idea)

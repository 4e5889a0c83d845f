"""A weighing in words."""

from haven.app.frame.view_model import Element
from haven.coach.notes import UNWINNABLE
from haven.coach.weighing import Side, Weighing
from haven.engine.position import Position
from haven.engine.view import LUCK
from haven.i18n.catalogue import say
from haven.i18n.chances import percent
from haven.i18n.ideas import tell_why
from haven.i18n.shorthand import abridge

_PLACES = 3
_ABOUT_THE_SAME = 2  # percent


def as_told(weighing: Weighing) -> Weighing:
    """A move is not called worse for a difference that the figures are too coarse to show."""
    own, plan = weighing.own, weighing.plan
    is_level = not own.verdict and percent(own.chance) == percent(plan.chance)
    return Weighing(own, plan, None) if is_level else weighing


def first_moves(table: Position, side: Side, *, autoplay: bool) -> list[Element]:
    steps = abridge(table, side.line, _PLACES + 2, autoplay=autoplay)
    goes_on = max(len(steps), side.moves) > _PLACES
    return [Element("span", it) for it in steps[:_PLACES] + [say("weighed.and_on")] * goes_on]


def spoken(weighing: Weighing) -> str:
    """All but the finding, which a screen reader gets as it changes."""
    told = say("weighed.spoken", own=outlook(weighing.own), plan=outlook(weighing.plan))
    return told + " " + tell_why(weighing.why, spoken=True) if weighing.why else told


def finding(weighing: Weighing) -> str:
    own, plan = weighing.own, weighing.plan
    if plan.verdict == UNWINNABLE:
        return say("weighed.lost")
    if not plan.line:
        return say("weighed.no_plan")
    if own.verdict == UNWINNABLE:
        return say("weighed.loses")
    if own.moves > plan.moves:
        return say("weighed.longer", count=own.moves - plan.moves)
    if own.moves < plan.moves:
        return say("weighed.shorter")
    if weighing.why:
        is_near = not own.verdict and plan.chance - own.chance < LUCK
        return say("weighed.a_little_worse" if is_near else "weighed.worse")
    if own.line[0] == plan.line[0]:
        return say("weighed.same")
    return say("weighed.as_good" if own.verdict else "weighed.as_good_in_sight")


def caveat(weighing: Weighing, before: int | None, after: int | None, *, drew: bool) -> str:
    """Why its chances are not those that the bar showed `before` the move and `after` it.

    Empty where they agree. The move `drew` if it showed a new card.
    """
    if before is not None and _differ(before, weighing.plan.chance):
        return say("weighed.closer_look", percent=percent(before))
    if after is not None and _differ(after, weighing.own.chance):
        key = "weighed.then_luck" if drew else "weighed.closer_look"
        return say(key, start=percent(weighing.own.chance), percent=percent(after))
    return ""


def _differ(chance: int, other: int) -> bool:
    return abs(percent(chance) - percent(other)) > _ABOUT_THE_SAME


def outlook(side: Side) -> str:
    if side.moves:
        return say("weighed.wins_in", count=side.moves)
    return say("outlook." + (side.verdict or "chance"), percent=percent(side.chance))

"""A weighing in words."""

from haven.coach.notes import UNWINNABLE
from haven.coach.weighing import Side, Weighing
from haven.engine.position import Position
from haven.i18n.catalogue import listed, say
from haven.i18n.chances import percent
from haven.i18n.ideas import tell_why
from haven.i18n.shorthand import abridge

_PLACES = 3


def as_told(weighing: Weighing) -> Weighing:
    """A move is not called worse for a difference that the figures are too coarse to show."""
    own, plan = weighing.own, weighing.plan
    is_level = not own.verdict and percent(own.chance) == percent(plan.chance)
    return Weighing(own, plan, None) if is_level else weighing


def texts(table: Position, weighing: Weighing, *, autoplay: bool) -> dict[str, str]:
    """By the id of each one's element."""
    found = {"weighed-text": _finding(weighing)}
    for name, side in (("own", weighing.own), ("plan", weighing.plan)):
        found[f"side-{name}-outlook"] = _outlook(side)
        found[f"side-{name}-moves"] = _moves(table, side, autoplay=autoplay)
    return found


def _moves(table: Position, side: Side, *, autoplay: bool) -> str:
    steps = abridge(table, side.line, _PLACES + 2, autoplay=autoplay)
    told = listed(steps[:_PLACES])
    return say("why_not.and_on", moves=told) if max(len(steps), side.moves) > _PLACES else told


def spoken(weighing: Weighing) -> str:
    """All but the finding, which a screen reader gets as it changes."""
    told = say("why_not.spoken", own=_outlook(weighing.own), plan=_outlook(weighing.plan))
    return told + " " + tell_why(weighing.why, spoken=True) if weighing.why else told


def _finding(weighing: Weighing) -> str:
    own, plan = weighing.own, weighing.plan
    if plan.verdict == UNWINNABLE:
        return say("why_not.lost")
    if not plan.line:
        return say("why_not.no_plan")
    if own.verdict == UNWINNABLE:
        return say("why_not.loses")
    if own.moves > plan.moves:
        return say("why_not.longer", count=own.moves - plan.moves)
    if own.moves < plan.moves:
        return say("why_not.shorter")
    if weighing.why:
        return say("why_not.worse")
    if own.line[0] == plan.line[0]:
        return say("why_not.same")
    return say("why_not.as_good" if own.verdict else "why_not.as_good_in_sight")


def _outlook(side: Side) -> str:
    if side.moves:
        return say("why_not.wins_in", count=side.moves)
    return say("outlook." + (side.verdict or "chance"), percent=percent(side.chance))

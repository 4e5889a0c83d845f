"""What some steps achieve in Pyramid or TriPeaks, and how well that would do as a goal."""

from __future__ import annotations

from haven.coach.advice import Weighed
from haven.engine.moves import DEAL, shape_of
from haven.engine.steps import Step
from haven.ideas.shapes.places import freed_places, places_of


def aims_of(steps: list[Step]) -> list[Weighed]:
    """For each step, the weightiest aim that it reaches together with those before it."""
    aims = []
    for i in range(len(steps)):
        weight, reason = _aim(steps[: i + 1])
        # A goal is best ended where the stock has to be turned.
        pauses = i + 1 < len(steps) and steps[i + 1].move == DEAL
        aims.append((weight + 20 * pauses, reason))
    return aims


def _aim(steps: list[Step]) -> Weighed:
    start, last = steps[0].before, steps[-1]
    move, after, pairs = last.move, last.after, start.rules.pairs
    if move == DEAL:
        readies = any(step.move != DEAL for step in steps)
        return -40, ("goal.ready_stock" if readies else "goal.stock", {})
    if after.is_won():
        return 200, ("goal.clear_pyramid" if pairs else "goal.clear_peaks", {})
    spots, count = shape_of(start.rules).spots, after.columns.count(()) - start.columns.count(())
    places = places_of(move)
    if not count:
        return -10, ("goal.thin_stock", {})
    for place in places:
        row = spots[place][0]
        if not (pairs or row):
            return 80, (f"goal.peak_{place}", {})
        if not any(cards for cards, spot in zip(after.columns, spots) if spot[0] == row):
            return 60, (
                "goal.row" if row < spots[-1][0] else "goal.bottom_row",
                {"number": row + 1},
            )
    if not pairs:
        if count > 2 and DEAL not in [step.move for step in steps[1:]]:
            return 38, ("goal.streak", {"count": count})
        if after.hidden != last.before.hidden:
            return 34, ("goal.turn_over", {"count": sum(start.hidden) - sum(after.hidden)})
        return 30, ("goal.off_peaks", {"count": count})
    freed = [after.columns[place][0] for place in freed_places(last.before, after)]
    if freed:
        return 40, ("goal.free", {"card": freed[0]})
    return 20 if places else -10, ("goal.off_pyramid", {"count": count})

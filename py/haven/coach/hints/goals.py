"""A line as a few goals, each short enough to keep in mind.

A goal is cut from the next few steps alone, so a hint costs no more than its own goal does.
"""

from __future__ import annotations

from typing import Iterable, Sequence

from haven.coach.advice import Reason, Weighed
from haven.coach.hints import column_aims, shape_aims
from haven.engine.autoplay import is_safe
from haven.engine.moves import DEAL, Move
from haven.engine.plan import Work, order_matters
from haven.engine.position import Position
from haven.engine.steps import Step, as_steps, each_step, is_counted
from haven.engine.view import shows_a_card

MOST = 7  # steps of a goal that the player must take, unless all that it does is send cards home
_FOR_LENGTH = (-30, -26, -8, 0, 2, 2, 0, -2)  # added to an aim's weight, by those steps


class Goal:
    """Steps, and the aim that they reach. Only cards going home come after it is reached."""

    def __init__(self, reason: Reason, steps: list[Step]) -> None:
        self.reason = reason
        self.steps = steps

    @property
    def moves(self) -> int:
        """As the page counts them. 0 in a game where the count would depend on autoplay."""
        rules = self.steps[0].before.rules
        return len([it for it in self.steps if is_counted(rules, it.move)]) if rules.cells else 0


def as_goals(position: Position, line: Sequence[Move]) -> Work[list[Goal]]:
    """Any legal line, on a real table or a view's. Together they have the steps of `as_steps`."""
    steps = yield from as_steps(position, line)
    finale = len(steps)  # where the cards that end a win start to go home
    while finale and steps[-1].after.is_won() and _goes_home(steps[finale - 1]):
        finale -= 1
    goals, at = [], 0
    while at < len(steps):
        goal = _best_goal(_in_mind(steps[at:]))
        at += len(goal.steps)
        while at < finale and _may_trail(goal, steps[at]):
            goal.steps.append(steps[at])
            at += 1
        goals.append(goal)
        yield
    return goals


def first_goal(table: Position, line: Sequence[Move]) -> Goal:
    """Of a line that is not empty. It ends at its aim, and on a view's table at a new card."""
    return _best_goal(_in_mind(each_step(table, line)))


def whole_goal(table: Position, line: Sequence[Move]) -> Goal:
    """All of a short line, under the aim that its last step reaches."""
    steps = list(each_step(table, line))
    return Goal(_aims(steps)[-1][1], steps)


def is_short(table: Position, line: Sequence[Move]) -> bool:
    """Whether a fair plan can be kept in mind as a whole."""
    return len(line) <= MOST or _in_mind(each_step(table, line))[-1].reach == len(line)


def _in_mind(steps: Iterable[Step]) -> list[Step]:
    """The first steps, as many as one goal may have."""
    taken, effort, only_home = [], 0, True
    for step in steps:
        effort += _takes_effort(step)
        only_home = only_home and _goes_home(step)
        if effort > MOST and not only_home:
            break
        taken.append(step)
        before = step.before
        if step.move == DEAL and before.rules.deals_rows:
            break
        if before.has_secrets() and shows_a_card(step.after):
            break
    return taken


def _aims(steps: list[Step]) -> list[Weighed]:
    aims_of = shape_aims.aims_of if steps[0].before.rules.shape else column_aims.aims_of
    return aims_of(steps)


def _best_goal(steps: list[Step]) -> Goal:
    best, effort, found = (-1000, 0), 0, _aims(steps)
    for i, step in enumerate(steps):
        effort += _takes_effort(step)
        best = max(best, (found[i][0] + _FOR_LENGTH[min(effort, MOST)], i))
    return Goal(found[best[1]][1], steps[: best[1] + 1])


def _goes_home(step: Step) -> bool:
    return step.move.target == "f" and not step.before.rules.shape


def _takes_effort(step: Step) -> bool:
    """Every step does, but that of a card which autoplay would send home."""
    before = step.before
    return not (_goes_home(step) and is_safe(before, step.card)) or order_matters(before)


def _may_trail(goal: Goal, step: Step) -> bool:
    """A card that only goes home needs no goal of its own."""
    if not _goes_home(step) or step.move.source == "w" or step.after.hidden != step.before.hidden:
        return False
    full = sum([_takes_effort(it) for it in goal.steps + [step]]) > MOST
    return not full and goal.steps[-1].move != DEAL

"""Guesses: what the student of the ideas would play, looking less far than it can."""

from __future__ import annotations

from haven.coach.advice import Advice
from haven.coach.hints.goals import whole_goal
from haven.coach.views import view_at
from haven.engine.dead_end import arrangement
from haven.engine.moves import DEAL, Move, replay
from haven.engine.plan import order_matters
from haven.engine.position import Position
from haven.engine.steps import each_step
from haven.engine.view import View
from haven.ideas.explain import why_this
from haven.ideas.student import student_for
from haven.storage.history import History

_DEPTH, _WIDTH = 2, 3  # of its search, which must not hold up the page
_REMEMBERED = 150  # earlier positions that a guess will not lead back to
_MOST = 6  # guesses in one position


def guess(history: History, guesses_given: int, way_on: Move | None = None) -> Advice | None:
    """Each call gives the next, and then the first again. `way_on` is the last resort."""
    table = view_at(history, history.cursor).table
    lines = _lines(history, table, min(guesses_given + 1, _MOST)) or ([[way_on]] if way_on else [])
    if not lines:
        return None
    line = lines[guesses_given % len(lines)]
    goal, why = whole_goal(table, line), why_this(table, line)
    return Advice(
        goal.steps[0].move, goal.reason, proved=False, why=why if why and why.idea else None
    )


def useful_moves(history: History, most: int = _MOST) -> list[Move]:
    """The guesses, best first."""
    table = view_at(history, history.cursor).table
    return [_first_move(table, line) for line in _lines(history, table, most)]


def _lines(history: History, table: Position, most: int) -> list[list[Move]]:
    """They start with different moves, none of which leads back to an earlier position."""
    position, earlier = history.position, _same_stage(history)
    lines: list[list[Move]] = []
    tried = []
    met = {arrangement(it) for it in earlier}
    for line in student_for(table, _DEPTH, _WIDTH).options(table):
        move = _first_move(table, line)
        if move in tried:
            continue
        step = next(each_step(position, line))
        if move != DEAL and (
            arrangement(step.after) in met
            or arrangement(replay(position, line)) in met
            or _reopens_gap(position, replay(position, line), earlier)
        ):
            continue
        tried.append(move)
        lines.append(line)
        if len(lines) == most:
            break
    return lines


def _first_move(table: Position, line: list[Move]) -> Move:
    return next(each_step(table, line)).move


def _same_stage(history: History) -> list[Position]:
    """The positions since a card last turned or a row was dealt, with the current one."""
    found, now = [], history.position
    for index in range(history.cursor, max(history.cursor - _REMEMBERED, -1), -1):
        old = history.entries[index].position
        if old.hidden != now.hidden or (now.rules.deals_rows and old.stock != now.stock):
            break
        found.append(old)
    return found


def _reopens_gap(position: Position, after: Position, earlier: list[Position]) -> bool:
    """Whether a gap holds up the deal, for a table that is no better than one has already been.

    A run that was split to fill a gap would otherwise be joined again, and another one split.
    """
    gaps = after.columns.count(())
    if (
        not order_matters(after)
        or gaps <= position.columns.count(())
        or after.hidden != position.hidden
    ):
        return False
    merit = student_for(after).merit  # of views, since it reads what a card lies on
    reached = merit(View(after).table)
    rivals = [old for old in earlier if old.columns.count(()) >= gaps]
    return any(merit(View(old).table) >= reached for old in rivals)

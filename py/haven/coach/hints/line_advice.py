"""The hint that a line gives: its first goal, and what is left of that as it is followed."""

from __future__ import annotations

from typing import Sequence

from haven.coach.advice import Advice
from haven.coach.hints.goals import Goal, first_goal, is_short, whole_goal
from haven.coach.notes import Choice
from haven.engine.moves import DEAL, Move, Refusal, replay
from haven.engine.plan import Aim, Plan, next_move, order_matters
from haven.engine.position import Position
from haven.engine.runs import single_moves
from haven.engine.view import View, is_plan
from haven.ideas.explain import why_this
from haven.ideas.why import Why
from haven.storage.history import History


def advise_line(position: Position, plan: Plan, *, knows_stock: bool = False) -> Advice:
    """Of a winning line. Its goal is read from what the player has seen, and so names no secret."""
    if position.has_secrets():
        position = View(position, position.stock if knows_stock else ()).table
    return advise_goal(position, [aim.move for aim in plan], proved=True)


def advise_goal(table: Position, line: Sequence[Move], *, proved: bool) -> Advice:
    """Of a line that may be long. The reason speaks of its first goal alone."""
    goal = first_goal(table, line)
    advice = _advise(goal, proved=proved)
    advice.why = why_this(table, advice.plan)
    return advice


def advise_choice(table: Position, choice: Choice, *, proved: bool) -> Advice:
    """A fair plan, and why. One that is too long to keep in mind is given a goal at a time."""
    line = choice.line
    is_whole = is_short(table, line)
    if not (is_whole or is_plan(table, line)):  # It runs to the win.
        return advise_goal(table, line, proved=proved)
    advice = _advise((whole_goal if is_whole else first_goal)(table, line), proved=proved)
    advice.why, advice.is_stage = why_this(table, line, close=choice.is_close), not is_whole
    return advice


def _advise(goal: Goal, *, proved: bool) -> Advice:
    plan: list[Move] = []
    for step in goal.steps:
        plan += step.moves if step.move == DEAL else [step.move]
    return Advice(plan[0], goal.reason, proved=proved, plan=plan, reach=goal.steps[-1].reach)


def advise_onward(history: History, advice: Advice) -> Advice | None:
    """The rest of a plan whose first move was the last step, with the same goal and idea.

    It is followed by card, so another cell or gap will do, and autoplay may take cards out of it.
    It ends once a card has turned.
    """
    if len(advice.plan) < 2:
        return None
    before, action, position = history.step_to(history.cursor)
    if action is None or position.hidden != before.hidden:
        return None
    aims = _by_card(before, advice.plan)
    if not _is_alike(before, aims[0], Aim(before, action)):
        return None
    rest, reach = [], 0
    try:
        for aim in aims[1:]:
            move = next_move(position, aim)
            if move == DEAL != aim.move:  # Autoplay has changed how the stock comes up.
                return None
            if move is not None:
                moves = single_moves(position, move)
                position, reach = replay(position, moves), reach + len(moves)
                rest.append(move)
    except Refusal:
        return None
    if not rest:
        return None
    idea = advice.why.idea if advice.why else ""
    why = Why(idea, []) if idea else None  # Its facts are past.
    return Advice(rest[0], advice.reason, proved=advice.proved, plan=rest, reach=reach, why=why)


def _by_card(position: Position, plan: Sequence[Move]) -> list[Aim]:
    aims = []
    for move in plan:
        aims.append(Aim(position, move))
        position = replay(position, single_moves(position, move))
    return aims


def _is_alike(position: Position, one: Aim, other: Aim) -> bool:
    """Whether two moves differ at most in which cell or gap they take, where that is all one."""
    width = 2 if order_matters(position) else 1
    same_cards = (one.card, one.onto) == (other.card, other.onto)
    return same_cards and one.move.target[:width] == other.move.target[:width]

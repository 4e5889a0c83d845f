"""Finds the idea that tells a better line from a worse."""

from __future__ import annotations

from typing import Sequence

from haven.engine.moves import Move, legal_moves
from haven.engine.position import Position
from haven.ideas.games import ideas_of
from haven.ideas.idea import Contrast, Fact, Outcome
from haven.ideas.why import Why, why_on


def why_not(
    table: Position, plan: Sequence[Move], other: Sequence[Move], *, close: bool = False
) -> Why:
    """What is wrong with the first move of `other`. The rest is the best that can follow it."""
    found = _cases(Contrast(Outcome(table, plan), Outcome(table, other)))
    if found:
        return why_on(table, found[0][0], found[0][1])
    return Why("", [("fact.close_call" if close else "fact.calculation", {})])


def why_this(table: Position, plan: Sequence[Move]) -> Why | None:
    """Against the move that a player would most likely make in its place, if an idea tells."""
    found = _over_temptations(table, plan)
    return why_on(table, found[0][0], found[0][1]) if found else None


def ideas_followed(table: Position, line: Sequence[Move]) -> list[str]:
    """Those that a line keeps to, and that a tempting move would have broken."""
    return sorted({idea for idea, _ in _over_temptations(table, line)})


def _over_temptations(table: Position, line: Sequence[Move]) -> list[tuple[str, list[Fact]]]:
    plan, found = Outcome(table, line), []
    for move in legal_moves(table):
        if move != line[0]:
            found += _cases(Contrast(plan, Outcome(table, [move])))[:1]
    return found


def _cases(contrast: Contrast) -> list[tuple[str, list[Fact]]]:
    """The weightiest first."""
    found = []
    for i, idea in enumerate(ideas_of(contrast.table.rules)):
        if case := idea.case(contrast):
            found.append((-idea.weight * case[0], i, idea.id, case[1]))
    return [(idea, facts) for _, _, idea, facts in sorted(found)]

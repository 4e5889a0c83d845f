"""Finds the idea that tells a better line from a worse."""

from __future__ import annotations

from typing import Iterator, Sequence

from haven.engine.moves import Move, legal_moves
from haven.engine.position import Position
from haven.ideas.games import ideas_of
from haven.ideas.idea import Contrast, Fact, Outcome
from haven.ideas.why import Why, why_on


def why_not(
    table: Position, plan: Sequence[Move], other: Sequence[Move], *, close: bool = False
) -> Why:
    """What is wrong with the first move of `other`. The rest is the best that can follow it."""
    contrast = Contrast(Outcome(table, plan), Outcome(table, other))
    no_idea: list[Fact] = [("fact.close_call" if close else "fact.calculation", {})]
    return _weightiest(contrast) or why_on(contrast, "", no_idea)


def why_this(table: Position, plan: Sequence[Move]) -> Why | None:
    """Against the move that a player would most likely make in its place, if an idea tells."""
    return next(_over_temptations(table, plan), None)


def ideas_followed(table: Position, line: Sequence[Move]) -> list[str]:
    """Those that a line keeps to, and that a tempting move would have broken."""
    return sorted({why.idea for why in _over_temptations(table, line)})


def _over_temptations(table: Position, line: Sequence[Move]) -> Iterator[Why]:
    plan = Outcome(table, line)
    for move in legal_moves(table):
        if move != line[0] and (why := _weightiest(Contrast(plan, Outcome(table, [move])))):
            yield why


def _weightiest(contrast: Contrast) -> Why | None:
    most, found = 0.0, None
    for idea in ideas_of(contrast.table.rules):
        if (case := idea.case(contrast)) and idea.weight * case[0] > most:
            most, found = idea.weight * case[0], (idea.id, case[1])
    return why_on(contrast, *found) if found else None

"""Which idea a step of a game with cells broke, and which ideas the other steps kept to."""

from collections.abc import Sequence

from haven.engine.moves import Move, replay
from haven.engine.position import Position
from haven.engine.steps import each_step
from haven.ideas.explain import ideas_followed, why_not
from haven.ideas.why import Why

_LIFTS = 8  # of a line, which is about as far as a person plans


def why_wasteful(before: Position, win: list[Move], step: list[Move], rest: list[Move]) -> Why:
    """`win` is the shortest found before the step, and `rest` the shortest after it."""
    other = opening(before, step) + opening(replay(before, step), rest)
    return why_not(before, opening(before, win), other)


def kept_to(before: Position, step: list[Move], rest: list[Move]) -> list[str]:
    """The ideas behind a step that wasted nothing."""
    return ideas_followed(before, opening(before, step) + opening(replay(before, step), rest))


def opening(table: Position, line: Sequence[Move]) -> list[Move]:
    """A line's first few moves, with a run that can be dragged as one."""
    moves, lifts = [], 0
    for step in each_step(table, line):
        lifts += step.move.target != "f"
        if lifts > _LIFTS:
            break
        moves.append(step.move)
    return moves

"""What an idea gains in a game with cells, where the solver can play each choice on."""

from collections.abc import Mapping, Sequence
from random import Random

from haven.engine.dead_end import arrangement
from haven.engine.moves import Move, replay
from haven.engine.position import Position
from haven.ideas.student import Student
from haven.solver.solve import solve

UNIT = "moves a choice"
_LOSS = 20  # the moves that a lost game counts as, and the most that any choice can gain
_NEVER = 1000  # the length of a win from a lost table
_STATES = 2500
_CHOICES = 12  # of a game, after which little is left to decide


def by_the_solver(
    student: Student, without: Mapping[str, Student], table: Position, _: Random
) -> dict[str, list[float]]:
    """A case is a winnable table where the idea changes the student's next moves."""
    gains = {idea: list[float]() for idea in without}
    is_winnable = solve(table, max_states=_STATES).verdict == "winnable"
    for _choice in range(_CHOICES * is_winnable):
        if not (line := student.choose(table)):
            break
        after = replay(table, line)
        own = _length(table, line)
        lengths = {arrangement(after): own}
        for idea, other in without.items():
            rival = other.choose(table)
            end = arrangement(replay(table, rival))
            if rival and end != arrangement(after):
                if end not in lengths:
                    lengths[end] = _length(table, rival)
                if own is not None and (length := lengths[end]) is not None:
                    gains[idea].append(max(-_LOSS, min(_LOSS, length - own)))
        if own is None or own == _NEVER:
            break
        table = after
    return gains


def _length(table: Position, line: Sequence[Move]) -> int | None:
    """Of the shortest win found that starts with a line. None if the solver cannot tell."""
    result = solve(replay(table, line), max_states=_STATES, shortest=True)
    if result.verdict == "winnable":
        return len(line) + len(result.line)
    return _NEVER if result.verdict == "unwinnable" else None

"""What an idea gains in a game with cells, where the solver can play each choice on."""

from collections.abc import Mapping, Sequence
from random import Random

from haven.engine.moves import Move, replay
from haven.engine.position import Position
from haven.engine.runs import single_moves
from haven.engine.steps import each_step
from haven.ideas.explain import whys_for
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
    """A case is a winnable table, the student's next move, and a tempting move that a hint would
    say breaks the idea.
    """
    gains = {idea: list[float]() for idea in without}
    for _choice in range(_CHOICES):
        line = student.choose(table)
        if not line or solve(table, max_states=_STATES).verdict != "winnable":
            break
        whys = [why for why in whys_for(table, line) if why.idea in without]
        own = _length(table, next(each_step(table, line)).moves) if whys else None
        for idea, (move,) in {why.idea: why.against for why in reversed(whys)}.items():
            if own is not None and (length := _length(table, single_moves(table, move))):
                gains[idea].append(max(-_LOSS, min(_LOSS, length - own)))
        table = replay(table, line)
    return gains


def _length(table: Position, line: Sequence[Move]) -> int | None:
    """Of the shortest win found that starts with a line. None if the solver cannot tell."""
    result = solve(replay(table, line), max_states=_STATES, shortest=True)
    if result.verdict == "winnable":
        return len(line) + len(result.line)
    return _NEVER if result.verdict == "unwinnable" else None

"""The win of Pyramid that scores most: one in the earliest pass, and of those the shortest."""

from collections.abc import Sequence
from math import inf

from haven.engine.cards import UNSEEN
from haven.engine.move import Move
from haven.engine.moves import replay
from haven.engine.position import Position
from haven.fair.decision import Work
from haven.solver.core import Budget, Failure, Shortest
from haven.solver.shapes import pyramid


def worth(position: Position, line: Sequence[Move], streak: int = 0) -> int:
    """Each pass that a line begins costs the same."""
    return position.redeals - replay(position, line).redeals


def best_win(
    position: Position, line: list[Move], budget: Budget, streak: int, enough: float
) -> Work[list[Move]]:
    """It asks for a win in one pass fewer until there is none, and then shortens the last.

    No line gets past an unseen card of the stock, so while there is one all wins score the same.
    """
    if UNSEEN in position.stock:
        return line
    # This is quick, and saves most of the moves, in case the search for fewer passes takes all.
    brisk = yield from pyramid.search(position, budget, passes=1 - worth(position, line))
    if not isinstance(brisk, Failure) and len(brisk) < len(line):
        line = brisk
    while (redeals := -worth(position, line)) and -redeals < enough:
        sooner = yield from pyramid.search(position, budget, passes=redeals)
        if isinstance(sooner, Failure):
            break
        line = sooner
    if enough < inf:  # Only the score was asked about.
        return line
    best = Shortest(line)
    yield from pyramid.shortest(position, best, budget, passes=redeals + 1)
    return best.line

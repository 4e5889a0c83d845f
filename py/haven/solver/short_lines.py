"""Making a winning line short, in any game."""

from collections.abc import Callable, Generator

from haven.engine.points import plays_for_points
from haven.engine.position import Position
from haven.engine.rules import PEAKS, PYRAMID, Rules
from haven.solver.cells import shortest as cells
from haven.solver.core import Budget, Shortest
from haven.solver.shapes import peaks, pyramid
from haven.solver.shapes.best_score import best_win
from haven.solver.tighten import tighten

_Search = Callable[[Position, Shortest, Budget], Generator[None, None, None]]
_OF_SHAPES: dict[str, _Search] = {PYRAMID: pyramid.shortest, PEAKS: peaks.shortest}


def shortest_search(rules: Rules) -> _Search | None:
    """For supported rules: the search that can prove a win the shortest, if there is one."""
    return _OF_SHAPES.get(rules.shape) if rules.has_stock or rules.moves_runs else cells.shortest


def make_short(position: Position, best: Shortest, budget: Budget) -> Generator[None, None, None]:
    """Where the game is played for points, a win that scores more is better still."""
    if plays_for_points(position.rules):
        best.line = yield from best_win(position, best.line, budget)
    elif search := shortest_search(position.rules):
        yield from search(position, best, budget)
    else:
        best.offer((yield from tighten(position, best.line)))

"""Whether a turn with no slip was also hard to find, and worth finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from haven.engine.autoplay import safe_move
from haven.engine.moves import DEAL, Move, play
from haven.engine.view import MISTAKE, View, is_plan
from haven.fair import player
from haven.fair.decision import Work
from haven.solver.novice import preferences
from haven.solver.searches import SEARCHES

_LEAST_MOVES = 3  # of a plan that has to be seen ahead


@dataclass(frozen=True)
class Trap:
    """The tempting move at an index of the turn, and what it would have cost."""

    at: int
    move: Move
    cost: int


def trap_avoided(view: View, moves: Sequence[Move]) -> Work[Trap | None]:
    """Of a whole turn with no slip, which never makes the move that the novice would begin with.

    That move is judged as the player's would be, and must be a mistake.
    """
    table, at = view.table, 0
    while at < len(moves) and moves[at] == safe_move(table):
        table, at = play(table, moves[at]), at + 1
    plan = moves[at:]
    if sum(move != DEAL for move in plan) < _LEAST_MOVES or not is_plan(table, plan):
        return None
    tempting = preferences(table, Random(0))[:1]
    if not tempting or tempting[0] in plan[:-1]:
        return None
    judgement = yield from player.judge(View(table, table.stock), tempting, SEARCHES)
    costs = [slip.cost for slip in judgement.slips if slip.cost >= MISTAKE]
    return Trap(at, tempting[0], costs[0]) if costs else None

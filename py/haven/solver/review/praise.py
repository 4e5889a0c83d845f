"""Whether a turn with no slip was also hard to find, and worth finding."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from haven.engine.moves import DEAL, Move, play, replay
from haven.engine.position import Position
from haven.engine.view import CERTAIN, MISTAKE, View, is_plan, shows_a_card
from haven.fair import player
from haven.fair.decision import Work
from haven.solver.novice import preferences
from haven.solver.searches import SEARCHES

_LEAST_MOVES = 3  # of a plan that has to be seen ahead
_MOST_OBVIOUS = 12  # moves


@dataclass(frozen=True)
class Trap:
    """The obvious play from an index of the turn, and what it would have cost."""

    at: int
    line: Sequence[Move]
    cost: int


def trap_avoided(view: View, moves: Sequence[Move], chance: int) -> Work[Trap | None]:
    """Of a turn with no slip, which began with that chance.

    The novice's turn is judged as a player's, from where they part, unless it looks about as good.
    """
    worth = player.player_for(view.table.rules, SEARCHES).worth
    if not (worth and is_plan(view.table, moves) and _is_hard(view.table, moves)):
        return None
    obvious = _novices_turn(view.table)
    at = next((i for i, (ours, its) in enumerate(zip(moves, obvious)) if ours != its), None)
    if at is None or not _is_hard(table := replay(view.table, moves[:at]), moves[at:]):
        return None
    if chance - CERTAIN * (yield from worth(view, obvious)) < MISTAKE:
        return None
    judgement = yield from player.judge(View(table, table.stock), obvious[at:], SEARCHES)
    cost = sum(slip.cost for slip in judgement.slips)
    return Trap(at, obvious[at:], cost) if cost >= MISTAKE else None


def _is_hard(table: Position, plan: Sequence[Move]) -> bool:
    """It takes looking ahead, or it spends the stock while there is still a card to play."""
    if list(plan) == [DEAL]:
        return bool(table.rules.passes)
    return sum(move != DEAL for move in plan) >= _LEAST_MOVES


def _novices_turn(table: Position) -> list[Move]:
    """Empty unless it soon comes to a new card."""
    line, random = list[Move](), Random(0)
    while len(line) < _MOST_OBVIOUS and (tempting := preferences(table, random)):
        line.append(tempting[0])
        table = play(table, tempting[0])
        if shows_a_card(table):
            return line
    return []

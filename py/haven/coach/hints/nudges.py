"""What a nudge tells of a hint that has no idea: the kind of thing it does, and no card."""

from typing import Sequence

from haven.engine.cards import NO_CARD
from haven.engine.moves import DEAL, Move, replay
from haven.engine.position import Position
from haven.engine.runs import single_moves
from haven.engine.view import shows_a_card


def kind_of_aim(table: Position, plan: Sequence[Move]) -> str:
    """A key of the catalogue, for the weightiest thing that a plan does on a view's table."""
    if plan[0] == DEAL:
        return "nudge.deals" if table.rules.deals_rows else "nudge.stock"
    end = table
    for move in plan[:-1] if plan[-1] == DEAL else plan:
        end = replay(end, single_moves(end, move))
    rules, sends_home = table.rules, end.cards_home() > table.cards_home()
    if rules.shape:
        return "nudge.pair" if plan[0].mate else "nudge.take"
    for holds, key in (
        (sends_home and rules.whole_runs_home, "nudge.suit"),
        (sum(end.hidden) < sum(table.hidden) and shows_a_card(end), "nudge.turn"),
        (end.columns.count(()) > table.columns.count(()), "nudge.gap"),
        (sends_home, "nudge.home"),
        (end.cells.count(NO_CARD) > table.cells.count(NO_CARD), "nudge.cell"),
        (any(move.source == "w" for move in plan), "nudge.waste"),
        (plan[-1] == DEAL, "nudge.prepare"),
    ):
        if holds:
            return key
    return "nudge.rearrange"

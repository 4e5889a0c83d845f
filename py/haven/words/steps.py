"""A step of a solution, for someone who follows it with other cards and cannot see the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.engine.moves import DEAL
from haven.words.catalogue import say
from haven.words.narration import lifted_card

if TYPE_CHECKING:
    from haven.engine.moves import Move
    from haven.engine.position import Position


def tell_list_step(before: Position, move: Move, times: int, after: Position) -> str:
    """`times` counts turns of the stock. Cells go unnumbered, since any will do."""
    if move != DEAL:
        told = say(
            "step.move" if move.count == 1 else "step.run",
            card=lifted_card(before, move.source, move.count),
            count=move.count - 1,
            source=say("step.from_" + move.source[0], number=_number(move.source)),
            target=say("step.to_" + move.target[0], number=_number(move.target)),
        )
    elif before.rules.deals_rows:
        told = say("step.deal")
    elif before.stock:
        told = say("step.turn", count=times, card=after.waste[-1])
    else:
        told = say("step.turn_over")
    runs = (after.cards_home() - before.cards_home()) // 13
    return told + " " + say("step.completes", count=runs) if runs > 0 else told


def _number(pile: str) -> int:
    return int(pile[1:]) + 1 if pile[0] == "t" else 0

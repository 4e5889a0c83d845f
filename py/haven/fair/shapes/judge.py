"""What the moves of one turn cost: the fall of the best chance from one table to the next."""

from collections.abc import Sequence
from itertools import accumulate

from haven.engine.autoplay import safe_move
from haven.engine.move import Move
from haven.engine.moves import play
from haven.engine.view import CERTAIN, View, shows_a_card
from haven.fair.decision import Decision, Judgement, Slip, Work
from haven.fair.shapes.player import ShapePlayer

_NOISE = CERTAIN // 50  # a fall of less is not looked into


def judge(player: ShapePlayer, view: View, moves: Sequence[Move]) -> Work[Judgement]:
    tables = list(accumulate(moves, play, initial=view.table))
    if tables[-1].is_won():
        return Judgement(CERTAIN)
    best = yield from player.decide(view)
    if not best.line or tuple(moves) == best.line[: len(moves)]:
        return Judgement(best.parts, known=best.known or bool(view.unseen))

    def decide(at: int) -> Work[Decision]:
        return player.decide(View(tables[at], tables[at].stock))

    def slips(first: int, better: Decision, chance: int, last: int, left: int) -> Work[list[Slip]]:
        """Between two tables, by halves. The chance fell from `chance` to `left`."""
        if chance - left < _NOISE or not better.line:
            return []
        if last == first + 1:
            is_free = moves[first] in (better.line[0], safe_move(tables[first]))
            return [] if is_free else [Slip(first, chance - left, better)]
        middle = (first + last) // 2
        decision = yield from decide(middle)
        kept = min(max(decision.parts, left), chance)
        early = yield from slips(first, better, chance, middle, kept)
        return early + (yield from slips(middle, decision, kept, last, left))

    if shows_a_card(tables[-1]):
        reached = round(CERTAIN * (yield from player.worth(view, moves)))
    else:
        end = yield from decide(len(moves))
        reached = end.parts if end.line or end.proved else best.parts
    return Judgement(best.parts, (yield from slips(0, best, best.parts, len(moves), reached)))

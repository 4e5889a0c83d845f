"""The review of one turn of a game that hides cards: what each slip cost, and why."""

from collections.abc import Sequence
from dataclasses import dataclass

from haven.engine.moves import Move, play, replay
from haven.engine.position import Position
from haven.engine.view import MISTAKE, View, shows_a_card
from haven.fair import player
from haven.fair.decision import Judgement, Slip, Work
from haven.ideas.explain import ideas_followed, why_not
from haven.ideas.why import Why
from haven.solver.review.praise import Trap, trap_avoided
from haven.solver.searches import SEARCHES


@dataclass(frozen=True)
class Explained:
    """`other` is the slip's move, and then the best that could follow it."""

    slip: Slip
    other: tuple[Move, ...]
    why: Why


@dataclass(frozen=True)
class TurnReview:
    """`followed` has the ideas that a turn with no slip kept to."""

    judgement: Judgement
    slips: Sequence[Explained]
    followed: Sequence[str]
    trap: Trap | None  # that it avoided, if praise was asked for


def review_turn(view: View, moves: Sequence[Move], *, praise: bool = False) -> Work[TurnReview]:
    judgement = yield from player.judge(view, moves, SEARCHES)
    slips = []
    for slip in judgement.slips:
        table = replay(view.table, moves[: slip.at])
        other = yield from at_its_best(table, moves[slip.at])
        why = why_not(table, slip.better.line, other, close=slip.cost < MISTAKE)
        slips.append(Explained(slip, other, why))
    is_sound = bool(moves) and not slips and judgement.chance > 0
    trap = (yield from trap_avoided(view, moves, judgement.chance)) if is_sound and praise else None
    return TurnReview(judgement, slips, ideas_followed(view.table, moves) if is_sound else (), trap)


def at_its_best(table: Position, move: Move) -> Work[tuple[Move, ...]]:
    """A move on a view's table, and the fair player's line after it, up to a new card."""
    after = play(table, move)
    if shows_a_card(after):
        return (move,)
    return (move, *(yield from player.think(View(after, after.stock), SEARCHES)).line)

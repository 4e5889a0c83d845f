"""The games in which the coach plays for points, and what a streak earns in TriPeaks."""

from typing import Iterable

from haven.engine.move import DEAL, Move
from haven.engine.rules import PEAKS, PYRAMID, Rules

TURN_COSTS = 5


def plays_for_points(rules: Rules) -> bool:
    """Whether the better of two wins is the one that scores more, even if it is the longer."""
    return rules.scoring in (PYRAMID, PEAKS)


def tally_streaks(line: Iterable[Move], streak: int = 0) -> tuple[int, int]:
    """The points of a line's cards and turns, and the `streak` after it.

    A streak is the cards played since the stock was turned.
    """
    points = 0
    for move in line:
        streak = 0 if move == DEAL else streak + 1
        points += streak or -TURN_COSTS
    return points, streak

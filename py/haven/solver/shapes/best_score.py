"""The better of two wins in a game that is played for points, and the search for the best.

Throughout, `streak` is the cards that have been played since the stock was last turned.
"""

from collections.abc import Sequence
from math import inf
from typing import Protocol

from haven.engine.move import Move
from haven.engine.moves import replay
from haven.engine.points import tally_streaks
from haven.engine.position import Position
from haven.engine.rules import PEAKS, PYRAMID
from haven.fair.decision import Work
from haven.solver.core import Budget
from haven.solver.shapes import peaks_score, pyramid_score


class _Scoring(Protocol):
    def worth(self, position: Position, line: Sequence[Move], streak: int) -> int:
        """It ranks the wins of one position as their scores do, and adds up along a line."""
        ...

    def best_win(
        self, position: Position, line: list[Move], budget: Budget, streak: int, enough: float
    ) -> Work[list[Move]]:
        """It may stop at a win that is worth `enough`."""
        ...


_SCORINGS: dict[str, _Scoring] = {PYRAMID: pyramid_score, PEAKS: peaks_score}


def scores_more(
    position: Position, line: Sequence[Move], other: Sequence[Move], streak: int = 0
) -> bool:
    """Of two wins."""
    worth = _SCORINGS[position.rules.scoring].worth
    return worth(position, line, streak) > worth(position, other, streak)


def best_win(
    position: Position, line: list[Move], budget: Budget, streak: int = 0
) -> Work[list[Move]]:
    """The win `line` itself, unless one is found that scores more, or as much in fewer moves."""
    if line:
        scoring = _SCORINGS[position.rules.scoring]
        line = yield from scoring.best_win(position, line, budget, streak, inf)
    return line


def as_good_after(
    position: Position,
    opening: Sequence[Move],
    rest: list[Move],
    rival: Sequence[Move],
    budget: Budget,
    streak: int = 0,
) -> Work[list[Move] | None]:
    """An end for `opening` with which it scores as much as the win `rival`, if one is found.

    `rest` is any end with which it wins.
    """
    scoring, after = _SCORINGS[position.rules.scoring], replay(position, opening)
    wanted = scoring.worth(position, rival, streak) - scoring.worth(position, opening, streak)
    streak = tally_streaks(opening, streak)[1]
    if rest and scoring.worth(after, rest, streak) < wanted:
        rest = yield from scoring.best_win(after, rest, budget, streak, wanted)
    return rest if scoring.worth(after, rest, streak) >= wanted else None

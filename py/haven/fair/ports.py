"""What the fair player asks of the exact searches. `haven.solver.searches` provides it.

They could see a face-down card, so they are only ever given a view's table, or a guess at one.
"""

from collections.abc import Hashable
from typing import Protocol

from haven.engine.moves import Move
from haven.engine.position import Position
from haven.fair.decision import Decision, Work


class UnsupportedRulesError(ValueError):
    """No search can judge games of these rules, or the fair player has no weights for them."""


class Searches(Hashable, Protocol):
    def solve(self, table: Position, states: int) -> Work[Decision]:
        """A proof for a table with no unseen card, unless `states` are too few."""
        ...

    def shorten(self, table: Position, line: list[Move]) -> Work[list[Move]]:
        """A line that ends as `line` does, and is no longer."""
        ...

    def best_win(
        self, table: Position, line: list[Move], states: int, streak: int
    ) -> Work[list[Move]]:
        """In a game that is played for points: the win `line`, or one that `states` find better.

        It shows no unseen card, unless `line` does. `streak` cards were played since the last turn.
        """
        ...

    def stays_face_down(self, table: Position) -> bool:
        """True only if no card can be turned in this game of Spider, whose stock is used up."""
        ...

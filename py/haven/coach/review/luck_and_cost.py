"""A game's chance from move to move, with each change put down to a move or to the cards.

Chances are in parts of `CERTAIN`, so the start, plus all luck, less all costs, is exactly the end.
"""

from __future__ import annotations

from typing import Iterable, Sequence, TypeAlias

from haven.engine.moves import Move, play
from haven.engine.position import Position
from haven.engine.view import View, shows_a_card

Turn: TypeAlias = "tuple[View, list[Move]]"


class Turns:
    """Cuts a game into turns: each view that a new card brought, and the moves up to the next."""

    def __init__(self, position: Position, seen: Iterable[int] = ()) -> None:
        self._position, self._seen = position, set(seen)
        self._begin()

    def _begin(self) -> None:
        self._seen.update(self._position.waste)
        view = View(self._position, self._seen)
        self._table = view.table
        self.unfinished: Turn = (view, [])

    def add(self, move: Move) -> Turn | None:
        """The turn that this move ends, if it shows a card."""
        turn = self.unfinished
        turn[1].append(move)
        self._position, self._table = play(self._position, move), play(self._table, move)
        if not shows_a_card(self._table):
            return None
        self._begin()
        return turn


class LuckAndCost:
    """It grows by a turn at a time. `chances[i]` holds before move `i`, as far as is known."""

    def __init__(self) -> None:
        self.chances: list[int] = []
        self.costs: list[int] = []

    def add(
        self, chance: int, unforeseen: int, moves: int, slips: Sequence[tuple[int, int]]
    ) -> None:
        """A turn: its first chance, its length, and each slip's index and cost.

        What the player had beyond that chance, and threw away, was the luck of the card before.
        """
        first = len(self.costs)
        chance += unforeseen if first else 0
        self.costs += [0] * moves
        for at, cost in slips:
            self.costs[first + at] = cost
        # The last turn left its chance before the card was seen.
        self.chances[first:] = [chance]
        for cost in self.costs[first:]:
            self.chances.append(self.chances[-1] - cost)

    def luck(self, first: int, last: int) -> int:
        """Of the moves from index `first` up to `last`."""
        return self.chances[last] - self.chances[first] + sum(self.costs[first:last])

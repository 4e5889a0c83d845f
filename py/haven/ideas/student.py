"""A player that knows only the ideas. It looks a few moves ahead, for the table of most merit."""

from __future__ import annotations

from typing import Sequence

from haven.engine.dead_end import arrangement
from haven.engine.moves import DEAL, Move, can_deal, legal_moves, play
from haven.engine.position import Position
from haven.engine.view import shows_a_card
from haven.ideas.games import ideas_of
from haven.ideas.idea import Idea

DEPTH = 4
_WIDTH = 8


class Student:
    def __init__(self, ideas: Sequence[Idea], depth: int = DEPTH) -> None:
        self._ideas, self._depth = ideas, depth

    def merit(self, table: Position) -> float:
        return 1e6 * table.is_won() + sum([it.weight * it.merit(table) for it in self._ideas])

    def choose(self, table: Position) -> list[Move]:
        """The line to the best table, if that is better than this one. Or else it deals."""
        best: tuple[float, list[Move]] = (self.merit(table), [DEAL] * can_deal(table))
        met, beam = {arrangement(table)}, [(table, list[Move]())]
        for _ in range(self._depth):
            found = []
            for before, line in beam:
                for move in legal_moves(before):
                    if (
                        move != DEAL
                        and (key := arrangement(after := play(before, move))) not in met
                    ):
                        met.add(key)
                        found.append((self.merit(after), after, line + [move]))
            found.sort(key=lambda it: -it[0])
            if found and found[0][0] > best[0]:
                best = found[0][0], found[0][2]
            beam = [(it[1], it[2]) for it in found if not shows_a_card(it[1])][:_WIDTH]
        return best[1]


def student_for(table: Position, depth: int = DEPTH) -> Student:
    return Student(ideas_of(table.rules), depth)

"""Klondike's states and moves, with a stop in place of the count of turned cards."""

from collections.abc import Iterator
from functools import lru_cache, partial

from haven.solver.cardsets import WIDTH
from haven.solver.klondike import moves as klondike
from haven.solver.klondike.model import Layout
from haven.solver.klondike.moves import Sets, Steps
from haven.solver.vegas.talon import draws

_SETS = (1 << 4 * WIDTH) - 1


class Game(klondike.Game):
    def __init__(self, layout: Layout, stop: int) -> None:
        self._draws = lru_cache(1)(partial(draws, layout))  # asked again for each move of a state
        super().__init__(layout)
        self.root = self.root & _SETS | stop << 4 * WIDTH

    def play(self, sets: Sets, steps: Steps, log: list[int] | None = None) -> int:
        _, _, talon, _, stop = sets
        if steps and abs(steps[0]) & talon:
            stop = self._draws(talon, stop)[abs(steps[0])]
        return super().play(sets, steps, log) & _SETS | stop << 4 * WIDTH

    def reach(self, talon: int, turned: int) -> int:
        return sum(self._draws(talon, turned))

    def moves(self, sets: Sets) -> Iterator[Steps]:
        """In draw one a safe card is never passed over: taking it moves no other out of reach."""
        _, _, talon, wanted, stop = sets
        beyond = 0
        if self.layout.draw == 1 and (safe := self.layout.safe[wanted] & talon):
            cards = list(self._draws(talon, stop))
            first = next((i for i, card in enumerate(cards) if card & safe), len(cards))
            if first == 0:
                return iter([(-cards[0],)])
            beyond = sum(cards[first + 1 :])
        return (steps for steps in super().moves(sets) if not abs(steps[0]) & beyond)

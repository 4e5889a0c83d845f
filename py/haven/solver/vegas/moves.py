"""Klondike's states and moves, with a stop in place of the count of turned cards."""

from haven.solver.cardsets import WIDTH
from haven.solver.klondike import moves as klondike
from haven.solver.klondike.model import Layout
from haven.solver.klondike.moves import Sets, Steps
from haven.solver.packed import Memo
from haven.solver.vegas.talon import draws

_SETS = (1 << 4 * WIDTH) - 1


class Game(klondike.Game):
    def __init__(self, layout: Layout, stop: int) -> None:
        self.draws = Memo[tuple[int, int], dict[int, int]](lambda key: draws(layout, *key))
        super().__init__(layout)
        self.root = self.root & _SETS | stop << 4 * WIDTH

    def play(self, sets: Sets, steps: Steps, log: list[int] | None = None) -> int:
        _, _, talon, _, stop = sets
        if steps and abs(steps[0]) & talon:
            stop = self.draws[talon, stop][abs(steps[0])]
        return super().play(sets, steps, log) & _SETS | stop << 4 * WIDTH

    def reach(self, talon: int, turned: int) -> int:
        return sum(self.draws[talon, turned])

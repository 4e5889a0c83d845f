"""The exact searches, as the fair player asks for them: see `haven.fair.ports`."""

from haven.engine.moves import Move
from haven.engine.position import Position
from haven.fair.decision import Decision, Work
from haven.fair.ports import Searches
from haven.solver.core import Budget
from haven.solver.shapes.best_score import best_win
from haven.solver.shorten import shorten
from haven.solver.solve import solve_in_slices
from haven.solver.spider.digging import stays_face_down
from haven.solver.spider.layout import layout_of


class _ExactSearches:
    def solve(self, table: Position, states: int) -> Work[Decision]:
        result = yield from solve_in_slices(table, states)
        chance, known = float(result.verdict == "winnable"), result.verdict != "unknown"
        return Decision(chance, tuple(result.line), proved=known, known=known)

    def shorten(self, table: Position, line: list[Move]) -> Work[list[Move]]:
        return shorten(table, line)

    def best_win(
        self, table: Position, line: list[Move], states: int, streak: int
    ) -> Work[list[Move]]:
        return best_win(table, line, Budget(states), streak)

    def stays_face_down(self, table: Position) -> bool:
        return stays_face_down(layout_of(table))


SEARCHES: Searches = _ExactSearches()

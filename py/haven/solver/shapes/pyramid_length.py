"""Pyramid move by move, for the shortest win, in which a deal and a king count like any move.

A state is one of the relaxation, and above it a bit for each card of the talon that is in the
stock, one for each in the waste, and the passes made. The stock's top card has its lowest bit, and
the waste's its highest.
"""

from haven.engine.cards import KING, rank_of
from haven.engine.move import DEAL, PLACES, Move, pair
from haven.engine.position import Position
from haven.fair.shapes.places import EVERY_PLACE, WIDTH, occupied, ranks_of
from haven.fair.shapes.pyramid_relaxation import SHIFT, STATE_BITS, Relaxation
from haven.solver.core import Budget
from haven.solver.shapes.clock import CLOCK_BITS, LATEST

_RELAXED = (1 << STATE_BITS) - 1
_EFFORT = 256  # new states of the relaxation between pauses
_RELAXED_BYTES = 100


class PyramidGame:
    """Two rules prune it, and neither can make the shortest win longer.

    A king leaves its place once it is free, since every win spends one move on it. So the root has
    paid for them all. A king on the stock is removed and never dealt: either is one move, and
    without the king the same line can be played, less the moves that it would take.
    """

    def __init__(self, position: Position, budget: Budget, passes: int) -> None:
        self._budget = budget
        self._ranks, self._places = ranks_of(position), occupied(position)
        self._relaxation = Relaxation(self._ranks)
        self._talon = [rank_of(card) for card in (*position.waste, *reversed(position.stock))]
        self._redeals = passes - 1
        self._size, self._all = len(self._talon), (1 << len(self._talon)) - 1
        self._needs: dict[int, int] = {}  # by state of the relaxation: its fewest removals
        self._effort = _EFFORT
        waste = (1 << len(position.waste)) - 1
        talon = waste << self._size | self._all - waste
        state = talon << STATE_BITS | self._relaxation.state(self._places, self._talon)
        self.root = state << CLOCK_BITS | self._ranks.count(KING)

    def children(self, node: int) -> list[int]:
        state, size = node >> CLOCK_BITS, self._size
        stock, waste = self._piles(state)
        # Each top card's bit in the state, and its rank. Both are 0 for an empty pile.
        on_stock = stock_rank = on_waste = waste_rank = 0
        if stock:
            at = (stock & -stock).bit_length() - 1
            on_stock, stock_rank = 1 << STATE_BITS + at, self._talon[at]
        if waste:
            at = waste.bit_length() - 1
            on_waste, waste_rank = 1 << STATE_BITS + size + at, self._talon[at]

        pairs, singles = self._relaxation.removals(state & EVERY_PLACE)
        states = [state - taken for taken in pairs]
        for rank, taken in singles:
            if rank == stock_rank:
                states.append(state - taken - on_stock)
            if rank == waste_rank:
                states.append(state - taken - on_waste)
        if waste_rank == KING:
            states.append(state - on_waste)
        if stock_rank == KING:
            states.append(state - on_stock)
        elif stock:
            states.append(state - on_stock + (on_stock << size))
            if stock_rank + waste_rank == KING:
                counted = (1 << SHIFT[stock_rank]) + (1 << SHIFT[waste_rank])
                states.append(state - on_stock - on_waste - counted)
        elif waste and state >> STATE_BITS + 2 * size < self._redeals:
            states.append(state + ((1 << 2 * size) - (waste << size) + waste << STATE_BITS))
        moves = (node & LATEST) + 1
        return [child << CLOCK_BITS | moves for child in states]

    def estimate(self, state: int) -> int | None:
        """The fewest removals that win the relaxation, which allows every real one."""
        need = self._needs.get(state & _RELAXED)
        if need is None and (need := self._need(state & _RELAXED)) is None:
            self._effort = _EFFORT
        return need

    def line(self, path: list[int]) -> list[Move]:
        states = [node >> CLOCK_BITS for node in path]
        line = self._kings(self._places ^ states[0])
        for before, after in zip(states, states[1:]):
            (stock, waste), piles = self._piles(before), self._piles(after)
            places, cards = before ^ after, stock + waste - sum(piles)
            gone = [
                PLACES[at] for at in range(WIDTH) if places >> at & 1 and self._ranks[at] < KING
            ]
            gone += [name for name, pile in (("s", stock), ("w", waste)) if pile & cards]
            line.append(pair(*gone) if gone[1:] else Move(gone[0], "f") if gone else DEAL)
            line += self._kings(places)
        return line

    def release(self) -> None:
        self._budget.release(len(self._needs) * _RELAXED_BYTES)
        self._needs.clear()

    def _piles(self, state: int) -> tuple[int, int]:
        """The cards of the stock, and of the waste."""
        return state >> STATE_BITS & self._all, state >> STATE_BITS + self._size & self._all

    def _kings(self, places: int) -> list[Move]:
        """From the bottom row up, so that each is free."""
        kings = [at for at in range(WIDTH) if places >> at & 1 and self._ranks[at] == KING]
        return [Move(PLACES[at], "f") for at in reversed(kings)]

    def _need(self, relaxed: int) -> int | None:
        """`LATEST` if it is lost, and None if the effort ran out first. Asking again carries on."""
        children = self._relaxation.children(relaxed)
        need = 0 if children is None else LATEST
        for child in children or ():
            after = self._needs.get(child)
            if after is None and (after := self._need(child)) is None:
                return None
            need = min(need, after + 1)
        if not self._effort or self._budget.spent:
            return None
        self._effort -= 1
        self._budget.states += 1
        self._budget.claim(_RELAXED_BYTES)  # The search gives up if that was too much.
        self._needs[relaxed] = need
        return need

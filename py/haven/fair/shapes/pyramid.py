"""Pyramid's chance: none if the relaxation is lost, and otherwise a matter of time."""

from collections.abc import Sequence
from math import inf, tanh

from haven.engine.cards import KING, UNSEEN, rank_of
from haven.engine.move import DEAL, Move
from haven.engine.position import Position
from haven.engine.view import View
from haven.fair.decision import Work
from haven.fair.shapes.offers import LEAST
from haven.fair.shapes.places import WIDTH, occupied, ranks_of
from haven.fair.shapes.pyramid_waits import Waits
from haven.fair.shapes.unseen import ranks_in_play
from haven.fair.weights import UNIT

NUMBERS = 3
_REMOVAL = 1e-9  # It only breaks ties.


def terms(table: Position, wait: float) -> tuple[float, ...]:
    """The log odds are a weighted sum of these: 1, the passes needed, and the passes left."""
    later = table.rules.passes - table.redeals - 1
    return 1, wait, later + len(table.stock) / (table.rules.cards - WIDTH)


class Curve:
    """The fitted weights of `terms`. It keeps the last pyramid's waits, which change no answer."""

    def __init__(self, numbers: Sequence[int]) -> None:
        self._numbers = numbers
        self._waits: Waits | None = None

    def chance(self, table: Position, wait: float) -> float:
        odds = sum(weight * term for weight, term in zip(self._numbers, terms(table, wait)))
        return (1 + tanh(odds / UNIT / 2)) / 2

    def evaluator(self, view: View) -> "PyramidEvaluator":
        ranks, waits = ranks_of(view.table), self._waits
        if not waits or any(rank not in (0, old) for rank, old in zip(ranks, waits.ranks)):
            waits = self._waits = Waits(ranks)
        return PyramidEvaluator(self, waits, view)


class PyramidEvaluator:
    """The shortest wait is both the best chance and the soonest win."""

    def __init__(self, curve: Curve, waits: Waits, view: View) -> None:
        self._curve, self._waits = curve, waits
        self._guesses = ranks_in_play(view)
        self._any_unseen = [rank_of(card) for card in view.unseen]

    def bonus(self, line: Sequence[Move]) -> float:
        return _REMOVAL * sum(move != DEAL for move in line)

    def chance(self, table: Position, move: Move) -> Work[float]:
        if (yield from self.wait(table, self._any_unseen)) == inf:
            return 0
        total = 0.0
        for guess in self._guesses:
            if (wait := (yield from self.wait(table, guess))) < inf:
                total += self._curve.chance(table, wait)
        return max(total / len(self._guesses), LEAST)

    def wait(self, table: Position, unseen: list[int]) -> Work[float]:
        """`unseen` has the ranks of the stock's unseen cards."""
        waste = [rank_of(card) for card in table.waste if rank_of(card) != KING]
        stock = [rank_of(card) for card in table.stock if card != UNSEEN]
        state = self._waits.relaxation.state(occupied(table), waste + stock + unseen)
        return self._waits.with_waste(state, waste)

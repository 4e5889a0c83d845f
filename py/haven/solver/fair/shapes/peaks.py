"""TriPeaks' chance, from a small net."""

from collections.abc import Sequence
from math import tanh
from operator import mul

from haven.engine.cards import KING, UNSEEN, rank_of
from haven.engine.move import DEAL, Move
from haven.engine.position import Position
from haven.engine.rules import PEAKS
from haven.engine.view import View
from haven.solver.fair.decision import Work
from haven.solver.fair.shapes.features import EVERY_RANK, ROWS, SECOND, SUMS, UNITS, features
from haven.solver.fair.shapes.unseen import ranks_in_play
from haven.solver.fair.weights import UNIT
from haven.solver.shapes.places import WIDTH, free_places, occupied

NUMBERS = (ROWS + UNITS + 1) * UNITS
_MOST_ODDS = 12  # so that no chance is rounded to a proof


class Net:
    """Its rows are the features', then the links into each second unit, and last the output's.

    It sums whole numbers, so every interpreter gets the same odds.
    """

    def __init__(self, numbers: Sequence[int]) -> None:
        self._rows = [numbers[at : at + UNITS] for at in range(0, NUMBERS, UNITS)]

    def odds(self, found: list[int]) -> float:
        """The log odds of a win, given `features`."""
        rows = self._rows
        parts: list[list[Sequence[int]]] = [[] for _ in range(SUMS)]
        for feature in found:
            parts[feature % SUMS].append(rows[feature // SUMS])
        shared = list(map(sum, zip(*parts[EVERY_RANK])))
        ranks = [
            [total if total > 0 else 0 for total in map(sum, zip(shared, *part))]
            for part in parts[:KING]
        ]
        pooled = list(map(sum, zip(*ranks)))
        odds: int = sum(
            output * max(UNIT * sum(direct) + sum(map(mul, links, pooled)), 0)
            for direct, links, output in zip(zip(*parts[SECOND]), rows[ROWS:-1], rows[-1])
        )
        return odds / UNIT**3

    def appraiser(self, view: View) -> "PeaksAppraiser":
        return PeaksAppraiser(self, view)


class PeaksAppraiser:
    """The net is told which cards are to come, and not where any lies, even if that is known."""

    move_worth = 0.001  # In a hopeless game it still takes what it can.

    def __init__(self, net: Net, view: View) -> None:
        self._net, self._guesses = net, ranks_in_play(view)

    def chance(self, table: Position, move: Move) -> Work[float]:
        places, shown = occupied(table), [0] * WIDTH
        free = free_places(PEAKS, places)
        known = [*table.stock, table.waste[-1]] if move == DEAL else [*table.stock]
        for place, cards in enumerate(table.columns):
            if place in free and cards[0] != UNSEEN:
                shown[place] = rank_of(cards[0])
            else:
                known += cards
        top = 0 if move == DEAL else rank_of(table.waste[-1])
        total = 0.0
        for guess in self._guesses:
            ranks = guess + [rank_of(card) for card in known if card != UNSEEN]
            to_come = [ranks.count(rank) for rank in range(1, KING + 1)]
            odds = self._net.odds(features(places, shown, to_come, top, len(table.stock)))
            total += (1 + tanh(min(max(odds, -_MOST_ODDS), _MOST_ODDS) / 2)) / 2
            yield
        return total / len(self._guesses)

"""TriPeaks' chance: from a small net, until the end is in sight."""

from collections.abc import Sequence
from math import tanh
from operator import mul

from haven.engine.cards import KING, UNSEEN, rank_of
from haven.engine.move import DEAL, Move
from haven.engine.points import tally_streaks
from haven.engine.position import Position
from haven.engine.rules import PEAKS
from haven.engine.view import View
from haven.fair.decision import Work
from haven.fair.shapes.offers import LEAST
from haven.fair.shapes.peaks_endgame import Endgame, is_stranded
from haven.fair.shapes.peaks_features import EVERY_RANK, ROWS, SECOND, SUMS, UNITS, features
from haven.fair.shapes.places import free_places, occupied
from haven.fair.shapes.unseen import likely_streak, ranks_in_play
from haven.fair.weights import UNIT

NUMBERS = (ROWS + UNITS + 1) * UNITS
_FEW = 6  # cards to come, with which the chance is worked out exactly
# The chance that it gives up for a point, and for a card, which spares later turns. Three times as
# much gains under a point more, and starts to cost wins.
_POINT, _CARD = 0.0003, 0.0006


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

    def evaluator(self, view: View) -> "PeaksEvaluator":
        return PeaksEvaluator(self, view)


class PeaksEvaluator:
    """It goes by which cards are to come, and not by where any lies, even if that is known."""

    def __init__(self, net: Net, view: View) -> None:
        self._net, self._endgame = net, Endgame()
        self._guesses, self._streak = ranks_in_play(view), likely_streak(view.table)

    def bonus(self, line: Sequence[Move]) -> float:
        cards = sum(move != DEAL for move in line)
        return _POINT * tally_streaks(line, self._streak)[0] + _CARD * cards

    def chance(self, table: Position, move: Move) -> Work[float]:
        places, stock = occupied(table), len(table.stock)
        free = free_places(PEAKS, places)
        cards = [cards[0] if cards else UNSEEN for cards in table.columns]
        shown = tuple(
            rank_of(card) if place in free and card != UNSEEN else 0
            for place, card in enumerate(cards)
        )
        top = 0 if move == DEAL else rank_of(table.waste[-1])
        later = [card for place, card in enumerate(cards) if place not in free]
        later += table.stock if top else (*table.stock, table.waste[-1])
        known = [rank_of(card) for card in later if card != UNSEEN]
        total = 0.0
        for guess in self._guesses:
            to_come = tuple(sorted(guess + known))
            if len(to_come) <= _FEW:
                total += yield from self._endgame.chance(places, shown, to_come, top, stock)
            elif not is_stranded(shown, to_come, top):
                counts = [to_come.count(rank) for rank in range(1, KING + 1)]
                odds = self._net.odds(features(places, shown, counts, top, stock))
                total += max((1 + tanh(odds / 2)) / 2, LEAST)
                yield
        return max(total / len(self._guesses), LEAST) if len(self._guesses) > 1 else total

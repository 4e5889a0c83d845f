"""A decision in Pyramid or TriPeaks: a view in, a chance and a line out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol, Self

from haven.engine.moves import Move, replay
from haven.engine.rules import PEAKS, PYRAMID, Rules
from haven.engine.view import CERTAIN, View
from haven.fair import all_seen
from haven.fair.decision import Decision, Work
from haven.fair.ports import Searches
from haven.fair.shapes import peaks, pyramid
from haven.fair.shapes.offers import Evaluator, list_offers
from haven.fair.shapes.unseen import count_unseen, likely_streak
from haven.fair.weights import read_shipped

_SCORE_STATES = 3000  # in which to better a win


class Model(Protocol):
    """What was fitted for one game."""

    def evaluator(self, view: View) -> Evaluator: ...


# By shape: the model, and how many weights it has.
_MODELS: dict[str, tuple[Callable[[Sequence[int]], Model], int]] = {
    PYRAMID: (pyramid.Curve, pyramid.NUMBERS),
    PEAKS: (peaks.Net, peaks.NUMBERS),
}


@dataclass(frozen=True)
class ShapePlayer:
    model: Model
    searches: Searches

    @classmethod
    def shipped(cls, rules: Rules, searches: Searches) -> Self:
        model, count = _MODELS[rules.shape]
        return cls(model(read_shipped(rules, count).numbers), searches)

    def worth(self, view: View, line: Sequence[Move]) -> Work[float]:
        """The chance of any line whose last move shows a card, before that card is seen."""
        return self.model.evaluator(view).chance(replay(view.table, line), line[-1])

    def decide(self, view: View) -> Work[Decision]:
        decision = yield from self._choose(view)
        if not (decision.proved and decision.line):
            return decision
        table, line = view.table, list(decision.line)
        line = yield from self.searches.best_win(table, line, _SCORE_STATES, likely_streak(table))
        return replace(decision, line=tuple(line))

    def _choose(self, view: View) -> Work[Decision]:
        """With the first win that it finds."""
        if view.table.is_won() or not count_unseen(view.table):
            return (yield from all_seen.decide(self.searches, view))
        offers, complete = yield from list_offers(view.table, self.model.evaluator(view))
        if not offers:
            return Decision(0, proved=complete, known=complete)
        best, rival = offers[0], offers[min(1, len(offers) - 1)]
        if best is rival:
            return Decision(best.chance, best.line, proved=best.table.is_won())
        lead = round(CERTAIN * (best.chance - rival.chance))
        return Decision(best.chance, best.line, rival.line, lead=lead)

"""The ideas of the games that hide cards in their columns."""

from __future__ import annotations

from haven.engine.cards import UNSEEN
from haven.engine.position import Pile
from haven.engine.rules import Rules
from haven.ideas.idea import Case, Contrast, Idea


class TurnFirst(Idea):
    id = "turn-before-dealing"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -down

    def case(self, contrast: Contrast) -> Case | None:
        plan = contrast.plan
        if self.lead(contrast) <= 0 or not contrast.other.deals:
            return None
        column = [cards[-1:] for cards in plan.end.columns].index((UNSEEN,))
        values = {"card": plan.card(len(plan.line) - 1), "column": column + 1}
        return 1, [("fact.turns", values), ("fact.deal_buries", {})]


def ideas_of(rules: Rules) -> list[Idea]:
    return [TurnFirst(10)] if rules.deals_rows else []

"""The ideas about turning hidden cards."""

from __future__ import annotations

from haven.engine.cards import UNSEEN, is_red, rank_of
from haven.engine.moves import DEAL, builds_on, run_length
from haven.engine.position import Pile, Position
from haven.engine.rules import ALTERNATE, Rules
from haven.ideas.columns.routes import to_full_suit, to_gap, to_turn, turned_column
from haven.ideas.idea import Case, Contrast, Idea


class TurnBeforeDealing(Idea):
    id = "turn-before-dealing"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -down

    def case(self, contrast: Contrast) -> Case | None:
        """A full suit is the greater lesson, and so is a gap that the turn needs."""
        plan = contrast.plan
        if contrast.move != DEAL or to_full_suit(plan) or not (found := to_turn(plan)):
            return None
        route, facts = found
        harm = route.spoilt_by(contrast)
        return (1, facts + [harm]) if harm and not (route.uses_a_gap and to_gap(plan)) else None


class TurnFirst(TurnBeforeDealing):
    """Where no row is dealt."""

    id = "turn-first"

    def case(self, contrast: Contrast) -> Case | None:
        if turned_column(contrast.other) is not None or not (found := to_turn(contrast.plan)):
            return None
        route, facts = found
        if harm := route.spoilt_by(contrast):
            return 0.1, facts + [harm]
        if contrast.move == DEAL:
            return (
                (0.1, facts + [("fact.draw_is_spent", {})]) if contrast.table.rules.passes else None
            )
        return None


class DigDeepest(Idea):
    id = "dig-deepest"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -down * down / 10

    def case(self, contrast: Contrast) -> Case | None:
        hidden, other = contrast.table.hidden, contrast.other
        column, rival = turned_column(contrast.plan), turned_column(other)
        if column is None or rival is None or hidden[column] <= hidden[rival]:
            return None
        found = to_turn(contrast.plan)
        harm = found[0].spoilt_by(contrast) if found else None
        if not found or not (harm or len(other.line) == 1):
            return None
        depths = {"column": column + 1, "count": hidden[column]}
        shallow = {"card": other.card(0), "column": rival + 1, "count": hidden[rival]}
        facts = [found[1][0], ("fact.digs_deep", depths), ("fact.digs_shallow", shallow)]
        return self.lead(contrast) * (2 if harm else 1), facts


class KeepMovesOpen(Idea):
    """Its merit is the number of columns whose cards could be moved off what they lie on."""

    id = "keep-moves-open"

    def of_table(self, table: Position) -> float:
        rules, count = table.rules, 0
        colours = rules.build == ALTERNATE
        places = [
            rank_of(cards[-1]) - 1 + 16 * (colours and not is_red(cards[-1]))
            for cards in table.columns
            if cards and cards[-1] != UNSEEN
        ]
        for i, cards in enumerate(table.columns):
            if cards:
                at = table.hidden[i] if rules.lifts_any else len(cards) - run_length(table, i)
                card = cards[at]
                if rank_of(card) + 16 * (colours and is_red(card)) in places:
                    count += not (at and builds_on(rules.build, card, cards[at - 1]))
        return count

    def case(self, contrast: Contrast) -> Case | None:
        """A gain that the move spoils, unless the other line makes up for it."""
        plan, other = contrast.plan, contrast.other
        if not other.onto(0):
            return None
        for to_gain in (to_full_suit, to_gap, to_turn):
            if to_gain is to_gap and contrast.table.rules.kings_only:
                continue
            if not ((found := to_gain(plan)) and (harm := found[0].spoilt_by(contrast))):
                continue
            if not (rival := to_gain(other)):
                return 4, found[1] + [harm]
            if to_gain is to_turn and turned_column(plan) != turned_column(other):
                if rival[0].is_open(plan.end) and not found[0].is_open(other.end):
                    return 4, found[1] + [harm]
        return None

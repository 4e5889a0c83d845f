"""The ideas about a stock that is turned onto a waste."""

from __future__ import annotations

from haven.engine.cards import UNSEEN, rank_of, suit_of, twin_of
from haven.engine.moves import DEAL, builds_on, fits_home
from haven.engine.position import Position
from haven.engine.talon import cards_to_come
from haven.ideas.columns.gains import a_turn
from haven.ideas.columns.routes import Route, needs_its_move_named
from haven.ideas.idea import Case, Contrast, Fact, Idea, Outcome


def _played(outcome: Outcome) -> list[int]:
    return [outcome.card(at) for at, move in enumerate(outcome.line) if move.source == "w"]


class LookFirst(Idea):
    id = "look-first"

    def of_table(self, table: Position) -> float:
        return -table.stock.count(UNSEEN)

    def case(self, contrast: Contrast) -> Case | None:
        table, move = contrast.table, contrast.move
        if set(contrast.plan.line) != {DEAL} or move == DEAL or UNSEEN not in table.stock:
            return None
        if move.source == "w" and len(table.waste) % table.rules.draw:
            return None
        unseen: Fact = ("fact.unseen_stock", {"count": table.stock.count(UNSEEN)})
        card = contrast.other.card(0)
        if contrast.other.onto(0) and _is_unseen(table, twin_of(card)):
            return 1, [unseen, ("fact.twin_is_unseen", {"card": card, "other_card": twin_of(card)})]
        return 1, [unseen, ("fact.can_wait", {"card": card})]


def _is_unseen(table: Position, card: int) -> bool:
    piles = table.columns + table.foundations + (table.stock, table.waste)
    return not any(card in pile for pile in piles)


class StockCanWait(Idea):
    id = "stock-can-wait"

    def of_table(self, table: Position) -> float:
        return len(table.stock) + len(table.waste)

    def saves(self, table: Position) -> bool:
        return True

    def case(self, contrast: Contrast) -> Case | None:
        plan, other, table = contrast.plan, contrast.other, contrast.table
        card, onto = other.card(0), other.onto(0)
        if contrast.move.source != "w" or not onto:
            return None
        if (turn := a_turn(plan)) and (facts := turn.spoilt_by(contrast)):
            return (10 if turn.route.is_short else 1.5), facts
        if needs_its_move_named(plan):
            return None
        twin = twin_of(card)
        is_elsewhere = twin in table.stock + table.waste + table.foundations[suit_of(twin)]
        for cards, down in zip(table.columns, table.hidden):
            if twin in cards:
                is_elsewhere = not down or cards[down] != twin
        if is_elsewhere or card in _played(plan) or len(table.waste) % table.rules.draw:
            return None
        return 1, [("fact.twin_may_need", {"card": card, "onto_card": onto, "other_card": twin})]


class WorkTheStock(Idea):
    id = "work-the-stock"

    def of_table(self, table: Position) -> float:
        return -len(table.stock) - len(table.waste)

    def case(self, contrast: Contrast) -> Case | None:
        plan, other = contrast.plan, contrast.other
        played, rival = _played(plan), _played(other)
        if len(played) <= len(rival):
            return None
        for at, move in enumerate(plan.line):
            card = plan.card(at)
            if move.source == "w" and card not in rival and self._is_about(card, contrast):
                route = Route(plan, at)
                if route.leads and (harm := route.spoilt_by(contrast)):
                    risk: list[Fact] = [("fact.may_be_stuck", {"card": card})]
                    facts = route.facts() + [harm] + risk * (contrast.move != DEAL)
                    return 2 * (len(played) - len(rival)), facts
        return None

    def _is_about(self, card: int, contrast: Contrast) -> bool:
        is_waste_first = contrast.table.rules.passes and card == _top(contrast.table)
        return contrast.move != DEAL and not is_waste_first


class WasteFirst(WorkTheStock):
    """Where passes are limited, the same for the card that turning the stock would cover."""

    id = "waste-first"

    def case(self, contrast: Contrast) -> Case | None:
        """To turn the waste over covers nothing, but the card then costs a pass."""
        if contrast.move != DEAL or contrast.table.stock:
            return super().case(contrast)
        for at, move in enumerate(contrast.plan.line):
            if move == DEAL:
                break
            if move.source == "w" and (route := Route(contrast.plan, at)).leads:
                return 2, route.facts() + [("fact.spends_pass", {})]
        return None

    def _is_about(self, card: int, contrast: Contrast) -> bool:
        return card == _top(contrast.table)


def _top(table: Position) -> int:
    return table.waste[-1] if table.waste else 0


class MindTheOrder(Idea):
    """Its merit is the number of cards that turning the stock brings up, and that have a place."""

    id = "mind-the-order"

    def of_table(self, table: Position) -> float:
        build, count = table.rules.build, 0
        ends = [cards[-1] for cards in table.columns if cards]
        ranks = [rank_of(end) - 1 for end in ends]
        for card in cards_to_come(table):
            count += fits_home(table, card) or (
                rank_of(card) in ranks and any(builds_on(build, card, end) for end in ends)
            )
        return count

    def case(self, contrast: Contrast) -> Case | None:
        plan, other, move = contrast.plan, contrast.other, contrast.move
        if move.source != "w" and move != DEAL:
            return None
        before, after = cards_to_come(contrast.table), cards_to_come(other.tables[1])
        for at, card in enumerate(map(plan.card, range(len(plan.line)))):
            if plan.line[at].source != "w" or card == other.card(0) or card in _played(other):
                continue
            if card in before and card not in after and (route := Route(plan, at)).leads:
                shifts: Fact = ("fact.shifts", {"card": other.card(0), "other_card": card})
                passes: Fact = ("fact.passes_by", {"card": card})
                needs = (
                    route.facts()
                    if len(route.steps) == 1
                    else [("fact.plan_needs", {"card": card})]
                )
                return 5, needs + [passes if move == DEAL else shifts]
        return None

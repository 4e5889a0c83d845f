"""The ideas about a stock that is turned onto a waste."""

from __future__ import annotations

from haven.engine.cards import UNSEEN, rank_of, suit_of
from haven.engine.moves import DEAL, builds_on, fits_home
from haven.engine.position import Position
from haven.engine.talon import cards_to_come
from haven.ideas.columns.gains import a_turn
from haven.ideas.columns.routes import Route, needs_its_move_named
from haven.ideas.idea import Case, Contrast, Fact, Idea, Outcome

_TWIN = 3 << 4  # flips a card to the other suit of its colour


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
        return 1, [unseen, ("fact.can_wait", {"card": contrast.other.card(0)})]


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
        twin = card ^ _TWIN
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
            if move.source == "w" and plan.card(at) not in rival:
                route = Route(plan, at)
                if route.can_be_told and (harm := route.spoilt_by(contrast)):
                    more = len([it for it in plan.line[at + 1 :] if it.source == "w"])
                    follow: list[Fact] = [("fact.more_from_stock", {"count": more})] * bool(more)
                    return len(played) - len(rival), route.facts() + follow + [harm]
        return None


class WasteFirst(WorkTheStock):
    """The same where passes are limited, and turning the stock is how a chance goes by."""

    id = "waste-first"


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
            if card in before and card not in after and (route := Route(plan, at)).can_be_told:
                shifts: Fact = ("fact.shifts", {"card": other.card(0), "other_card": card})
                passes: Fact = ("fact.passes_by", {"card": card})
                return 5, route.facts() + [passes if move == DEAL else shifts]
        return None

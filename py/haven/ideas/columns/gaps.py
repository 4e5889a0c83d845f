"""The ideas about empty columns."""

from __future__ import annotations

from math import sqrt

from haven.engine.cards import KING, UNSEEN, is_red, rank_of
from haven.engine.moves import DEAL, builds_on
from haven.engine.position import Pile, Position
from haven.engine.rules import Rules
from haven.ideas.columns.routes import Route, to_full_suit, to_gap, to_turn, turned_column
from haven.ideas.idea import Case, Contrast, Fact, Idea, Outcome


class EmptyAColumn(Idea):
    """A column costs the root of the moves that would clear it, so a short one is dug first."""

    id = "empty-a-column"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        joined = [builds_on(rules.run_build, *it) for it in zip(cards[down + 1 :], cards[down:])]
        return -sqrt(len(cards) - sum(joined))

    def case(self, contrast: Contrast) -> Case | None:
        plan, other = contrast.plan, contrast.other
        if not (found := to_gap(plan)):
            return self._nearer(contrast)
        route, facts = found
        if to_gap(other) or to_full_suit(plan):
            return None
        if (turn := to_turn(plan)) and turn[0].uses_a_gap:
            facts = facts + [("fact.gap_turns", turn[1][1][1])]
        if harm := route.spoilt_by(contrast):
            return 3, facts + [harm]
        return None

    def _nearer(self, contrast: Contrast) -> Case | None:
        hidden, other = contrast.table.hidden, contrast.other
        column, rival = turned_column(contrast.plan), turned_column(other)
        if column is None or rival is None or hidden[column] >= hidden[rival]:
            return None
        found = to_turn(contrast.plan)
        if not found or not (len(other.line) == 1 or found[0].spoilt_by(contrast)):
            return None
        near = {"column": column + 1, "count": hidden[column]}
        far = {"card": other.card(0), "column": rival + 1, "count": hidden[rival]}
        facts = [found[1][0], ("fact.digs_near", near), ("fact.digs_far", far)]
        return sqrt(hidden[rival]) - sqrt(hidden[column]), facts


class BorrowTheGap(Idea):
    id = "borrow-the-gap"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return not cards

    def saves(self, table: Position) -> bool:
        return () in table.columns

    def case(self, contrast: Contrast) -> Case | None:
        plan, other, move = contrast.plan, contrast.other, contrast.move
        if move == DEAL or move.target == "f" or other.onto(0) or _loan(other):
            return None
        spends: Fact = ("fact.spends_gap", {"card": other.card(0), "column": _number(move.target)})
        if loan := _loan(plan):
            return 3, [loan, spends]
        keeps = plan.end.columns.count(()) > other.end.columns.count(())
        if found := to_full_suit(plan) or to_gap(plan) or to_turn(plan):
            if keeps and not found[0].uses_a_gap:
                return 3, found[1] + [spends]
            if turned_column(other) is None and (harm := found[0].spoilt_by(contrast)):
                return 3, found[1] + [harm]
        return None


def _loan(outcome: Outcome) -> Fact | None:
    """The first card that a line puts in an empty column, and takes out again onto another."""
    line = outcome.line
    for at, move in enumerate(line):
        if move.target[:1] == "t" and not outcome.onto(at):
            for back in range(at + 1, len(line)):
                if outcome.card(back) == outcome.card(at) and outcome.onto(back):
                    values = {"card": outcome.card(at), "onto_card": outcome.onto(back)}
                    freed = outcome.tables[at].pile(move.source)[: -move.count][-1:]
                    if freed == (outcome.onto(back),) or not freed:
                        return "fact.borrows_back", values
                    return "fact.borrows", dict(values, other_card=freed[0])
    return None


def _number(pile: str) -> int:
    return int(pile[1:]) + 1


class KingReady(Idea):
    id = "king-ready"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -(not cards)

    def case(self, contrast: Contrast) -> Case | None:
        other, move = contrast.other, contrast.move
        if move.source[:1] != "t" or other.tables[1].pile(move.source) or not other.onto(0):
            return None
        if other.end.pile(move.source) or self.lead(contrast) <= 0 or _kings(other.tables[1]):
            return None
        values = {"card": other.card(0), "onto_card": other.onto(0)}
        return 1, [("fact.empties_in_vain", dict(values, column=_number(move.source)))]


def _kings(table: Position) -> list[int]:
    """Those that a gap would be of use to now."""
    heads = [cards[down] for cards, down in zip(table.columns, table.hidden) if down]
    return [card for card in heads + list(table.waste[-1:]) if rank_of(card) == KING]


class RightKing(Idea):
    """Its merit is the number of bare kings for which a queen is waiting."""

    id = "right-king"

    def of_table(self, table: Position) -> float:
        kings = [it[0] for it in table.columns if len(it) == 1 and rank_of(it[0]) == KING]
        if not kings:
            return 0
        heads = tuple([cards[down] for cards, down in zip(table.columns, table.hidden) if down])
        queens = [it for it in heads + table.stock + table.waste if rank_of(it) == KING - 1]
        return len({is_red(it) for it in queens} & {not is_red(it) for it in kings})

    def case(self, contrast: Contrast) -> Case | None:
        plan, other, move = contrast.plan, contrast.other, contrast.move
        if move.target[:1] != "t" or other.onto(0) or other.tables[1].columns.count(()):
            return None
        fills = [
            at for at, it in enumerate(plan.line) if it.target[:1] == "t" and not plan.onto(at)
        ]
        if not fills or (king := plan.card(fills[0])) == other.card(0):
            return None
        facts = [Route(plan, fills[0]).fact()]
        queens = [plan.card(at) for at in range(len(plan.line)) if plan.onto(at) == king]
        if queens and is_red(king) != is_red(other.card(0)):
            facts.append(("fact.takes_queen", {"card": queens[0]}))
        elif plan.tables[fills[0] + 1].pile(plan.line[fills[0]].source)[-1:] == (UNSEEN,):
            if turned_column(other) is not None and len(other.line) == 1:
                return None
            facts.append(("fact.turns", {"column": _number(plan.line[fills[0]].source)}))
        else:
            return None
        spends = {"card": other.card(0), "column": _number(move.target)}
        return 10, facts + [("fact.spends_gap", spends)]

"""The ideas about empty columns."""

from __future__ import annotations

from math import sqrt

from haven.engine.cards import KING, is_red, rank_of
from haven.engine.moves import builds_on
from haven.engine.position import Pile, Position
from haven.engine.rules import Rules
from haven.ideas.columns.gains import a_full_suit, a_gap, a_turn, turned_column
from haven.ideas.columns.routes import Route, may_move_on
from haven.ideas.columns.turning import two_digs
from haven.ideas.idea import Case, Contrast, Fact, Idea, Outcome

_NEAR_EMPTY = 2  # hidden cards. Above that, one more or less is no reason.


class EmptyAColumn(Idea):
    """A column costs the root of the moves that would clear it, so a short one is dug first."""

    id = "empty-a-column"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        joined = [builds_on(rules.run_build, *it) for it in zip(cards[down + 1 :], cards[down:])]
        return -sqrt(len(cards) - sum(joined))

    def case(self, contrast: Contrast) -> Case | None:
        """It outweighs a turn that needs the gap, if the gap is near."""
        plan = contrast.plan
        if not (gap := a_gap(plan)):
            return self._nearer(contrast)
        if a_gap(contrast.other) or a_full_suit(plan) or not (facts := gap.spoilt_by(contrast)):
            return None
        turn = a_turn(plan)
        return (6 if turn and turn.route.uses_a_gap and gap.route.is_short else 2), facts

    def _nearer(self, contrast: Contrast) -> Case | None:
        hidden = contrast.table.hidden
        column, rival = turned_column(contrast.plan), turned_column(contrast.other)
        if column is None or rival is None or hidden[column] >= hidden[rival]:
            return None
        if hidden[column] > _NEAR_EMPTY and hidden[rival] == hidden[column] + 1:
            return None
        if any(_fills(contrast.plan, at) for at in range(len(contrast.plan.line))):
            return None
        facts = two_digs(contrast, "fact.digs_near", "fact.digs_far")
        return (sqrt(hidden[rival]) - sqrt(hidden[column]), facts) if facts else None


class KeepTheGap(Idea):
    id = "keep-the-gap"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return not cards

    def saves(self, table: Position) -> bool:
        return () in table.columns

    def case(self, contrast: Contrast) -> Case | None:
        plan, other = contrast.plan, contrast.other
        gain = a_full_suit(plan) or a_turn(plan) if _spends_a_gap(contrast) else None
        keeps = plan.end.columns.count(()) > other.end.columns.count(())
        if gain and keeps and not gain.route.uses_a_gap:
            return 3, gain.facts() + [("fact.gap_stays", {}), _spends(contrast)]
        return None


class BorrowTheGap(Idea):
    """It has no merit of its own: a student that keeps its gaps finds such lines anyway."""

    id = "borrow-the-gap"

    def case(self, contrast: Contrast) -> Case | None:
        loan = _loan(contrast.plan) if _spends_a_gap(contrast) else []
        return (4, loan + [_spends(contrast)]) if loan else None


def _spends_a_gap(contrast: Contrast) -> bool:
    return _fills(contrast.other, 0) and not (_loan(contrast.other) or may_move_on(contrast))


def _fills(outcome: Outcome, at: int) -> bool:
    return outcome.line[at].target[:1] == "t" and not outcome.onto(at)


def _spends(contrast: Contrast) -> Fact:
    return "fact.spends_gap", {"card": contrast.other.card(0)}


def _loan(outcome: Outcome) -> list[Fact]:
    """The first card that a line puts in an empty column, and takes out again onto another."""
    line = outcome.line
    for at in range(len(line)):
        for back in range(at + 1, len(line)) if _fills(outcome, at) else ():
            if outcome.card(back) == outcome.card(at) and (onto := outcome.onto(back)):
                card = {"card": outcome.card(at)}
                if at or back > 2:
                    turn = a_turn(outcome)
                    aim = [("fact.ends_in_turn", turn.facts()[-1][1])] if turn else []
                    return [("fact.borrows_later", card)] + aim
                between = [Route(outcome, 1).move_fact()] * (back == 2)
                return (
                    [("fact.waits", card)]
                    + between
                    + [("fact.moves_on", dict(card, onto_card=onto))]
                )
    return []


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
        plan, other = contrast.plan, contrast.other
        if not _fills(other, 0) or () in other.tables[1].columns:
            return None
        fills = [at for at in range(len(plan.line)) if _fills(plan, at)]
        if not fills or (king := plan.card(fills[0])) == other.card(0):
            return None
        queens = [plan.card(at) for at in range(len(plan.line)) if plan.onto(at) == king]
        if queens and is_red(king) != is_red(other.card(0)):
            takes: Fact = ("fact.takes_queen", {"card": queens[0], "onto_card": king})
            return 10, Route(plan, fills[0]).facts() + [takes, _spends(contrast)]
        turn = a_turn(plan)
        if turn and turn.route.card == king and other.tables[1].hidden == contrast.table.hidden:
            return 10, turn.facts() + [_spends(contrast)]
        return None

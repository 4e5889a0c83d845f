"""Ideas about spending cells and empty columns."""

from __future__ import annotations

from haven.engine.cards import KING, rank_of
from haven.engine.moves import builds_on, fits_home
from haven.engine.position import Pile, Position
from haven.engine.rules import Rules
from haven.engine.runs import run_limit
from haven.ideas.cells.reading import (
    CellIdea,
    fills_gap,
    free_cells,
    has_place,
    is_soon,
    leaves_at,
    moves_on_at,
    must_shift_again,
    own_turn,
    prize_at,
    target_at,
    turns_to_wait,
    with_a_place,
)
from haven.ideas.idea import Contrast, Fact, Outcome

_SHORT = 3  # cards in a column, at most
_LONG = 3  # turns to wait


class PassThrough(CellIdea):
    id = "cells-are-for-passing"
    force = 5

    def of_table(self, table: Position) -> float:
        free = free_cells(table)
        return free + 1.5 * bool(free)

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        plan, other = contrast.plan, contrast.other
        if contrast.move.target[0] != "c" or has_place(other.tables[1], other.card(0)):
            return None
        at = _last_cell_at(contrast)
        won = prize_at(plan, at)
        is_let_out = is_soon(other, moves_on_at(contrast))
        if is_let_out or not (is_soon(plan, at) and target_at(plan, won)):
            return None
        need = {"card": plan.card(won), "count": free_cells(contrast.table)}
        if plan.line[at].source == plan.line[won].source:
            return [("fact.needs_cells", need), _stuck(other)]
        return [("fact.needs_cells_for", dict(need, card=plan.card(at))), _stuck(other)]


class ColumnFirst(CellIdea):
    id = "column-before-cell"
    force = 9

    def of_table(self, table: Position) -> float:
        """The covering cards that have a place ready on a column."""
        build, ends = table.rules.build, [cards[-1] for cards in table.columns if cards]
        loose = [
            cards[-1]
            for cards in table.columns
            if len(cards) > 1 and not builds_on(build, cards[-1], cards[-2])
        ]
        return with_a_place(build, loose, ends)

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        if contrast.move.target[0] != "c" or not (place := _straight_there(contrast)):
            return None
        return [place, ("fact.needless_cell", {})]


class SaveTheGap(CellIdea):
    id = "save-the-empty-column"
    force = 6

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return not cards

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        plan, other, gaps = contrast.plan, contrast.other, contrast.table.columns.count(())
        if not fills_gap(other, 0) or other.tables[1].columns.count(()) == gaps:
            return None
        own = own_turn(contrast)
        if not fills_gap(plan, own) and (place := _straight_there(contrast)):
            return [place, ("fact.needless_gap", {})]
        for at in range(own):
            if fills_gap(plan, at) and () not in plan.tables[at + 1].columns:
                won = prize_at(plan, at)
                if not (is_soon(plan, at) and target_at(plan, won)):
                    return None
                values = {"goal_card": plan.card(won), "count": gaps}
                if gaps == 1:
                    values["card"] = plan.card(at)
                taken = {"card": other.card(0), "count": gaps}
                return [("fact.needs_gaps", values), ("fact.takes_gap", taken)]
        return None


class ClearAColumn(CellIdea):
    id = "clear-a-column"
    force = 7

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return max(0, 1 - len(cards) / _SHORT)

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        plan, pile = contrast.plan, contrast.move.target
        if not must_shift_again(contrast) or len(contrast.table.pile(pile)) > _SHORT:
            return None
        for at in range(leaves_at(plan, pile, 0), len(plan.line)):
            if plan.line[at].target == pile:
                lies = contrast.table.pile(pile) + (contrast.other.card(0),)
                if not is_soon(plan, at) or plan.card(at) in lies or () in contrast.table.columns:
                    return None
                return [
                    ("fact.clears_for", {"column": int(pile[1:]) + 1, "card": plan.card(at)}),
                    ("fact.adds_to_clear", {"card": contrast.other.card(0)}),
                ]
        return None


def _stuck(other: Outcome) -> Fact:
    """Of a card that is put in a cell, and has no place to go on to."""
    values, after = {"card": other.card(0)}, other.tables[1]
    bared = after.pile(other.line[0].source)[-1:]
    if bared and fits_home(after, bared[0]):
        values["freed_card"] = bared[0]
        return "fact.cell_frees_but_sticks", values
    is_for_long = rank_of(values["card"]) == KING and turns_to_wait(after, values["card"]) > _LONG
    return "fact.king_sticks" if is_for_long else "fact.cell_sticks", values


def _last_cell_at(contrast: Contrast) -> int:
    """Where the plan first needs every cell, if that is before it lifts the other move's card."""
    plan = contrast.plan
    for at in range(own_turn(contrast)):
        move, table = plan.line[at], plan.tables[at]
        free = free_cells(table)
        if not free:
            continue
        if move.target[0] == "c" and free == 1:
            return at
        # A run's limit is in proportion to the free cells plus one.
        if move.count > 1 and free * run_limit(table, move.target) < move.count * (free + 1):
            return at
    return len(plan.line)


def _straight_there(contrast: Contrast) -> Fact | None:
    """That the plan soon takes the other move's card to a column, with no stop on the way."""
    plan, table, card = contrast.plan, contrast.table, contrast.other.card(0)
    at = own_turn(contrast)
    if target_at(plan, at) != "t" or not is_soon(plan, at) or plan.card(at) != card:
        return None
    onto, there = plan.onto(at), table.pile(plan.line[at].target)
    if not onto:
        key = "fact.straight_to_gap" if () in table.columns else "fact.straight_to_later_gap"
        return key, {"card": card}
    if onto not in there:
        key = "fact.straight_once_moved"
    else:
        key = "fact.straight_onto" if there[-1] == onto else "fact.straight_once_bare"
    return key, {"card": card, "onto_card": onto}

"""Ideas about where to build."""

from __future__ import annotations

from haven.engine.cards import KING, rank_of, suit_of
from haven.engine.moves import builds_on
from haven.engine.position import Pile, Position
from haven.engine.rules import Rules
from haven.engine.runs import run_limit
from haven.ideas.cells.reading import (
    CellIdea,
    depths,
    is_soon,
    leaves_at,
    must_shift_again,
    own_turn,
    target_at,
    turns_to_wait,
    with_a_place,
)
from haven.ideas.idea import Contrast, Fact, Outcome

_NEARLY_DUE = 3  # turns to wait, at most


class KeepOffNeeded(CellIdea):
    id = "keep-off-needed-cards"
    force = 6

    def of_table(self, table: Position) -> float:
        return -sum(depths(table, 1)) - sum(depths(table, 2)) / 2

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        if not must_shift_again(contrast):
            return None
        plan, table, pile = contrast.plan, contrast.table, contrast.move.target
        cards = table.pile(pile)
        move = {"card": contrast.other.card(0), "onto_card": cards[-1]}
        due = [
            (turns_to_wait(table, card), -index, card)
            for index, card in enumerate(cards)
            if target_at(plan, leaves_at(plan, pile, index)) == "f"
        ]
        if due and min(due)[0] <= _NEARLY_DUE:
            wait, _, card = min(due)
            soon = ("fact.due_soon", {"card": card, "count": wait}) if wait else None
            if card == cards[-1]:
                ready = soon or ("fact.ready_for_home", {"card": card})
                return [ready, ("fact.covers_it", {"card": move["card"]})]
            return [soon or ("fact.due_now", {"card": card}), ("fact.buries_it", move)]
        for at in range(len(plan.line)):
            if plan.line[at].target == pile and plan.onto(at) in cards[:-1] and is_soon(plan, at):
                return [_needs_place(plan, at), ("fact.buries_place", move)]
        return None


class KeepOffOwnSuit(CellIdea):
    id = "keep-off-own-suit"
    force = 5

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        lowest, blocking = [KING] * 4, 0
        for card in cards:
            if rank_of(card) > lowest[suit_of(card)]:
                blocking += 1
            else:
                lowest[suit_of(card)] = rank_of(card)
        return -blocking

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        plan, other = contrast.plan, contrast.other
        if not (blocked := _blocked_by(other)) or _blocked_by(plan):
            return None
        own = own_turn(contrast)
        if own < len(plan.line) and plan.line[own].target == contrast.move.target:
            return None
        card, onto = other.card(0), other.onto(0)
        return [
            ("fact.home_before", {"card": blocked[-1], "onto_card": onto, "later_card": card}),
            ("fact.blocks_it", {"card": card}),
        ]


class MoveFirst(CellIdea):
    id = "move-before-building"
    force = 8

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        """Less one for each card that is built on a run which covers a lower card."""
        lowest, covers, count, below = KING, False, 0, 0
        for card in cards:
            if builds_on(rules.build, card, below):
                count += covers
            else:
                covers = rank_of(card) > lowest
            lowest, below = min(lowest, rank_of(card)), card
        return -count

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        if not must_shift_again(contrast):
            return None
        plan, move, base = contrast.plan, contrast.move, contrast.other.onto(0)
        at = leaves_at(plan, move.target, len(contrast.table.pile(move.target)) - 1)
        if target_at(plan, at) != "t" or not is_soon(plan, at) or plan.card(at) != base:
            return None
        table = plan.tables[at]
        if table.rules.run_shortcut and move.count < run_limit(table, plan.line[at].target):
            return None
        values = {"card": base}
        if onto := plan.onto(at):
            values["onto_card"] = onto
        return [
            ("fact.must_move_onto" if onto else "fact.must_move_to_gap", values),
            ("fact.more_to_shift", {"card": contrast.other.card(0)}),
        ]


class KeepThePlace(CellIdea):
    id = "keep-landing-places"
    force = 8

    def of_table(self, table: Position) -> float:
        """The cards in cells that have a place at the end of a column, or next to it."""
        near = [card for cards in table.columns for card in cards[-2:]]
        return with_a_place(table.rules.build, [card for card in table.cells if card], near)

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        plan, other = contrast.plan, contrast.other
        card, kind = other.card(0), contrast.move.target[0]
        place = other.onto(0) if kind == "t" else card
        for at in range(own_turn(contrast) if place else 0):
            if plan.onto(at) == place and is_soon(plan, at):
                need = _needs_place(plan, at)
                if kind == "t":
                    return [need, ("fact.uses_the_place", {"card": card})]
                key = "fact.place_in_cell" if kind == "c" else "fact.place_home"
                return [need, (key, {"card": card})]
        return None


def _needs_place(plan: Outcome, at: int) -> Fact:
    """With what the move is for."""
    values, source = {"card": plan.card(at), "onto_card": plan.onto(at)}, plan.line[at].source
    if source[0] == "c":
        return "fact.place_frees_cell", values
    bared = plan.tables[at + 1].pile(source)[-1:]
    if not bared:
        return "fact.place_clears", values
    return "fact.place_uncovers", dict(values, freed_card=bared[0])


def _blocked_by(line: Outcome) -> list[int]:
    """The lower cards of its own suit that a line's first card is put over."""
    card = line.card(0)
    cards = line.tables[0].pile(line.line[0].target) if line.onto(0) else ()
    return [it for it in cards if suit_of(it) == suit_of(card) and rank_of(it) < rank_of(card)]

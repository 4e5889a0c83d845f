"""Reads a plan for what it needs: a cell, an empty column, a card's place, or a card moved.

The ideas blame a move for taking one of these away, or for doing what the plan has no need of.
`at` is an index of a line, and the line's length stands for never.
"""

from __future__ import annotations

from typing import Sequence

from haven.engine.cards import NO_CARD, make_card, rank_of, suit_of
from haven.engine.moves import builds_on, fits_column, fits_home
from haven.engine.position import Position
from haven.ideas.idea import Case, Contrast, Fact, Idea, Outcome

_SOON = 6  # moves that a person can look ahead, not counting those home


class CellIdea(Idea):
    """Where several fit a move, the one of most `force` is the likeliest cause."""

    force = 0

    def case(self, contrast: Contrast) -> Case | None:
        facts = self.facts(contrast)
        if not facts or (contrast.plan.on_show and not _speaks_of(contrast.plan, facts[0])):
            return None
        return self.force / self.weight, facts

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        raise NotImplementedError


def _speaks_of(plan: Outcome, fact: Fact) -> bool:
    """Whether a fact names the plan's first card, the card under that, or the first to go home."""
    first, at = plan.line[0], prize_at(plan)
    cards = [plan.card(0)] + list(plan.tables[1].pile(first.source)[-1:])
    cards += [plan.card(at)] if target_at(plan, at) else []
    return any(card in cards for name, card in fact[1].items() if name.endswith("card"))


def leaves_at(line: Outcome, pile: str, index: int, start: int = 0) -> int:
    """Where a line first lifts the card that lies at this index of a pile."""
    for at in range(start, len(line.line)):
        if line.line[at].source == pile and len(line.tables[at + 1].pile(pile)) <= index:
            return at
    return len(line.line)


def own_turn(contrast: Contrast) -> int:
    """Where the plan first lifts the card that the other move lifts."""
    move = contrast.move
    return leaves_at(contrast.plan, move.source, len(contrast.table.pile(move.source)) - move.count)


def moves_on_at(contrast: Contrast) -> int:
    """Where the other line lifts its first card again."""
    pile = contrast.move.target
    return leaves_at(contrast.other, pile, len(contrast.table.pile(pile)), 1)


def must_shift_again(contrast: Contrast) -> bool:
    """Whether the move covers a card that the plan lifts before the covering one can go home."""
    plan, other, move = contrast.plan, contrast.other, contrast.move
    if not other.onto(0):
        return False
    at = leaves_at(plan, move.target, len(contrast.table.pile(move.target)) - 1)
    if at == len(plan.line) or turns_to_wait(plan.tables[at], other.card(0)) <= 0:
        return False
    own = own_turn(contrast)
    if own < at and plan.line[own].target == move.target:
        return False
    return target_at(other, moves_on_at(contrast)) != "f"


def target_at(line: Outcome, at: int) -> str:
    """`t`, `c` or `f` for the kind of pile that a move goes to, or nothing for never."""
    return line.line[at].target[0] if at < len(line.line) else ""


def fills_gap(line: Outcome, at: int) -> bool:
    return target_at(line, at) == "t" and not line.onto(at)


def is_soon(line: Outcome, at: int) -> bool:
    return at < len(line.line) and len([it for it in line.line[:at] if it.target != "f"]) <= _SOON


def prize_at(line: Outcome, start: int = 0) -> int:
    """Where a line next sends a card home from a column."""
    for at in range(start, len(line.line)):
        if line.line[at].target == "f" and line.line[at].source[0] == "t":
            return at
    return len(line.line)


def free_cells(table: Position) -> int:
    return table.cells.count(NO_CARD)


def turns_to_wait(table: Position, card: int) -> int:
    """How many cards of its suit must go home before it."""
    return rank_of(card) - 1 - len(table.foundations[suit_of(card)])


def has_place(table: Position, card: int) -> bool:
    """Whether a card could go home or onto a column, if it were free."""
    columns = range(len(table.columns))
    return fits_home(table, card) or any(fits_column(table, card, i) for i in columns)


def with_a_place(build: str, cards: Sequence[int], places: Sequence[int]) -> int:
    """How many of some cards could be built on one of the others."""
    by_rank: dict[int, list[int]] = {}
    for it in places:
        by_rank.setdefault(rank_of(it) - 1, []).append(it)
    return len(
        {
            card
            for card in cards
            for it in by_rank.get(rank_of(card), ())
            if builds_on(build, card, it)
        }
    )


def depths(table: Position, wait: int) -> list[int]:
    """How many cards lie on each of those that have so many turns to wait."""
    found = []
    for suit, home in enumerate(table.foundations):
        card = make_card(len(home) + 1 + wait, suit)
        for cards in table.columns:
            if card in cards:
                found.append(len(cards) - 1 - cards.index(card))
                break
    return found

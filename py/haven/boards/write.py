"""A table as text: for people and the reader, or for fc-solve."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.engine.cards import RANKS, SUITS, UNSEEN, card_text
from haven.words.catalogue import say

if TYPE_CHECKING:
    from haven.engine.position import Pile, Position


def write_board(position: Position) -> str:
    """A line for each pile, so that it survives any typeface. The labels are the reader's.

    Among unknown cards, one that is named in the stock has been seen, and so has no mark.
    """
    rules = position.rules
    lines = [rules.title]
    tops = tuple([pile[-1] for pile in position.foundations if pile])
    lines.append("Foundations: " + _spell(tops))
    if rules.cells:
        lines.append("Cells: " + _spell(position.cells))
    if rules.has_stock:
        is_view = any(UNSEEN in cards for cards in position.columns + (position.stock,))
        stock = tuple(reversed(position.stock))
        lines.append("Stock (next card first): " + _spell(stock, 0 if is_view else len(stock)))
    if rules.draw:
        lines.append("Waste (top card last): " + _spell(position.waste))
    for i, cards in enumerate(position.columns):
        lines.append(f"Column {i + 1}: " + _spell(cards, position.hidden[i]))
    if not rules.face_up:
        lines.append(say("share.legend"))
    return "\n".join(lines) + "\n"


def _spell(cards: Pile, down: int = 0) -> str:
    words = [
        "??" if card == UNSEEN else "#" * (i < down) + card_text(card) if card else "-"
        for i, card in enumerate(cards)
    ]
    return " ".join(words) or "-"


def write_fc_solve(position: Position) -> str:
    """Only for a variant with cells, which are the ones that fc-solve plays."""
    homes = [f"{SUITS[i]}-{('0' + RANKS)[len(position.foundations[i])]}" for i in (2, 0, 1, 3)]
    lines = ["Foundations: " + " ".join(homes), "Freecells: " + _spell(position.cells)]
    lines += [": " + _spell(cards) if cards else ":" for cards in position.columns]
    return "\n".join(lines) + "\n"

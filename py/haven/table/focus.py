"""Where the arrow keys take the keyboard's focus."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from haven.table.layout import Layout


def reading_order(layout: Layout) -> list[str]:
    """The piles outside the columns as the eye reads them, then the columns."""
    keyed = [(pile[0] == "t", y, x, pile) for pile, (x, y) in layout.slots.items()]
    return [key[-1] for key in sorted(keyed) if not layout.is_spare(key[-1])]


def sideways(layout: Layout, pile: str, direction: int) -> str:
    """The next pile (1) or the one before (-1). Going on reaches every pile."""
    order, pile = reading_order(layout), "f0" if layout.is_spare(pile) else pile
    return order[(order.index(pile) + direction) % len(order)]


def across_rows(layout: Layout, pile: str) -> str:
    """From a column, the nearest other pile; from any other pile, the nearest column."""
    x, y = layout.slots[pile]
    others = [
        (abs(other_x - x) + abs(other_y - y), other)
        for other, (other_x, other_y) in layout.slots.items()
        if (other[0] == "t") != (pile[0] == "t")
    ]
    return min(others)[1]

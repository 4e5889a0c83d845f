"""A talon whose passes are counted.

A *stop* is one integer: how many of its cards are turned, and above that how many passes follow.
"""

from haven.engine.position import Position
from haven.solver.klondike.model import Layout

_PASS = 64


def stop_of(position: Position) -> int:
    return len(position.waste) + (position.rules.passes - 1 - position.redeals) * _PASS


def draws(layout: Layout, talon: int, stop: int) -> dict[int, int]:
    """Each card that clicks can reach, soonest first, and the stop after it is played."""
    cards, draw = [card for card in layout.order if card & talon], layout.draw
    if not cards:
        return {}
    turned, last = stop % _PASS, len(cards) - 1
    later = stop - turned
    found = {cards[i]: later + i for i in (*range((turned or draw) - 1, last, draw), last)}
    if later:
        for i in range(draw - 1, last, draw):
            found.setdefault(cards[i], later - _PASS + i)
    return found

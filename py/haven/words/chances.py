"""Chances as the page shows them. Each comes in parts of `CERTAIN`."""

from __future__ import annotations

from haven.engine.view import CERTAIN
from haven.words.catalogue import say


def percent(chance: int) -> int:
    """Rounded, but never to 0 or 100 unless it is exactly that."""
    return min(99, max(1, points(chance))) if 0 < chance < CERTAIN else points(chance)


def points(change: int) -> int:
    return (100 * change + CERTAIN // 2) // CERTAIN


def name_chance(chance: int) -> str:
    return say("figure.percent", percent=percent(chance))


def tell_balance(start: int, end: int, cost: int, *, own: bool = True) -> str:
    """Luck is what is left over, so that the rounded figures add up too."""
    luck = percent(end) - percent(start) + points(cost)
    whose = "balance.own_" if own else "balance.their_"
    cards = "gave" if luck > 0 else "cost" if luck else "even"
    moves = "cost" if points(cost) else "free"
    return say(
        "balance.both",
        cards=say(whose + "cards_" + cards, count=abs(luck)),
        moves=say(whose + "moves_" + moves, count=points(cost)),
    )

"""Chances as the page shows them. Each comes in parts of `CERTAIN`."""

from haven.engine.view import CERTAIN, LUCK
from haven.i18n.catalogue import say


def percent(chance: int) -> int:
    """Rounded, but never to 0 or 100 unless it is exactly that."""
    return min(99, max(1, points(chance))) if 0 < chance < CERTAIN else points(chance)


def points(change: int) -> int:
    return (100 * change + CERTAIN // 2) // CERTAIN


def name_chance(chance: int) -> str:
    return say("figure.percent", percent=percent(chance))


def name_fall(chance: int, cost: int) -> dict[str, str]:
    """The `start` and the `end` of a fall by so much. It starts higher if it needs the room."""
    start = min(max(chance, cost), CERTAIN)
    return {"start": name_chance(start), "end": name_chance(max(start - cost, 0))}


def name_toll(cost: int) -> str:
    """What slips made at different times cost together. The graph shows no one fall so deep."""
    return say("figure.toll", games=percent(min(cost, CERTAIN)))


def tell_change(start: int, end: int, cost: int) -> str:
    """What one move did to the chance. Luck alone is told only if the graph marks it."""
    left, ends = start - cost, {"start": name_chance(start), "end": name_chance(end)}
    if percent(left) == percent(start):
        if abs(end - left) < LUCK:
            return say("change.small", **ends)
        return say("change.lucky" if end > left else "change.unlucky", **ends)
    if percent(end) == percent(left):
        return say("change.cost", **ends)
    key = "change.cost_lucky" if end > left else "change.cost_unlucky"
    return say(key, left=name_chance(left), **ends)

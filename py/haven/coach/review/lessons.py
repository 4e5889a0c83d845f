"""What a game has to teach: each mistake, and the small slips that add up to one."""

from __future__ import annotations

from typing import Iterable, Sequence


class Lesson:
    """One step, or several that missed the same idea. `cost` is that of them all.

    `idea` is empty for a mistake that none explains.
    """

    def __init__(self, steps: Sequence[int], cost: int, idea: str) -> None:
        self.steps = steps
        self.cost = cost
        self.idea = idea


def find_lessons(faults: Iterable[tuple[int, int, str]], least: int) -> list[Lesson]:
    """From each step with its cost and its idea, in order. No lesson costs less than `least`."""
    lessons = []
    slips: dict[str, list[tuple[int, int]]] = {}
    for step, cost, idea in faults:
        if cost >= least:
            lessons.append(Lesson([step], cost, idea))
        elif idea:
            slips.setdefault(idea, []).append((step, cost))
    for idea, alike in slips.items():
        total = sum([cost for _, cost in alike])
        if total >= least:
            lessons.append(Lesson([step for step, _ in alike], total, idea))
    return costliest_first(lessons)


def costliest_first(lessons: Iterable[Lesson]) -> list[Lesson]:
    return sorted(lessons, key=lambda it: (-it.cost, it.steps[0]))

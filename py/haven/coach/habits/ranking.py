"""The ideas that a player misses at the greatest cost, and whether that is changing."""

from __future__ import annotations

from typing import Sequence

from haven.engine.rules import Rules
from haven.engine.view import CERTAIN, MISTAKE
from haven.storage.habits import Example, Habits, Tally

_WASTED_MOVE = CERTAIN // 50  # A win takes about 50 moves, so to waste as many is like a loss.
_LEAST_MISSES = 2
_LEAST_MEAN_COST = CERTAIN // 50  # of a miss
_LEAST_GAMES = 3  # in each half of a trend
_LEAST_TIMES = 8  # that the idea came up, in each half
_STANDARD_ERRORS = 2


def weight_of(tally: Tally) -> int:
    """What its misses cost, on one scale for every game."""
    return tally.cost + _WASTED_MOVE * tally.wasted


def is_major(tally: Tally) -> bool:
    return weight_of(tally) >= MISTAKE


def _is_habit(tally: Tally) -> bool:
    """One miss is none, and nor are misses that cost next to nothing, each or in all."""
    is_costly = is_major(tally) and weight_of(tally) >= _LEAST_MEAN_COST * tally.missed
    return is_costly and tally.missed >= _LEAST_MISSES


def _total(tallies: Sequence[Tally]) -> Tally:
    return Tally([sum(figures) for figures in zip(Tally().figures(), *map(Tally.figures, tallies))])


class Habit:
    """`rules` are those of the variant that was played last, of those in which it came up.

    `examples` has the most telling first. `lately` and `before` are the halves of a trend.
    """

    def __init__(self, idea: str, rules: Rules) -> None:
        self.idea = idea
        self.rules = rules
        self.examples: list[tuple[Rules, Example]] = []
        self.total = self.lately = self.before = Tally()

    def add(self, games: list[Tally]) -> None:
        """One variant's, the latest first. Each is halved by itself, since some are harder."""
        half = (len(games) + 1) // 2
        lately, before = _total(games[:half]), _total(games[half:])
        self.total = _total([self.total, lately, before])
        if len(games) >= 2 * _LEAST_GAMES:
            self.lately, self.before = self.lately.plus(lately), self.before.plus(before)

    @property
    def trend(self) -> str:
        """`better`, `worse` or `unclear`, as its share of misses goes. Empty with too few games."""
        lately, before = self.lately, self.before
        if min(lately.came_up, before.came_up) < _LEAST_TIMES:
            return ""
        share = (lately.missed + before.missed) / (lately.came_up + before.came_up)
        variance = share * (1 - share) * (1 / lately.came_up + 1 / before.came_up)
        rise = lately.missed / lately.came_up - before.missed / before.came_up
        if rise**2 <= _STANDARD_ERRORS**2 * variance:
            return "unclear"
        return "worse" if rise > 0 else "better"


def costliest(records: Sequence[tuple[Rules, Habits]]) -> list[Habit]:
    """Over some variants, the costliest first.

    Games that hide cards are kept apart from those that do not, whose costs are told otherwise.
    """
    habits: dict[tuple[str, bool], Habit] = {}
    played = [it for it in records if it[1].games]
    for rules, record in sorted(played, key=lambda it: it[1].games[0].order, reverse=True):
        tallies: dict[str, list[Tally]] = {}
        for game in record.games:
            for idea, tally in game.ideas.items() if game.done else ():
                tallies.setdefault(idea, []).append(tally)
        for idea, games in tallies.items():
            habit = habits.setdefault((idea, rules.face_up), Habit(idea, rules))
            habit.add(games)
            habit.examples += [(rules, it) for it in record.examples if it.idea == idea]
    found = [habit for habit in habits.values() if _is_habit(habit.total)]
    for habit in found:
        habit.examples.sort(key=lambda it: it[1].order, reverse=True)
    return sorted(found, key=lambda it: (-weight_of(it.total), it.idea, it.rules.id))

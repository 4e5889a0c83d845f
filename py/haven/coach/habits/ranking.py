"""The ideas that a player misses at the greatest cost, and whether that is changing."""

from __future__ import annotations

from typing import Sequence

from haven.engine.rules import Rules
from haven.engine.view import CERTAIN, MISTAKE
from haven.storage.habits import Example, Habits, Tally

_WASTED_MOVE = CERTAIN // 50  # A win takes about 50 moves, so to waste as many is like a loss.
_LEAST_MISSES = 2
_LEAST_GAMES = 3  # in each half of a trend
_LEAST_TIMES = 8  # that the idea came up, in each half
_STANDARD_ERRORS = 2


def weight_of(tally: Tally) -> int:
    """What its misses cost, on one scale for every game."""
    return tally.cost + _WASTED_MOVE * tally.wasted


def is_major(miss: Tally) -> bool:
    return weight_of(miss) >= MISTAKE


def _total(tallies: Sequence[Tally]) -> Tally:
    return Tally([sum(figures) for figures in zip(Tally().figures(), *map(Tally.figures, tallies))])


class Habit:
    """`games` has a tally for each game in which the idea came up, the latest first.

    `rules` are those of the latest, and `examples` has the most telling first.
    """

    def __init__(
        self, idea: str, rules: Rules, games: list[Tally], examples: list[tuple[Rules, Example]]
    ) -> None:
        self.idea = idea
        self.rules = rules
        self.examples = examples
        half = (len(games) + 1) // 2
        self.lately, self.before = _total(games[:half]), _total(games[half:])
        self.total = self.lately.plus(self.before)
        self._games = len(games)

    @property
    def trend(self) -> str:
        """`better`, `worse` or `unclear`, as its share of misses goes. Empty with too few games."""
        lately, before, total = self.lately, self.before, self.total
        if self._games < 2 * _LEAST_GAMES or min(lately.came_up, before.came_up) < _LEAST_TIMES:
            return ""
        share = total.missed / total.came_up
        variance = share * (1 - share) * (1 / lately.came_up + 1 / before.came_up)
        rise = lately.missed / lately.came_up - before.missed / before.came_up
        if rise**2 <= _STANDARD_ERRORS**2 * variance:
            return "unclear"
        return "worse" if rise > 0 else "better"


def costliest(records: Sequence[tuple[Rules, Habits]]) -> list[Habit]:
    """Over some variants, the costliest first. One miss is no habit.

    Games that hide cards are kept apart from those that do not, whose costs are told otherwise.
    """
    games = [(game, rules) for rules, habits in records for game in habits.games if game.done]
    tallies: dict[tuple[str, bool], tuple[Rules, list[Tally]]] = {}
    for game, rules in sorted(games, key=lambda it: it[0].order, reverse=True):
        for idea, tally in game.ideas.items():
            tallies.setdefault((idea, rules.face_up), (rules, []))[1].append(tally)
    examples = [(rules, example) for rules, habits in records for example in habits.examples]
    examples.sort(key=lambda it: it[1].order, reverse=True)
    found = [
        Habit(
            idea, rules, each,
            [it for it in examples if it[1].idea == idea and it[0].face_up == face_up],
        )
        for (idea, face_up), (rules, each) in tallies.items()
    ]  # fmt: skip
    found = [habit for habit in found if habit.total.missed >= _LEAST_MISSES]
    return sorted(found, key=lambda it: (-weight_of(it.total), it.idea, it.rules.id))

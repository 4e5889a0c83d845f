"""What an idea gains where Review cites it. For ideas that the student seldom has to think of.

The net finds these cases, but only playing on says what they are worth.
"""

from collections.abc import Collection
from random import Random

from benchmarks.judged_games import judged_games
from benchmarks.mistakes import Wins
from benchmarks.styles import STYLES
from haven.engine.rules import Rules
from haven.engine.view import CERTAIN, View
from haven.fair.columns.rollout import dealt
from haven.ideas.explain import why_not

_PAIRS = 48  # of games, for a case
_LEAST_COST = CERTAIN * 3 // 100  # A smaller one would take too many games to show.


def where_cited(
    wins: Wins, rules: Rules, number: int, ideas: Collection[str]
) -> dict[str, list[float]]:
    """A case is a slip or a mistake of a simulated player, beside its better plan."""
    gains, random = {idea: list[float]() for idea in ideas}, Random(number)
    for style in STYLES:
        for each in judged_games(rules, style, range(number, number + 1)):
            idea = why_not(each.table, each.plan, each.other).idea if each.other else ""
            if idea in ideas and each.cost >= _LEAST_COST:
                view, lead = View(each.table, each.table.stock), 0.0
                seen = frozenset(view.table.stock + view.table.waste)
                for guess in [dealt(view, random) for _ in range(_PAIRS)]:
                    lead += wins(guess, seen, each.plan) - wins(guess, seen, each.other[:1])
                gains[idea].append(100 * lead / _PAIRS)
    return gains

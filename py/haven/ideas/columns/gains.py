"""The three great gains of a line: a card turned, a column emptied, and a suit completed."""

from __future__ import annotations

from haven.ideas.columns.routes import Route
from haven.ideas.idea import Contrast, Fact, Outcome


class Gain:
    """The first of its kind in a line, and the way to it."""

    def __init__(self, outcome: Outcome, at: int, key: str, **values: int) -> None:
        self.route = Route(outcome, at)
        self._key, self._values = key, values

    def facts(self) -> list[Fact]:
        return self.route.facts_to(self._key, **self._values)

    def spoilt_by(self, contrast: Contrast) -> list[Fact]:
        """Its facts, and how the move in question gets in its way. Empty if that does not."""
        harm = self.route.spoilt_by(contrast)
        return self.facts() + [harm] if harm else []


def turned_column(outcome: Outcome) -> int | None:
    start = outcome.tables[0]
    columns = [i for i, down in enumerate(outcome.end.hidden) if down < start.hidden[i]]
    return columns[0] if columns else None


def a_turn(outcome: Outcome) -> Gain | None:
    column = turned_column(outcome)
    if column is None:
        return None
    downs = [table.hidden[column] for table in outcome.tables]
    return Gain(outcome, downs.count(downs[0]) - 1, "fact.turns_", column=column + 1)


def a_gap(outcome: Outcome) -> Gain | None:
    """One more than there were at the start."""
    gaps = outcome.tables[0].columns.count(())
    for at, table in enumerate(outcome.tables[1 : len(outcome.tables) - outcome.deals]):
        if table.columns.count(()) > gaps:
            before = outcome.tables[at].columns
            column = [bool(old and not new) for old, new in zip(before, table.columns)].index(True)
            return Gain(outcome, at, "fact.empties_", column=column + 1)
    return None


def a_full_suit(outcome: Outcome) -> Gain | None:
    start = outcome.tables[0]
    if not start.rules.whole_runs_home or outcome.end.foundations == start.foundations:
        return None
    homes = [table.foundations for table in outcome.tables]
    king = outcome.end.foundations[start.foundations.index(())][-1]
    return Gain(outcome, homes.count(homes[0]) - 1, "fact.completes_", card=king)

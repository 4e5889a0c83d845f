"""The three great gains of a line: a card turned, a column emptied, and a suit completed."""

from __future__ import annotations

from haven.engine.moves import Move, play
from haven.engine.position import Position
from haven.ideas.columns.routes import Route
from haven.ideas.idea import Contrast, Fact, Outcome
from haven.ideas.next_moves import table_moves
from haven.ideas.temptations import is_idle

_NEAR = 5  # moves
_MOST_TABLES = 150


class Gain:
    """The first of its kind in a line, and the way to it.

    Where that is long, the fact `at_length` stands in for its moves, if there is one.
    """

    def __init__(self, route: Route, fact: Fact, at_length: str = "") -> None:
        self.route = route
        self._fact, self._at_length = fact, at_length

    def facts(self) -> list[Fact]:
        if self._at_length and not self.route.is_short:
            return [(self._at_length, dict(self._fact[1], count=self.route.length))]
        return self.route.facts() + [self._fact]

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
    return Gain(Route(outcome, downs.count(downs[0]) - 1), ("fact.turns", {"column": column + 1}))


def a_near_turn(table: Position) -> Gain | None:
    """By the fewest moves, if a few will do."""
    met = {table}
    lines: list[tuple[Position, list[Move]]] = [(table, [])]
    for before, line in lines:
        for move in table_moves(before) if len(line) < _NEAR else ():
            if is_idle(before, move):
                continue
            after = play(before, move)
            if after.hidden != table.hidden:
                return a_turn(Outcome(table, line + [move]))
            if after not in met and len(met) < _MOST_TABLES:
                met.add(after)
                lines.append((after, line + [move]))
    return None


def a_gap(outcome: Outcome) -> Gain | None:
    """One more than there were at the start."""
    gaps = outcome.tables[0].columns.count(())
    for at, table in enumerate(outcome.tables[1 : len(outcome.tables) - outcome.deals]):
        if table.columns.count(()) > gaps:
            before = outcome.tables[at].columns
            column = [bool(old and not new) for old, new in zip(before, table.columns)].index(True)
            route = Route(outcome, at, names_its_last=False)
            return Gain(route, ("fact.empties", {"column": column + 1}), "fact.empties_later")
    return None


def a_full_suit(outcome: Outcome) -> Gain | None:
    start = outcome.tables[0]
    if not start.rules.whole_runs_home or outcome.end.foundations == start.foundations:
        return None
    homes = [table.foundations for table in outcome.tables]
    king = outcome.end.foundations[start.foundations.index(())][-1]
    route = Route(outcome, homes.count(homes[0]) - 1, names_its_last=False)
    return Gain(route, ("fact.completes", {"card": king}), "fact.completes_later")

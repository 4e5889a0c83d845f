"""The chains that the cards in sight allow in TriPeaks."""

from __future__ import annotations

from haven.engine.cards import UNSEEN
from haven.engine.move import DEAL
from haven.engine.moves import shape_of
from haven.engine.position import Position
from haven.engine.shapes import are_neighbours
from haven.ideas.idea import Outcome
from haven.ideas.shapes.places import filled_places, places_of


class Chains:
    """Those that start with some places, and may `go_on` through any that show on a table."""

    def __init__(self, table: Position, start: list[int], *, go_on: bool = True) -> None:
        shown = shown_places(table) if go_on else []
        top = table.columns[start[-1]][0] if start else table.waste[-1]
        reached = [(sum([1 << place for place in start]), top, len(start))]
        met = set(reached)
        for taken, top, length in reached:  # It grows.
            for place in shown:
                card = table.columns[place][0]
                if are_neighbours(card, top) and not taken >> place & 1:
                    step = taken | 1 << place, card, length + 1
                    if step not in met:
                        met.add(step)
                        reached.append(step)
        self._table, self._taken = table, {taken for taken, _, _ in reached}
        self.longest = reached[-1][2]  # in cards

    def takes(self, place: int) -> bool:
        return any(taken >> place & 1 for taken in self._taken)

    def most_uncovered(self) -> int:
        table, covers = self._table, shape_of(self._table.rules).covers
        holds = [
            sum([1 << over for over in covers[place] if table.columns[over]])
            for place, down in enumerate(table.hidden)
            if down
        ]
        return max([len([it for it in holds if it & taken == it]) for taken in self._taken])


def shown_places(table: Position) -> list[int]:
    """A card that can be seen is free."""
    return [place for place in filled_places(table) if table.columns[place][0] != UNSEEN]


def first_chain(plan: Outcome) -> list[int]:
    """The places that a line clears before it turns the stock."""
    line = list(plan.line) + [DEAL]
    return [places_of(move)[0] for move in line[: line.index(DEAL)]]


def chains_of(plan: Outcome) -> Chains:
    """A plan that stops at a new card may go on. One that turns the stock has ended its chain."""
    return Chains(plan.tables[0], first_chain(plan), go_on=DEAL not in plan.line)

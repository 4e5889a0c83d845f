"""The cell games' states and the moves between them.

A state is the wanted cards, the sorted cells and the sorted columns. Every state is tidy: safe
cards are home, and no cell holds a card that fits on a column's end. A card that is built on
another is parked in a cell only as part of a move that needs it out of the way.
"""

from collections.abc import Iterator

from haven.engine.cards import KING
from haven.engine.position import Position
from haven.engine.rules import SAME_SUIT
from haven.solver.packed import (
    SEP,
    SINGLE,
    Memo,
    parent_table,
    run_length,
    safe_alternating,
    sent_home,
    wanted_cards,
)

# Where a move goes, when it is not onto a card.
HOME, TO_CELLS, GAP = -1, -2, -3

# The state that a move leads to, the lowest card that it carries, where to, and about how many
# single moves that takes.
Child = tuple[bytes, int, int, int]


class Game:
    """The moves from one position on."""

    def __init__(self, position: Position) -> None:
        self._rules = rules = position.rules
        self.parents = parents = parent_table(rules.build)
        self._safe = Memo[bytes, bytes](bytes if rules.build == SAME_SUIT else safe_alternating)
        self._runs = Memo[bytes, bytes](
            lambda column: column[len(column) - run_length(column, parents) :][::-1]
        )
        self._takers = Memo[bytes, bytes](lambda cells: b"".join([parents[c] for c in cells]))
        self.root = self._tidy(
            wanted_cards(position),
            bytes(card for card in position.cells if card),
            [bytes(cards) for cards in position.columns],
        )

    def children(self, state: bytes) -> Iterator[Child]:
        wanted, cells, *columns = state.split(SEP)
        parents, tidy, kings_only = self.parents, self._tidy, self._rules.kings_only
        free = self._rules.cells - len(cells)
        gaps = columns.count(b"")  # They sort first, so column 0 is one.
        reach = free + 1 if kings_only else free + 1 << gaps
        reach_gap = 0 if not gaps else reach if kings_only else reach >> 1
        runs = [self._runs[column] for column in columns]  # each from its last card back
        spots = SEP.join([run[: free + 1] for run in runs])  # the cards that free cells could bare

        for i, run in enumerate(runs):
            column = columns[i]
            for count, card in enumerate(run[:reach], 1):
                for parent in parents[card]:
                    if parent in spots and parent not in run:
                        j = spots.count(SEP, 0, spots.index(parent))
                        above = runs[j].index(parent)
                        if not above or above + count <= free + 1:
                            after = columns.copy()
                            after[i] = column[:-count]
                            after[j] = columns[j][: -above or None] + column[-count:]
                            child = tidy(wanted, cells + runs[j][:above], after)
                            yield child, card, parent, above + 2 * count - 1
                if (
                    count <= reach_gap
                    and count < len(column)
                    and (card & 15 == KING or not kings_only)
                ):
                    after = columns.copy()
                    after[i], after[0] = column[:-count], column[-count:]
                    yield tidy(wanted, cells, after), card, GAP, 2 * count - 1
                if card in wanted and count <= free + 1:
                    after = columns.copy()
                    after[i] = column[:-count]
                    child = tidy(sent_home(wanted, card), cells + run[: count - 1], after)
                    yield child, card, HOME, count
            if 0 < len(run) <= free:  # Part of a run would be tidied straight back.
                after = columns.copy()
                after[i] = column[: -len(run)]
                yield tidy(wanted, cells + run, after), run[-1], TO_CELLS, len(run)

        for card in cells:
            rest = cells.replace(SINGLE[card], b"")
            for parent in parents[card]:
                if parent in spots:
                    j = spots.count(SEP, 0, spots.index(parent))
                    above = runs[j].index(parent)
                    after = columns.copy()
                    after[j] = columns[j][: -above or None] + SINGLE[card]
                    yield tidy(wanted, rest + runs[j][:above], after), card, parent, above + 1
            if gaps and (card & 15 == KING or not kings_only):
                yield tidy(wanted, rest, [SINGLE[card], *columns[1:]]), card, GAP, 1
            if card in wanted:
                yield tidy(sent_home(wanted, card), rest, columns.copy()), card, HOME, 1

    def _tidy(self, wanted: bytes, cells: bytes, columns: list[bytes]) -> bytes:
        """The state once the automatic moves are made. Changes `columns`."""
        safe, takers = self._safe[wanted], self._takers[cells]
        busy, fits = True, False
        while busy:
            busy = False
            for i, column in enumerate(columns):
                if column:
                    card = column[-1]
                    if card in safe:
                        columns[i] = column[:-1]
                        wanted = sent_home(wanted, card)
                        safe = self._safe[wanted]
                        busy = True
                    elif card in takers:
                        fits = True
            for card in cells:
                if card in safe:
                    cells = cells.replace(SINGLE[card], b"")
                    wanted = sent_home(wanted, card)
                    safe = self._safe[wanted]
                    busy = True
        cells = bytes(sorted(cells))
        if fits:
            ends = {column[-1]: i for i, column in enumerate(columns) if column}
            while unloading := self.unloading(cells, ends):
                card, parent = unloading
                i = ends[card] = ends.pop(parent)
                columns[i] += SINGLE[card]
                cells = cells.replace(SINGLE[card], b"")
        columns.sort()
        return SEP.join([wanted, cells, *columns])

    def unloading(self, cells: bytes, ends: dict[int, int]) -> tuple[int, int] | None:
        """The first of the sorted `cells` that fits on one of the `ends`, and that end."""
        for card in cells:
            for parent in self.parents[card]:
                if parent in ends:
                    return card, parent
        return None

"""The steps that a search tries from a table, and the tables that they lead to.

A step is `(source, start, end, target)`: those cards of one pile go to another, both by their
place in the table. It may take several moves: turning the stock to a card, or carrying a
stack of mixed suits through Spider's gaps.
"""

from haven.engine.cards import KING
from haven.fair.columns.features import LAST_PASS, comes_up, crossing_frees, fits, joins, passes_to
from haven.fair.columns.piles import HEADER, Pile, Piles, Table
from haven.fair.columns.tactics import TACTICS

Step = tuple[int, int, int, int]
Change = tuple[int, Pile]  # a place in the table, and its new pile


class Steps:
    """Unless `thorough`, a run is split only for a gain that can be seen at once or to regroup a
    suit, and a card that leaves its foundation must take another in the very next step.
    """

    def __init__(self, piles: Piles, *, thorough: bool) -> None:
        self._piles, self._thorough = piles, thorough
        self._spider, self._draw = piles.spider, piles.rules.draw
        self._rules, self._regroups = piles.rules, TACTICS[piles.rules.id].regroups
        self.columns = len(piles.rules.columns)
        self.stock = self.columns if self._draw else None  # its place in a table
        self._homes = self.columns + bool(self._draw)

    def of(self, table: Table, last: Step | None) -> list[Step]:
        """`last` is the step that led to the table."""
        self._table, self._found = table, list[Step]()
        self._gaps = self.gaps(table)
        self._ends: dict[int, list[int]] = {}
        for i in range(self.columns):
            if cards := table[i].cards:
                self._ends.setdefault((cards[-1] & 15) - 1, []).append(i)
        for source in range(self.columns):
            self._from_column(source)
            if self._spider and self._gaps:
                self._carry(source)
        if self._draw:
            self._from_stock()
        if self._rules.takes_back:
            self._from_home()
        if last and self.takes_back(last) and not self._thorough:
            return [step for step in self._found if step[3] == last[3]]
        return self._found

    def gaps(self, table: Table) -> list[int]:
        return [i for i in range(self.columns) if not (table[i].cards or table[i].mark)]

    def takes_back(self, step: Step) -> bool:
        return step[0] >= self._homes

    def _from_column(self, source: int) -> None:
        pile, spider = self._table[source], self._spider
        cards, size = pile.cards, len(pile.cards)
        for at in range(0 if self._rules.lifts_any else size - pile.run, size):
            if at == size - 1 and not spider:
                self._send_home(source, at)
            if not (self._gaps or cards[at] & 15 in self._ends):
                continue
            split = at > 0 and joins(cards[at], cards[at - 1], spider) and not self._thorough
            if split and self._rules.kings_only and not self._gains_by_split(cards, at):
                continue
            in_suit = split and spider
            self._land(source, at, size, bool(at or pile.mark) and not in_suit, in_suit)

    def _gains_by_split(self, cards: bytes, at: int) -> bool:
        return self._goes_home(cards[at - 1]) or (
            self._rules.lifts_any
            and any(crossing_frees(cards, at, onto.cards) for onto in self._table[: self.columns])
        )

    def _carry(self, source: int) -> None:
        pile, most = self._table[source], 1 << len(self._gaps)
        cards, runs = pile.cards, 0
        for at in reversed(range(len(cards))):
            if at and joins(cards[at], cards[at - 1], True):
                continue
            runs += 1
            if runs > most:
                return
            if runs > 1:
                self._land(source, at, len(cards), 2 * runs <= most and bool(at or pile.mark))
            if not at or not fits(cards[at], cards[at - 1], True):
                return

    def _from_stock(self) -> None:
        stock, draw, limited = self._table[self.columns], self._draw, self._rules.passes
        for at in range(len(stock.cards)):
            if (
                passes_to(at, stock.cards, stock.mark, draw) <= stock.name[0] - LAST_PASS
                if limited
                else comes_up(at, len(stock.cards), stock.mark, draw)
            ):
                self._send_home(self.columns, at)
                self._land(self.columns, at, at + 1, True)

    def _from_home(self) -> None:
        for source in range(self._homes, self._homes + 4):
            if self._table[source].mark > 1:
                self._land(source, 0, 1, True)

    def _goes_home(self, card: int) -> bool:
        return self._table[self._homes + (card >> 4)].mark + 1 == card & 15

    def _send_home(self, source: int, at: int) -> None:
        if self._goes_home(card := self._table[source].cards[at]):
            self._found.append((source, at, at + 1, self._homes + (card >> 4)))

    def _land(self, source: int, start: int, end: int, to_gap: bool, in_suit: bool = False) -> None:
        pile = self._table[source]
        card = pile.cards[start]
        for target in self._ends.get(card & 15, ()):
            onto = self._table[target]
            if target == source or not fits(card, onto.cards[-1], self._spider):
                continue
            if not in_suit or (
                card + 1 == onto.cards[-1] and (self._regroups or onto.run + end - start > pile.run)
            ):
                self._found.append((source, start, end, target))
        if to_gap and self._gaps and (card & 15 == KING or not self._rules.kings_only):
            self._found.append((source, start, end, self._gaps[0]))

    def changes(self, table: Table, step: Step) -> tuple[Change, ...]:
        source, start, end, target = step
        piles, pile = self._piles, table[source]
        if source < self.columns:
            left = piles[pile.name[: HEADER + start]]
        elif source < self._homes:
            used = passes_to(start, pile.cards, pile.mark, self._draw) if self._rules.passes else 0
            left = piles.stock(pile.name[0] - used, pile.cards[:start] + pile.cards[end:], start)
        else:
            left = piles.home(source - self._homes, pile.mark - 1)
        if target >= self._homes:
            return (source, left), (target, self._grown(table, target, 1))
        onto = piles[table[target].name + pile.cards[start:end]]
        if onto.run < KING or not self._spider:
            return (source, left), (target, onto)
        home = self._homes + (onto.cards[-1] >> 4)
        rest = piles[onto.name[:-KING]]
        return (source, left), (target, rest), (home, self._grown(table, home, KING))

    def after(self, table: Table, step: Step) -> Table:
        piles = list(table)
        for place, pile in self.changes(table, step):
            piles[place] = pile
        return tuple(piles)

    def _grown(self, table: Table, home: int, cards: int) -> Pile:
        return self._piles.home(home - self._homes, table[home].mark + cards)

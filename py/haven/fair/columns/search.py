"""One decision: a best-first search over the steps that show nothing new.

It ends in *offers*: tables where a card is about to turn, or which can be dealt on.
`training/columns/search.py` is its compiled twin.
"""

from collections.abc import Generator
from dataclasses import dataclass
from heapq import heappop, heappush, nlargest
from math import sqrt
from typing import NamedTuple

from haven.fair.columns.net import SCALE
from haven.fair.columns.piles import Piles, Table
from haven.fair.columns.steps import Change, Step, Steps
from haven.fair.columns.tactics import FILLS, OVERTIME, SURE, TACTICS, worth_searching

DEALS = -1  # an offer's ending, where it is not the column whose card turns

_BATCH = 8  # expansions between pauses

_Path = tuple[Step, "_Path"] | None  # the last step first
_Share = tuple[int, int]
_Node = tuple[int, Table, _Path, int]  # its value, and the number of steps last


class Offer(NamedTuple):
    """`odds` are log odds, and `score` is what the tactics leave of them."""

    score: float
    odds: float
    ending: int
    table: Table
    path: _Path

    @property
    def steps(self) -> list[Step]:
        steps, path = [], self.path
        while path:
            step, path = path
            steps.append(step)
        return steps[::-1]


@dataclass(slots=True)
class _Alike:
    """The tables of one profile: a heap of those that wait, by cost, and a count of the others."""

    waiting: list[tuple[float, int, _Node]]
    expanded: int = 0


class Search:
    """`offers` are in the order found, and `best` is the first of the highest score."""

    def __init__(self, piles: Piles, root: Table, *, deals: bool, thorough: bool = False) -> None:
        self.piles, self.root, self.deals = piles, root, deals
        self._tactics = TACTICS[piles.rules.id]
        self._variety, self._limited = self._tactics.variety, bool(piles.rules.passes)
        self._net = piles.net
        self._deals_row = deals and piles.rules.deals_rows  # which needs every gap filled
        self.steps = Steps(piles, thorough=thorough)
        self._columns = self.steps.columns
        self._seen = {sum(pile.key for pile in root)}
        self._profiles: dict[int, _Alike] = {}
        self._queue: list[tuple[float, int, int, _Alike]] = []
        self.waiting = 0  # tables that have not been expanded
        self.offers: list[Offer] = []
        self.best: Offer | None = None
        self._visit(root, share_of(root), None, 0)

    def run(self, expansions: int, overtime: int = OVERTIME) -> Generator[None, None, None]:
        """`overtime` is for as long as there is no offer, nor a gap to fill for one."""
        gapped: list[_Node] = []
        done = 0
        while self.waiting and (
            done < worth_searching(expansions, self.best.odds)
            if self.best
            else done < expansions + (0 if gapped else overtime)
        ):
            _, table, path, length = node = self._next()
            self._expand(table, path, length + 1)
            if self._deals_row and not all(pile.cards for pile in table[: self._columns]):
                gapped.append(node)
            done += 1
            if done % _BATCH == 0:
                yield
        for _, table, path, length in nlargest(FILLS, gapped, key=lambda entry: entry[0]):
            self._fill_and_deal(table, path, length)
            yield

    def _next(self) -> _Node:
        while True:
            _, _, expanded, alike = heappop(self._queue)
            if expanded == alike.expanded:  # Else its toll has risen, and it was queued again.
                node = heappop(alike.waiting)[2]
                alike.expanded += 1
                self.waiting -= 1
                if alike.waiting:
                    self._enqueue(alike)
                return node

    def _enqueue(self, alike: _Alike) -> None:
        cost, serial, _ = alike.waiting[0]
        due = cost + self._variety * sqrt(alike.expanded)
        heappush(self._queue, (due, serial, alike.expanded, alike))

    def _expand(self, table: Table, path: _Path, length: int) -> None:
        seen, changes_of = self._seen, self.steps.changes
        key, share = sum([pile.key for pile in table]), None
        for step in self.steps.of(table, path[0] if path else None):
            changes, child_key = changes_of(table, step), key
            for place, pile in changes:
                child_key += pile.key - table[place].key
            if child_key not in seen:
                seen.add(child_key)
                share = share or share_of(table)
                self._visit(*_changed(table, share, changes), (step, path), length)

    def _visit(self, table: Table, share: _Share, path: _Path, length: int) -> None:
        value = self._net.value(*share, 0)
        profile, clutter, gaps, turns = 0, 0.0, False, None
        for column in range(self._columns):
            pile = table[column]
            profile += pile.profile
            clutter += pile.clutter
            if not pile.cards:
                gaps = True
                if pile.mark:
                    turns = column
        if gaps and self._deals_row and _too_few_to_deal_on(table[: self._columns]):
            return
        burden = self._burden(table, clutter)
        if turns is not None:
            self._offer(turns, (value, table, path, length), burden)
            return
        held_up = gaps if self._deals_row else path and self.steps.takes_back(path[0])
        if self.deals and not held_up:
            self._offer(DEALS, (self._net.value(*share, 1), table, path, length), burden)
        cost = self._tactics.step_toll * length + burden - value / SCALE
        entry = cost, len(self._seen), (value, table, path, length)
        if (alike := self._profiles.get(profile)) is None:
            alike = self._profiles[profile] = _Alike([])
        heappush(alike.waiting, entry)
        self.waiting += 1
        if alike.waiting[0] is entry:
            self._enqueue(alike)

    def _burden(self, table: Table, clutter: float) -> float:
        """What the tactics hold against a table."""
        tactics = self._tactics
        burden = tactics.tidiness * clutter
        if self._limited:
            stock, *homes = table[self._columns :]
            burden += tactics.waste_cost * len(stock.cards)
            burden -= tactics.home_gain * sum([pile.mark for pile in homes])
        return burden

    def _offer(self, ending: int, node: _Node, burden: float) -> None:
        value, table, path, length = node
        odds = value / SCALE
        score = min(odds, SURE) - burden - self._tactics.move_cost * length
        if ending == DEALS:
            score -= self._tactics.deal_cost
        self.offers.append(offer := Offer(score, odds, ending, table, path))
        if not self.best or score > self.best.score:
            self.best = offer

    def _fill_and_deal(self, table: Table, path: _Path, length: int) -> None:
        """A deal needs every gap filled. Each gets the best split of a run, taken greedily."""
        share = share_of(table)
        for gap in [i for i in range(self._columns) if not table[i].cards]:
            fills = [
                (*_changed(table, share, self.steps.changes(table, step)), step)
                for source, pile in enumerate(table[: self._columns])
                for at in range(max(len(pile.cards) - pile.run, 1), len(pile.cards))
                for step in [(source, at, len(pile.cards), gap)]
            ]
            if not fills:
                return
            values = [self._net.value(units, linear, 1) for _, (units, linear), _ in fills]
            table, share, step = fills[values.index(max(values))]
            path, length = (step, path), length + 1
        burden = self._burden(table, sum(pile.clutter for pile in table))
        self._offer(DEALS, (self._net.value(*share, 1), table, path, length), burden)


def share_of(table: Table) -> _Share:
    return sum([pile.units for pile in table]), sum([pile.linear for pile in table])


def _too_few_to_deal_on(columns: Table) -> bool:
    return sum([len(pile.cards) + pile.mark for pile in columns]) < len(columns)


def _changed(table: Table, share: _Share, changes: tuple[Change, ...]) -> tuple[Table, _Share]:
    piles, (units, linear) = list(table), share
    for place, pile in changes:
        old, piles[place] = table[place], pile
        units += pile.units - old.units
        linear += pile.linear - old.linear
    return tuple(piles), (units, linear)

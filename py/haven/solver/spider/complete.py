"""The complete search, over every legal move. Unlike the finder, it can prove a loss.

It also finds the wins of a jammed table, which often need an odd move. Such a move, which the
finder would skip, is only put off. Each number of deals left has a stage, and the stages take
turns, each dealing its tables on to the next.
"""

from collections.abc import Generator
from heapq import heappop, heappush
from math import sqrt
from random import Random

from haven.solver.core import GAVE_UP, LOST, SWEEP, Budget, Search, drain
from haven.solver.packed import Memo
from haven.solver.spider.columns import Columns
from haven.solver.spider.heuristic import AFTER_THE_LAST
from haven.solver.spider.layout import DOWN, Layout, Trail, line_of
from haven.solver.spider.relaxation import Relaxation
from haven.solver.spider.steps import NO_FOCUS, has_use

_TURN = (28, 28, 20, 12, 8)  # a stage's states in each round, by the number of deals left
_MOVE = 0.5
_VARIETY = 20
# Tolls, which the tables that follow do not inherit.
_ODD_MOVE = 15
_REPEAT = 12  # by the root of how often a move has led into the same group
_SPARE_GAP = 40  # each gap but one before a deal, or cards would be shuffled among them for ever

_EMPTY = 0  # the empty column's number
_PROFILE_BITS = 10
_SHARDS = 13  # A set that grows rehashes in one go, so each stage has several.
_SEEN_BYTES = 260
_WAITING_BYTES = 220
_GROUP_BYTES = 400
_REPEAT_BYTES = 100
_COLUMN_BYTES = 900

_Table = tuple[int, ...]  # numbers for columns
_Waiting = tuple[float, int, _Table, float, int, Trail]  # cost, age, table, toll, focus, moves
_Lift = tuple[int, bytes, int]  # the rank that takes some cards, the cards, and what stays


class _Stage:
    """The tables between two deals. Groups by profile take turns as in `core.best_first`."""

    def __init__(self, row: bytes) -> None:
        self.row = row  # the next deal, if there is one
        self.groups: dict[int, list[_Waiting]] = {}
        self.due: dict[int, float] = {}  # a turn that is not listed here is stale
        self.repeats: dict[int, int] = {}  # by a profile and a move, packed
        self._visits: dict[int, int] = {}
        self._turns: list[tuple[float, int]] = []
        self._seen: list[set[_Table]] = [set() for _ in range(_SHARDS)]
        self._placed = len(row)

    def is_new(self, table: _Table) -> bool:
        """Notes the table as seen. The columns that get no more cards may stand in any order."""
        placed = self._placed
        key = table if placed == len(table) else table[:placed] + tuple(sorted(table[placed:]))
        shard = self._seen[hash(key) % _SHARDS]
        if key in shard:
            return False
        shard.add(key)
        return True

    def push(self, waiting: _Waiting, profile: int) -> None:
        group = self.groups.get(profile)
        if group is None:
            group = self.groups[profile] = []
        heappush(group, waiting)
        if group[0] is waiting:
            self.due[profile] = turn = waiting[0] + _VARIETY * sqrt(self._visits.get(profile, 0))
            heappush(self._turns, (turn, profile))

    def pop(self) -> tuple[_Waiting, int]:
        turn, profile = heappop(self._turns)
        while self.due.get(profile) != turn:
            turn, profile = heappop(self._turns)
        group = self.groups[profile]
        waiting = heappop(group)
        self._visits[profile] = visits = self._visits.get(profile, 0) + 1
        if group:
            self.due[profile] = turn = group[0][0] + _VARIETY * sqrt(visits)
            heappush(self._turns, (turn, profile))
        else:
            del self.due[profile]
        return waiting, profile

    def release(self) -> Generator[None, None, None]:
        """Free what was stored, a little at a time: all at once would overrun a slice."""
        freed = 0
        while self.groups:
            group = self.groups.popitem()[1]
            freed += 1 + len(group)
            if freed > SWEEP:
                freed = 0
                yield from drain(group)
        yield from drain(self._turns)
        for shard in filter(None, self._seen):
            shard.clear()
            yield
        self.repeats.clear()


class CompleteSearch:
    """One position's search."""

    def __init__(self, layout: Layout, rows: list[bytes], budget: Budget) -> None:
        self._budget = budget
        self._relaxation = Relaxation(budget)
        self._columns = columns = Columns(AFTER_THE_LAST, Random(0), placed=False, coarse=False)
        self._lifts = Memo[int, list[_Lift]](lambda column: _lifts(columns, column))
        self._profiles = Memo[int, int](lambda column: _profile(columns, column))
        self._stages = [_Stage(row) for row in (b"", *reversed(rows))]  # by the deals left
        self._stored = self._expanded = self._claimed = 0
        columns.number(b"", 0)  # so that it is `_EMPTY`
        self._start(self._stages[-1], [columns.number(cards, 0) for cards in layout], 0, None)

    def search(self) -> Search:
        """A win, `LOST`, or `GAVE_UP` at the budget's limit."""
        outcome = yield from self._take_turns()
        yield from self.release()
        return outcome

    def release(self) -> Generator[None, None, None]:
        """Free what is stored. A search that has ended has done so itself."""
        for stage in self._stages:
            yield from stage.release()
        yield from self._relaxation.release()
        self._budget.release(self._claimed)

    def _take_turns(self) -> Search:
        budget, stages, cards = self._budget, self._stages, self._columns.cards
        while any(stage.due for stage in stages):
            for left in reversed(range(len(stages))):
                stage, end = stages[left], budget.states + _TURN[min(left, len(_TURN) - 1)]
                while stage.due and budget.states < end:
                    if budget.spent:
                        return GAVE_UP
                    budget.states += 1
                    self._expanded += 1
                    waiting, profile = stage.pop()
                    if not left:
                        layout = tuple([cards[column] for column in waiting[2]])
                        while (lost := self._relaxation.is_lost(layout)) is None:
                            if budget.spent or budget.free_bytes < 0:
                                return GAVE_UP
                            yield
                        if lost:
                            continue
                    if win := self._move(stage, waiting, profile) or self._deal(left, waiting):
                        return line_of(win)
                if not self._claim():
                    return GAVE_UP
                yield
        return LOST

    def _move(self, stage: _Stage, waiting: _Waiting, profile: int) -> Trail:
        """Store each new table that a move of cards leads to. If one is won, gives its moves."""
        cost, _, table, toll, focus, trail = waiting
        cost += _MOVE - toll
        columns, profiles, lifts = self._columns, self._profiles, self._lifts
        repeats = stage.repeats
        costs, tops, runs, joins = columns.cost, columns.top, columns.run, columns.joins
        by_rank: list[tuple[int, ...]] = [()] * 15
        for j, column in enumerate(table):
            by_rank[tops[column] & 15] += (j,)
        gaps = by_rank[0] if stage.row else by_rank[0][:1]
        if gaps and stage.row and sum([len(columns.cards[c]) for c in table]) < len(table):
            return None  # Too few cards are left to fill the columns for a deal.
        for i, source in enumerate(table):
            for rank, run, rest in lifts[source]:
                for j in by_rank[rank] + gaps:
                    target, changed = table[j], list(table)
                    changed[i] = rest
                    changed[j] = landed = joins.get((target, run)) or columns.join(target, run)
                    if not stage.is_new(after := tuple(changed)):
                        continue
                    if not stage.row and not any(after):
                        return trail, i, j, len(run)

                    # A move is odd if `steps` would leave it out.
                    odd, next_focus = focus not in (NO_FOCUS, i, j), NO_FOCUS
                    in_suit, kept = tops[target] == run[0] + 1, len(runs[source]) - len(run)
                    if kept:
                        odd = odd or not in_suit or len(runs[target]) <= kept
                    elif columns.links[source] and not in_suit:
                        odd, next_focus = odd or not has_use(columns, table, rest, by_rank, j), i
                    group = (
                        profile
                        + (profiles[rest] - profiles[source] << _PROFILE_BITS * i)
                        + (profiles[landed] - profiles[target] << _PROFILE_BITS * j)
                    )
                    arrival = group << 40 | rest << 12 | run[0] << 6 | tops[target]
                    times = repeats.get(arrival, 0)
                    repeats[arrival] = times + 1
                    toll = odd * _ODD_MOVE + _REPEAT * sqrt(times)
                    if gaps and stage.row:
                        toll += max(0, after.count(_EMPTY) - 1) * _SPARE_GAP
                    added = costs[rest] + costs[landed] - costs[source] - costs[target] + toll
                    self._stored = age = self._stored + 1
                    moves = (trail, i, j, len(run))
                    stage.push((cost + added, -age, after, toll, next_focus, moves), group)
        return None

    def _deal(self, left: int, waiting: _Waiting) -> Trail:
        """Deal onto a table, if that is legal, for the next stage. If it wins, gives the moves."""
        cost, _, table, toll, _, trail = waiting
        if not left or _EMPTY in table:
            return None
        columns, row, after = self._columns, self._stages[left].row, list(table)
        costs, joins = columns.cost, columns.joins
        for i in range(len(row)):
            column, card = table[i], row[i : i + 1]
            after[i] = landed = joins.get((column, card)) or columns.join(column, card)
            cost += costs[landed] - costs[column]
        if left == 1 and not any(after):
            return trail, 0, 0, 0
        self._start(self._stages[left - 1], after, cost - toll, (trail, 0, 0, 0))
        return None

    def _start(self, stage: _Stage, table: list[int], cost: float, trail: Trail) -> None:
        if stage.is_new(start := tuple(table)):
            profiles = self._profiles
            profile = sum([profiles[column] << _PROFILE_BITS * i for i, column in enumerate(table)])
            self._stored += 1
            stage.push((cost, -self._stored, start, 0, NO_FOCUS, trail), profile)

    def _claim(self) -> bool:
        before = self._claimed
        self._claimed = (
            self._stored * _SEEN_BYTES
            + (self._stored - self._expanded) * _WAITING_BYTES
            + sum([len(stage.groups) for stage in self._stages]) * _GROUP_BYTES
            + sum([len(stage.repeats) for stage in self._stages]) * _REPEAT_BYTES
            + len(self._columns.cards) * _COLUMN_BYTES
        )
        return self._budget.claim(self._claimed - before)


def _lifts(columns: Columns, column: int) -> list[_Lift]:
    run = columns.run[column]
    return [
        ((head & 15) + 1, run[kept:], columns.rest(column, len(run) - kept))
        for kept, head in enumerate(run)
    ]


def _profile(columns: Columns, column: int) -> int:
    """A column's breaks and face-down cards, and whether it is in use."""
    face_down = sum([card >= DOWN for card in columns.cards[column]])
    return (columns.breaks[column] << _PROFILE_BITS // 2) + face_down + (column != _EMPTY)

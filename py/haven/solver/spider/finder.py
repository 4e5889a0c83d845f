"""The search for a win: one stage between deals, a beam across them, and restarts.

It leaves out moves and tables, so its failure proves nothing.
"""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from math import sqrt
from random import Random

from haven.solver.core import GAVE_UP, SWEEP, Budget, Search
from haven.solver.spider.columns import Columns
from haven.solver.spider.heuristic import AFTER_THE_LAST, BEFORE_A_DEAL, Weights
from haven.solver.spider.layout import Layout, Trail, dealt, line_of
from haven.solver.spider.stage import Node, Stage, Start

# The effort of a quick attempt, of the usual one, and of the restarts before they grow.
_QUICK_EXPANSIONS = (2000, 200, 160, 120, 80, 60)  # by the number of deals left
_QUICK_BEAM = 25
_EXPANSIONS = (4000, 1000, 650, 400, 250, 150)
_BEAM = 125
_LATER_EXPANSIONS = (7000, 1300, 700, 700, 450, 300)
_LATER_BEAM = 120
_GROWTH = 2.6
_LARGEST = 14
# A move's cost where wins are common, to keep lines short: in the first restart, and in every
# one with many deals to come.
_THRIFT = 3.5
# With many deals to come, failed attempts spend most on a last stage that was hopeless. So on
# restarts it gets this share of its expansions, and the rest only once it has cut the cost so far.
_MANY_DEALS = 4
_TRIAL = 0.15
_PROMISING = 0.8
_BATCH = 32  # tables prepared between pauses


@dataclass(frozen=True)
class _Attempt:
    before: Weights  # a deal
    after: Weights  # the last one
    expansions: tuple[int, ...]  # by the number of deals left
    beam: int
    scale: float  # of those two
    focused: bool = True


def _attempts(deals: int, scale: float, random: Random) -> Iterator[_Attempt]:
    def thrifty(weights: Weights) -> Weights:
        return replace(weights, move=_THRIFT)

    plain = Weights()
    if scale < 1 or deals < _MANY_DEALS:  # It seldom wins an early table of four suits.
        yield _Attempt(plain, plain, _QUICK_EXPANSIONS, _QUICK_BEAM, scale, focused=False)
    yield _Attempt(plain, plain, _EXPANSIONS, _BEAM, scale, focused=False)
    before, after = thrifty(BEFORE_A_DEAL), thrifty(AFTER_THE_LAST)
    while True:
        yield _Attempt(before, after, _LATER_EXPANSIONS, _LATER_BEAM, scale)
        before, after = BEFORE_A_DEAL.jittered(random), AFTER_THE_LAST.jittered(random)
        if deals >= _MANY_DEALS:
            before, after = thrifty(before), thrifty(after)
        scale = min(scale * _GROWTH, _LARGEST)


def find_win(layout: Layout, rows: list[bytes], budget: Budget, scale: float) -> Search:
    """Tries ever wider searches until one wins, the budget ends, or a wider one cannot differ.

    `scale` multiplies the first attempts' expansions and beam.
    """
    random = Random(0)
    for attempt in _attempts(len(rows), scale, random):
        starts: list[Start] = [(layout, 0, None)]
        width, cut = int(attempt.beam * attempt.scale), False
        focused, expansions = attempt.focused, attempt.expansions
        for turn, row in enumerate([*rows, b""]):
            weights = attempt.before if row else attempt.after
            columns = Columns(weights, random, placed=bool(row), coarse=focused and bool(rows))
            stage = Stage(columns, budget, focused=focused)
            for count, start in enumerate(starts, 1):
                if not any(start[0]) and not row:  # The last deal itself has won.
                    return line_of(start[2])
                stage.add(start)
                if not count % _BATCH:
                    yield
            limit = expansions[min(len(rows) - turn, len(expansions) - 1)] * attempt.scale
            if focused and not row and len(rows) >= _MANY_DEALS:
                yield from stage.run(int(limit * _TRIAL))
                if stage.least_cost > stage.first_cost * _PROMISING:
                    limit = 0
            affordable = (yield from stage.run(int(limit))) and not budget.spent
            if row and affordable:
                starts = yield from _carry(stage, row, width)
            cut |= not stage.exhausted or (bool(row) and len(starts) >= width)
            yield from stage.release()
            if stage.win:
                return line_of(stage.win)
            if not affordable:
                return GAVE_UP
        if not cut:
            break
    return GAVE_UP


def _carry(stage: Stage, row: bytes, width: int) -> Generator[None, None, list[Start]]:
    """The `width` tables of a stage that cost least once `row` is dealt, with it dealt.

    Tables with the same breaks tend to share a fate, so each costs more than the one before.
    """
    deal = _Deal(stage.columns, row)
    ready: dict[tuple[int, ...], tuple[float, int, Trail]] = {}
    for count, node in enumerate(stage.expanded, 1):
        if filled := deal.fill_gaps(node):
            numbers, made, trail = filled
            cost = deal.cost(numbers) + made * stage.columns.weights.move
            if numbers not in ready or cost < ready[numbers][0]:
                ready[numbers] = cost, made, trail
        if not count % _BATCH:
            yield
    costs = {numbers: cost for numbers, (cost, _, _) in ready.items()}
    if likeness := stage.columns.weights.likeness:
        met: Counter[bytes] = Counter()
        for count, numbers in enumerate(sorted(costs, key=costs.__getitem__), 1):
            profile = bytes(map(stage.columns.breaks.__getitem__, numbers))
            costs[numbers] += likeness * sqrt(met[profile])
            met[profile] += 1
            if not count % SWEEP:
                yield
    starts: list[Start] = []
    for numbers in sorted(costs, key=costs.__getitem__)[: max(1, width)]:
        _, made, trail = ready[numbers]
        layout = dealt(tuple([stage.columns.cards[column] for column in numbers]), row)
        starts.append((layout, made, (trail, 0, 0, 0)))
        yield
    return starts


class _Deal:
    """Prices tables as they will be after one known row of cards."""

    def __init__(self, columns: Columns, row: bytes) -> None:
        self._columns = columns
        self._row = row
        self._costs: dict[int, float] = {}
        self._offers: dict[tuple[int, int], tuple[float, int, int, int]] = {}

    def cost(self, numbers: tuple[int, ...]) -> float:
        known = self._costs.get
        return sum([known(c) or self._column_cost(c, i) for i, c in enumerate(numbers)])

    def fill_gaps(self, node: Node) -> Node | None:
        """The table with each empty column filled in the cheapest way; None if cards run out."""
        numbers, made, trail = node
        tops, known = self._columns.top, self._offers.get
        for j, gap in enumerate(numbers):
            if tops[gap]:
                continue
            offers = [
                known((source, gap)) or self._offer(source, i, gap, j)
                for i, source in enumerate(numbers)
            ]
            best = min(offers)
            _, count, rest, landed = best
            if not count:
                return None
            i = offers.index(best)
            changed = list(numbers)
            changed[i], changed[j] = rest, landed
            numbers, made, trail = tuple(changed), made + 1, (trail, i, j, count)
        return numbers, made, trail

    def _column_cost(self, column: int, place: int) -> float:
        cost = self._costs.get(column)
        if cost is None:
            columns, card = self._columns, self._row[place : place + 1]
            cost = self._costs[column] = columns.cost[
                columns.join(column, card) if card else column
            ]
        return cost

    def _offer(self, source: int, i: int, gap: int, j: int) -> tuple[float, int, int, int]:
        """(added cost, count, new source, new gap) for the best cards that `source` can spare."""
        columns = self._columns
        run = columns.run[source]
        best = (float("inf"), 0, source, gap)
        for count in range(1, len(run) + 1):
            rest, landed = columns.rest(source, count), columns.join(gap, run[-count:])
            if not columns.top[rest]:
                continue
            added = self._column_cost(rest, i) + self._column_cost(landed, j)
            best = min(best, (added - self._column_cost(source, i), count, rest, landed))
        self._offers[source, gap] = best
        return best

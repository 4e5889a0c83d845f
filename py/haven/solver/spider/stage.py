"""One stage of the search for a win: the play between two deals, or after the last."""

from collections.abc import Generator
from heapq import heappop, heappush
from math import inf, sqrt

from haven.solver.core import SWEEP, Budget, drain
from haven.solver.spider.columns import Columns
from haven.solver.spider.layout import Layout, Trail
from haven.solver.spider.steps import NO_FOCUS, Step, steps

Start = tuple[Layout, int, Trail]  # with the number of moves made
Node = tuple[tuple[int, ...], int, Trail]  # the same, with numbers for columns

# A child waits as (cost, age, key, parent, move, new target, the cost's part that its children
# do not inherit), and is only built if its turn comes, as few do. A start has no move.
_Waiting = tuple[float, int, int, Node, Step | None, int, float]

_PROFILE_BITS = 7
_BATCH = 24  # expansions between pauses
_WAITING_BYTES = 330
_COLUMN_BYTES = 480
_NODE_BYTES = 420
_REPEAT_BYTES = 90


class Stage:
    """A best-first search over the likelier moves, from several starts at once.

    Tables are grouped by profile, which is about each column's count of breaks. A group's turn
    comes later the more often it has had one, so the search digs in many places and not only the
    best. A `focused` search makes no idle moves: see `steps`.

    Moves that can be taken back combine into thousands of tables with one profile. So a move costs
    more each time that it leads into the same group, and each is tried before their combinations.
    """

    def __init__(self, columns: Columns, budget: Budget, *, focused: bool) -> None:
        self.columns = columns
        self.expanded: list[Node] = []
        self.win: Trail = None
        self.first_cost = self.least_cost = inf  # of the starts, and of the tables expanded
        self.budget = budget
        self._focused = focused
        self._claimed = 0
        self._seen: set[int] = set()
        self._queues: dict[int, list[_Waiting]] = {}
        self._visits: dict[int, int] = {}
        self._repeats: dict[int, int] = {}  # by the sum of a profile and a move
        self._turns: list[tuple[float, int]] = []
        self._due: dict[int, float] = {}  # a turn that is not listed here is stale

    @property
    def exhausted(self) -> bool:
        return not self._due

    def add(self, start: Start) -> None:
        layout, made, trail = start
        columns = self.columns
        numbers = tuple([columns.number(cards, i) for i, cards in enumerate(layout)])
        key = sum([columns.key[column] for column in numbers])
        if key not in self._seen:
            self._seen.add(key)
            cost = sum([columns.cost[column] for column in numbers]) + made * columns.weights.move
            self.first_cost = min(self.first_cost, cost)
            profile = sum([columns.profile[c] << _PROFILE_BITS * i for i, c in enumerate(numbers)])
            waiting = (cost, -len(self._seen), key, (numbers, made, trail), None, 0, 0)
            heappush(self._queues.setdefault(profile, []), waiting)
            if cost < self._due.get(profile, cost + 1):
                self._due[profile] = cost
                heappush(self._turns, (cost, profile))

    def run(self, limit: int) -> Generator[None, None, bool]:
        """Expand up to `limit` tables, or until `win` is set. False if the budget ran out."""
        turns, due, visits, budget = self._turns, self._due, self._visits, self.budget
        variety = self.columns.weights.variety
        while due and len(self.expanded) < limit and self.win is None:
            priority, profile = heappop(turns)
            if due.get(profile) != priority:
                continue
            if budget.spent:
                return False
            budget.states += 1
            queue = self._queues[profile]
            waiting = heappop(queue)
            visits[profile] = count = visits.get(profile, 0) + 1
            if queue:
                due[profile] = priority = queue[0][0] + variety * sqrt(count)
                heappush(turns, (priority, profile))
            else:
                del due[profile]
            self._expand(waiting, profile)
            if not len(self.expanded) % _BATCH:
                if not self._claim():
                    return False
                yield
        return True

    def release(self) -> Generator[None, None, None]:
        """Free what was stored, a little at a time: all at once would overrun a slice."""
        freed = 0
        while self._queues:
            freed += 1 + len(self._queues.popitem()[1])
            if freed > SWEEP:
                freed = 0
                yield
        yield from drain(self._turns)
        yield from drain(self.expanded)
        for store in (self._seen, self._due, self._visits, self._repeats, self.columns.joins):
            store.clear()
            yield
        self.budget.release(self._claimed)

    def _claim(self) -> bool:
        before = self._claimed
        self._claimed = (
            len(self._seen) * _WAITING_BYTES
            + len(self.columns.cards) * _COLUMN_BYTES
            + len(self.expanded) * _NODE_BYTES
            + len(self._repeats) * _REPEAT_BYTES
        )
        return self.budget.claim(self._claimed - before)

    def _expand(self, waiting: _Waiting, profile: int) -> None:
        cost, _, key, node, step, landed, passing = waiting
        numbers, made, trail = node
        cost -= passing
        focus = NO_FOCUS
        if step:
            i, j, run, rest, focus = step
            changed = list(numbers)
            changed[i], changed[j] = rest, landed
            numbers, trail = tuple(changed), (trail, i, j, len(run))
            node = (numbers, made + 1, trail)
        self.expanded.append(node)
        if cost < self.least_cost:
            self.least_cost = cost

        columns, seen, due, queues = self.columns, self._seen, self._due, self._queues
        costs, keys, profiles, joins = columns.cost, columns.key, columns.profile, columns.joins
        tops, repeats, repeat = columns.top, self._repeats, columns.weights.repeat
        offered, moves = steps(columns, numbers, focus, self._focused)
        passing = offered * columns.weights.end_rank
        cost += columns.weights.move + passing
        for step in moves:
            i, j, run, rest, _ = step
            source, target = numbers[i], numbers[j]
            landed = joins.get((target, run)) or columns.join(target, run)
            new_key = key - keys[source] - keys[target] + keys[rest] + keys[landed]
            if new_key in seen:
                continue
            if not new_key:
                self.win = (trail, i, j, len(run))
                return
            seen.add(new_key)
            new_cost = cost - costs[source] - costs[target] + costs[rest] + costs[landed]
            new_profile = (
                profile
                + (profiles[rest] - profiles[source] << _PROFILE_BITS * i)
                + (profiles[landed] - profiles[target] << _PROFILE_BITS * j)
            )
            toll = 0.0
            if repeat:
                arrival = keys[rest] + (new_profile << 12 | run[0] << 6 | tops[target])
                times = repeats.get(arrival, 0)
                repeats[arrival] = times + 1
                toll = repeat * sqrt(times)
                new_cost += toll
            child = (new_cost, -len(seen), new_key, node, step, landed, passing + toll)
            queue = queues.get(new_profile)
            if queue is None:
                queue = queues[new_profile] = []
            heappush(queue, child)
            if queue[0] is child:
                new_cost += columns.weights.variety * sqrt(self._visits.get(new_profile, 0))
                due[new_profile] = new_cost
                heappush(self._turns, (new_cost, new_profile))

"""Growing a pool: each deal in turn is solved and graded. Nothing here depends on the clock."""

from contextlib import closing
from functools import partial
from itertools import count, islice

from haven.engine.plan import finish
from haven.engine.rules import find_rules
from haven.pools.daily import DAYS, daily_list
from haven.pools.errors import PoolError
from haven.pools.store import StoredPool
from haven.pools.workers import Report, in_order
from haven.solver.proving import UNDECIDED, Finding, prove
from haven.solver.solve import search_for

CALIBRATION = 100  # The winnable deals up to this number fix the grades, a third in each.
_SAVE_EVERY = 25


def grow(pool: StoredPool, target: int, jobs: int, report: Report) -> None:
    """Try further deals until `target` are won, saving along the way and when interrupted."""
    search_for(pool.rules)  # Refuses a game before any process starts.
    if pool.retry_from:
        _retry(pool, jobs, report)
    work = partial(examine, pool.rules.id, pool.states)
    saved = len(pool.marks)
    with closing(in_order(work, count(saved + 1), jobs)) as findings:
        try:
            if not pool.cuts:
                first = []
                for finding in islice(findings, CALIBRATION):
                    first.append(finding)
                    report(f"{pool.rules.id}: setting the grades, deal {len(first)}")
                pool.cuts = _cuts(first, pool.states)
                for finding in first:
                    _add(pool, finding)
            while (won := pool.record()["won"]) < target:
                report(f"{pool.rules.id}: {won:,} of {target:,} won")
                if len(pool.marks) >= saved + _SAVE_EVERY:
                    pool.save(saved)
                    saved = len(pool.marks)
                _add(pool, next(findings))
        finally:
            if len(pool.marks) > saved:
                pool.save(saved)
    if pool.record()["won"] >= DAYS and pool.daily() is None:
        pool.save_daily(daily_list(pool.index(), pool.rules.id))


def _retry(pool: StoredPool, jobs: int, report: Report) -> None:
    """Try the undecided deals again, after the budget was raised."""
    first = saved = pool.retry_from
    numbers = [n for n in range(first, len(pool.marks) + 1) if pool.marks[n - 1] == UNDECIDED]
    with closing(in_order(partial(examine, pool.rules.id, pool.states), numbers, jobs)) as findings:
        try:
            for number, finding in zip(numbers, findings):
                report(f"{pool.rules.id}: trying deal {number:,} of {len(pool.marks):,} again")
                pool.lines[number - 1] = finding.line
                mark = finding.graded(pool.cuts)
                pool.marks = pool.marks[: number - 1] + mark + pool.marks[number:]
                pool.retry_from = number + 1
                if number >= saved + _SAVE_EVERY:
                    pool.save(saved - 1)
                    saved = number
            pool.retry_from = 0
        finally:
            pool.save(saved - 1)


def examine(game: str, states: int, number: int) -> Finding:
    return finish(prove(find_rules(game), number, states))


def _cuts(findings: list[Finding], states: int) -> list[float]:
    eases = sorted(finding.ease for finding in findings if finding.line)
    if len(eases) < 3:
        raise PoolError(
            f"A budget of {states:,} states wins only {len(eases)} of the first {len(findings)}"
            " deals, too few to set the grades; raise --states"
        )
    return [eases[len(eases) // 3], eases[2 * len(eases) // 3]]


def _add(pool: StoredPool, finding: Finding) -> None:
    pool.lines.append(finding.line)
    pool.marks += finding.graded(pool.cuts)

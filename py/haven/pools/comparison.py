"""Sets a pool's grades against measures that had no part in making them."""

from functools import partial
from statistics import fmean

from haven.coach.hints.guesses import useful_moves
from haven.engine.deal import deal
from haven.engine.rules import find_rules
from haven.pools.audit import spread
from haven.pools.store import StoredPool
from haven.pools.workers import Report, in_order
from haven.solver.novice import progress
from haven.storage.history import History

_MOST_STEPS = 300


def compare(
    pool: StoredPool, grade: str, sample: int, jobs: int, report: Report
) -> dict[str, float] | None:
    """How the page's guesses fare on a sample of one grade, and its mean line."""
    numbers = pool.index().numbers(grade)
    if not numbers:
        return None
    reached = []
    for share in in_order(partial(follow_guesses, pool.rules.id), spread(numbers, sample), jobs):
        reached.append(share)
        report(f"{pool.rules.id}: {len(reached):,} {grade} deals played")
    return {
        "deals": len(numbers),
        "played": len(reached),
        "guesses_progress": round(fmean(reached), 3),
        "guesses_won": round(reached.count(1) / len(reached), 3),
        "line_moves": round(fmean(len(pool.line(n)) for n in numbers), 1),
    }


def follow_guesses(game: str, number: int) -> float:
    """How far a deal gets, from 0 to 1, when every move is the hint given without a solver."""
    start = deal(find_rules(game), number)
    history = History(start)
    while history.cursor < _MOST_STEPS and (moves := useful_moves(history, 1)):
        history.act(moves[0], with_autoplay=True)
    return progress(start, history.position)

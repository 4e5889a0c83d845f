"""Spider: a lossy search that finds wins, in turns with a complete one that also proves losses.

With one deck the complete search works alone.
"""

from itertools import combinations

from haven.engine.cards import SUITS
from haven.engine.moves import Move
from haven.engine.position import Position
from haven.engine.rules import ANY_SUIT, SUIT_RUN, WHOLE_RUNS
from haven.solver.core import GAVE_UP, Budget, Failure, Search
from haven.solver.spider.complete import CompleteSearch
from haven.solver.spider.finder import find_win
from haven.solver.spider.layout import layout_of, rows_of
from haven.solver.support import ANY_TABLE, DEALS_ROWS, NO_CELLS, Support

SUPPORT: Support = {
    **ANY_TABLE,
    **NO_CELLS,
    **DEALS_ROWS,
    "decks": [1, 2],
    # Three suits do not fill the foundations, so an empty table would not be a won one.
    "suits": ["".join(suits) for count in (1, 2, 4) for suits in combinations(SUITS, count)],
    "build": [ANY_SUIT],
    "lifts": [SUIT_RUN],
    "kings_only": [False],
    "home": [WHOLE_RUNS],
}

# By the number of deals left: the states that the finder has first, in which it wins most tables;
# and after those, the complete search's states for each of the finder's.
_TURNS = ((300, 1.0), (12_000, 1.0), (12_000, 0.5), (12_000, 0.5), (12_000, 0.01))


def search(position: Position, budget: Budget) -> Search:
    layout, rows = layout_of(position), rows_of(position)
    prover = CompleteSearch(layout, rows, budget)
    complete = prover.search()
    if position.rules.decks == 1:
        return (yield from complete)
    head_start, share = _TURNS[min(len(rows), len(_TURNS) - 1)]
    # The fewer the suits, the narrower the search that is likely to win.
    scale = len(position.rules.suits) / 4
    finder = find_win(layout, rows, budget, scale)
    running = [finder, complete]
    owed = -head_start * share  # states that the complete search is behind its share
    while running:
        current = running[-1] if owed >= 0 else running[0]
        before = budget.states
        try:
            next(current)
        except StopIteration as stop:
            outcome: list[Move] | Failure = stop.value
            running.remove(current)
            if outcome is not GAVE_UP:
                if complete in running:
                    yield from prover.release()
                return outcome
        owed += (budget.states - before) * (share if current is finder else -1)
        yield
    if current is complete and not budget.spent:  # It may have taken the finder's memory.
        return (yield from find_win(layout, rows, budget, scale))
    return GAVE_UP

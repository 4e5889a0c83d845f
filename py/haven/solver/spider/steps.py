"""The moves that the search for a win tries: whole runs, and splits that make a longer run.

A shift takes a run from one card of the next rank to another of the wrong suit, or to a gap. That
gains nothing by itself, and the orders of several shifts multiply. So a focused search shifts a
run only if the card beneath can then move or be joined in suit, and its next move is from or to
that column: the focus.
"""

from haven.solver.spider.columns import Columns

NO_FOCUS = -1

Step = tuple[int, int, bytes, int, int]  # source, target, cards, what stays, the next focus


def steps(
    columns: Columns, numbers: tuple[int, ...], focus: int, focused: bool
) -> tuple[int, list[Step]]:
    """If `focused`, how many gaps and ranks the table offers a place on; and the moves to try."""
    tops, runs, rests, splits = columns.top, columns.run, columns.rests, columns.splits
    by_rank: list[tuple[int, ...]] = [()] * 15
    ends = 0  # a bit for each column's last card
    for j, column in enumerate(numbers):
        top = tops[column]
        by_rank[top & 15] += (j,)
        ends |= 1 << top
    offered = len(by_rank[0]) + 13 - by_rank[2:].count(()) if focused else 0
    gap = by_rank[0][:1]
    moves = []
    for i, column in enumerate(numbers):
        run = runs[column]
        if not run:
            continue
        targets = by_rank[(run[0] & 15) + 1] + gap
        if targets and focus != NO_FOCUS and focus != i:
            targets = (focus,) if focus in targets else ()
        if targets:
            rest = rests.get(column)
            if rest is None:
                rest = rests[column] = columns.rest(column, len(run))
            linked = focused and columns.links[column]
            for j in targets:
                if not linked or tops[numbers[j]] == run[0] + 1:
                    moves.append((i, j, run, rest, NO_FOCUS))
                elif has_use(columns, numbers, rest, by_rank, j):
                    moves.append((i, j, run, rest, i))
        if splits[column] & ends:
            for kept, card in enumerate(run[:-1], 1):
                for j in by_rank[card & 15]:
                    if (
                        tops[numbers[j]] == card
                        and len(runs[numbers[j]]) > kept
                        and focus in (NO_FOCUS, i, j)
                    ):
                        rest = columns.rest(column, len(run) - kept)
                        moves.append((i, j, run[kept:], rest, NO_FOCUS))
    return offered, moves


def has_use(
    columns: Columns,
    numbers: tuple[int, ...],
    bared: int,
    by_rank: list[tuple[int, ...]],
    taken: int,
) -> bool:
    """Whether the end of the column `bared` could move or be joined, once `taken` is covered."""
    runs = columns.run
    run = runs[bared]
    if not run or by_rank[(run[0] & 15) + 1] or by_rank[0] not in ((), (taken,)):
        return True
    child = run[-1] - 1
    for column in numbers:  # noqa: SIM110 - an inner loop, where any() is slow
        if child in runs[column]:
            return True
    return False

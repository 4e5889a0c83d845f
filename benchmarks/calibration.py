"""Whether stated chances are true: for each tenth of them, what was said and how often it won."""

from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import mean

from benchmarks.report import Row, at_most

_POINTS = 4
_LEAST_GAMES = 500  # that a tenth needs, or it is pooled with its neighbours

Stated = tuple[list[float], bool]  # the chances that a game was given, and whether it was won


def calibration_rows(games: Sequence[Stated]) -> Iterator[Row]:
    """The margin is what luck alone allows, at 95%, if the stated chances are true.

    A game's decisions share its result, so they count as one draw.
    """
    for tenths in pooled_tenths(games):
        stated = _within(games, tenths)
        count = sum(len(chances) for chances, _ in stated)
        said = 100 * sum(sum(chances) for chances, _ in stated) / count
        won = 100 * sum(len(chances) * result for chances, result in stated) / count
        spread = sum(len(it) ** 2 * mean(it) * (1 - mean(it)) for it, _ in stated)
        measure = (
            f"  {10 * tenths.start}-{10 * tenths.stop}%: "
            f"said {said:.1f} ± {196 * sqrt(spread) / count:.1f}, won {won:.1f}, "
            f"in {len(stated):,} games"
        )
        yield at_most(measure, abs(won - said), _POINTS, "points", 1)


def pooled_tenths(games: Sequence[Stated]) -> list[range]:
    """From the lowest up. Rare tenths at the top join the pool below them."""
    starts = [0]
    for stop in range(1, 10):
        below, above = range(starts[-1], stop), range(stop, 10)
        if min(len(_within(games, below)), len(_within(games, above))) >= _LEAST_GAMES:
            starts.append(stop)
    return list(map(range, starts, [*starts[1:], 10]))


def _within(games: Sequence[Stated], tenths: range) -> list[Stated]:
    return [
        (kept, won)
        for chances, won in games
        if (kept := [chance for chance in chances if min(int(chance * 10), 9) in tenths])
    ]

"""The score and the moves of the coach's wins in Pyramid and TriPeaks, in each way that it plays.

Fair plays random shuffles. Seeing plays the winnable ones among the first of those, through the
app with autoplay off and a worker that is ready. Status 1 means a missed target.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import mean

from benchmarks.report import (
    Row,
    at_most,
    mean_and_margin,
    percentile,
    print_table,
    share_and_margin,
)
from haven.cli import arguments
from haven.engine.deal import deal
from haven.engine.moves import Move, play, replay
from haven.engine.plan import finish
from haven.engine.points import plays_for_points
from haven.engine.position import Position
from haven.engine.rules import VARIANTS, Rules
from haven.engine.view import View
from haven.fair.player import think
from haven.pools import store
from haven.site.paths import WEB
from haven.solver.searches import SEARCHES
from haven.solver.solve import solve
from haven.storage.history import History
from tests.support.scores import score_of
from tests.support.tab import Tab

_GAMES = {rules.id: rules for rules in VARIANTS if plays_for_points(rules)}
_FIRST_DEAL = 1_600_000_001  # beyond every pool; nothing was tuned on these
_DECISION_MS = 50  # three frames

_Win = tuple[Position, list[Move]]


def fair_game(position: Position, milliseconds: list[float]) -> list[Move]:
    """Each decision's processor time is added to `milliseconds`."""
    moves, seen = list[Move](), set(position.waste)
    while not position.is_won():
        began = time.process_time()
        line = finish(think(View(position, seen), SEARCHES)).line
        milliseconds.append(1000 * (time.process_time() - began))
        if not line:
            break
        for move in line:
            position = play(position, move)
            seen.update(position.waste)
        moves += line
    return moves


def _by_hints(tab: Tab) -> History:
    history: History = tab.win_by_hints().app.history
    return history


def _by_show_me(tab: Tab) -> History:
    history: History = tab.press("show-me").press("answer", "yes").settle(200_000).app.history
    return history


def _by_solution(tab: Tab) -> History:
    history: History = tab.press("solution").settle().app.mode.history
    return history


def seeing_game(rules: Rules, number: int, way: Callable[[Tab], History]) -> _Win:
    tab = Tab(f"{rules.id}/{number}", worker=True, autoplay="off").settle()
    return deal(rules, number), [move for entry in way(tab).entries for move in entry.moves()]


def _row(measure: str, wins: Sequence[_Win]) -> Row:
    if not wins:
        return Row(f"  {measure}", "no win")
    score, moves = mean_and_margin([score_of(*it) for it in wins]), mean(len(it[1]) for it in wins)
    return Row(f"  {measure}: score, moves, of {len(wins):,}", f"{score}, {moves:.1f}")


def report(rules: Rules, numbers: range, seeing: int) -> Iterator[Row]:
    times: list[float] = []
    games = [(start := deal(rules, number), fair_game(start, times)) for number in numbers]
    won = [replay(*game).is_won() for game in games]
    yield Row(f"{rules.id}: won in Fair, of {len(games):,}", share_and_margin(won))
    yield _row("Fair", [game for game, is_won in zip(games, won) if is_won])
    yield at_most("  a fair decision: 99th percentile", percentile(times, 99), _DECISION_MS, "ms")

    solved = ((number, solve(deal(rules, number)).line) for number in numbers)
    first = dict(islice((it for it in solved if it[1]), seeing))
    yield _row("the solver's first win", [(deal(rules, it), line) for it, line in first.items()])
    for name, way in (("Hint", _by_hints), ("Show me", _by_show_me), ("Solution", _by_solution)):
        yield _row(f"Seeing, {name}", [seeing_game(rules, number, way) for number in first])
    pool = store.load(rules, WEB / "pools")
    yield _row("the pool", [(deal(rules, it), pool.line(it)) for it in pool.index().numbers()])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scores", description=__doc__)
    add = parser.add_argument
    add("--game", action="append", choices=_GAMES, help="may be repeated (both)")
    add("--deals", type=arguments.count, default=1000, help="for Fair (1000)")
    add("--seeing", type=arguments.count, default=20, help="winnable deals for Seeing (20)")
    add("--first", type=arguments.count, default=_FIRST_DEAL, help="the first deal's number")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.deals)
    games = [_GAMES[game] for game in options.game or _GAMES]
    rows = (row for rules in games for row in report(rules, numbers, options.seeing))
    return 0 if print_table(rows) else 1


if __name__ == "__main__":
    sys.exit(main())

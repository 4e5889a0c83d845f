"""Plays out what Review calls mistakes, beside its better plans. Status 1 means a missed target."""

import argparse
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from random import Random
from statistics import mean, stdev

from benchmarks.report import Row, print_table
from haven.cli import arguments
from haven.coach.review.luck_and_cost import Turns
from haven.engine.deal import deal
from haven.engine.moves import Move, play, replay
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.rules import VARIANTS, Rules, find_rules
from haven.engine.view import CERTAIN, MISTAKE, View
from haven.fair.player import judge, think
from haven.fair.training.columns.playouts import Playouts
from haven.solver.searches import SEARCHES
from tests.support.fair import novice_line, reshuffled

_FIRST_DEAL = 1_800_000_001
_CASES_A_GAME = 2
_GAMES = [rules.id for rules in VARIANTS if not rules.face_up]

# Whether a game is won, from a position, the stock's cards that were seen, and the first moves.
Wins = Callable[[Position, frozenset[int], Sequence[Move]], bool]


@dataclass(frozen=True)
class Case:
    """`seen` holds the cards of the stock that had been seen, and `cost` is in points."""

    position: Position
    seen: frozenset[int]
    move: Move
    better: tuple[Move, ...]
    cost: float


def mistakes_in(game: str, number: int) -> Iterator[Case]:
    """Those of the novice that grades the pools. Once no card is unseen, a mistake is proved."""
    position, seen = deal(find_rules(game), number), frozenset[int]()
    turns, path = Turns(position), []
    for move in novice_line(game, number, most=1000):
        path.append((position, seen | set(position.stock[position.face_down("s") :])))
        position = play(position, move)
        seen |= set(position.waste)
        if turn := turns.add(move):
            for slip in finish(judge(*turn, SEARCHES)).slips:
                if slip.cost >= MISTAKE:
                    cost = 100 * slip.cost / CERTAIN
                    yield Case(*path[slip.at], turn[1][slip.at], slip.better.line, cost)
            path = []


def cases_of(game: str, numbers: range) -> Iterator[Case]:
    for number in numbers:
        found = list(mistakes_in(game, number))
        yield from Random(number).sample(found, min(len(found), _CASES_A_GAME))


def player_for(rules: Rules) -> Wins:
    """Pyramid and TriPeaks have no compiled twin."""
    if rules.shape:
        return shipped_player_wins
    playouts = Playouts(rules)
    return lambda position, _, line: playouts.wins(replay(position, line))


def shipped_player_wins(position: Position, seen: frozenset[int], line: Sequence[Move]) -> bool:
    while line:
        for move in line:
            position = play(position, move)
            seen |= set(position.waste)
        line = finish(think(View(position, seen), SEARCHES)).line
    return position.is_won()


def measured_cost(case: Case, wins: Wins, pairs: int, random: Random) -> float:
    """In points. Both plans are played on each shuffle of the unseen cards."""
    lead = 0
    for _ in range(pairs):
        position = reshuffled(case.position, case.seen, random)
        lead += wins(position, case.seen, case.better)
        lead -= wins(position, case.seen, [case.move])
    return 100 * lead / pairs


def report(game: str, options: argparse.Namespace) -> Iterator[Row]:
    wins, random = player_for(find_rules(game)), Random(options.first)
    numbers = range(options.first, options.first + options.deals)
    cases = list(islice(cases_of(game, numbers), options.cases))
    if not cases:
        yield Row(f"{game}: no mistake in {options.deals} games", "")
        return
    costs = [measured_cost(case, wins, options.pairs, random) for case in cases]
    less = sum(cost > 0 for cost in costs)
    figure = f"{less} of {len(cases)}"
    yield Row(f"{game}: mistakes that won less", figure, "90%", less >= 0.9 * len(cases))
    said, measured = mean(case.cost for case in cases), mean(costs)
    margin = 1.96 * stdev(costs) / sqrt(len(costs)) if len(costs) > 1 else 0
    figure = f"{said:.1f}, {measured:.1f} ± {margin:.1f}"
    met = abs(said - measured) <= measured / 4
    yield Row("  mean cost in points: said, measured", figure, "a quarter", met)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mistakes", description=__doc__)
    add = parser.add_argument
    add("--game", action="append", choices=_GAMES, help="may be repeated (all that hide cards)")
    add("--cases", type=arguments.count, default=40, help="for each variant (40)")
    add("--deals", type=arguments.count, default=120, help="the most to look for them in (120)")
    add("--pairs", type=arguments.count, default=150, help="of playouts for each case (150)")
    add("--first", type=arguments.count, default=_FIRST_DEAL, help="the first deal's number")
    options = parser.parse_args()
    rows = (row for game in options.game or _GAMES for row in report(game, options))
    return 0 if print_table(rows) else 1


if __name__ == "__main__":
    sys.exit(main())

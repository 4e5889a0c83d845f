"""Plays random shuffles with the fair player, without undo. Status 1 means a missed target.

Games are kept in a file as they end, so a run goes on where it stopped.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import partial
from statistics import mean

from benchmarks.calibration import calibration_rows
from benchmarks.kept import Result, edition, fair_files, kept
from benchmarks.report import Row, mean_and_margin, percentile, print_table, share_and_margin
from haven.cli import arguments
from haven.coach.hints.guesses import useful_moves
from haven.engine.deal import deal
from haven.engine.moves import play
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.rules import VARIANTS, VEGAS, find_rules
from haven.engine.view import View
from haven.fair.player import think
from haven.solver.searches import SEARCHES
from haven.storage.history import History

_GAMES = [rules.id for rules in VARIANTS if not rules.face_up]
_MUST_WIN = {
    "easthaven": 47,
    "klondike1": 73,
    "klondike3": 48,
    "spider1": 98,
    "spider2": 83,
    "spider4": 50,
}
_FIRST_DEAL = 1_500_000_001  # beyond every pool; the trainer shuffles for itself
_MOST_GUESSES = 300
_NOT_PLAY = {"judge", "par", "rollout", "training"}  # modules of `fair` that choose no line


@dataclass(frozen=True)
class Game:
    """The stated chance and the processor time of each decision. Proved chances are left out.

    `paid` is how many cards went home, in a game that pays for each.
    """

    number: int
    won: bool
    chances: list[float]
    milliseconds: list[float]
    paid: int = 0


def play_game(game: str, number: int) -> Result:
    position = deal(find_rules(game), number)
    seen, chances, milliseconds = set(position.waste), [], []
    while not position.is_won():
        began = time.process_time()
        decision = finish(think(View(position, seen), SEARCHES))
        milliseconds.append(round(1000 * (time.process_time() - began), 1))
        if not decision.line:
            break
        if not decision.proved:
            chances.append(round(decision.chance, 4))
        for move in decision.line:
            position = play(position, move)
            seen.update(position.waste)
    # Where the fair player has no plan, the page's hints go on as guesses.
    paid = _guessed_on(position).cards_home() if position.rules.scoring == VEGAS else 0
    return asdict(Game(number, position.is_won(), chances, milliseconds, paid))


def _guessed_on(position: Position) -> Position:
    """Where the page's guesses lead."""
    history = History(position)
    while history.cursor < _MOST_GUESSES and (moves := useful_moves(history, 1)):
        history.act(moves[0], with_autoplay=True)
    return history.position


def games_of(game: str, numbers: range, jobs: int) -> list[Game]:
    name = f"fair/{game}-{edition(fair_files(game, without=_NOT_PLAY))}"
    return [Game(**each) for each in kept(name, partial(play_game, game), numbers, jobs)]


def report(game: str, games: list[Game]) -> Iterator[Row]:
    wins, target = [each.won for each in games], _MUST_WIN.get(game, 0)
    measure, met = f"{game}: won, of {len(games):,}", 100 * mean(wins) >= target
    yield Row(measure, share_and_margin(wins), f"{target}%" if target else "", met)
    rules = find_rules(game)
    if rules.scoring == VEGAS:
        yield Row("  cards home, a deal", mean_and_margin([each.paid for each in games]))
    times = [each for played in games for each in played.milliseconds]
    yield Row("  a decision: median, 95th percentile", _spread(times, 0, "ms"))
    totals = [sum(each.milliseconds) / 1000 for each in games]
    yield Row("  a game: median, 95th percentile", _spread(totals, 1, "s"))
    yield from calibration_rows([(each.chances, each.won) for each in games])


def _spread(values: list[float], digits: int, unit: str) -> str:
    return f"{percentile(values, 50):.{digits}f}, {percentile(values, 95):.{digits}f} {unit}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fair", description=__doc__)
    add = parser.add_argument
    add("--game", action="append", choices=_GAMES, help="may be repeated (all that hide cards)")
    add("--deals", type=arguments.count, default=2000, help="for each variant (2000)")
    add("--first", type=arguments.count, default=_FIRST_DEAL, help="the first deal's number")
    add("--jobs", type=arguments.count, default=2, help="processes (2)")
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.deals)
    rows = (
        row
        for game in options.game or _GAMES
        for row in report(game, games_of(game, numbers, options.jobs))
    )
    return 0 if print_table(rows) else 1


if __name__ == "__main__":
    sys.exit(main())

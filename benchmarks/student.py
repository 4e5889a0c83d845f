"""Plays random shuffles with the student, who knows only the ideas. Status 1 means a missed target.

Games are kept in a file as they end, so a run goes on where it stopped.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean

import haven.ideas
from benchmarks.kept import Result, edition, kept
from benchmarks.report import Row, mean_and_margin, print_table, share_and_margin
from haven.cli import arguments
from haven.engine.deal import deal
from haven.engine.moves import Move, play
from haven.engine.position import Position
from haven.engine.rules import VARIANTS, VEGAS, find_rules
from haven.engine.view import View
from haven.ideas.games import ideas_of
from haven.ideas.student import DEPTH, Student
from haven.storage.score import CARD_PAYS

GAMES = [rules.id for rules in VARIANTS]
_MUST_WIN = {"easthaven": 30, "klondike1": 50, "spider1": 80, "spider2": 35}
_FIRST_DEAL = 1_500_000_001  # as for the fair player


class StudentGame:
    """The student is shown only views. `turns` plays, and leaves `position` at the end."""

    def __init__(self, student: Student, position: Position) -> None:
        self._student, self.position, self.seen = student, position, set(position.waste)

    def turns(self) -> Iterator[tuple[Position, list[Move]]]:
        """Each view's table and the plan for it, before that is played."""
        while line := self._student.plan(table := View(self.position, self.seen).table):
            yield table, line
            for move in line:
                self.position = play(self.position, move)
                self.seen.update(self.position.waste)

    def finished(self) -> "StudentGame":
        for _ in self.turns():
            pass
        return self

    def dollars(self) -> int:
        return CARD_PAYS * self.position.cards_home() - self.position.rules.cards


def _play(game: str, depth: int, number: int) -> Result:
    rules, began = find_rules(game), time.process_time()
    end = StudentGame(Student(ideas_of(rules), depth), deal(rules, number)).finished()
    seconds = round(time.process_time() - began, 3)
    return {"number": number, "won": end.position.is_won(), "dollars": end.dollars(), "s": seconds}


def report(game: str, options: argparse.Namespace) -> Iterator[Row]:
    code = edition(sorted(Path(haven.ideas.__file__).parent.rglob("*.py")))
    name, work = f"student/{game}-{options.depth}-{code}", partial(_play, game, options.depth)
    games = kept(name, work, range(options.first, options.first + options.deals), options.jobs)
    wins, target = [each["won"] for each in games], _MUST_WIN.get(game, 0)
    measure, met = f"{game}: won, of {len(games):,}", 100 * mean(wins) >= target
    yield Row(measure, share_and_margin(wins), f"{target}%" if target else "", met)
    if find_rules(game).scoring == VEGAS:
        yield Row("  dollars a deal", mean_and_margin([each["dollars"] for each in games]))
    yield Row("  processor time a game", f"{mean(each['s'] for each in games):.2f} s")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.student", description=__doc__)
    add = parser.add_argument
    add("--game", action="append", choices=GAMES, help="may be repeated (all)")
    add("--deals", type=arguments.count, default=300, help="for each variant (%(default)s)")
    add("--first", type=arguments.count, default=_FIRST_DEAL, help="the first deal's number")
    add("--depth", type=arguments.count, default=DEPTH, help="moves to look ahead (%(default)s)")
    add("--jobs", type=arguments.count, default=1, help="processes (%(default)s)")
    options = parser.parse_args()
    rows = (row for game in options.game or GAMES for row in report(game, options))
    return 0 if print_table(rows) else 1


if __name__ == "__main__":
    sys.exit(main())

"""What each idea gains, by playing on to the end with it and without it.

Status 1 means that an idea was shown to lose. The time goes to the ideas that are still in doubt.
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from math import inf, sqrt
from random import Random
from statistics import mean

from benchmarks import cell_gains
from benchmarks.cited_gains import where_cited
from benchmarks.mistakes import Wins, shipped_player_wins
from benchmarks.report import Row, print_table
from benchmarks.student import GAMES, StudentGame
from haven.cli import arguments
from haven.engine.deal import deal
from haven.engine.moves import DEAL, replay
from haven.engine.position import Position
from haven.engine.rules import VEGAS, Rules, find_rules
from haven.fair.training.columns.playouts import Playouts
from haven.ideas.explain import whys_for
from haven.ideas.games import ideas_of
from haven.ideas.student import Student
from tests.support.fair import reshuffled

_FIRST_DEAL = 1_600_000_001
_EXPANSIONS = 8  # of the compiled twin, for a decision
_PAIRS = 12  # of its games, for a case
_SETTLED = 1.7  # margins from 0. It is asked after every deal, so one margin would be too few.
_LEAST_DEALS = 15  # with a case, before it is asked

Gains = dict[str, list[float]]  # by idea, in each case of one deal
Trial = Callable[[Mapping[str, Student], int], Gains]  # by the ideas in doubt, and a deal's number
_OnADeal = Callable[[Student, Mapping[str, Student], Position, Random], Gains]


def at_each_choice(
    playouts: Playouts,
    student: Student,
    without: Mapping[str, Student],
    start: Position,
    random: Random,
) -> Gains:
    """A case is the student's next move, and a tempting move that a hint would say breaks the idea.

    No net has a part in choosing them. The fair player's twin then plays on from both.
    """
    game, gains = StudentGame(student, start), {idea: list[float]() for idea in without}
    for table, line in game.turns():
        whys = [why for why in whys_for(table, line) if why.idea in without]
        if not whys:
            continue
        shuffles = [reshuffled(game.position, game.seen, random) for _ in range(_PAIRS)]
        moves = [at for at, move in enumerate(line) if move != DEAL] or [len(line)]
        kept = sum(playouts.wins(replay(it, line[: moves[0] + 1])) for it in shuffles)
        for idea, broken in {why.idea: why.against for why in reversed(whys)}.items():
            lost = kept - sum(playouts.wins(replay(it, broken)) for it in shuffles)
            gains[idea].append(100 * lost / _PAIRS)
    return gains


def over_a_game(
    student: Student, without: Mapping[str, Student], start: Position, _: Random
) -> Gains:
    """A case is a deal, which each student plays to its end."""
    with_all = _result(StudentGame(student, start).finished())
    return {
        idea: [with_all - _result(StudentGame(other, start).finished())]
        for idea, other in without.items()
    }


def _result(end: StudentGame) -> int:
    return end.dollars() if end.position.rules.scoring == VEGAS else 100 * end.position.is_won()


def trial_for(rules: Rules, method: str) -> tuple[Trial, str]:
    """With its unit."""
    student, unit = Student(ideas_of(rules)), "dollars" if rules.scoring == VEGAS else "points"

    def on_a_deal(trial: _OnADeal) -> Trial:
        return lambda without, number: trial(student, without, deal(rules, number), Random(number))

    def cited(wins: Wins) -> Trial:
        return lambda without, number: where_cited(wins, rules, number, without)

    if rules.cells:
        return on_a_deal(cell_gains.by_the_solver), cell_gains.UNIT
    if method == "whole" or (rules.passes and method == "choice"):
        return on_a_deal(over_a_game), unit + " a deal"
    if rules.shape:
        return cited(shipped_player_wins), "points a slip"
    playouts = Playouts(rules, _EXPANSIONS)
    playouts.wins(deal(rules, 1))  # Compiling is no part of the time allowed.
    if method == "choice":
        return on_a_deal(partial(at_each_choice, playouts)), "points a choice"
    return cited(lambda start, _, line: playouts.wins(replay(start, line))), "points a slip"


def estimate(deals: Sequence[Sequence[float]]) -> tuple[float, float]:
    """The mean gain of a case, and its 95% margin. Cases of one deal are alike."""
    cases, free = [gain for each in deals for gain in each], len(deals) - 1
    gain = mean(cases or [0])
    if free < 3:
        return gain, inf
    spread = sum((sum(each) - gain * len(each)) ** 2 for each in deals)
    errors = 1.96 + 2.4 / free + 3.5 / free**2  # Student's t, nearly
    return gain, errors * sqrt(spread * len(deals) / free) / len(cases)


def _is_settled(deals: Sequence[Sequence[float]]) -> bool:
    gain, margin = estimate(deals)
    return len(deals) >= _LEAST_DEALS and abs(gain) > _SETTLED * margin


def report(rules: Rules, options: argparse.Namespace) -> Iterator[Row]:
    ideas = ideas_of(rules)
    without = {
        idea.id: Student([it for it in ideas if it is not idea])
        for idea in ideas
        if not options.idea or idea.id in options.idea
    }
    if not without:
        return
    trial, unit = trial_for(rules, options.method)
    found = {idea: list[list[float]]() for idea in without}
    stop = time.process_time() + options.seconds
    for number in count(options.first):
        gains = trial(without, number)
        for idea, cases in gains.items():
            found[idea] += [cases] * bool(cases)
            if _is_settled(found[idea]):
                del without[idea]
        if not without or time.process_time() > stop:
            break
    yield Row(f"{rules.id}: {unit}, with a 95% interval", "")
    for idea, deals in found.items():
        gain, margin = estimate(deals)
        measure = f"  {idea}, in {sum(map(len, deals)):,} cases"
        target = "above 0" if abs(gain) > margin else ""  # Otherwise nothing is shown either way.
        figure = f"{gain:+.1f} ± {margin:.1f}" if margin < inf else "too few"
        yield Row(measure, figure, target, gain + margin >= 0)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.idea_gains", description=__doc__)
    add = parser.add_argument
    add("--game", action="append", choices=GAMES, help="may be repeated (all)")
    add("--idea", action="append", help="only this id; may be repeated")
    add("--method", choices=("choice", "whole", "cited"), default="choice", help="(%(default)s)")
    add("--seconds", type=arguments.count, default=60, help="for each variant (%(default)s)")
    add("--first", type=arguments.count, default=_FIRST_DEAL, help="the first deal's number")
    options = parser.parse_args()
    games = [find_rules(game) for game in options.game or GAMES]
    known = {idea.id for rules in games for idea in ideas_of(rules)}
    if unknown := set(options.idea or ()) - known:
        parser.error(f"none of these games has the idea {min(unknown)}")
    return 0 if print_table(row for rules in games for row in report(rules, options)) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Plays the same deals with and without each strategy tip. docs/tips.md has the method."""

import argparse
from collections.abc import Sequence
from hashlib import blake2b
from math import sqrt
from statistics import mean, stdev

from benchmarks.tips_habits import Habits, habits_of, options
from haven.cli import arguments
from haven.engine.autoplay import autoplay
from haven.engine.deal import deal
from haven.engine.moves import DEAL, Move, play
from haven.engine.position import Position
from haven.engine.rules import VEGAS, Rules, find_rules

GAMES = ("yukon", "vegas1", "vegas3", "pyramid", "tripeaks")
_FIRST_DEAL = 1_600_000_001


def _lot(number: int, position: Position, move: Move) -> float:
    """From 0 to 1, and fixed for the deal: two games part only where their habits differ."""
    card = position.pile(move.source)[-move.count]
    digest = blake2b(f"{number} {card} {move.target} {move.mate}".encode(), digest_size=4).digest()
    return int.from_bytes(digest) / 2**32


def choose(position: Position, habits: Habits, number: int) -> Move | None:
    """Any move beats turning the stock, unless a habit is against it. A lot breaks a tie."""

    def worth(move: Move) -> float:
        if move == DEAL:
            return 0
        merits = sum(weight * merit(position, move) for weight, merit in habits.values())
        return 1 + merits + _lot(number, position, move) / 1000

    moves = options(position)
    return moves[0] if len(moves) == 1 else max(moves, key=worth, default=None)


def last_position(rules: Rules, number: int, habits: Habits) -> Position:
    position = deal(rules, number)
    while True:
        _, position = autoplay(position)
        if position.is_won() or (move := choose(position, habits, number)) is None:
            return position
        position = play(position, move)


def outcomes(rules: Rules, numbers: range, habits: Habits) -> list[int]:
    """For each deal, the dollars that it makes in Vegas, and elsewhere 100 for a win."""
    ends = [last_position(rules, number, habits) for number in numbers]
    if rules.scoring == VEGAS:
        return [5 * end.cards_home() - rules.cards for end in ends]
    return [100 * end.is_won() for end in ends]


def gain(with_tip: Sequence[int], without: Sequence[int]) -> str:
    """The mean over pairs of games, and its 95% interval."""
    gains = [one - other for one, other in zip(with_tip, without)]
    return f"{mean(gains):+.1f} ± {1.96 * stdev(gains) / sqrt(len(gains)):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.tips_plain", description=__doc__)
    add = parser.add_argument
    add("--game", action="append", choices=GAMES, help="may be repeated (all five)")
    add("--deals", type=arguments.count, default=1000, help="for each variant (%(default)s)")
    add("--first", type=arguments.count, default=_FIRST_DEAL, help="the first deal's number")
    chosen = parser.parse_args()
    if chosen.deals < 2:
        parser.error("an interval needs at least 2 deals")
    numbers = range(chosen.first, chosen.first + chosen.deals)
    for rules in map(find_rules, chosen.game or GAMES):
        habits = habits_of(rules)
        none, every = outcomes(rules, numbers, {}), outcomes(rules, numbers, habits)
        unit = "dollars a deal" if rules.scoring == VEGAS else "% won"
        print(
            f"{f'{rules.id}, {len(numbers):,} deals, {unit}':<50}{'alone':>14}{'as the last':>14}"
        )
        for name, habit in habits.items():
            alone = outcomes(rules, numbers, {name: habit})
            others = outcomes(rules, numbers, {k: v for k, v in habits.items() if k != name})
            print(f"  {name:<48}{gain(alone, none):>14}{gain(every, others):>14}", flush=True)
        print(f"  with no tip {mean(none):.1f}, with all {mean(every):.1f}: {gain(every, none)}")


if __name__ == "__main__":
    main()

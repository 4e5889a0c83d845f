"""`haven bench --hard`: sets of positions that are hard to decide, and the target for each."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from haven.cli import peer
from haven.cli.output import print_record
from haven.cli.progress import Progress
from haven.cli.trials import Limits, time_solver
from haven.engine.deal import deal
from haven.engine.moves import DEAL, Move, play, replay
from haven.engine.notation import unpack_line
from haven.engine.position import Position
from haven.engine.rules import Rules, find_rules
from haven.engine.view import View
from haven.ideas.student import student_for

_PEER_SECONDS = 600
_SPIDER_GAMES = Path(__file__).with_name("spider_games.json")

_Named = Iterable[tuple[str, Position]]


def fresh_deal(rules: Rules, number: int) -> _Named:
    return [(str(number), deal(rules, number))]


def after_later_deals(rules: Rules, number: int) -> Iterator[tuple[str, Position]]:
    """The table just after each deal but the first.

    The set's own games are stored, so that it stays the same. The student plays any other.
    """
    position, dealt = deal(rules, number), 0
    stored = json.loads(_SPIDER_GAMES.read_text("utf-8")).get(str(number))
    for move in unpack_line(stored) if stored else _students_game(position):
        position = play(position, move)
        if move == DEAL and (dealt := dealt + 1) > 1:
            yield f"{number} after deal {dealt}", position


def _students_game(position: Position) -> Iterator[Move]:
    while position.stock and (line := student_for(position).plan(View(position).table)):
        yield from line
        position = replay(position, line)


@dataclass(frozen=True)
class HardSet:
    game: str
    numbers: range | tuple[int, ...]  # Only a range can be moved to other deals.
    seconds: float
    percent_decided: float
    peer_ratio: float | None = None  # our total time may be this many times the peer's
    positions: Callable[[Rules, int], _Named] = fresh_deal


_IMPOSSIBLE = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
_UNSEEN = range(1_000_000, 1_000_500)

SETS = {
    "impossible": HardSet("freecell", _IMPOSSIBLE, 60, 100, peer_ratio=3),
    "minus2": HardSet("freecell", (-2,), 60, 100, peer_ratio=5),
    "easthaven": HardSet("easthaven", _UNSEEN, 10, 99.5),
    "klondike3": HardSet("klondike3", _UNSEEN, 10, 99),
    "spider4": HardSet("spider4", range(1, 13), 3, 85, positions=after_later_deals),
}


@dataclass(frozen=True)
class Outcome:
    position: str
    verdict: str
    states: int
    seconds: float
    peer_seconds: float | None


@dataclass(frozen=True)
class Figures:
    set: str
    positions: int
    won: int
    lost: int
    states: int
    seconds: float
    peer_seconds: float | None
    longest_slice: float
    outcomes: list[Outcome]

    @property
    def percent_decided(self) -> float:
        return 100 * (self.won + self.lost) / max(1, self.positions)

    def misses(self, target: HardSet) -> list[str]:
        allowed = (target.peer_ratio or math.inf) * (self.peer_seconds or math.inf)
        checks = {
            "decided": self.percent_decided >= target.percent_decided,
            "ratio": self.seconds <= allowed,
        }
        return [name for name, met in checks.items() if not met]


def report(sets: dict[str, HardSet], *, cpu: bool, memory_mb: int, as_json: bool) -> None:
    """Measure each set, and print its figures as soon as they are known."""
    if not as_json:
        print(_row(*_HEADINGS))
    for name, hard in sets.items():
        figures = _measure(name, hard, Limits(hard.seconds, cpu, memory_mb))
        if as_json:
            print_record({**asdict(figures), "misses": figures.misses(hard)})
        else:
            print(*_rows(figures, hard), sep="\n", flush=True)
    if not as_json:
        print(f"\nTimes are in ms of {'processor' if cpu else 'wall'} time.", end=" ")
        print("States, time and peer are totals.")


def _measure(name: str, hard: HardSet, limits: Limits) -> Figures:
    rules, compared = find_rules(hard.game), hard.peer_ratio and peer.is_installed()
    outcomes, longest = [], 0.0
    with Progress(log_seconds=math.inf) as progress:
        for done, number in enumerate(hard.numbers):
            progress.show(f"{name}: {done} of {len(hard.numbers)} deals")
            for label, position in hard.positions(rules, number):
                trial = time_solver(position, limits)
                longest = max(longest, trial.longest_slice)
                ours, theirs = trial.cpu_seconds if limits.cpu else trial.seconds, None
                if compared:
                    proof = peer.attempt(peer.COMPLETE, position, _PEER_SECONDS, cpu=limits.cpu)
                    theirs = proof.seconds
                result = trial.result
                outcomes.append(Outcome(label, result.verdict, result.states, ours, theirs))
    verdicts = [outcome.verdict for outcome in outcomes]
    return Figures(
        set=name,
        positions=len(outcomes),
        won=verdicts.count("winnable"),
        lost=verdicts.count("unwinnable"),
        states=sum(outcome.states for outcome in outcomes),
        seconds=sum(outcome.seconds for outcome in outcomes),
        peer_seconds=sum(outcome.peer_seconds or 0 for outcome in outcomes) or None,
        longest_slice=longest,
        outcomes=outcomes,
    )


_HEADINGS = (
    "set", "positions", "won", "lost", "decided", "states", "time", "peer", "ratio", "slice",
    "target",
)  # fmt: skip
_WIDTHS = (9, 5, 5, 7, 9, 7, 6, 5, 5)


def _rows(figures: Figures, hard: HardSet) -> Iterator[str]:
    """The set's row and, where several deals are compared with the peer, a row for each."""
    misses = figures.misses(hard)
    yield _row(
        figures.set,
        *map(str, (figures.positions, figures.won, figures.lost)),
        f"{figures.percent_decided:.1f}%",
        *_effort(figures),
        f"{1000 * figures.longest_slice:.0f}",
        "missed: " + ", ".join(misses) if misses else "met",
    )
    if hard.peer_ratio and figures.positions > 1:
        for outcome in figures.outcomes:
            yield _row(f"  {outcome.position}", "", "", "", "", *_effort(outcome), "", "")


def _effort(work: Figures | Outcome) -> tuple[str, ...]:
    theirs = work.peer_seconds
    compared = (f"{1000 * theirs:.0f}", f"{work.seconds / theirs:.2f}") if theirs else ("-", "-")
    return str(work.states), f"{1000 * work.seconds:.0f}", *compared


def _row(name: str, *cells: str) -> str:
    padded = (cell.rjust(width) for cell, width in zip(cells, _WIDTHS))
    return " ".join([name.ljust(10), *padded, "", cells[-1]]).rstrip()

"""`haven bench`: solve consecutive deals on one core, and compare the figures with the targets."""

import argparse
import math
import sys
from dataclasses import asdict, dataclass, replace
from statistics import median

from haven.cli import hard_sets, peer
from haven.cli.arguments import above_zero, count
from haven.cli.deal import GAME_HELP
from haven.cli.errors import UsageError
from haven.cli.output import print_record
from haven.cli.progress import Progress
from haven.cli.trials import Limits, time_solver
from haven.engine.deal import LAST_DEAL, deal, parse_number
from haven.engine.moves import DEAL
from haven.engine.rules import VARIANTS, Rules, find_rules
from haven.solver.core import MEMORY_MB
from haven.solver.solve import search_for

_SECONDS = 10
_UNSEEN = 1_000_000  # No search is tuned on the deals from here on.


@dataclass(frozen=True)
class Target:
    deals: int
    percent_decided: float
    median_moves: float = math.inf
    median_seconds: float = math.inf
    peer_ratio: float = math.inf  # our median time may be this many times the peer's
    first: int = 1


# The games that have a target of their own. `target_for` has one for any game.
_TARGETS = {
    "easthaven": Target(200, 95, 130),
    "spider1": Target(500, 100, 190, 0.15),
    "spider2": Target(500, 100, 190, 0.15),
    "spider4": Target(1000, 99.7, 190, 0.2),
    "seahaven": Target(1705, 100, 130, peer_ratio=20),
    "klondike1": Target(200, 94, 130),
    "klondike3": Target(200, 92, 130),
    "freecell": Target(1000, 100, 130, peer_ratio=20),
    "bakers": Target(500, 99.5, 130, peer_ratio=20),
    "eightoff": Target(500, 99.5, 130, peer_ratio=20),
}


def target_for(rules: Rules) -> Target:
    """A game's own target, or else the usual one, which asks more of the kinds with few states."""
    decided = 99 if rules.cells or rules.shape else 95
    return _TARGETS.get(rules.id) or Target(300, decided, median_seconds=0.2, first=_UNSEEN)


@dataclass(frozen=True)
class Figures:
    game: str
    deals: int
    won: int
    lost: int
    unknown: list[int]
    median_seconds: float
    median_cpu_seconds: float
    max_seconds: float
    median_states: float
    median_moves: float | None  # of the winning lines, without clicks on the stock
    longest_slice: float
    peer_median_seconds: float | None  # in processor time, if the limit is
    peer_agrees: int  # of the deals that both have decided
    peer_disagrees: list[int]

    @property
    def percent_decided(self) -> float:
        return 100 * (self.won + self.lost) / self.deals

    def time(self, cpu: bool) -> float:
        return self.median_cpu_seconds if cpu else self.median_seconds

    def misses(self, target: Target, *, cpu: bool = False) -> list[str]:
        theirs = self.peer_median_seconds or math.inf
        checks = {
            "decided": self.percent_decided >= target.percent_decided,
            "time": self.time(cpu) <= target.median_seconds,
            "moves": (self.median_moves or 0) <= target.median_moves,
            "ratio": self.time(cpu) <= target.peer_ratio * theirs,
            "agreed": not self.peer_disagrees,
        }
        return [name for name, met in checks.items() if not met]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("games", metavar="GAME", nargs="*", help=f"{GAME_HELP} (default: all)")
    add("--deals", metavar="N", type=count, help="deals a game (default: its target's)")
    add(
        "--first",
        metavar="NUMBER",
        help="the first deal (default: its target's, or the hard set's)",
    )
    add(
        "--seconds",
        metavar="S",
        type=above_zero(float, "number"),
        help=f"a deal (default: {_SECONDS}, or the hard set's)",
    )
    add(
        "--memory",
        metavar="MB",
        type=count,
        default=MEMORY_MB,
        help=f"for a deal's search (default: {MEMORY_MB})",
    )
    add(
        "--hard",
        metavar="SET",
        nargs="*",
        choices=hard_sets.SETS,
        help=f"measure hard positions instead: {', '.join(hard_sets.SETS)} (default: all)",
    )
    add("--cpu", action="store_true", help="go by processor time, for a busy machine")
    add("--json", action="store_true", help="print one record a game or set")


def run(args: argparse.Namespace) -> int:
    memory_before = _peak_memory_mb()
    if args.hard is None:
        _report_games(args)
    else:
        _report_hard_sets(args)
    if not args.json:
        if not peer.is_installed():
            print(peer.absence())
        if memory_before:
            print(f"Peak memory grew by {_peak_memory_mb() - memory_before:.0f} MB.")
    return 0


def _report_games(args: argparse.Namespace) -> None:
    variants = [find_rules(game) for game in args.games] or list(VARIANTS)
    for rules in variants:
        search_for(rules)  # Refuses a game now, and not after minutes on the others.
    targets = [target_for(rules) for rules in variants]
    spans = [_span(args, range(each.first, each.first + each.deals)) for each in targets]
    if not args.json:
        print(_row(_HEADINGS))
    for rules, target, numbers in zip(variants, targets, spans):
        figures = _measure(rules, numbers, Limits(args.seconds or _SECONDS, args.cpu, args.memory))
        misses = figures.misses(target, cpu=args.cpu)
        if args.json:
            print_record({**asdict(figures), "misses": misses})
        else:
            print(_row(_cells(figures, misses, args.cpu)), flush=True)
    if not args.json:
        print("\nTimes are in ms. Time, cpu, states, moves and peer are medians.")
        print("Agreed is out of the deals that both the solver and the peer decide.")


def _report_hard_sets(args: argparse.Namespace) -> None:
    if args.games:
        raise UsageError("Name games, or name sets after --hard, but not both")
    sets = {}
    for name in args.hard or hard_sets.SETS:
        hard = hard_sets.SETS[name]
        usual = hard.numbers
        numbers = _span(args, usual) if isinstance(usual, range) else usual[: args.deals]
        sets[name] = replace(hard, numbers=numbers, seconds=args.seconds or hard.seconds)
    hard_sets.report(sets, cpu=args.cpu, memory_mb=args.memory, as_json=args.json)


def _span(args: argparse.Namespace, usual: range) -> range:
    """The `usual` deals, as `--first` and `--deals` change them."""
    first = usual.start if args.first is None else parse_number(args.first)
    numbers = range(first, first + (args.deals or len(usual)))
    if numbers[-1] > LAST_DEAL:
        raise UsageError(f"That many deals from {first:,} would pass the last, {LAST_DEAL:,}")
    return numbers


def _measure(rules: Rules, numbers: range, limits: Limits) -> Figures:
    compared = peer.plays(rules) and peer.is_installed()
    trials, attempts = [], []
    with Progress(log_seconds=math.inf) as progress:
        for done, number in enumerate(numbers):
            progress.show(f"{rules.id}: {done} of {len(numbers)} deals")
            position = deal(rules, number)
            trials.append(time_solver(position, limits))
            if compared:
                attempts.append(peer.judge(position, limits.seconds, cpu=limits.cpu))
    verdicts = [trial.result.verdict for trial in trials]
    lines = [trial.result.line for trial in trials if trial.result.verdict == "winnable"]
    agreed = {
        number: ours == theirs.verdict
        for number, ours, theirs in zip(numbers, verdicts, attempts)
        if "unknown" not in (ours, theirs.verdict)
    }
    return Figures(
        game=rules.id,
        deals=len(trials),
        won=len(lines),
        lost=verdicts.count("unwinnable"),
        unknown=[number for number, verdict in zip(numbers, verdicts) if verdict == "unknown"],
        median_seconds=median(trial.seconds for trial in trials),
        median_cpu_seconds=median(trial.cpu_seconds for trial in trials),
        max_seconds=max(trial.seconds for trial in trials),
        median_states=median(trial.result.states for trial in trials),
        median_moves=median(len(line) - line.count(DEAL) for line in lines) if lines else None,
        longest_slice=max(trial.longest_slice for trial in trials),
        peer_median_seconds=median(each.seconds for each in attempts) if attempts else None,
        peer_agrees=sum(agreed.values()),
        peer_disagrees=[number for number, same in agreed.items() if not same],
    )


def _peak_memory_mb() -> float:
    """The most that this process has held so far, or 0 where the system does not tell."""
    if sys.platform == "win32":
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


_HEADINGS = (
    "game", "deals", "won", "lost", "decided", "time", "cpu", "slowest",
    "states", "moves", "slice", "peer", "ratio", "agreed", "target",
)  # fmt: skip


def _cells(figures: Figures, misses: list[str], cpu: bool) -> tuple[str, ...]:
    theirs = figures.peer_median_seconds
    checked = figures.peer_agrees + len(figures.peer_disagrees)
    return (
        figures.game,
        str(figures.deals),
        str(figures.won),
        str(figures.lost),
        f"{figures.percent_decided:.1f}%",
        f"{1000 * figures.median_seconds:.1f}",
        f"{1000 * figures.median_cpu_seconds:.1f}",
        f"{1000 * figures.max_seconds:.0f}",
        f"{figures.median_states:.0f}",
        "-" if figures.median_moves is None else f"{figures.median_moves:.0f}",
        f"{1000 * figures.longest_slice:.0f}",
        f"{1000 * theirs:.1f}" if theirs else "-",
        f"{figures.time(cpu) / theirs:.1f}" if theirs else "-",
        f"{figures.peer_agrees}/{checked}" if theirs else "-",
        "missed: " + ", ".join(misses) if misses else "met",
    )


def _row(cells: tuple[str, ...]) -> str:
    game, *numbers, target = cells
    padded = (cell.rjust(max(5, len(heading))) for cell, heading in zip(numbers, _HEADINGS[1:]))
    return " ".join([game.ljust(10), *padded, "", target])

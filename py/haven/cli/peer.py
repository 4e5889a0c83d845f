"""Running `fc-solve`, the program that `haven bench` compares the solver with."""

import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from haven.cli.errors import UsageError
from haven.engine.cards import card_text
from haven.engine.position import Position
from haven.engine.rules import ALTERNATE, SAME_SUIT, Rules
from haven.solver import cells
from haven.solver.solve import Verdict
from haven.solver.support import faults

NAME = "fc-solve"
FIND_WIN = ("-l", "as")
COMPLETE = ("--method", "soft-dfs", "-to", "01ABCDE")

_PROOF_SECONDS = 60
_BUILDS = {ALTERNATE: "alternate_color", SAME_SUIT: "suit"}
_VERDICTS: dict[str, Verdict] = {
    "This game is solveable": "winnable",
    "I could not solve this game": "unwinnable",
}


@dataclass(frozen=True)
class Attempt:
    verdict: Verdict  # `unwinnable` is a proof only from the `COMPLETE` search
    seconds: float


def is_installed() -> bool:
    return shutil.which(NAME) is not None


def absence() -> str:
    return f"{NAME} is not installed, so there is no peer to compare with."


def plays(rules: Rules) -> bool:
    """Whether these are the rules of a cell game, which `game_options` can describe."""
    return not faults(cells.SUPPORT, rules)


def game_options(rules: Rules) -> tuple[str, ...]:
    return (
        *("--stacks-num", str(len(rules.columns))),
        *("--freecells-num", str(rules.cells)),
        *("--sequences-are-built-by", _BUILDS[rules.build]),
        *("--empty-stacks-filled-by", "kings" if rules.kings_only else "any"),
    )


def attempt(
    method: Sequence[str], position: Position, seconds: float, *, cpu: bool = False
) -> Attempt:
    """One process on a fresh deal. It is ended after `seconds` of wall time."""
    board = _board(position)
    start, cpu_start = perf_counter(), _finished_processes_seconds()
    with subprocess.Popen(
        [NAME, *game_options(position.rules), *method],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as peer:
        # Waiting with a timeout polls, which would add a millisecond to the peer's time.
        timer = threading.Timer(seconds, peer.kill)
        timer.start()
        try:
            output = peer.communicate(board)[0]
        finally:
            timer.cancel()
    elapsed = perf_counter() - start
    if elapsed < seconds and "states checked" not in output:
        raise UsageError(f"{NAME} did not search the deal; it said: {output.strip()[:200]}")
    return Attempt(_verdict(output), (cpu and _finished_processes_seconds() - cpu_start) or elapsed)


def judge(position: Position, seconds: float, *, cpu: bool) -> Attempt:
    """The time of the quick search, and a verdict that is a proof: only a win is, from that one."""
    quick = attempt(FIND_WIN, position, seconds, cpu=cpu)
    if quick.verdict == "winnable":
        return quick
    return Attempt(attempt(COMPLETE, position, _PROOF_SECONDS).verdict, quick.seconds)


def _verdict(output: str) -> Verdict:
    for words, verdict in _VERDICTS.items():
        if words in output:
            return verdict
    return "unknown"


def _board(position: Position) -> str:
    held = " ".join(card_text(card) if card else "-" for card in position.cells)
    columns = [" ".join(map(card_text, cards)) for cards in position.columns]
    return "\n".join([f"Freecells: {held}", *columns, ""])


def _finished_processes_seconds() -> float:
    """The processor time of this process's children, or 0 where the system does not tell."""
    if sys.platform == "win32":
        return 0
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

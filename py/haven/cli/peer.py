"""Timing `fc-solve`, the program that `haven bench` compares the solver with."""

import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from time import perf_counter

from haven.cli.errors import UsageError
from haven.engine.cards import card_text
from haven.engine.position import Position

NAME = "fc-solve"
FIND_WIN = ("-l", "as")
COMPLETE = ("--method", "soft-dfs", "-to", "01ABCDE")


def is_installed() -> bool:
    return shutil.which(NAME) is not None


def absence() -> str:
    return f"{NAME} is not installed, so there is no peer to compare with."


def time_peer(
    options: Sequence[str], position: Position, seconds: float, *, cpu: bool = False
) -> float:
    """The time of one process on a fresh deal. It is ended after `seconds` of wall time."""
    board = _board(position)
    start, cpu_start = perf_counter(), _finished_processes_seconds()
    with subprocess.Popen(
        [NAME, *options],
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
    return (cpu and _finished_processes_seconds() - cpu_start) or elapsed


def _board(position: Position) -> str:
    cells = " ".join(card_text(card) if card else "-" for card in position.cells)
    columns = [" ".join(map(card_text, cards)) for cards in position.columns]
    return "\n".join([f"Freecells: {cells}", *columns, ""])


def _finished_processes_seconds() -> float:
    """The processor time of this process's children, or 0 where the system does not tell."""
    if sys.platform == "win32":
        return 0
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

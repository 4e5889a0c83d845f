"""The time of each `haven` command that answers at once, from the start of its process."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.report import Row, at_most
from benchmarks.scenes import Scene, scene
from haven.engine.records import position_record

_AT_ONCE_MS = 200
_WITH_A_SEARCH_MS = 1000
_REVIEW_MS = 20_000

# The files are those of `_write_records`.
_COMMANDS = {
    "--help": _AT_ONCE_MS,
    "deal spider4 1": _AT_ONCE_MS,
    "ideas spider4": _AT_ONCE_MS,
    "check won": _AT_ONCE_MS,
    "pool list spider4": _WITH_A_SEARCH_MS,
    "solve freecell 1": _WITH_A_SEARCH_MS,
    "solve --file late": _WITH_A_SEARCH_MS,
    "advise --file opening": _WITH_A_SEARCH_MS,
    "advise --file late": _WITH_A_SEARCH_MS,
    "review --file to-opening": _REVIEW_MS,
    "review --file to-late": _REVIEW_MS,
}


def command_line(rounds: int) -> Iterator[Row]:
    """With bytecode cached, as an installed package has it. A first run of each does that."""
    with TemporaryDirectory() as folder:
        _write_records(Path(folder))
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}

        def run(*arguments: str) -> float:
            began = time.perf_counter()
            subprocess.run(
                [sys.executable, *arguments],
                cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True,
            )  # fmt: skip
            return 1000 * (time.perf_counter() - began)

        def usual(*arguments: str) -> float:
            return median([run(*arguments) for _ in range(rounds + 1)][1:])

        for command, limit in _COMMANDS.items():
            yield at_most("haven " + command, usual("-m", "haven", *command.split()), limit, "ms")
        yield Row("  Python with nothing to do", f"{usual('-c', ''):.0f} ms")


def _write_records(folder: Path) -> None:
    opening, late = scene("fresh", "opening"), scene("fresh", "late")
    records = {"won": _game(late, len(late.win.actions))}
    for each in (opening, late):
        records[each.table] = position_record(each.attempt.history.position)
        records["to-" + each.table] = _game(each, each.step)
    for name, record in records.items():
        (folder / name).write_text(json.dumps(record))


def _game(played: Scene, steps: int) -> dict[str, object]:
    entries = played.win.after(steps).history.entries
    line = [str(move) for entry in entries for move in entry.moves()]
    return position_record(entries[0].position) | {"line": line}

"""Measures the page in Chromium. The exit status is 1 if a target is missed."""

import argparse
import sys

from benchmarks.frames import celebrating_and_dealing, dragging
from benchmarks.loading import first_visit, return_visit
from benchmarks.memory import long_sitting
from benchmarks.pointing import input_delay
from benchmarks.report import print_table
from benchmarks.stage import open_stage

_MEASURES = {
    "first": (first_visit, "the download, and the time of a first visit"),
    "return": (return_visit, "the time of a return visit"),
    "input": (input_delay, "from input to updated table"),
    "drag": (dragging, "dropped frames in a drag"),
    "motion": (celebrating_and_dealing, "dropped frames in a deal and in the celebration"),
    "memory": (long_sitting, "memory over a long sitting"),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.page", description=__doc__)
    for name, (_, meaning) in _MEASURES.items():
        parser.add_argument(f"--{name}", action="store_true", help=meaning)
    parser.add_argument(
        "--rounds", type=int, default=8, help="of each measure; for memory, 25 deals each (8)"
    )
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    chosen = [name for name in _MEASURES if getattr(options, name)] or list(_MEASURES)
    with open_stage() as stage:
        rows = (row for name in chosen for row in _MEASURES[name][0](stage, options.rounds))
        return 0 if print_table(rows) else 1


if __name__ == "__main__":
    sys.exit(main())

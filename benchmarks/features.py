"""Times every feature, on the page and at the command line. Exit status 1 means a missed target."""

import argparse
import sys
from collections.abc import Iterator

from benchmarks.commands import command_line
from benchmarks.loading import RETURN_RATIO, return_ratio
from benchmarks.report import Row, print_table, side_by_side
from benchmarks.scenes import PROFILES, TABLES, Scene, scene
from benchmarks.sittings import sitting_rows
from benchmarks.stage import SLOWED, Stage, open_stage
from benchmarks.tour import FEATURES
from haven.cli import arguments

_SPEEDS = {"normal": 1, "slowed": SLOWED}
_MEASURES = [*FEATURES, "return", "commands"]


def _returns(stage: Stage, scenes: list[Scene], slowdown: int, rounds: int) -> Row:
    ratios = [return_ratio(stage, each, slowdown, 3 * rounds) for each in scenes]
    figures = side_by_side(f"{ratio:.2f}" for ratio in ratios)
    met = max(ratios) <= RETURN_RATIO
    return Row("a return visit, against the empty page", figures, f"{RETURN_RATIO} x", met)


def _page_rows(options: argparse.Namespace, chosen: list[str]) -> Iterator[Row]:
    scenes = [
        scene(profile, table)
        for profile in options.profile or PROFILES
        for table in options.table or TABLES
    ]
    features = [name for name in chosen if name in FEATURES]
    with open_stage() as stage:
        for speed in options.speed or _SPEEDS:
            slowdown = _SPEEDS[speed]
            yield Row(f"THE PAGE, {speed}", side_by_side(each.profile for each in scenes))
            yield Row("", side_by_side(each.table for each in scenes))
            if features:
                yield from sitting_rows(stage, scenes, features, slowdown, options.rounds)
            if "return" in chosen:
                yield _returns(stage, scenes, slowdown, options.rounds)


def _rows(options: argparse.Namespace) -> Iterator[Row]:
    chosen = [name for name in _MEASURES if name in (options.only or _MEASURES)]
    if chosen != ["commands"]:
        yield from _page_rows(options, chosen)
    if "commands" in chosen:
        yield Row("THE COMMAND LINE", "")
        yield from command_line(options.rounds)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.features", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=_MEASURES, metavar="MEASURE", help=", ".join(_MEASURES))
    add("--profile", action="append", choices=PROFILES, help="the veteran has 20,000 results")
    add("--table", action="append", choices=TABLES, help="of four-suit Spider")
    add("--speed", action="append", choices=_SPEEDS, help=f"slowed is by {SLOWED} times")
    add("--rounds", type=arguments.count, default=3, help="visits, or runs of a command (3)")
    return 0 if print_table(_rows(parser.parse_args()), figure_width=32) else 1


if __name__ == "__main__":
    sys.exit(main())

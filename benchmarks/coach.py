"""Measures the coach in Chromium, with the real worker. Exit status 1 means a missed target."""

import argparse
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from statistics import median

from benchmarks import long_search
from benchmarks.report import Row, at_most, print_table
from benchmarks.searches import LIMIT_MS, Search, replacements, searches
from benchmarks.stage import Stage, open_stage
from haven.engine.rules import VARIANTS, Rules, find_rules


@dataclass(frozen=True)
class _Group:
    name: str
    median_ms: int
    percent: int
    relative: bool = False  # to the positions that a long search decides


_CELLS = _Group("the cell games", 150, 98)
_MIDDLING = _Group("the other games", 500, 85)
_HARD = _Group("Spider in two or four suits, Spiderette", 750, 95, relative=True)
_WITHIN = f"decided within {LIMIT_MS // 1000} s"


def _group_of(rules: Rules) -> _Group:
    if rules.cells:
        return _CELLS
    return _HARD if rules.whole_runs_home and len(rules.suits) > 1 else _MIDDLING


def _verdicts(stage: Stage, options: argparse.Namespace) -> Iterator[Row]:
    groups: dict[_Group, list[Search]] = {}
    with stage.table() as page:
        page.evaluate("coachProbe.idle().then(coachProbe.takeLongest)")
        for rules in options.games or VARIANTS:
            found = list(searches(page, rules, options.positions, options.seed))
            groups.setdefault(_group_of(rules), []).extend(found)
            yield from _variant_rows(rules, found, each=options.each)
        longest = page.evaluate("coachProbe.takeLongest()")
    yield at_most("longest main-thread task of the coach", max(longest.values()), 50, "ms")
    figure = f"{longest['timer']:.0f}, {longest['answer']:.0f} ms"
    yield Row("  in a timer, and on an answer from the worker", figure)
    for group, found in groups.items():
        yield from _group_rows(group, found, search_on=not options.no_long_search)


def _variant_rows(rules: Rules, found: list[Search], *, each: bool) -> Iterator[Row]:
    lost = sum(search.outlook == "unwinnable" for search in found)
    left = sum(not search.decided for search in found)
    asked = median(search.sent_after for search in found)
    summary = f"{len(found)}, {lost} lost, {left} undecided; asked after {asked:.0f} ms"
    yield Row(f"{rules.id}: {summary}", _time(median(search.milliseconds for search in found)))
    if each:
        yield from (Row(f"  {s.origin}: {s.outlook}", _time(s.milliseconds)) for s in found)


def _group_rows(group: _Group, found: list[Search], *, search_on: bool) -> Iterator[Row]:
    """The median is over every position, the undecided ones too."""
    middle = median(search.milliseconds for search in found)
    met = middle <= group.median_ms
    yield Row(f"{group.name}: median", _time(middle), f"{group.median_ms} ms", met)
    left = [search.position for search in found if not search.decided]
    decided = len(found) - len(left)
    if not group.relative:
        yield _share(f"  {_WITHIN}", decided, len(found), group.percent)
        return
    yield _share(f"  {_WITHIN}, of all", decided, len(found))
    if search_on:
        later = long_search.count_decided(left, jobs=max(1, (os.cpu_count() or 1) // 2))
        measure = f"  of those that {long_search.SECONDS} s on CPython decide"
        yield _share(measure, decided, decided + later, group.percent)
        yield _share("  decided by neither", len(left) - later, len(found))


def _share(measure: str, part: int, whole: int, least: int = 0) -> Row:
    percent = 100 * part / max(whole, 1)
    figure = f"{part} of {whole}, {percent:.1f}%"
    return Row(measure, figure, f"{least}%" if least else "", percent >= least)


def _time(milliseconds: float) -> str:
    return f"over {LIMIT_MS:,} ms" if milliseconds == inf else f"{milliseconds:,.0f} ms"


def _replacing(stage: Stage, options: argparse.Namespace) -> Iterator[Row]:
    with stage.table() as page:
        timings = replacements(page, find_rules("spider4"), options.positions, options.seed)
    sent, answered = ([timing[key] for timing in timings] for key in ("sent", "answered"))
    yield at_most(f"replacing a running search, longest of {len(sent)}", max(sent), 100, "ms")
    yield Row("  median", _time(median(sent)))
    figure = f"{median(answered):.0f}, {max(answered):.0f} ms"
    yield Row("  until the new search's first slice is done: median, longest", figure)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.coach", description=__doc__)
    add = parser.add_argument
    add("--verdicts", action="store_true", help="time to a verdict, and the longest task")
    add("--replace", action="store_true", help="time to replace a running search")
    ids = [rules.id for rules in VARIANTS]
    add("--games", nargs="+", choices=ids, metavar="GAME", help="verdicts for these only")
    add("--positions", type=int, default=30, help="for each variant (30)")
    add("--seed", type=int, default=1, help="another seed gives other games (1)")
    add("--each", action="store_true", help="list every position")
    add("--no-long-search", action="store_true", help="leave out the searches on CPython")
    options = parser.parse_args()
    if options.positions < 1:
        parser.error("--positions must be 1 or more")
    options.games = [find_rules(game) for game in options.games or ()]
    wanted = {_verdicts: options.verdicts or options.games, _replacing: options.replace}
    chosen = [measure for measure in wanted if wanted[measure]] or list(wanted)
    with open_stage() as stage:
        return 0 if print_table(row for measure in chosen for row in measure(stage, options)) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Times the fair coach in Chromium, with the real worker. Exit status 1 means a missed target."""

import argparse
import sys
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import median

from playwright.sync_api import Page

from benchmarks.games import human_move, wins
from benchmarks.report import Row, at_most, percentile, print_table
from benchmarks.stage import expect_moves, open_stage, piles_of, put_on_table
from haven.cli import arguments
from haven.engine.rules import VARIANTS, Rules, find_rules
from haven.storage.attempt import Attempt
from tests.support.saves import played

_FIRST_DEAL = 1_900_000_001
_MOST_MOVES = 250
_LIMIT_MS = 30_000
_PAUSE_MS = 1000  # a short look at the table, in which the coach may prepare a hint
_HINTED = ".hinted, .slot.target"  # An empty stock has no card to mark.
_GAMES = [rules.id for rules in VARIANTS if not rules.face_up]


def _choose(page: Page, way: str) -> None:
    page.click("#outlook")
    page.click("#way-" + way)
    page.keyboard.press("Escape")


def _play(page: Page, attempt: Attempt, random: Random) -> Iterator[float]:
    """A whole game in Fair, like a novice. Gives the time from each move to its chance."""
    history = attempt.history
    put_on_table(page, attempt)
    page.evaluate("coachProbe.idle()")
    while history.cursor < _MOST_MOVES and (move := human_move(history, random)):
        history.act(move, with_autoplay=True)
        seen = page.evaluate("a => coachProbe.move(...a)", [piles_of(move), _LIMIT_MS])
        expect_moves(page, history.moves_at(history.cursor))
        if history.hides_cards(history.cursor):
            yield seen["took"]


def _hints(page: Page, rules: Rules, games: int, pause_ms: int) -> list[float]:
    """In Seeing, at seeded points of pool deals' winning lines, so long after the outlook."""
    random, times = Random(rules.id), []
    for win in islice(wins(rules), 6 * games):
        attempt = win.after(int(len(win.actions) * random.random() * 0.6))
        put_on_table(page, attempt)
        page.evaluate("coachProbe.idle()")
        page.wait_for_timeout(pause_ms)
        times.append(page.evaluate("marked => coachProbe.press('#hint', marked)", _HINTED))
    return times


def _spread(measure: str, times: list[float]) -> Iterator[Row]:
    yield at_most(f"{measure}: median of {len(times)}", median(times), 150, "ms")
    yield at_most("  95th percentile", percentile(times, 95), 1500, "ms")


def _fair_rows(page: Page, rules: Rules, games: int) -> Iterator[Row]:
    random, chances, reviews = Random(rules.id), list[float](), list[float]()
    _choose(page, "fair")
    for number in range(_FIRST_DEAL, _FIRST_DEAL + games):
        chances += _play(page, played(rules.id, number), random)
        page.evaluate("coachProbe.idle()")
        done = "#viewer:not([hidden]) #viewer-search[hidden]"
        reviews.append(
            page.evaluate("done => coachProbe.press('#coach-review', done)", done) / 1000
        )
        page.click("#viewer-close")
    yield from _spread(f"{rules.id}: a chance, and so a fair hint", chances)
    limit = 20 if rules.whole_runs_home else 5
    yield at_most(f"  a whole review: longest of {games}", max(reviews), limit, "s", 1)
    yield Row("    median", f"{median(reviews):.1f} s")


def _hint_rows(page: Page, rules: Rules, games: int) -> Iterator[Row]:
    """Hints are prepared ahead only where whole runs go home."""
    _choose(page, "seeing")
    at_once = _hints(page, rules, games, 0)
    yield from _spread(f"{rules.id}: a hint in Seeing, pressed at once", at_once)
    if rules.whole_runs_home:
        later = _hints(page, rules, games, _PAUSE_MS)
        yield from _spread(f"{rules.id}: the same, pressed after {_PAUSE_MS} ms", later)


def _rows(page: Page, options: argparse.Namespace) -> Iterator[Row]:
    page.evaluate("coachProbe.idle().then(coachProbe.takeLongest)")
    for game in options.game or _GAMES:
        if not options.hints:
            yield from _fair_rows(page, find_rules(game), options.games)
        yield from _hint_rows(page, find_rules(game), options.games)
    longest = page.evaluate("coachProbe.takeLongest()")
    yield at_most("longest main-thread task of the coach", max(longest.values()), 50, "ms")
    yield Row("  " + ", ".join(longest), ", ".join(f"{each:.0f}" for each in longest.values()))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.chances", description=__doc__)
    add = parser.add_argument
    add("--game", action="append", choices=_GAMES, help="may be repeated (all that hide cards)")
    add("--games", type=arguments.count, default=5, help="played and reviewed in each variant (5)")
    add("--hints", action="store_true", help="time only the hints in Seeing")
    options = parser.parse_args()
    with open_stage() as stage, stage.table() as page:
        return 0 if print_table(_rows(page, options)) else 1


if __name__ == "__main__":
    sys.exit(main())

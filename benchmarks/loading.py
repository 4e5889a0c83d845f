"""First and return visits, each taken in turn with one to the empty page."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

from playwright.sync_api import BrowserContext

from benchmarks.empty_page import EMPTY_PAGE
from benchmarks.games import long_game
from benchmarks.report import Row, at_most
from benchmarks.scenes import Scene
from benchmarks.stage import Stage, expect_moves, slow_down, store_only
from haven.engine.rules import find_rules
from tests.support.saves import stored

RETURN_RATIO = 1.5

_BYTES_A_SECOND = 9_000_000 / 8
_SLOW_NETWORK = {
    "offline": False,
    "latency": 60,
    "downloadThroughput": _BYTES_A_SECOND,
    "uploadThroughput": _BYTES_A_SECOND,
}
_REST_MS = 500  # for a new tab's process to start, and for the last one's to end
_SAVED_STEPS = 500

_BYTES_BEFORE = """time => performance.getEntries()
    .filter(entry => entry.transferSize && entry.startTime <= time)
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


@dataclass(frozen=True)
class _Visit:
    python_ms: float
    shown_ms: float
    kilobytes: float


_Visits = tuple[_Visit, ...]


def first_visit(stage: Stage, rounds: int) -> Iterator[Row]:
    def visit(address: str) -> _Visit:
        with stage.profile() as context:
            return _visit(context, address, slow_line=True)

    # The first round is left out: in it the server compresses each file.
    ours, empty = zip(*[(visit("./"), visit(EMPTY_PAGE)) for _ in range(rounds + 1)][1:])
    yield Row("download before the first move", f"{max(v.kilobytes for v in ours):.0f} kB")
    yield Row("  the empty page", f"{max(v.kilobytes for v in empty):.0f} kB")
    yield from _compare("first visit at 9 Mbit/s and 60 ms", ours, empty, 1.3)


def return_visit(stage: Stage, rounds: int) -> Iterator[Row]:
    attempt, _ = long_game(find_rules("spider4"), _SAVED_STEPS)
    ours, empty = _returns(stage, stored(attempt), _SAVED_STEPS, 1, rounds)
    measure = f"return visit, {_SAVED_STEPS} steps of Spider saved"
    yield from _compare(measure, ours, empty, RETURN_RATIO)


def return_ratio(stage: Stage, scene: Scene, slowdown: int, rounds: int) -> float:
    return _ratio(*_returns(stage, scene.items(), scene.step, slowdown, rounds))


def _returns(
    stage: Stage, items: dict[str, str], step: int, slowdown: int, rounds: int
) -> tuple[_Visits, _Visits]:
    """To the site, which holds `items`, and to the empty page."""
    # A profile each, or the site's service worker would stand in the empty page's way.
    with stage.table() as page, stage.profile() as plain:
        store_only(page, items)
        context = page.context
        page.close()
        visits = [
            (_visit(context, "./", slowdown, step=step), _visit(plain, EMPTY_PAGE, slowdown))
            for _ in range(rounds + 2)
        ]
    ours, empty = zip(*visits[2:])  # Chromium takes two visits to cache compiled code.
    return ours, empty


def _visit(
    context: BrowserContext,
    address: str,
    slowdown: int = 1,
    *,
    slow_line: bool = False,
    step: int = 0,
) -> _Visit:
    with context.new_page() as page, slow_down(page, slowdown):
        if slow_line:
            network = context.new_cdp_session(page)
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", _SLOW_NETWORK)
        page.wait_for_timeout(_REST_MS)
        page.goto(address, wait_until="commit")
        times = page.evaluate("probe.playable")
        if step:
            expect_moves(page, step)
        if slow_line:
            page.wait_for_timeout(_REST_MS)  # A download is listed only once it has ended.
        kilobytes = page.evaluate(_BYTES_BEFORE, times["python"]) / 1000
        return _Visit(times["python"], times["shown"], kilobytes)


def _ratio(ours: _Visits, empty: _Visits) -> float:
    return median(v.shown_ms for v in ours) / median(v.shown_ms for v in empty)


def _compare(measure: str, ours: _Visits, empty: _Visits, limit: float) -> Iterator[Row]:
    yield at_most(measure, _ratio(ours, empty), limit, "x empty", 2)
    for name, visits in (("this site", ours), ("the empty page", empty)):
        times = [visit.shown_ms for visit in visits]
        python = median(visit.python_ms for visit in visits)
        spread = f"{min(times):.0f} to {max(times):.0f}; Python done at {python:.0f}"
        yield Row(f"  {name} ({spread})", f"{median(times):,.0f} ms")

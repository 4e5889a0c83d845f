"""Takes the tour of the features in each scene, and sets the scenes' figures side by side."""

from collections import defaultdict
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.player import Player, Times
from benchmarks.report import Row, Target, percentile, side_by_side
from benchmarks.scenes import Scene
from benchmarks.stage import Stage, slow_down, store_only
from benchmarks.tour import FEATURES

_LONGEST_TASK = "  longest task, if 50 ms or more"
_TASK = Target(50, 200)
_LOADED = Target(1000, 2000)
_COACH_READY = Target(5000, 10_000)


def sitting_rows(
    stage: Stage, scenes: list[Scene], features: list[str], slowdown: int, rounds: int
) -> Iterator[Row]:
    """Each round is a visit of its own, so every use of a feature is its first."""
    columns: list[dict[str, Times]] = []
    with stage.table() as page:
        for scene in scenes:
            columns.append(defaultdict(dict))
            for _ in range(rounds):
                _visit(page, scene, features, slowdown, columns[-1])
    for feature, measures in columns[0].items():
        for name, target in measures:
            figures = [percentile(it[feature][name, target], target.percentile) for it in columns]
            limit = target.normal if slowdown == 1 else target.slowed
            if name != _LONGEST_TASK or any(figures):
                text = side_by_side(f"{figure:,.0f}" for figure in figures)
                yield Row(name, text, f"{limit:,} ms", max(figures) <= limit)


def _visit(
    page: Page, scene: Scene, features: list[str], slowdown: int, times: dict[str, Times]
) -> None:
    store_only(page, scene.items())
    with slow_down(page, slowdown):
        _arrive(Player(page, scene, times["start"]))
        for name in features:
            player = Player(page, scene, times[name])
            player.sit_down(scene.attempt)
            page.evaluate("stopwatch.takeLongest()")
            FEATURES[name](player)
            player.rest()
            player.note(_LONGEST_TASK, _TASK, page.evaluate("stopwatch.takeLongest()"))


def _arrive(player: Player) -> None:
    """Tasks count from the table's first frame, since there is nothing to press before it."""
    page = player.page
    page.goto("./", wait_until="commit")
    page.evaluate("probe.playable.then(probe.frameDone).then(stopwatch.takeLongest)")
    loaded = page.evaluate("stopwatch.shown('#app[data-code]')")
    player.note("from the address until every feature is loaded", _LOADED, loaded)
    ready = page.evaluate("coachProbe.workerReady().then(() => performance.now())")
    player.note("  until the coach runs, from the offline copy", _COACH_READY, ready)
    player.rest()
    player.note(_LONGEST_TASK, _TASK, page.evaluate("stopwatch.takeLongest()"))

"""How quickly the table answers real input, in four-suit Spider with the coach running."""

from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks.games import long_game
from benchmarks.report import Row, Target, at_most, percentile
from benchmarks.stage import SLOWED, Stage, expect_moves, key_of, put_on_table, slow_down
from haven.engine.moves import DEAL, Move
from haven.engine.rules import find_rules
from tests.support.table import Table

MOVE = Target(16, 60, percentile=95)

_SPIDER = find_rules("spider4")
_MOVES_A_ROUND = 15
# The saved steps, the slowdown, and the target.
_CASES = ((10, 1, MOVE.normal), (2000, 1, MOVE.normal), (10, SLOWED, MOVE.slowed))

Timing = dict[str, float]


def input_delay(stage: Stage, rounds: int) -> Iterator[Row]:
    """Each round plays on from the saved step, and then undoes its moves."""
    with stage.table() as page:
        for steps, slowdown, target in _CASES:
            attempt, rest = long_game(_SPIDER, steps)
            put_on_table(page, attempt)
            page.evaluate("coachProbe.idle()")
            key, moves = key_of(attempt), rest[:_MOVES_A_ROUND]
            played, undone = [], []
            with slow_down(page, slowdown):
                for _ in range(rounds):
                    played += [time_move(page, key, move) for move in moves]
                    undone += [time_undo(page, key) for _ in moves]
                    expect_moves(page, steps)
            case = f"at step {steps:,}" + (f", slowed {slowdown} times" if slowdown > 1 else "")
            yield from _delay_rows(f"move {case}", played, target)
            yield from _delay_rows(f"undo {case}", undone, target)


def time_move(page: Page, key: str, move: Move) -> Timing:
    table = Table(page).settle()
    if move == DEAL:
        page.mouse.move(*table.look().point("s"))
        page.mouse.down()
    else:
        table.hold(move)
    return _time_release(page, "pointerup", key)


def time_undo(page: Page, key: str) -> Timing:
    Table(page).settle()
    page.hover("#undo")
    page.mouse.down()
    return _time_release(page, "click", key)


def _time_release(page: Page, event: str, key: str) -> Timing:
    page.evaluate("([event, key]) => probe.expectInput(event, key)", [event, key])
    page.evaluate("probe.frameDone()")
    page.mouse.up()
    timing: Timing = page.evaluate("probe.input")
    return timing


def _delay_rows(name: str, timings: list[Timing], target: int) -> Iterator[Row]:
    def column(part: str, percent: int) -> float:
        return percentile([timing[part] for timing in timings], percent)

    measure = f"{name}: to updated table, 95th percentile of {len(timings)}"
    yield at_most(measure, column("updated", 95), target, "ms", 1)
    for part, meaning in (
        ("handlers", "the page's handlers alone"),
        ("updated", "with the wait, style and layout"),
        ("painted", "to the end of the next frame"),
    ):
        figure = f"{column(part, 50):.1f}, {column(part, 95):.1f} ms"
        yield Row(f"  {meaning}: median, 95th", figure)

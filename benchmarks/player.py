"""Someone at the page with a mouse and a stopwatch."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from playwright.sync_api import Page

from benchmarks.report import Target
from benchmarks.scenes import Scene
from benchmarks.stage import put_on_table
from haven.engine.moves import Move
from haven.storage.attempt import Attempt
from haven.storage.results import ID_LENGTH, pack_number
from tests.support.table import Table

Times = dict[tuple[str, Target], list[float]]  # by measure

_AT_ONCE = Target(100, 300)
_PATIENCE_MS = 15_000  # for a control to show
_ARRIVAL_MS = 1000  # By then the page has looked whether a game is practice.

_attempts = count(1_000_000)


@dataclass(frozen=True)
class Answer:
    """What a press brings: something that matches the selector `shown`, or new text in it."""

    name: str
    shown: str
    target: Target = _AT_ONCE


class Player:
    def __init__(self, page: Page, scene: Scene, times: Times) -> None:
        self.page = page
        self.scene = scene
        self.table = Table(page)
        self._times = times

    def note(self, name: str, target: Target, milliseconds: float) -> None:
        self._times.setdefault((name, target), []).append(milliseconds)

    def rest(self) -> None:
        """Until the coach has nothing to do, and no card moves."""
        self.page.evaluate("coachProbe.idle()")
        self.table.settle()

    def sit_down(self, attempt: Attempt) -> None:
        """As a new attempt, of which the page knows nothing yet."""
        attempt.id = pack_number(next(_attempts), ID_LENGTH)
        put_on_table(self.page, attempt)
        self.let_the_game_arrive()

    def let_the_game_arrive(self) -> None:
        self.page.wait_for_timeout(_ARRIVAL_MS)
        self.rest()

    def time(self, action: Callable[[], object], *answers: Answer) -> None:
        self.page.evaluate("all => stopwatch.expect(all)", [answer.shown for answer in answers])
        action()
        for answer, time in zip(answers, self.page.evaluate("stopwatch.times")):
            self.note(answer.name, answer.target, time)

    def click(self, control: str, *answers: Answer) -> None:
        self.table.settle()
        self.time(lambda: self.page.click(control, timeout=_PATIENCE_MS), *answers)

    def choose(self, item: str, *answers: Answer) -> None:
        """From the menu, by its `data-do` or `data-value`."""
        self.click(".menu-button")
        self.click(f"#menu :is([data-do={item}], [data-value={item}])", *answers)

    def drag(self, move: Move, *answers: Answer) -> None:
        self.table.settle()
        self.time(lambda: self.table.drag(move), *answers)

    def escape(self) -> None:
        self.page.keyboard.press("Escape")

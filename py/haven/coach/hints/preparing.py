"""Having the idle worker find a hint in Seeing before it is asked for."""

from __future__ import annotations

from typing import Callable

from haven.coach.adviser import Adviser
from haven.coach.hints.fair import FairAdviser
from haven.coach.hints.plan_check import PlanCheck
from haven.coach.notes import Note, Notes
from haven.coach.ports import Timers
from haven.coach.worker.client import WorkerClient
from haven.engine.plan import Work

# How long the table must have been at rest. It doubles with each hint that is prepared in vain,
# so a player who wants none pays for few, and one who is stuck still finds it ready.
SHORTEST_REST_MS, LONGEST_REST_MS = 200, 6400


class HintPreparer(Adviser):
    """Works on a draft of the current note, so nothing changes for a player who does not ask.

    It makes the same requests as a hint would, so the worker carries on after a press in its midst.
    """

    _job: Note | None
    _drafted: Note | None = None  # the note that the draft is of
    _rest_ms = SHORTEST_REST_MS

    def __init__(self, timers: Timers, worker: WorkerClient, on_news: Callable[[], None]) -> None:
        super().__init__(timers, worker, on_news)
        self._fair = FairAdviser(timers, worker, on_news)
        self._check = PlanCheck(timers, worker, on_news)
        self._draft = Note()

    def work_on(self, notes: Notes) -> None:
        """Only where whole runs go home. In the other games a hint is quick enough without."""
        note = notes.here
        if note.outcome or not note.plan or not notes.history.position.rules.whole_runs_home:
            self.rest()
        elif note is self._drafted:
            self._go_on(notes)
        elif self._job is not note:
            self.rest()
            self._job = note
            self._task.start(self._begin(note), lambda _: self._on_news(), self._rest_ms)

    def hand_over(self, note: Note) -> None:
        """A hint is wanted. Its note gets what has been found so far."""
        draft = self._draft
        if note is self._drafted and note.forecast in (None, draft.forecast):
            note.forecast, note.forecast_asked = draft.forecast, draft.forecast_asked
            if draft.outcome:
                note.outcome, note.plan = draft.outcome, draft.plan
        self._drafted, self._rest_ms = None, SHORTEST_REST_MS

    def rest(self) -> None:
        self._fair.rest()
        self._check.rest()
        super().rest()

    def _begin(self, note: Note) -> Work[None]:
        yield
        self._drafted, self._draft = note, Note()
        self._draft.plan, self._draft.forecast = note.plan, note.forecast
        self._rest_ms = min(2 * self._rest_ms, LONGEST_REST_MS)

    def _go_on(self, notes: Notes) -> None:
        self._fair.work_on(notes, self._draft)
        self._check.work_on(notes, self._draft)
        self._job = notes.here if self._fair.busy or self._check.busy else None

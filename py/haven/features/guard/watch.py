"""Looks into each move that the player makes, while they play on."""

from __future__ import annotations

from haven.app.state import App
from haven.coach.notes import UNWINNABLE, WINNABLE
from haven.coach.weighing import TurnAround, Weighing
from haven.coach.worker.client import Answer
from haven.coach.worker.requests import Request
from haven.engine.move import Move
from haven.engine.position import Position
from haven.storage.attempt import GUARD
from haven.storage.history import Entry, History

_REACH = 4  # a mistake is let go once the player has made so many more steps


class Alarm:
    """For the step that led to an entry. One with no `weighing` is proved to lose."""

    def __init__(self, step: int, entry: Entry, weighing: Weighing | None) -> None:
        self.step = step
        self.entry = entry
        self.weighing = weighing


class Watch:
    """While cards are hidden it has the worker judge a view. After that, the verdicts tell."""

    def __init__(self) -> None:
        self.alarm: Alarm | None = None
        self._history: History | None = None
        self._waiting: list[tuple[int, Entry]] = []  # the steps that have yet to be judged
        self._let_off: list[tuple[Position, Move | None]] = []  # told of once, or advised
        self._request: Request | None = None
        self._asked_at: Entry | None = None

    def follow(self, app: App) -> None:
        history = app.history
        if history is not self._history:
            self._history, self._let_off = history, []
            history.watch(lambda step: self._stepped(app, history, step))
        if not (self._waiting or self.alarm or self._request):
            return
        self._waiting = [it for it in self._waiting if _is_recent(app, *it)]
        if self.alarm and not _is_recent(app, self.alarm.step, self.alarm.entry):
            self.alarm = None
        if self._request and not (self._waiting and self._asked_at is history.entry):
            self._request.withdraw()
            self._request = None
        if self._waiting and not (self.alarm or self._request):
            self._judge(app)

    def dismiss(self) -> None:
        self.alarm = None

    def _stepped(self, app: App, history: History, step: int) -> None:
        """Its silence tells that a move was sound, so it is help from the first that it sees."""
        if history is not app.history or not app.permissions.guards:
            return
        app.session.note_help(GUARD)
        before, action, _ = history.step_to(step)
        if action is None or app.mode.vouches_for(action):
            self._let_off.append((before, action))
        else:
            self._waiting.append((step, history.entry))

    def _judge(self, app: App) -> None:
        history, notes = app.history, app.session.notes
        while self._waiting and not self.alarm:
            step = self._waiting[0][0]
            if history.hides_cards(step - 1):
                self._ask(app, TurnAround(history, step - 1))
                return
            before, after = notes.verdict(step - 1), notes.verdict(step)
            if (before, after) == (WINNABLE, UNWINNABLE):
                self._raise(history, step, None)
            elif before != UNWINNABLE and after != WINNABLE:
                return
            del self._waiting[0]

    def _ask(self, app: App, turn: TurnAround) -> None:
        history = app.history

        def judged(answer: Answer) -> None:
            self._request = None
            self._waiting = [it for it in self._waiting if it[0] not in turn.steps]
            for step in turn.mistakes(answer):
                if not self.alarm and _is_recent(app, step, history.entries[step]):
                    self._raise(history, step, turn.weigh(answer, step))

        self._request, self._asked_at = Request("judgement", turn.record(), judged), history.entry
        app.coach.request(self._request)

    def _raise(self, history: History, step: int, weighing: Weighing | None) -> None:
        before, action, _ = history.step_to(step)
        if (before, action) not in self._let_off:
            self._let_off.append((before, action))
            self.alarm = Alarm(step, history.entries[step], weighing)


def _is_recent(app: App, step: int, entry: Entry) -> bool:
    """Whether the guard has still to care about a step."""
    history = app.history
    stands = 0 <= history.cursor - step < _REACH and history.entries[step] is entry
    return stands and app.permissions.guards and not history.position.is_won()

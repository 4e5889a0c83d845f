"""A move and the coach's plan side by side. The table shows where either leads; no card turns."""

from __future__ import annotations

from typing import Sequence

from haven.app.frame.ideas import add_idea_link
from haven.app.frame.view_model import Element, ViewModel
from haven.app.messages import DOWNLOADING, THINKING
from haven.app.state import MOVED, App
from haven.app.viewing import Viewing
from haven.coach.views import view_at
from haven.coach.weighing import Question, Weighing, shows_new_card
from haven.coach.worker.client import Answer
from haven.coach.worker.requests import Request
from haven.engine.moves import DEAL, Move
from haven.features.why_not import words
from haven.features.why_not.aside import Aside
from haven.i18n.catalogue import say
from haven.i18n.ideas import tell_facts
from haven.i18n.narration import name_move
from haven.ideas.why import Why
from haven.storage.attempt import HINT
from haven.storage.history import Entry, History


class Comparing(Aside):
    """About the game's step after entry `at`, or else one that is `tried` there.

    Its history is that of the side on show, which the arrow keys step through.
    """

    def __init__(
        self, app: App, review: Viewing | None, at: int, tried: Entry | None = None
    ) -> None:
        super().__init__(app, review, at)
        self._tried = tried
        self._table = view_at(self.game, at).table
        self._before = self.position
        move = (tried or self.game.entries[at + 1]).action(self._before)
        self._line: Sequence[Move] = [move] if move else []
        self._request: Request | None = None  # until it is answered
        self._weighing: Weighing | None = None
        self._side = ""  # "own" or "plan", once one has been chosen
        self._caveat = ""
        self._moves: dict[str, list[Element]] = {}

    def open(self, weighing: Weighing | None = None) -> None:
        app = self.app
        app.enter(self)
        app.messages.set_status("")
        if weighing is not None:
            self._take(weighing)
        else:
            review = app.coach.review() if self.behind else None
            question = Question(self.notes, self.at, self._tried, review)

            def answered(answer: Answer) -> None:
                self._request = None
                self._take(question.read(answer))

            self._request = Request(question.ask, question.record, answered)
            app.coach.request(self._request)
        app.draw(MOVED)

    def _take(self, weighing: Weighing | None) -> None:
        if weighing is None:
            return
        if self.behind is None:  # A review has been counted as help already.
            self.app.note_help(HINT)
        self._weighing = weighing = words.as_told(weighing)
        self._caveat = self._tell_caveat(weighing)
        autoplay = self.app.permissions.autoplays
        for name, side in (("own", weighing.own), ("plan", weighing.plan)):
            self._moves[f"side-{name}-moves"] = words.first_moves(
                self._table, side, autoplay=autoplay
            )
        self.app.messages.speak(words.spoken(weighing))
        self._show("")

    def left(self) -> None:
        if self._request is not None:
            self._request.withdraw()

    @property
    def hint(self) -> Move | None:
        """The next move of the line on show."""
        return self._line[self.index] if self.index < len(self._line) else None

    @property
    def why(self) -> Why | None:
        return self._weighing.why if self._weighing and not self.index else None

    def show_side(self, side: str = "") -> None:
        """With none, or with the one that is on show, the table before the move comes back."""
        self._show("" if side == self._side else side)
        self.app.draw(MOVED)

    def _show(self, side: str) -> None:
        weighing = self._weighing
        if weighing is None:
            return
        self._side, self._history = side, History(self._before)
        self._line = (weighing.plan if side == "plan" else weighing.own).line
        self._add_line(self._table, self._line)
        self._index = self.history.last if side else 0
        self.stepped()

    def go_to(self, index: int) -> None:
        if self._weighing is not None:
            self._side = self._side or "own" * (index > 0)
            super().go_to(index)

    def stepped(self) -> None:
        messages, hint = self.app.messages, self.hint
        if not self._side:
            messages.set_status("weighed.choose")
        elif hint and self.index < self.history.last:
            messages.set_status("weighed.next", move=name_move(self.position, hint))
        else:
            messages.set_status("weighed.after_" + self._side)
            if hint:
                is_row = hint == DEAL and self.position.rules.deals_rows
                messages.add("weighed.then_deal" if is_row else "weighed.then_stock")

    def add_to(self, view: ViewModel) -> None:
        super().add_to(view)
        weighing, shown = self._weighing, view.shown
        shown["weighed-another"] = self._request is None
        shown["weighed-buttons"] = self._request is None or weighing is not None
        view.attributes["weighed data-side"] = "shown" if self._side else ""
        if weighing is None:
            view.texts["weighed-text"] = say(self._why_no_answer())
            return
        why = weighing.why
        view.texts["weighed-text"] = words.finding(weighing)
        shown["weighed-note"], view.texts["weighed-note"] = bool(self._caveat), self._caveat
        view.lists.update(self._moves)
        view.attributes["table data-marks"] = "mistake" if why and self._side != "plan" else ""
        shown["weighed-sides"] = shown["weighed-before"] = True
        view.enabled["weighed-before"] = bool(self._side)
        view.enabled["side-plan"] = bool(weighing.plan.line)
        for name, side in (("own", weighing.own), ("plan", weighing.plan)):
            view.texts[f"side-{name}-outlook"] = words.outlook(side)
            view.attributes[f"side-{name} aria-pressed"] = "true" if name == self._side else "false"
        add_idea_link(self.app, view, "weighed-idea", why.idea if why else "")
        shown["weighed-why"], view.texts["weighed-why"] = bool(why), tell_facts(why) if why else ""

    def _tell_caveat(self, weighing: Weighing) -> str:
        """Where the chances may seem at odds with the outlook. A review's own are the same."""
        app, at = self.app, self.at
        if weighing.plan.verdict or not (self.behind or app.settings.is_on("outlook")):
            return ""
        if app.permissions.sees_all(self.start):
            return say("weighed.in_sight")
        if self.behind:
            return ""
        if self._tried:
            return words.caveat(weighing, self._chance_at(at), None, drew=False)
        before, after = self._chance_at(at), self._chance_at(at + 1)
        return words.caveat(weighing, before, after, drew=shows_new_card(self.game, at + 1))

    def _chance_at(self, index: int) -> int | None:
        forecast = self.notes[index].forecast
        return forecast.chance if forecast else None

    def _why_no_answer(self) -> str:
        request, worker = self._request, self.app.coach.worker
        if request is None:
            return "weighed.cannot_tell"
        if not worker.can_ask(request.ask, request.record):
            return "weighed.no_coach"
        return DOWNLOADING if worker.is_held_up else THINKING

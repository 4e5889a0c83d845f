"""The adviser that does not peek. The worker is sent a view, and nothing else is read."""

from haven.coach.advice import MOVE, OFF, THINKING, Advice, Assessment
from haven.coach.adviser import Adviser
from haven.coach.hints.guesses import guess
from haven.coach.hints.line_advice import advise_choice, advise_goal
from haven.coach.notes import OUTSCORED, UNKNOWN, Choice, Note, Notes
from haven.coach.views import view_at
from haven.coach.worker.client import Answer
from haven.engine.autoplay import safe_move
from haven.engine.moves import DEAL
from haven.engine.notation import unpack_line
from haven.engine.view import view_record
from haven.storage.history import History


class FairAdviser(Adviser):
    """It answers about the current position."""

    def has_answer(self, notes: Notes, question: str) -> bool:
        return question == MOVE and notes.here.forecast is not None

    def assess(self, notes: Notes) -> Assessment:
        """A dead end counts only once the player could see that it is one."""
        history, note = notes.history, notes.here
        position = history.position
        knows_stock = not position.rules.draw or history.has_seen_stock(history.cursor)
        if note.stuck and knows_stock:
            return Assessment(OFF, stuck=True, chance=0)
        if note.forecast is not None:
            return Assessment(OFF, chance=note.forecast.chance)
        return Assessment(THINKING if self._can_try(note) else UNKNOWN)

    def advise(self, notes: Notes, guesses_given: int = 0) -> Advice | None:
        history, forecast = notes.history, notes.here.forecast
        if forecast is None or not forecast.line:
            return guess(history, guesses_given)
        return advise_plan(history, forecast, proved=False)

    def work_on(self, notes: Notes, draft: Note | None = None) -> None:
        """What it finds goes into the current note, or else into a `draft` of that."""
        history, note = notes.history, draft or notes.here
        if note.forecast is not None or not self._can_try(note):
            self.rest()
        elif self._job is not note:
            self._job = note
            record = view_record(view_at(history, history.cursor))
            self._worker.ask(self, "forecast", record, lambda answer: self._found(note, answer))

    def _can_try(self, note: Note) -> bool:
        return self._worker.can_search and not note.forecast_asked

    def _found(self, note: Note, answer: Answer) -> None:
        note.forecast_asked = True
        if answer.get("chance") is not None:
            note.forecast = Choice(unpack_line(answer["line"]), answer["chance"], answer["close"])
        self._finish()


def stay_on_plan(notes: Notes) -> None:
    """A plan and its chance hold while it is followed. A new search might lead in a circle."""
    history, note = notes.history, notes.here
    before = notes[history.cursor - 1] if history.cursor else note
    if note.forecast is None and (plan := before.forecast) is not None:
        moves = history.entry.moves()
        if len(moves) < len(plan.line) and moves == list(plan.line[: len(moves)]):
            note.forecast = Choice(plan.line[len(moves) :], plan.chance, plan.is_close)
            note.outcome = "" if before.outcome == OUTSCORED else before.outcome


def advise_plan(history: History, plan: Choice, *, proved: bool) -> Advice:
    """A card that can safely go home does so before a plan that only looks at the stock."""
    table = view_at(history, history.cursor).table
    safe = safe_move(table) if set(plan.line) == {DEAL} else None
    if safe is not None and (safe.source != "w" or table.rules.passes):
        return advise_goal(table, [safe], proved=proved)
    return advise_choice(table, plan, proved=proved)

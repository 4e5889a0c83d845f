"""The adviser that does not peek. The worker is sent a view, and nothing else is read."""

from haven.coach.advice import MOVE, OFF, THINKING, Advice, Assessment
from haven.coach.adviser import Adviser
from haven.coach.hints.goals import is_short
from haven.coach.hints.guesses import reason_for, useful_moves
from haven.coach.hints.line_advice import advise_goal, follow_on
from haven.coach.hints.plan_reasons import ABOUT_THE_END, purpose_of, read_choice
from haven.coach.notes import UNKNOWN, Choice, Note, Notes
from haven.coach.worker.client import Answer
from haven.engine.autoplay import safe_move
from haven.engine.cards import UNSEEN
from haven.engine.moves import DEAL
from haven.engine.position import Position
from haven.engine.view import View, is_plan, view_record
from haven.ideas.explain import why_this
from haven.storage.history import History


def view_at(history: History, index: int) -> View:
    position = history.entries[index].position
    return View(position, position.stock if history.has_seen_stock(index) else ())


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
            return _guess(history, guesses_given)
        return advise_plan(history, forecast, proved=False)

    def work_on(self, notes: Notes) -> None:
        history, note = notes.history, notes.here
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
            note.forecast = read_choice(answer)
        self._finish()


def stay_on_plan(notes: Notes) -> None:
    """A plan and its chance hold while it is followed. A new search might lead in a circle."""
    history, note = notes.history, notes.here
    before = notes[history.cursor - 1] if history.cursor else note
    if note.forecast is None and (plan := before.forecast) is not None:
        moves = history.entry.moves()
        if len(moves) < len(plan.line) and moves == list(plan.line[: len(moves)]):
            note.forecast = Choice(plan.line[len(moves) :], chance=plan.chance)
            note.outcome = before.outcome


def advise_plan(history: History, plan: Choice, *, proved: bool) -> Advice:
    """A card that can safely go home does so before a plan that only looks at the stock."""
    table = view_at(history, history.cursor).table
    safe = safe_move(table) if set(plan.line) == {DEAL} else None
    if safe is not None and (safe.source != "w" or table.rules.passes):
        return Advice(safe, reason_for(table, safe), proved=proved, plan=[safe])
    return advise_choice(table, plan, proved=proved)


def advise_choice(table: Position, choice: Choice, *, proved: bool) -> Advice:
    """A plan that is too long to keep in mind is given a goal at a time."""
    line = choice.line
    if not is_short(table, line):
        return advise_goal(table, line, proved=proved)
    return Advice(
        line[0], purpose_of(table, choice), proved=proved, plan=line, why=why_this(table, line)
    )


def advise_onward(history: History, advice: Advice) -> Advice | None:
    """The rest of a plan whose first move was the last step.

    It keeps a goal, and a reason that is only about how it ends. Any other may be done by now.
    """
    onward = follow_on(history, advice)
    code = advice.reason[0]
    if onward is None or code in ABOUT_THE_END or code.startswith("goal."):
        return onward
    if not is_plan(view_at(history, history.cursor).table, onward.plan):
        return None
    return advise_plan(history, Choice(onward.plan), proved=advice.proved)


def _guess(history: History, guesses_given: int) -> Advice | None:
    """By rule of thumb. While a stock is unseen, turning it is always one of the guesses."""
    table = view_at(history, history.cursor).table
    # Where passes are limited, the guesses and their reasons allow for that by themselves.
    looks = bool(table.rules.draw) and not table.rules.passes and UNSEEN in table.stock
    guesses = useful_moves(history)
    if looks:
        guesses = [move for move in guesses if move != DEAL] + [DEAL]
    if not guesses:
        return None
    move = guesses[guesses_given % len(guesses)]
    reason = ("plan.looks", {}) if looks and move == DEAL else reason_for(table, move)
    return Advice(move, reason, proved=False)

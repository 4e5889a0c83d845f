"""A second opinion for the coach that sees: whether the fair plan wins as the cards really lie."""

from __future__ import annotations

from haven.coach.advice import Advice
from haven.coach.adviser import Adviser
from haven.coach.hints.fair import advise_plan
from haven.coach.hints.line_advice import advise_choice
from haven.coach.hints.short_lines import QUICK, scored_record
from haven.coach.notes import OUTSCORED, UNWINNABLE, WINNABLE, Choice, Note, Notes
from haven.coach.views import view_at
from haven.engine.moves import play, replay
from haven.engine.notation import pack_line, unpack_line
from haven.engine.plan import Plan, advance, make_plan
from haven.engine.points import plays_for_points
from haven.engine.view import shows_a_card

_SECONDS = 1  # of search, while a hint waits


class PlanCheck(Adviser):
    """Sets a note's `outcome`, once it has a forecast. A fair plan that wins becomes its plan.

    In a game that is played for points it must also score as much as the note's plan.
    """

    def work_on(self, notes: Notes, draft: Note | None = None) -> None:
        """On the current note, or else on a `draft` of that."""
        index, note, position = notes.history.cursor, draft or notes.here, notes.history.position
        line = list(note.forecast.line) if note.forecast else []
        if line and note.plan and advance(note.plan, line) is not None:
            note.outcome = WINNABLE
        for_points = plays_for_points(position.rules)
        if note.outcome or not line or (for_points and not note.plan):
            self.rest()
            return
        if self._job is note:
            return

        def settle(outcome: str, plan: Plan | None = None) -> None:
            note.outcome = outcome
            if plan is not None:
                note.plan = plan
                if for_points:  # Its end is good enough, and may yet be bettered.
                    note.effort = min(note.effort, QUICK)
                notes.learn(index, WINNABLE)
            self._finish()

        def found(verdict: str, rest: str) -> None:
            if verdict == WINNABLE:
                work = make_plan(position, line + unpack_line(rest))
                self._task.start(work, lambda plan: settle(verdict, plan))
            else:
                settle(verdict)

        self.rest()
        self._job = note
        if for_points:
            record = scored_record(notes.history, note.plan or (), 0, QUICK)
            record["opening"] = pack_line(line)
            self._worker.ask(
                self, "score_after", record, lambda it: found(it["verdict"], it["line"]), _SECONDS
            )
        else:
            self._worker.search(self, replay(position, line), found, _SECONDS)


def advise_checked_plan(notes: Notes) -> Advice | None:
    """The fair plan if it wins, else the winning one as far as its next card. None without both."""
    history, note = notes.history, notes.here
    fair = note.forecast
    if fair is None or not (fair.line and note.outcome):
        return None
    if note.outcome == WINNABLE:
        return advise_plan(history, fair, proved=True)
    table = view_at(history, history.cursor).table
    line, after = [], table
    for aim in note.plan or ():
        line.append(aim.move)
        after = play(after, aim.move)
        if shows_a_card(after):
            break
    if not line:
        return None
    advice = advise_choice(table, Choice(line), proved=True)
    advice.peeks = note.outcome == UNWINNABLE and line[0] not in fair.line
    advice.scores_more = note.outcome == OUTSCORED
    return advice

"""Having the worker shorten the win that hints follow, and find par."""

from __future__ import annotations

from haven.coach.advice import HINT, LINE, MOVE, OUTLOOK, Brief
from haven.coach.adviser import Adviser
from haven.coach.hints.known_lines import fitted
from haven.coach.notes import MovePar, Notes
from haven.coach.worker.client import READY, Answer
from haven.engine.moves import DEAL, replay
from haven.engine.notation import unpack_line
from haven.engine.plan import Plan, Work
from haven.engine.points import plays_for_points, tally_streaks
from haven.engine.records import position_record
from haven.engine.steps import count_moves
from haven.storage.history import History

# States of search. In a desktop's browser they take about a quarter of a second, and under two.
QUICK, THOROUGH = 10_000, 110_000


class Shortener(Adviser):
    """A plan is only replaced by a shorter one, so hints still cannot go in circles.

    In a game that is played for points a better score comes first. Those games have no circles.
    """

    is_awaited = False  # a question is not answered until this job is done

    def work_on(self, notes: Notes, brief: Brief) -> None:
        """Where cards are hidden a hint is the fair player's, so only a score is worth a wait."""
        note, asked, position = notes.here, brief.questions, notes.history.position
        quick = QUICK * position.rules.face_up
        first = QUICK if plays_for_points(position.rules) else quick
        needed = THOROUGH if LINE in asked else first * (HINT in asked or MOVE in asked)
        wanted = THOROUGH if MOVE in asked else quick * (OUTLOOK in asked)
        # Nothing is downloaded or waited for only to make a win shorter.
        awaited = note.effort < needed
        effort = needed if awaited else wanted
        plan = note.plan or ()
        if note.effort >= effort or len(plan) <= brief.promised or self._worker.state != READY:
            self.rest()
            return
        if self._job != (note, effort, brief.promised):
            self.rest()
            self._job = (note, effort, brief.promised)
            self._ask(notes, plan, effort, brief)
        self.is_awaited = awaited and not brief.promised

    def rest(self) -> None:
        self.is_awaited = False
        super().rest()

    def _ask(self, notes: Notes, plan: Plan, effort: int, brief: Brief) -> None:
        note, position = notes.here, notes.history.position
        kept = [aim.move for aim in plan[: brief.promised]]

        def keep(shorter: Plan | None, spent: int, scores_more: bool = False) -> None:
            if shorter is not None and scores_more:
                note.plan, note.outcome = shorter, ""  # The fair plan has a new score to match.
            elif shorter is not None and len(shorter) < len(note.plan or ()):
                note.plan = shorter
            note.effort = spent
            self._finish()

        def found(answer: Answer) -> None:
            spent = THOROUGH if answer.get("proved") else effort
            if answer["line"]:
                work = fitted(position, kept + unpack_line(answer["line"]), brief.autoplay)
                self._task.start(work, lambda it: keep(it, spent, answer.get("scores_more", False)))
            else:
                keep(None, spent)

        if plays_for_points(position.rules):
            record = scored_record(notes.history, plan, len(kept), effort)
            self._worker.ask(self, "better_score", record, found)
            return
        record = position_record(replay(position, kept))
        record.update(line="".join([aim.code for aim in plan[len(kept) :]]), states=effort)
        self._worker.ask(self, "shorter", record, found)


def scored_record(history: History, plan: Plan, kept: int, states: int) -> dict[str, object]:
    """The position after `kept` moves of a win, the rest of that, and the streak that it is on."""
    moves, since = [aim.move for aim in plan[:kept]], history.cursor
    record = position_record(replay(history.position, moves))
    while since and DEAL not in moves:
        moves, since = history.entries[since].moves() + moves, since - 1
    line = "".join([aim.code for aim in plan[kept:]])
    record.update(line=line, states=states, streak=tally_streaks(moves)[1])
    return record


class ParFinder(Adviser):
    """For a start that is known to be winnable, and has no short line in a pool."""

    _brief: Brief

    def work_on(self, notes: Notes, brief: Brief) -> None:
        self._brief = brief
        if notes.par or notes.par_sought or notes.last_winnable < 0 or not self._worker.can_search:
            self.rest()
        elif self._job is not notes:
            self.rest()
            self._job = notes
            record = position_record(notes.history.entries[0].position)
            record["states"] = THOROUGH
            self._worker.ask(self, "move_par", record, lambda it: self._found(notes, it))

    def _found(self, notes: Notes, answer: Answer) -> None:
        def done(plan: Plan | None) -> None:
            note, on_show = notes[0], notes.history.cursor == 0 and self._brief.promised
            if plan and not on_show and len(plan) <= len(note.plan or plan):
                notes.keep_plan(0, plan)
                note.effort = THOROUGH
            notes.par_sought = True
            self._finish()

        def work() -> Work[Plan | None]:
            yield from set_par(notes, answer["line"], answer.get("lower_bound", 0))
            start = notes.history.entries[0].position
            return (yield from fitted(start, unpack_line(answer["line"]), self._brief.autoplay))

        self._task.start(work(), done)


def set_par(notes: Notes, packed: str, lower_bound: int) -> Work[None]:
    """From a short win of the start, if it is one. Its bound is card by card.

    So it proves nothing of the page's count where a dragged run is one move.
    """
    start, line = notes.history.entries[0].position, unpack_line(packed)
    if line:
        moves = yield from count_moves(start, line)
        proved = lower_bound == len(line) and not start.rules.run_shortcut
        notes.par = MovePar(moves, packed, shortest=proved)

"""The adviser that sees every card, and so can prove what it says."""

from haven.coach.advice import (
    HINT,
    LINE,
    MOVE,
    OUTLOOK,
    THINKING,
    VERDICTS,
    WAY_BACK,
    Advice,
    Assessment,
    Brief,
)
from haven.coach.adviser import Adviser
from haven.coach.hints.guesses import guess
from haven.coach.hints.known_lines import recall, stay_on_line
from haven.coach.hints.line_advice import advise_line
from haven.coach.notes import UNKNOWN, UNWINNABLE, WINNABLE, Note, Notes
from haven.coach.worker.client import SEARCH_SECONDS

_FOR_EVER = 1 << 29  # seconds, after a search that ran out of memory: no more time would help


class SeeingAdviser(Adviser):
    """What is known is used first (`recall`); the solver gets what is left."""

    _job: tuple[Note, int] | None  # and its seconds, if it is a search
    _longer: tuple[Note | None, int] = (None, 0)

    @property
    def needs_worker(self) -> bool:
        return self._job is not None and self._job[1] > 0

    def has_answer(self, notes: Notes, question: str) -> bool:
        here = notes.history.cursor
        if question == MOVE:
            return bool(notes[here].plan) or notes.verdict(here) == UNWINNABLE
        return question == WAY_BACK and (here <= notes.last_winnable or not self._undecided(notes))

    def assess(self, notes: Notes) -> Assessment:
        verdict, note = notes.verdict(notes.history.cursor), notes.here
        if verdict == UNKNOWN and self._can_try(note):
            verdict = THINKING
        return Assessment(verdict, stuck=bool(note.stuck), blameless=notes.first_lost == 0)

    def advise(self, notes: Notes, guesses_given: int = 0) -> Advice | None:
        history, note = notes.history, notes.here
        if plan := note.plan:
            return advise_line(
                history.position, plan, knows_stock=history.has_seen_stock(history.cursor)
            )
        return guess(history, guesses_given, note.way_on)

    def way_back(self, notes: Notes) -> int | None:
        return notes.last_winnable if notes.last_winnable >= 0 else None

    def progress(self, notes: Notes) -> float:
        return 1 - len(self._undecided(notes)) / len(notes.history.entries)

    def work_on(self, notes: Notes, brief: Brief) -> None:
        self._longer = (notes.here, brief.seconds)
        if notes.here.plan is None:
            stay_on_line(notes, notes.history.cursor)
        index = self._next_index(notes, brief.questions)
        if index is None:
            self.rest()
            return
        note = notes[index]
        seconds = self._seconds_for(note) if note.recalled else 0
        if self._job == (note, seconds):
            return
        self.rest()
        self._job = (note, seconds)
        if seconds:
            position = notes.history.entries[index].position
            self._worker.search(
                self, position, lambda *found: self._found(notes, index, *found), seconds
            )
        else:
            work = recall(notes, index, autoplay=brief.autoplay)
            self._task.start(work, lambda _: self._recalled(note))

    def _next_index(self, notes: Notes, questions: list[str]) -> int | None:
        """The entry that is the most pressing to think about."""
        history, note = notes.history, notes.here
        verdict, outlook = notes.verdict(history.cursor), OUTLOOK in questions
        if verdict != UNWINNABLE and note.plan is None and self._can_try(note):
            needed = any(each in questions for each in (MOVE, HINT, LINE, WAY_BACK))
            # Recalling is cheap, and has the next hint ready.
            if needed or (outlook and (verdict == UNKNOWN or not note.recalled)):
                return history.cursor
        looks_back = verdict == UNWINNABLE and (outlook or WAY_BACK in questions)
        if not (looks_back or VERDICTS in questions):
            return None
        if undecided := self._undecided(notes):
            # With no loss known, a win from the last position would settle all the others.
            return undecided[-1 if undecided[-1] == history.last else len(undecided) // 2]
        best = notes.last_winnable
        if best >= 0 and notes[best].plan is None and self._can_try(notes[best]):
            return best
        return None

    def _can_try(self, note: Note) -> bool:
        return not note.recalled or (
            self._worker.can_search and note.searched < self._seconds_for(note)
        )

    def _seconds_for(self, note: Note) -> int:
        return max(SEARCH_SECONDS, self._longer[1] if self._longer[0] is note else 0)

    def _undecided(self, notes: Notes) -> list[int]:
        """The entries between the last win and the first loss that are worth trying.

        Those between two that could not be decided are left: they are likely as hard.
        """
        end = notes.history.last + 1 if notes.first_lost is None else notes.first_lost
        gap = range(notes.last_winnable + 1, end)
        failed = [i for i in gap if not self._can_try(notes[i])]
        if not failed:
            return list(gap)
        return list(range(gap.start, failed[0])) or list(range(failed[-1] + 1, end))

    def _recalled(self, note: Note) -> None:
        note.recalled = True
        self._finish()

    def _found(self, notes: Notes, index: int, verdict: str, line: str) -> None:
        note = notes[index]
        note.searched = self._seconds_for(note) if self._worker.progress >= 100 else _FOR_EVER
        notes.learn(index, verdict)
        if verdict == WINNABLE:
            notes.keep_line(index, line)
        self._finish()

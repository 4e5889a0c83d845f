"""Which adviser answers a question, and which has the worker first."""

from typing import Callable

from haven.coach.advice import (
    CHANCES,
    HINT,
    LENGTHS,
    LINE,
    MOVE,
    OUTLOOK,
    PAR,
    PAYOUT,
    THINKING,
    VERDICTS,
    Advice,
    Assessment,
    Brief,
)
from haven.coach.adviser import Adviser
from haven.coach.hints.fair import FairAdviser, stay_on_plan
from haven.coach.hints.payout import PayoutAdviser, advise_payout
from haven.coach.hints.plan_check import PlanCheck, advise_checked_plan
from haven.coach.hints.preparing import HintPreparer
from haven.coach.hints.seeing import SeeingAdviser
from haven.coach.hints.short_lines import ParFinder, Shortener
from haven.coach.notes import UNKNOWN, UNWINNABLE, Notes
from haven.coach.ports import Timers
from haven.coach.review.par import Pars
from haven.coach.review.review import LengthGrader, Review, TurnGrader
from haven.coach.worker.chores import Chores
from haven.coach.worker.client import WorkerClient
from haven.coach.worker.requests import RequestQueue

_FETCH_AGAIN_MS = 30_000


class Scheduler:
    """Once every card has been seen there is no peeking, and `seeing` answers."""

    def __init__(self, timers: Timers, worker: WorkerClient, on_news: Callable[[], None]) -> None:
        self._timers = timers
        self._worker = worker
        self.seeing = SeeingAdviser(timers, worker, on_news)
        self._fair = FairAdviser(timers, worker, on_news)
        self._plan_check = PlanCheck(timers, worker, on_news)
        self._preparer = HintPreparer(timers, worker, on_news)
        self._grader = TurnGrader(timers, worker, on_news)
        self._payout = PayoutAdviser(timers, worker, on_news)
        self._lengths = LengthGrader(timers, worker, on_news)
        self._shortener = Shortener(timers, worker, on_news)
        self._par = ParFinder(timers, worker, on_news)
        self.requests = RequestQueue(timers, worker, on_news)
        self.chores = Chores(timers, worker, on_news)
        self.pars = Pars(self.requests)
        self._review: Review | None = None
        self.sees = False  # whether the player lets the coach see every card
        self._held_up = False  # a review's verdicts wait for the requests
        self._fetched_at = 0

    @property
    def busy(self) -> bool:
        return self.seeing.busy or self.needs_worker

    @property
    def needs_worker(self) -> bool:
        awaited = (self._fair, self._plan_check, self._grader, self._payout, self._lengths)
        working = any(it.busy for it in awaited) or self._shortener.is_awaited
        return working or self.seeing.needs_worker or self._held_up

    def review(self, notes: Notes) -> Review:
        if self._review is None or not self._review.take_up(notes):
            self._review = Review(notes)
        return self._review

    def work_on(self, notes: Notes, brief: Brief) -> None:
        """Each gets its turn only while those before it have nothing to do."""
        asked = brief.questions
        blind = self._is_blind(notes)
        weighs = self._can_weigh(notes)
        stay_on_plan(notes)
        self._fetch_again_if_due()
        can_consult = not blind and self._can_consult(notes)
        consults = can_consult and HINT in asked
        prepares = can_consult and asked == [OUTLOOK]
        if consults:
            self._preparer.hand_over(notes.here)
        forecasts = consults or (blind and any(each in asked for each in (OUTLOOK, MOVE, HINT)))
        grades, looks_back = weighs and CHANCES in asked, VERDICTS in asked
        par_first = looks_back and self.review(notes).has_luck
        jobs: tuple[tuple[Adviser, bool, Callable[[], None]], ...] = (
            (self._grader, grades, lambda: self._grader.work_on(self.review(notes))),
            (self._fair, weighs and forecasts, lambda: self._fair.work_on(notes)),
            (self._plan_check, consults, lambda: self._plan_check.work_on(notes)),
            (self._payout, PAYOUT in asked and not blind, lambda: self._payout.work_on(notes)),
            (self.requests, par_first, self.requests.work_on),
            (self.seeing, looks_back or not blind, lambda: self.seeing.work_on(notes, brief)),
            (self._lengths, LENGTHS in asked, lambda: self._lengths.work_on(self.review(notes))),
            (self._shortener, not blind, lambda: self._shortener.work_on(notes, brief)),
            (self.requests, not par_first, self.requests.work_on),
            (self._par, PAR in asked, lambda: self._par.work_on(notes, brief)),
            (self._preparer, prepares, lambda: self._preparer.work_on(notes)),
            (self.chores, True, lambda: self.chores.work_on(notes.here)),
        )
        chosen = None
        for adviser, wanted, work in jobs:
            if wanted and chosen is None:
                work()
                chosen = adviser if adviser.busy else None
        for adviser, _, _ in jobs:
            if adviser is not chosen:
                adviser.rest()
        self._held_up = par_first and chosen is self.requests

    def rest(self) -> None:
        helpers = (self._grader, self._fair, self._plan_check, self._payout, self._lengths)
        for adviser in helpers + (self._shortener, self._par, self.requests, self.seeing):
            adviser.rest()
        self._preparer.rest()
        self.chores.rest()
        self._held_up = False

    def _is_blind(self, notes: Notes) -> bool:
        return not self.sees and notes.history.hides_cards(notes.history.cursor)

    def _can_weigh(self, notes: Notes) -> bool:
        return self._worker.can_weigh(notes.history.position.rules.id)

    def _fetch_again_if_due(self) -> None:
        """Weights that could not be had are asked for as play goes on, with no timer."""
        now = self._timers.ticks()
        if not self._worker.lacking:
            self._fetched_at = 0
        elif not self._fetched_at:
            self._fetched_at = now
        elif now - self._fetched_at >= _FETCH_AGAIN_MS:
            self._fetched_at = now
            self._worker.fetch_lacking()

    def _can_consult(self, notes: Notes) -> bool:
        """A hint never waits for the worker or its weights only to get a better reason."""
        history = notes.history
        lost = notes.verdict(history.cursor) == UNWINNABLE
        at_hand = self._worker.has_at_hand(history.position.rules.id)
        return at_hand and not lost and history.hides_cards(history.cursor)

    def has_answer(self, notes: Notes, question: str) -> bool:
        if question == CHANCES:
            return not self._grader.busy
        if question == PAYOUT:
            return not self._payout.busy
        if question == HINT and (self._fair.busy or self._plan_check.busy):
            return False
        if question in (HINT, MOVE, LINE) and self._shortener.is_awaited:
            return False
        adviser = self._fair if self._is_blind(notes) else self.seeing
        return adviser.has_answer(notes, MOVE if question in (HINT, LINE) else question)

    def assess(self, notes: Notes) -> Assessment:
        if not self._is_blind(notes):
            return self.seeing.assess(notes)
        found = self._fair.assess(notes)
        waits_in_vain = found.verdict == THINKING and not self._can_weigh(notes)
        return Assessment(UNKNOWN) if waits_in_vain else found

    def advise(self, notes: Notes, guesses_given: int = 0) -> Advice | None:
        if self._is_blind(notes):
            return self._fair.advise(notes, guesses_given)
        if (line := self._payout.line(notes)) is not None:
            return advise_payout(notes, line)
        return advise_checked_plan(notes) or self.seeing.advise(notes, guesses_given)

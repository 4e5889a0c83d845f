"""The app's one door to the coach: it hands the questions on, and waits for answers."""

from typing import Callable, Iterator

from haven.coach.advice import CHANCES, LENGTHS, PAR, Advice, Assessment, Brief
from haven.coach.hints.short_lines import QUICK, THOROUGH, set_par
from haven.coach.notes import UNWINNABLE, WINNABLE, Notes
from haven.coach.ports import SolverPort, Surroundings
from haven.coach.review.par import Par
from haven.coach.review.review import Review
from haven.coach.scheduler import Scheduler
from haven.coach.time_slices import SlicedTask
from haven.coach.worker.client import WorkerClient
from haven.coach.worker.requests import Request
from haven.engine.dead_end import look_ahead
from haven.engine.moves import Move
from haven.engine.points import plays_for_points
from haven.storage.pools import Pool, lines_file, lower_bound, packed_line
from haven.storage.start import Start

_AFTER_PAINT_MS = 50


class _Wait:
    seconds = 0  # of search, where it is more than the usual

    def __init__(self, question: str, then: Callable[[], None], patience: int, stay: bool) -> None:
        self.question = question
        self.then = then
        self.patience = patience  # until its timer has been set
        self.stay = stay


class Coach:
    """Follows one game at a time. `on_news` is called whenever it may have learnt something."""

    notes: Notes  # set by the first `take_up`

    def __init__(self, host: Surroundings, solver: SolverPort, on_news: Callable[[], None]) -> None:
        self._host = host
        self._on_news = on_news
        self.worker = WorkerClient(solver, self._news, self._progressed)
        self._scheduler = Scheduler(host, self.worker, self._news)
        self._dead_end = SlicedTask(host)
        self._line_is_coming = False
        self._brief = Brief([], autoplay=True, sees=True)
        self._paused = True
        self._wait: _Wait | None = None

    def take_up(self, notes: Notes, start: Start, pool: Pool) -> None:
        """Turn to another game. A pool deal is known to be winnable, and needs no solver."""
        self.notes = notes
        if pool.is_lost(start.number):
            notes.learn(0, UNWINNABLE)
        self._line_is_coming = False
        if pool.grade(start.number) is None:
            return
        notes.learn(0, WINNABLE)
        if start.number in pool.fresh:
            notes.keep_line(0, pool.fresh[start.number][1])
            return
        self._line_is_coming = True

        def taken(_: None = None) -> None:
            if self.notes is notes:
                self._line_is_coming = False
                self._news()

        def arrived(text: str | None) -> None:
            line = packed_line(text or "", start.number)
            bound = lower_bound(text or "", start.number)
            if line:
                notes.keep_line(0, line)
            if bound is not None:
                # A pool's best score had a search of about the quick one's size.
                effort = QUICK if plays_for_points(start.rules) else THOROUGH
                notes[0].plan, notes[0].effort = None, effort
            if bound is not None and start.rules.cells:
                SlicedTask(self._host).start(set_par(notes, line, bound), taken)
            else:
                taken()

        name = lines_file(start.number)
        self._host.later(0, lambda: self._host.fetch_pool_file(start.rules.id, name, arrived))

    def look_for_dead_end(self) -> None:
        """In the current position, once it has been painted."""
        notes = self.notes
        index, note = notes.history.cursor, notes.here
        self._dead_end.cancel()
        if note.stuck is not None or notes.verdict(index) == WINNABLE:
            return

        def done(found: tuple[bool, Move | None]) -> None:
            note.stuck, note.way_on = found
            if note.stuck:
                notes.learn(index, UNWINNABLE)
                self._news()

        self._dead_end.start(look_ahead(notes.history.position), done, _AFTER_PAINT_MS)

    def brief(self, brief: Brief, *, paused: bool) -> None:
        """What to work on, besides what is waited for. While `paused`, nothing is or ends."""
        resumed = self._paused and not paused
        self._brief, self._paused, self._scheduler.sees = brief, paused, brief.sees
        self._work()
        if resumed and self._wait is not None:
            self._host.later(0, self._end_wait_if_over)

    def _work(self) -> None:
        brief = self._brief
        questions = brief.questions + ([self._wait.question] if self._wait else [])
        if self._line_is_coming:  # It brings par, by which a review measures.
            questions = [it for it in questions if it not in (PAR, LENGTHS)]
        if self._paused:
            self._scheduler.rest()
        else:
            seconds = self._wait.seconds if self._wait else 0
            self._scheduler.work_on(
                self.notes,
                Brief(
                    questions,
                    autoplay=brief.autoplay,
                    sees=brief.sees,
                    seconds=seconds,
                    promised=brief.promised,
                ),
            )

    def _progressed(self) -> None:
        if self.thinks_longer:
            self._on_news()

    def _news(self) -> None:
        self._work()
        self._on_news()
        if self._wait is not None:  # To keep an answer and to tell it are too much for one task.
            self._host.later(0, self._end_wait_if_over)

    @property
    def is_waiting(self) -> bool:
        return self._wait is not None

    @property
    def thinks_longer(self) -> bool:
        return self._wait is not None and self._wait.seconds > 0

    def is_waiting_for(self, question: str) -> bool:
        return self._wait is not None and self._wait.question == question

    @property
    def awaits_worker(self) -> bool:
        """Whether the work is held up until the worker, or a game's weights, have arrived."""
        return self._scheduler.needs_worker and self.worker.is_held_up

    def wait_for(
        self,
        question: str,
        then: Callable[[], None],
        *,
        patience: int = 0,
        stay: bool = False,
        seconds: int = 0,
    ) -> bool:
        """Call `then` once the question has its answer, or nothing is left to try. It may be now.

        With `patience`, it waits for no more than so many milliseconds of search. With `stay`, only
        the answer will do. With `seconds`, the solver has that long, for as long as the wait lasts.
        A wait replaces the one before. True if it is not over yet.
        """
        wait = self._wait = _Wait(question, then, patience, stay)
        wait.seconds = seconds
        self._work()
        self._end_wait_if_over()
        return self._wait is wait

    def stop_waiting(self) -> None:
        """Drop the wait. The scheduler hears of it with the next `brief`."""
        self._wait = None

    def _end_wait_if_over(self) -> None:
        wait, scheduler = self._wait, self._scheduler
        if wait is None or self._paused:
            return
        working = wait.stay or self._line_is_coming or scheduler.busy
        if not working or scheduler.has_answer(self.notes, wait.question):
            self._end(wait)
        elif wait.patience and scheduler.needs_worker and not self.awaits_worker:
            self._host.later(wait.patience, lambda: self._end(wait))
            wait.patience = 0

    def _end(self, wait: _Wait) -> None:
        if self._wait is wait:
            self._wait = None
            wait.then()
            self._work()

    def has_answer(self, question: str) -> bool:
        return self._scheduler.has_answer(self.notes, question)

    def assess(self) -> Assessment:
        return self._scheduler.assess(self.notes)

    def par(self, start: Start) -> Par | None:
        return self._scheduler.pars.get(start)

    def want_par(self, start: Start, asker: str, done: Callable[[Par], None]) -> None:
        self._scheduler.pars.want(start, asker, done)
        self._work()

    def request(self, request: Request) -> None:
        """When the worker has nothing more pressing to do."""
        self._scheduler.requests.add(request)
        self._work()

    @property
    def has_chore(self) -> bool:
        return self._scheduler.chores.has_one

    def take_chore(self, chore: "Iterator[Request | None]") -> None:
        """For when there is nothing else to do, in place of the one before."""
        self._scheduler.chores.take(chore)
        self._work()

    def advise(self, guesses_given: int = 0) -> Advice | None:
        return self._scheduler.advise(self.notes, guesses_given)

    def winning_line(self) -> list[Move]:
        """From the current position, if one is known. It may rest on face-down cards."""
        return [aim.move for aim in self.notes.here.plan or ()]

    def way_back(self) -> int | None:
        return self._scheduler.seeing.way_back(self.notes)

    def review(self) -> Review:
        return self._scheduler.review(self.notes)

    def progress(self) -> float:
        """How far the part of the review is that is waited for, from 0 to 1."""
        if self.is_waiting_for(CHANCES):
            return len(self.review().chances) / len(self.notes.history.entries)
        if self.is_waiting_for(LENGTHS):
            return self.review().lengths.progress
        return self._scheduler.seeing.progress(self.notes)

"""Work that nobody waits for. It has the worker last of all, once the table has been at rest."""

from typing import Iterator

from haven.coach.adviser import Adviser
from haven.coach.worker.client import Answer
from haven.coach.worker.requests import Request
from haven.engine.plan import Work

REST_MS = 2500


class Chores(Adviser):
    """A chore yields None for a pause, or a request, and goes on once that is answered.

    It keeps its place while other work comes first, and tells no news.
    """

    _chore: "Iterator[Request | None] | None" = None
    _request: "Request | None" = None

    @property
    def has_one(self) -> bool:
        return self._chore is not None

    def take(self, chore: "Iterator[Request | None] | None") -> None:
        """In place of the one before."""
        self.rest()
        self._chore, self._request = chore, None

    def work_on(self, table: object) -> None:
        """The wait begins afresh whenever `table` is another."""
        if self._chore is None or not self._worker.can_search:
            self.rest()
        elif self._job is not table:
            self.rest()
            self._job = table
            self._task.start(self._next_request(), self._ask, REST_MS)

    def _next_request(self) -> "Work[Request | None]":
        if self._request is None:
            for request in self._chore or ():
                if request is not None:
                    return request
                yield
        return self._request

    def _ask(self, request: "Request | None") -> None:
        if request is None:
            self.take(None)
            return

        def answered(answer: Answer) -> None:
            self._request = None
            request.done(answer)
            self._task.start(self._next_request(), self._ask)

        self._request = request
        self._worker.ask(self, request.ask, request.record, answered, quiet=True)

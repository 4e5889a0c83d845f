"""The page's side of the worker: one request at a time, a slice for each message."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from haven.player.sealed import checksum

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from haven.coach.ports import SolverPort
    from haven.engine.position import Position

    Answer = dict[str, Any]

SEARCH_SECONDS = 8

# The worker's states.
ASLEEP = "asleep"
STARTING = "starting"
READY = "ready"
FAILED = "failed"


class Searcher:
    """The worker computes only while it is asked, so dropping a search needs no message."""

    def __init__(
        self, port: SolverPort, on_state: Callable[[], None], on_progress: Callable[[], None]
    ) -> None:
        self._on_progress = on_progress
        self._port = port
        self._on_state = on_state
        self.state = ASLEEP
        self.may_download = False  # until the table is playable, and data saver allows it
        self._search: tuple[str, str, Callable[[Answer], None], object] | None = None
        self._asking = False
        self.progress = 0  # the share of its seconds that the last request has used, in per cent

    @property
    def can_search(self) -> bool:
        return self.may_download and self.state != FAILED

    def allow_download(self) -> None:
        self.may_download = True

    def wake(self) -> None:
        """Start the worker, or try again after a failure."""
        if self.state in (ASLEEP, FAILED):
            self.state = STARTING
            self._port.start(lambda: self._become(READY), lambda: self._become(FAILED))

    def _become(self, state: str) -> None:
        self.state = state
        self._asking = False
        self._ask()
        self._on_state()

    def search(
        self,
        owner: object,
        position: Position,
        done: Callable[[str, str], None],
        seconds: int = SEARCH_SECONDS,
    ) -> None:
        """`done` gets the verdict and a packed line."""
        from haven.engine.records import position_record  # not needed to start a game

        record = position_record(position)
        self.ask(owner, "verdict", record, lambda it: done(it["verdict"], it["line"]), seconds)

    def ask(
        self,
        owner: object,
        ask: str,
        record: dict[str, object],
        done: Callable[[Answer], None],
        seconds: int = 0,
    ) -> None:
        """Replace the running request, whoever's it is. `haven.solver.service` has the asks."""
        request: dict[str, object] = {"ask": ask, "record": record}
        if seconds:
            request["seconds"] = seconds
        name = request["id"] = checksum(json.dumps(request))
        self._search = (name, json.dumps(request), done, owner)
        self.progress = 0
        if self.state == ASLEEP:
            self.wake()
        self._ask()

    def drop(self, owner: object) -> None:
        if self._search is not None and self._search[3] is owner:
            self._search = None

    def _ask(self) -> None:
        if self._search is not None and self.state == READY and not self._asking:
            self._asking = True
            self._port.ask(self._search[1], self._answered)

    def _answered(self, text: str) -> None:
        self._asking = False
        answer = json.loads(text)
        search = self._search
        if search is not None and answer["id"] == search[0]:
            before, self.progress = self.progress, answer.get("progress", 100)
            if answer["verdict"] != "thinking":
                self._search = None
                search[2](answer)
            elif self.progress != before:
                self._on_progress()
        self._ask()

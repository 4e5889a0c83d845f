"""The page's side of the worker: one request at a time, a slice for each message."""

import json
from typing import Any, Callable, TypeAlias

from haven.coach.ports import SolverPort
from haven.engine.position import Position
from haven.engine.records import position_record
from haven.storage.envelope import checksum

Answer: TypeAlias = "dict[str, Any]"

SEARCH_SECONDS = 8

# The worker's states.
ASLEEP = "asleep"
STARTING = "starting"
READY = "ready"
FAILED = "failed"
HELD = "held"  # until the player asks for it

_WEIGHED_ASKS = ("forecast", "judgement", "weighing", "par")


class _Search:
    on_news: Callable[[Answer], None] | None = None

    def __init__(
        self, owner: object, request: dict[str, Any], done: Callable[[Answer], None]
    ) -> None:
        self.owner = owner
        self.done = done
        self.id = request["id"] = checksum(json.dumps(request))
        self.text = json.dumps(request)
        self.weights = _weights_for(request["ask"], request["record"])


def _weights_for(ask: str, record: dict[str, object]) -> str:
    """The game whose weights a request needs, if any."""
    return str(record["game"]) if ask in _WEIGHED_ASKS else ""


class WorkerClient:
    """The worker computes only while it is asked, so dropping a search needs no message."""

    def __init__(
        self, port: SolverPort, on_state: Callable[[], None], on_progress: Callable[[], None]
    ) -> None:
        self._on_progress = on_progress
        self._port = port
        self._on_state = on_state
        self.state = ASLEEP
        self.may_download = False  # until the table is playable, and data saver allows it
        self.lacking: set[str] = set()  # the games whose weights could not be fetched
        self._fetching: set[str] = set()
        self._search: _Search | None = None
        self._asking = False
        self.progress = 0  # the share of its seconds that the last request has used, in per cent

    @property
    def can_search(self) -> bool:
        return self.may_download and self.state not in (FAILED, HELD)

    def can_weigh(self, game: str) -> bool:
        """Whether the fair player can be asked about this game."""
        return self.can_search and game not in self.lacking

    def can_ask(self, ask: str, record: dict[str, object]) -> bool:
        return self.can_weigh(_weights_for(ask, record))

    def has_at_hand(self, game: str) -> bool:
        """As `can_weigh`, and no start or download is known to stand in the way."""
        return self.state == READY and game not in self.lacking and game not in self._fetching

    @property
    def is_held_up(self) -> bool:
        """Whether a request waits for the worker to start, or for weights."""
        search = self._search
        return self.state != READY or (search is not None and search.weights in self._fetching)

    @property
    def reach(self) -> tuple[bool, int]:
        """It changes whenever more or less can be asked."""
        return self.can_search, len(self.lacking)

    def allow_download(self) -> None:
        self.may_download = True

    def hold(self) -> None:
        """Let nothing but `retry` start the worker."""
        self.state = HELD

    def wake(self) -> None:
        """Start the worker, or try again after a failure."""
        if self.state in (ASLEEP, FAILED):
            self.state = STARTING
            self._port.start(lambda: self._become(READY), lambda: self._become(FAILED))

    def retry(self) -> None:
        """The player has asked for the coach, so what had failed is waited for afresh."""
        self.fetch_lacking()
        self.lacking.clear()
        if self.state == HELD:
            self.state = ASLEEP
        self.wake()

    def fetch_lacking(self) -> None:
        """Nothing waits for these weights, but news follows if they come."""
        for game in list(self.lacking):
            self._fetch(game)

    def _fetch(self, game: str) -> None:
        def fetched(arrived: bool) -> None:
            self._fetching.remove(game)
            if arrived:
                self.lacking.discard(game)
            else:
                self.lacking.add(game)
            self._on_state()
            self._ask()

        if game not in self._fetching:
            self._fetching.add(game)
            self._port.fetch_weights(game, fetched)

    def _become(self, state: str) -> None:
        self.state = state
        self._asking = False
        self.lacking.clear()
        self._fetching.clear()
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
        record = position_record(position)
        self.ask(owner, "verdict", record, lambda it: done(it["verdict"], it["line"]), seconds)

    def ask(
        self,
        owner: object,
        ask: str,
        record: dict[str, object],
        done: Callable[[Answer], None],
        seconds: int = 0,
        on_news: Callable[[Answer], None] | None = None,
        *,
        quiet: bool = False,
    ) -> None:
        """Replace the running request, whoever's it is. `haven.solver.service` has the asks."""
        request: dict[str, object] = {"ask": ask, "record": record}
        if seconds:
            request["seconds"] = seconds
        if quiet:
            request["quiet"] = True
        self._search = _Search(owner, request, done)
        self._search.on_news, self.progress = on_news, 0
        if self.state == ASLEEP:
            self.wake()
        self._ask()

    def drop(self, owner: object) -> None:
        if self._search is not None and self._search.owner is owner:
            self._search = None

    def _ask(self) -> None:
        search = self._search
        if search is not None and self.has_at_hand(search.weights) and not self._asking:
            self._asking = True
            self._port.ask(search.text, self._answered)

    def _answered(self, text: str) -> None:
        self._asking = False
        answer = json.loads(text)
        search = self._search
        if answer["verdict"] == "wanting":
            self._fetch(answer["weights"])
            self._on_state()
        elif search is not None and answer["id"] == search.id:
            before, self.progress = self.progress, answer.get("progress", 100)
            if answer["verdict"] != "thinking":
                self._search = None
                search.done(answer)
            elif "news" in answer and search.on_news is not None:
                search.on_news(answer["news"])
            elif self.progress != before:
                self._on_progress()
        self._ask()

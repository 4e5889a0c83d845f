"""The page's end of the Pyodide worker that runs the solver (web/worker/)."""

import json
from typing import Any, Callable

import js
from pyscript.context import _PyWorker  # JavaScript's, which `pyscript.PyWorker` wraps.
from pyscript.ffi import to_js

from haven.browser.assets import absolute_url, fetch_bytes, packed_text, published
from haven.browser.crash_mark import StartMark
from haven.browser.fetching import HEAVY_LIMIT_MS, fetch_asset
from haven.browser.offline import after_caching_the_coach
from haven.browser.runtime import chained

# Patience is counted in ticks while the tab shows, not by the clock: a phone that slept for an
# hour has used up one tick. Most failures are reported at once, and need none of it.
_TICK_MS = 5_000
_DOWNLOAD_TICKS = 264  # 22 minutes, enough for 8 MB at 50 kbit/s.
_START_TICKS = 24
_ANSWER_TICKS = 6
_WEIGHTS_LIMIT_MS = 60_000  # Enough for the largest at 30 kbit/s.


class SolverLink:
    """Starts the worker and carries text to and from it. A failed worker is ended."""

    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._mark = StartMark()
        self._starting = False

    def start(self, on_ready: Callable[[], None], on_failed: Callable[[], None]) -> None:
        """Begins the download. `on_failed` is called at most once, before or after `on_ready`.

        Does nothing while a worker is starting or running. After a failure it tries afresh.
        """

        def launch(on_end: Callable[[], None]) -> None:
            self._worker = _Worker(self._mark, ready, on_end)
            self._worker.launch()

        def ready() -> None:
            self._starting = False
            on_ready()

        def failed() -> None:
            self._starting = False
            on_failed()

        def first_failed() -> None:
            if self._worker is not None and self._worker.may_lack_a_file:
                _fetch_each(published("worker_files")).then(
                    lambda _: launch(failed), lambda _: failed()
                )
            else:
                failed()

        if not self._starting and (self._worker is None or self._worker.ended):
            self._starting = True
            # In a task of its own, since the page may still be setting itself up.
            js.setTimeout(lambda: after_caching_the_coach(lambda: launch(first_failed)), 0)

    def ask(self, request: str, on_answer: Callable[[str], None]) -> None:
        """Has the solver `think`. Only for a ready worker; one that fails never answers."""
        if self._worker is not None and self._worker.ready and not self._worker.ended:
            self._worker.ask(request, on_answer)

    def fetch_weights(self, game: str, done: Callable[[bool], None]) -> None:
        """The worker answers other requests meanwhile."""
        if self._worker is not None:
            self._worker.fetch_weights(game, done)


def _fetch_each(files: list[dict[str, str]]) -> Any:
    """Mends the browser's cache, which a worker takes as it finds it. Ends at the first failure."""
    if not files:
        return js.Promise.resolve(True)
    fetched = fetch_asset(files[0]["path"], files[0]["integrity"], HEAVY_LIMIT_MS)
    return fetched.then(chained(lambda _: _fetch_each(files[1:])))


class _Worker:
    """One try at running the worker. Whatever arrives after it has ended is dropped."""

    def __init__(
        self, mark: StartMark, on_ready: Callable[[], None], on_failed: Callable[[], None]
    ) -> None:
        self.ready = False
        self.ended = False
        self._mark = mark
        self._on_ready = on_ready
        self._on_failed = on_failed
        self._thread: Any = None
        self._script = ""
        self._unanswered = 0
        self._ticks_left = 0
        self._was_silent = False
        self._timer: Any = None

    @property
    def may_lack_a_file(self) -> bool:
        """After a failure: whether it was one that the worker reported as it started."""
        return self._thread is not None and not (self.ready or self._was_silent)

    def launch(self) -> None:
        self._mark.begin()
        config = published("worker")
        # From a blob, because PyScript leaves a failed download of the script uncaught.
        games = json.dumps(list(published("nets")))
        code = js.Blob.new(js.Array.of(packed_text("worker.py"), "WEIGHED += " + games))
        self._script = js.URL.createObjectURL(code)
        interpreter = absolute_url(config["interpreter"])
        options = {"type": "pyodide", "version": interpreter, "config": config}
        # Called by a promise, since MicroPython cannot catch it if the browser refuses a worker.
        create = _PyWorker.bind(None, self._script, to_js(options))
        created = js.Promise.resolve().then(create)
        created.then(chained(self._on_created)).then(self._on_started, self._fail)
        self._wait(_DOWNLOAD_TICKS)

    def ask(self, request: str, on_answer: Callable[[str], None]) -> None:
        def answered(answer: object = None) -> None:
            if not isinstance(answer, str):
                self._fail()
            elif not self.ended:
                self._unanswered -= 1
                self._wait(_ANSWER_TICKS if self._unanswered else 0)
                on_answer(answer)

        if not self._unanswered:
            self._wait(_ANSWER_TICKS)
        self._unanswered += 1
        self._thread.sync.answer(request).then(answered, self._fail)

    def fetch_weights(self, game: str, done: Callable[[bool], None]) -> None:
        def settled(arrived: bool) -> None:
            if not self.ended:
                done(arrived)

        fetched = fetch_bytes(published("nets")[game], _WEIGHTS_LIMIT_MS)
        kept = fetched.then(chained(lambda content: self._thread.sync.keep_weights(game, content)))
        kept.then(lambda answer=None: settled(answer is True), lambda _: settled(False))

    def _on_created(self, thread: Any) -> Any:
        self._thread = thread
        thread.onerror = self._fail
        thread.addEventListener("error", self._on_error)
        thread.addEventListener("message", self._on_message)
        return thread.ready.then(chained(lambda _: thread.sync.started()))

    def _on_message(self, event: Any) -> None:
        if event.data == "pyodide-loaded" and not self.ended:
            self._wait(_START_TICKS)

    def _on_started(self, _: object) -> None:
        if not self.ended:
            js.URL.revokeObjectURL(self._script)
            self._wait(0)
            self._mark.end()
            self.ready = True
            self._on_ready()

    def _on_error(self, event: Any) -> None:
        event.preventDefault()
        self._fail()

    def _wait(self, ticks: int) -> None:
        """Fails unless called again within `ticks`. With 0, no timer is left running."""
        self._ticks_left = ticks
        if self._timer is not None:
            js.clearTimeout(self._timer)
        self._timer = js.setTimeout(self._tick, _TICK_MS) if ticks else None

    def _tick(self) -> None:
        left = self._ticks_left - (0 if js.document.hidden else 1)
        if left:
            self._wait(left)
        else:
            self._was_silent = True
            self._fail()

    def _fail(self, _: object = None) -> None:
        if self.ended:
            return
        self.ended = True
        self._wait(0)
        js.URL.revokeObjectURL(self._script)
        if self._thread is not None:
            self._thread.terminate()
        self._mark.end()
        self._on_failed()

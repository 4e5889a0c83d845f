"""The page's end of the Pyodide worker that runs the solver (web/worker/)."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import js
from pyscript.context import _PyWorker  # JavaScript's, which `pyscript.PyWorker` wraps.
from pyscript.ffi import to_js

from haven.browser.assets import absolute_url, packed_text, published
from haven.browser.offline import after_caching_the_coach

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# Patience is counted in ticks while the tab shows, not by the clock: a phone that slept for an
# hour has used up one tick. Most failures are reported at once, and need none of it.
_TICK_MS = 5_000
_DOWNLOAD_TICKS = 240  # 20 minutes, enough for 6 MB at 50 kbit/s.
_START_TICKS = 24
_ANSWER_TICKS = 6


class SolverLink:
    """Starts the worker and carries text to and from it. A failed worker is ended."""

    def __init__(self) -> None:
        self._worker: _Worker | None = None

    def start(self, on_ready: Callable[[], None], on_failed: Callable[[], None]) -> None:
        """Begins the download. `on_failed` is called at most once, before or after `on_ready`.

        Does nothing while a worker is starting or running. After a failure it tries afresh.
        """
        if self._worker is None or self._worker.ended:
            worker = self._worker = _Worker(on_ready, on_failed)
            # In a task of its own, since the page may still be setting itself up.
            js.setTimeout(lambda: after_caching_the_coach(worker.launch), 0)

    def ask(self, request: str, on_answer: Callable[[str], None]) -> None:
        """Has the solver `think`. Only for a ready worker; one that fails never answers."""
        if self._worker is not None and self._worker.ready and not self._worker.ended:
            self._worker.ask(request, on_answer)


class _Worker:
    """One try at running the worker. Whatever arrives after it has ended is dropped."""

    def __init__(self, on_ready: Callable[[], None], on_failed: Callable[[], None]) -> None:
        self.ready = False
        self.ended = False
        self._on_ready = on_ready
        self._on_failed = on_failed
        self._thread: Any = None
        self._script = ""
        self._unanswered = 0
        self._ticks_left = 0
        self._timer: Any = None

    def launch(self) -> None:
        config = published("worker")
        # From a blob, because PyScript leaves a failed download of the script uncaught.
        nets = {name: absolute_url(path) for name, path in published("nets").items()}
        code = js.Blob.new(js.Array.of(packed_text("worker.py"), f"NETS |= {json.dumps(nets)}"))
        self._script = js.URL.createObjectURL(code)
        interpreter = absolute_url(config["interpreter"])
        options = {"type": "pyodide", "version": interpreter, "config": config}
        # Called by a promise, since MicroPython cannot catch it if the browser refuses a worker.
        create = _PyWorker.bind(None, self._script, to_js(options))
        js.Promise.resolve().then(create).then(self._on_created).then(self._on_started, self._fail)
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

    def _on_created(self, thread: Any) -> Any:
        self._thread = thread
        thread.onerror = self._fail
        thread.addEventListener("error", self._on_error)
        thread.addEventListener("message", self._on_message)
        return thread.ready.then(lambda _: thread.sync.started())

    def _on_message(self, event: Any) -> None:
        if event.data == "pyodide-loaded" and not self.ended:
            self._wait(_START_TICKS)

    def _on_started(self, _: object) -> None:
        if not self.ended:
            js.URL.revokeObjectURL(self._script)
            self._wait(0)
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
            self._fail()

    def _fail(self, _: object = None) -> None:
        if self.ended:
            return
        self.ended = True
        self._wait(0)
        js.URL.revokeObjectURL(self._script)
        if self._thread is not None:
            self._thread.terminate()
        self._on_failed()

"""A part of the code that a first move does not need, and waiting for it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from haven.app.ports import Host


class LaterCode:
    """`on_failed` hears whether an action was waiting. The next `fetch` or `run` tries again."""

    def __init__(
        self,
        host: Host,
        part: str,
        on_arrived: Callable[[], None],
        on_failed: Callable[[bool], None],
    ) -> None:
        self._host = host
        self._part = part
        self._on_arrived = on_arrived
        self._on_failed = on_failed
        self._action: Callable[[], None] | None = None
        self._fetching = False
        self.arrived = False
        self.failed = False

    def run(self, action: Callable[[], None]) -> None:
        """Now, or when the code has arrived. Only the last action waits."""
        if self.arrived:
            action()
        else:
            self._action = action
            self.fetch()

    def call_off(self) -> None:
        self._action = None

    def fetch(self) -> None:
        if not (self.arrived or self._fetching):
            self._fetching = True
            self._host.fetch_later_code(self._part, self._fetched)

    def _fetched(self, arrived: bool) -> None:
        action, self._action, self._fetching = self._action, None, False
        self.arrived, self.failed = arrived, not arrived
        if not arrived:
            self._on_failed(action is not None)
            return
        self._on_arrived()
        if action is not None:
            action()

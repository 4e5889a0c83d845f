"""What the player may be told, under the way in which they are coached."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.player.settings import SEEING, STRICT
from haven.player.shelf import saves_in_progress

if TYPE_CHECKING:
    from haven.app.session import Session
    from haven.player.history import History
    from haven.player.sealed import Data
    from haven.player.settings import Settings
    from haven.player.start import Start
    from haven.player.store import Store


class Limits:
    """A `start` may be a replay's, which must not spoil the player's own game on that deal."""

    def __init__(self, session: Session, settings: Settings, store: Store) -> None:
        self._session = session
        self._settings = settings
        self._store = store
        self._looked_up: tuple[Start, list[Data]] | None = None

    @property
    def way(self) -> str:
        """`SEEING`, `FAIR` or `STRICT`, for the player's game."""
        return STRICT if self._session.attempt.is_held_strict else self._settings["coach"]

    @property
    def bars_help(self) -> bool:
        """With the player's game."""
        return self.way == STRICT and not self._session.attempt.counted

    def is_own(self, start: Start) -> bool:
        own = self._session.attempt.start
        return start.rules is own.rules and start.number == own.number

    def bars_review(self, start: Start) -> bool:
        if self.is_own(start) and self.bars_help:
            return True
        strict = self._settings["coach"] == STRICT
        return any(
            strict or (save.get("strict") and not save.get("help")) for save in self._others(start)
        )

    def has_par(self, start: Start) -> bool:
        return not (start.rules.face_up or self._is_unfinished(start))

    def may_reveal(self, start: Start, history: History) -> bool:
        """Whether a review may tell what only the hidden cards show."""
        hides = self._is_unfinished(start) and history.hides_cards(history.last)
        return self.way == SEEING or not hides

    def _is_unfinished(self, start: Start) -> bool:
        attempt = self._session.attempt
        if start is attempt.start:
            return not attempt.counted
        return (self.is_own(start) and not attempt.counted) or bool(self._others(start))

    def _others(self, start: Start) -> list[Data]:
        """A replay's deal among the other games in progress. Every draw asks, so it is kept."""
        attempt = self._session.attempt
        if start is attempt.start:
            return []
        if self._looked_up is None or self._looked_up[0] is not start:
            wanted = (start.rules.id, start.number)
            saves = [save for _, save in saves_in_progress(self._store)]
            self._looked_up = (
                start,
                [it for it in saves if (it.get("game"), it.get("deal")) == wanted],
            )
        return [save for save in self._looked_up[1] if save.get("attempt") != attempt.id]

"""What the player may be told, under the way in which they are coached."""

from haven.app.session import Session
from haven.storage.envelope import Data
from haven.storage.history import History
from haven.storage.settings import FAIR, SEEING, STRICT, Settings
from haven.storage.start import Start
from haven.storage.store import Store
from haven.storage.waiting_games import other_tries


class Permissions:
    """A `start` may be a replay's, which must not spoil the player's own game on that deal."""

    def __init__(self, session: Session, settings: Settings, store: Store) -> None:
        self._session = session
        self._settings = settings
        self._store = store
        self._looked_up: tuple[object, list[Data]] | None = None

    @property
    def way(self) -> str:
        """`SEEING`, `FAIR` or `STRICT`, for the player's game."""
        attempt = self._session.attempt
        way = STRICT if attempt.is_held_strict else self._settings["coach"]
        return way if self.offers(way) else FAIR

    def offers(self, way: str) -> bool:
        """Nobody can see unknown cards, and a game that does not count cannot be strict."""
        start = self._session.attempt.start
        return not start.unknown if way == SEEING else way == FAIR or start.counts

    @property
    def autoplays(self) -> bool:
        """Not with unknown cards, where the table must keep in step with one that is elsewhere."""
        return self._settings.is_on("autoplay") and not self._session.attempt.start.unknown

    @property
    def guards(self) -> bool:
        """Not with unknown cards either: a move on the other table cannot be taken back."""
        is_on = self._settings.is_on("guard")
        return is_on and not (self.bars_help or self._session.attempt.start.unknown)

    def sees_all(self, start: Start) -> bool:
        """Whether the coach may use every card of a deal, at every step."""
        return self.way == SEEING or start.rules.face_up

    def shows_all(self, history: History) -> bool:
        """Whether the coach may use every card in the position at the cursor."""
        return self.way == SEEING or not history.hides_cards(history.cursor)

    @property
    def bars_help(self) -> bool:
        """With the player's game."""
        return self.way == STRICT and not self._session.attempt.counted

    def bars_review(self, start: Start) -> bool:
        if self._session.is_own(start) and self.bars_help:
            return True
        strict = self._settings["coach"] == STRICT
        return any(
            strict or (save.get("strict") and not save.get("help")) for save in self._others(start)
        )

    def has_par(self, start: Start) -> bool:
        return not (start.rules.face_up or start.unknown or self._is_unfinished(start))

    def may_reveal(self, start: Start, history: History) -> bool:
        """Whether a review may tell what only the hidden cards show."""
        secret = self._is_unfinished(start) or start.unknown
        return self.way == SEEING or not (secret and history.hides_cards(history.last))

    def is_played_elsewhere(self, start: Start) -> bool:
        """Whether a replay's deal is in progress in a game that is not on the table."""
        return bool(self._others(start))

    def _is_unfinished(self, start: Start) -> bool:
        attempt = self._session.attempt
        if start is attempt.start:
            return not attempt.counted
        return (self._session.is_own(start) and not attempt.counted) or bool(self._others(start))

    def _others(self, start: Start) -> list[Data]:
        """A replay's deal among the other games in progress. Every draw asks, so it is kept."""
        attempt = self._session.attempt
        if start is attempt.start:
            return []
        if self._looked_up is None or self._looked_up[0] != (start, attempt):
            self._looked_up = (start, attempt), other_tries(self._store, start, attempt.id)
        return self._looked_up[1]

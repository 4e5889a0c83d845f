"""What a player has stored when a feature is timed: a profile, and a game of four-suit Spider."""

from dataclasses import dataclass

from benchmarks.games import Win, wins
from haven.engine.moves import DEAL, Move
from haven.engine.rules import VARIANTS, find_rules
from haven.storage.attempt import Attempt
from haven.storage.habits import Habits, reviewed_game
from haven.storage.ledger import stored_form
from haven.storage.recent_games import RECENT_LIMIT, keep
from haven.storage.store import MemoryStorage, Store
from tests.support.saves import many_results, stored

PROFILES = {"fresh": 0, "veteran": 20_000}  # the results that each holds
TABLES = ("opening", "late")

_SPIDER = find_rules("spider4")
_OPENING_STEPS = 10
_OF_EACH_OTHER_VARIANT = 200


@dataclass(frozen=True)
class Scene:
    profile: str
    table: str
    win: Win
    step: int

    @property
    def attempt(self) -> Attempt:
        return self.win.after(self.step)

    @property
    def rest(self) -> list[Move]:
        """The actions that win from here."""
        return self.win.actions[self.step :]

    def items(self) -> dict[str, str]:
        """All of localStorage."""
        game: dict[str, str] = stored(self.attempt)
        return _results(PROFILES[self.profile]) | game


def scene(profile: str, table: str) -> Scene:
    """The late table is the fullest: its next action deals the last row."""
    win = next(wins(_SPIDER))
    last_deal = max(step for step, action in enumerate(win.actions) if action == DEAL)
    return Scene(profile, table, win, last_deal if table == "late" else _OPENING_STEPS)


def _results(count: int) -> dict[str, str]:
    """Most are of Spider. The latest keep their moves, and have had their quiet review."""
    items: dict[str, str] = {}
    if not count:
        return items
    store = Store(MemoryStorage(items))
    others = [rules for rules in VARIANTS if rules is not _SPIDER]
    for rules in others:
        store.replace(stored_form(store, rules.id, many_results(_OF_EACH_OTHER_VARIANT)))
    own = many_results(count - len(others) * _OF_EACH_OTHER_VARIANT)
    store.replace(stored_form(store, _SPIDER.id, own))
    win = next(wins(_SPIDER))
    game, latest, habits = win.after(len(win.actions)), own.recent(RECENT_LIMIT), Habits()
    for result in latest:
        keep(store, game, result)  # Only their size matters: none is opened.
    habits.add([reviewed_game(result, {}, 1, done=True) for result in latest], [])
    habits.save(store, _SPIDER.id)
    return items

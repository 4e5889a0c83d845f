"""Bringing a backup into this browser: all of it, or nothing."""

from __future__ import annotations

from typing import TypeAlias

from haven.engine.rules import VARIANTS, VEGAS
from haven.storage.backup import (
    KINDS,
    Backup,
    BackupError,
    game_of,
    games_with_results,
    player_keys,
)
from haven.storage.balance import Balance
from haven.storage.envelope import is_newer, wrap
from haven.storage.ledger import load_all_results, stored_form
from haven.storage.merge_saves import SaveMerge
from haven.storage.results import Result
from haven.storage.statistics import Statistics
from haven.storage.store import (
    ARCHIVE_KEY,
    BALANCE_KEY,
    LATEST_KEY,
    STAKE_KEY,
    STATISTICS_KEY,
    Store,
)
from haven.storage.waiting_games import SAVE_KEYS

Texts: TypeAlias = "dict[str, str | None]"

_RESULTS_AND_SAVES = (STATISTICS_KEY, ARCHIVE_KEY, LATEST_KEY) + SAVE_KEYS
_FOR_MONEY = [rules.id for rules in VARIANTS if rules.scoring == VEGAS]


def replace_all(store: Store, backup: Backup) -> None:
    """Raises `BackupError`."""
    _refuse_newer_data(store)
    keys = player_keys(store) + player_keys(backup.store)
    if not store.replace({key: backup.store.text(key) for key in keys}):
        raise BackupError("backup.no_room")


def merge_in(store: Store, backup: Backup) -> Merge:
    """Raises `BackupError`."""
    _refuse_newer_data(store)
    merge = Merge(store, backup.store)
    # Damage that could not be set aside is all that is left of what it held.
    if not (all(store.may_write(key) for key in merge.texts) and store.replace(merge.texts)):
        raise BackupError("backup.no_room")
    return merge


def _refuse_newer_data(store: Store) -> None:
    if any(is_newer(store.storage.get(key) or "") for key in player_keys(store)):
        raise BackupError("backup.newer_here")


class Merge:
    """The keys that a merge changes, and what it brings. Of two settings, this browser's stands."""

    def __init__(self, store: Store, theirs: Store) -> None:
        self._store, self._theirs = store, theirs
        self.texts: Texts = {}
        self.results = self.wins = 0  # that are new
        self._merged: dict[str, Statistics] = {}
        self._logs_before: dict[str, str] = {}
        for game in games_with_results(theirs):
            self._merge_results(game)
        self.saves = SaveMerge(store, theirs, self._results_of)
        self.texts.update(self.saves.texts)
        money = [key for key in player_keys(theirs) if _is_money(key)]
        for game in {game_of(key) for key in money}:
            self._merge_balance(game)
        for key in player_keys(theirs):
            if not (key.startswith(_RESULTS_AND_SAVES) or key in money):
                self._merge_other(key)

    def _merge_results(self, game: str) -> None:
        ours = self._merged[game] = load_all_results(self._store, game)
        counted, won, self._logs_before[game] = ours.counted, ours.totals["won"], ours.log
        ours.merge(load_all_results(self._theirs, game))
        wins = ours.totals["won"] - won
        self.wins += wins
        self.results += max(wins, ours.counted - counted)  # A win may have replaced a loss.
        self.texts.update(stored_form(self._store, game, ours))

    def _results_of(self, game: str) -> Statistics:
        return self._merged[game] if game in self._merged else load_all_results(self._store, game)

    def _merge_balance(self, game: str) -> None:
        """A game is worth what it is on the side whose result stands, or else whose save does."""
        after = self._results_of(game).log
        before = set(self._logs_before.get(game, after).split())
        stand = self.saves.taken - {Result(code).attempt_id for code in before}
        stand.update([Result(code).attempt_id for code in after.split() if code not in before])
        ours = Balance(self._store, game)
        self.texts.update(ours.merged(Balance(self._theirs, game), stand))

    def _merge_other(self, key: str) -> None:
        """A key of no known kind is taken whole, unless this browser has it."""
        game = game_of(key)
        if self._store.peek_text(key) is None:
            self.texts[key] = self._theirs.text(key)
            return
        for kind in KINDS:
            if key == kind.prefix + game:
                ours = kind.load(self._store, game)
                ours.merge(kind.load(self._theirs, game))
                self.texts[key] = wrap(ours.to_data())


def _is_money(key: str) -> bool:
    return key.startswith((BALANCE_KEY, STAKE_KEY)) and game_of(key) in _FOR_MONEY

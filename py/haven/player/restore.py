"""Bringing a backup into this browser: all of it, or nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.player.backup import BackupError, game_of, games_with_results, player_keys
from haven.player.ledger import load_all_results, stored_form
from haven.player.met_deals import MetDeals, load_met_deals
from haven.player.progress import load_progress
from haven.player.results import deal_code
from haven.player.sealed import NewerFormatError, seal, unseal
from haven.player.shelf import SAVE_KEYS, saves_in_progress, shelf_key
from haven.player.store import (
    ARCHIVE_KEY,
    BALANCE_KEY,
    DEALS_KEY,
    LATEST_KEY,
    PROGRESS_KEY,
    SETTINGS_KEY,
    STATISTICS_KEY,
)

if TYPE_CHECKING:
    from haven.player.backup import Backup
    from haven.player.statistics import Statistics
    from haven.player.store import Store

    Texts = dict[str, str | None]

# What a merge takes apart from the others.
_RESULTS_AND_SAVES = (STATISTICS_KEY, ARCHIVE_KEY, LATEST_KEY) + SAVE_KEYS


def restore(store: Store, backup: Backup, *, merge: bool) -> None:
    """Merge a backup into the store, or replace the store with it. Raises `BackupError`."""
    ours, theirs = player_keys(store), backup.store
    if any(_is_newer(store.storage.get(key)) for key in ours):
        raise BackupError("backup.newer_here")
    if merge:
        texts = _merged(store, theirs)
    else:
        texts = {key: theirs.text(key) for key in ours + player_keys(theirs)}
    # Damage that could not be set aside is all that is left of what it held.
    if (merge and not all(store.may_write(key) for key in texts)) or not store.replace(texts):
        raise BackupError("backup.no_room")


def _is_newer(text: str | None) -> bool:
    try:
        unseal(text or "")
    except (NewerFormatError, ValueError) as error:
        return isinstance(error, NewerFormatError)
    return False


def _merged(store: Store, theirs: Store) -> Texts:
    """The keys that a merge changes. Where only one can stand, this browser's own does."""
    texts: Texts = {}
    results: dict[str, Statistics] = {}
    for game in games_with_results(theirs):
        results[game] = load_all_results(store, game)
        results[game].merge(load_all_results(theirs, game))
        texts.update(stored_form(store, game, results[game]))

    going = saves_in_progress(store)
    taken = [key for key, _ in going] + [shelf_key(save) for _, save in going]
    for key, save in saves_in_progress(theirs):
        game, number = game_of(key), save.get("deal")
        known = results[game] if game in results else load_all_results(store, game)
        identity = deal_code(number) + str(save.get("attempt")) if isinstance(number, int) else "?"
        if shelf_key(save) not in taken and known.result_of(identity) is None:
            texts[shelf_key(save) if key in taken else key] = theirs.text(key)

    for key in player_keys(theirs):
        data = theirs.peek(key) or {}
        if key == SETTINGS_KEY:
            data.update(store.load(key, dict) or {})
            texts[key] = seal(data)
        elif key.startswith(DEALS_KEY):
            met = load_met_deals(store, key[len(DEALS_KEY) :])
            met.merge(MetDeals(data))
            texts[key] = seal(met.to_data())
        elif key.startswith(PROGRESS_KEY):
            progress = load_progress(store, key[len(PROGRESS_KEY) :])
            progress.merge(load_progress(theirs, key[len(PROGRESS_KEY) :]))
            texts[key] = seal(progress.to_data())
        elif not key.startswith(_RESULTS_AND_SAVES) and _gives_way(store, theirs, key):
            texts[key] = theirs.text(key)
    return texts


def _gives_way(store: Store, theirs: Store, key: str) -> bool:
    """A look at Vegas on a new phone pays a stake, which is no reason to lose the old balance."""
    if store.peek_text(key) is None:
        return True
    game = key[len(BALANCE_KEY) :]
    played_here, played_there = (game in games_with_results(it) for it in (store, theirs))
    return key.startswith(BALANCE_KEY) and played_there and not played_here

"""A Vegas variant's balance of play money, which carries over from deal to deal.

What each game has paid is kept with the balance, so that one write changes both. A save that is
behind, or that comes from another browser, then cannot have a card counted twice.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.player.sealed import field
from haven.player.shelf import SAVE_KEYS
from haven.player.store import BALANCE_KEY

if TYPE_CHECKING:
    from haven.player.sealed import Data
    from haven.player.store import Store


class Balance:
    def __init__(self, stored: Data | None = None) -> None:
        self._stored = stored or {"balance": 0, "paid": {}}  # with any fields of a later release
        self.amount = field(self._stored, "balance", int)
        paid = field(self._stored, "paid", dict)
        self.paid = {attempt: field(paid, attempt, int) for attempt in paid}

    def save(self, store: Store, game: str) -> None:
        data = dict(self._stored)
        data.update(balance=self.amount, paid=self.paid)
        store.save(BALANCE_KEY + game, data)

    def settle(self, store: Store, game: str, attempt: str, worth: int) -> bool:
        """Count an attempt at what it is now worth. True if that changed the balance."""
        paid = self.paid.get(attempt)
        if paid == worth:
            return False
        if paid is None:
            self._forget_past_games(store)
        self.amount += worth - (paid or 0)
        self.paid[attempt] = worth
        self.save(store, game)
        return True

    def _forget_past_games(self, store: Store) -> None:
        saves = [store.peek(key) or {} for prefix in SAVE_KEYS for key in store.keys(prefix)]
        saved = [save.get("attempt") for save in saves]
        self.paid = {attempt: paid for attempt, paid in self.paid.items() if attempt in saved}


def load_balance(store: Store, game: str) -> Balance:
    return store.load(BALANCE_KEY + game, Balance) or Balance()

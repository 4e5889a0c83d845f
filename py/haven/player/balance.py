"""A Vegas variant's balance of play money, which carries over from deal to deal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.player.sealed import field
from haven.player.store import BALANCE_KEY

if TYPE_CHECKING:
    from haven.player.sealed import Data
    from haven.player.store import Store


def read_balance(data: Data) -> int:
    return field(data, "balance", int)


def load_balance(store: Store, game: str) -> int:
    return store.load(BALANCE_KEY + game, read_balance) or 0


def add_to_balance(store: Store, game: str, amount: int) -> None:
    """It reads the balance afresh, since another tab may be playing too."""
    balance = load_balance(store, game) + amount
    data = store.peek(BALANCE_KEY + game) or {}  # with any fields of a later release
    data["balance"] = balance
    store.save(BALANCE_KEY + game, data)

"""The deals of one variant that a player has met: dealt from the pool, or watched in a replay."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.player.sealed import field
from haven.player.store import DEALS_KEY

if TYPE_CHECKING:
    from collections.abc import Callable

    from haven.player.sealed import Data
    from haven.player.store import Store

WATCHED_LIMIT = 500


class MetDeals:
    def __init__(self, stored: Data | None = None) -> None:
        """Raises `ValueError` for damage."""
        self._stored = data = stored or {"dealt": "", "watched": []}
        self.dealt = field(data, "dealt", str)  # character `i` is "1" once deal `i + 1` was dealt
        self.watched = [int(number) for number in field(data, "watched", list)]
        self.daily_was_last = bool(data.get("daily_was_last"))

    def to_data(self) -> Data:
        data = dict(self._stored)  # with any fields of a later release
        data.update(dealt=self.dealt, watched=self.watched, daily_was_last=self.daily_was_last)
        return data

    def mark_last(self, *, daily: bool) -> bool:
        """Note which kind of game is on the table. True if that is news."""
        was, self.daily_was_last = self.daily_was_last, daily
        return was != daily

    def undealt(self, numbers: list[int]) -> list[int]:
        marks = list(self.dealt + "0" * (numbers[-1] - len(self.dealt)))
        return [number for number in numbers if marks[number - 1] != "1"]

    def draw(
        self, numbers: list[int], below: Callable[[int], int], won: Callable[[], set[int]]
    ) -> int:
        """One of `numbers` that has not been dealt.

        Once all have, those not yet `won` come round again, and after them all the others.
        """
        fresh = self.undealt(numbers)
        if not fresh:
            marks, known = list(self.dealt), won()
            fresh = [number for number in numbers if number not in known] or numbers
            for number in fresh:
                marks[number - 1] = "0"
            self.dealt = "".join(marks)
        number = fresh[below(len(fresh))]
        self.mark_dealt(number)
        return number

    def mark_dealt(self, number: int) -> bool:
        """True if it had not been."""
        dealt = self.dealt + "0" * (number - len(self.dealt))
        self.dealt = dealt[: number - 1] + "1" + dealt[number:]
        return dealt[number - 1] != "1"

    def mark_watched(self, number: int) -> None:
        if number not in self.watched:
            self.watched = (self.watched + [number])[-WATCHED_LIMIT:]

    def merge(self, other: MetDeals) -> None:
        for name, value in other._stored.items():
            self._stored.setdefault(name, value)
        for i, mark in enumerate(other.dealt):
            if mark == "1":
                self.mark_dealt(i + 1)
        for number in other.watched:
            self.mark_watched(number)


def load_met_deals(store: Store, game: str) -> MetDeals:
    return store.load(DEALS_KEY + game, MetDeals) or MetDeals()

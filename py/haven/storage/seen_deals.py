"""The deals of one variant that a player has seen: dealt, helped with, or watched being won.

It is the one record of which deals have given up their secrets.
"""

from __future__ import annotations

from typing import Callable

from haven.storage.envelope import Data, field, numbers
from haven.storage.record import Record
from haven.storage.start import Start
from haven.storage.store import DEALS_KEY, Store

REMEMBERED = 500  # deals that were watched, and as many that were told of


class SeenDeals(Record):
    prefix = DEALS_KEY

    def __init__(self, stored: Data | None = None) -> None:
        self.data = data = stored or {"dealt": "", "watched": []}
        self.dealt = field(data, "dealt", str)  # character `i` is "1" once deal `i + 1` was dealt
        self.watched = [int(number) for number in field(data, "watched", list)]
        self.told = numbers(data, "told")  # by a hint, a review or another's game
        self.daily_was_last = bool(data.get("daily_was_last"))

    def fields(self) -> Data:
        data: Data = {"dealt": self.dealt, "watched": self.watched, "told": self.told}
        data["daily_was_last"] = self.daily_was_last
        return data

    def mark_last(self, *, daily: bool) -> bool:
        """Note which kind of game is on the table. True if that is news."""
        was, self.daily_was_last = self.daily_was_last, daily
        return was != daily

    def undealt(self, deals: list[int]) -> list[int]:
        marks, dealt = self.dealt.encode() + b"0" * deals[-1], ord("1")
        return [number for number in deals if marks[number - 1] != dealt]

    def draw(
        self, deals: list[int], below: Callable[[int], int], won: Callable[[], set[int]]
    ) -> int:
        """One of `deals` that has not been dealt.

        Once all have, those not yet `won` come round again, and after them all the others.
        """
        fresh = self.undealt(deals)
        if not fresh:
            marks, known = list(self.dealt), won()
            fresh = [number for number in deals if number not in known] or deals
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

    def mark_shown(self, number: int, *, won: bool) -> bool:
        """Some of a deal's secrets, or with `won` its way to a win. True if that is news."""
        shown = self.watched if won else self.told
        new = number not in shown
        if new:
            shown.append(number)
            del shown[:-REMEMBERED]
        return new

    def merge(self, other: SeenDeals) -> None:
        super().merge(other)
        for i, mark in enumerate(other.dealt):
            if mark == "1":
                self.mark_dealt(i + 1)
        for number in other.watched:
            self.mark_shown(number, won=True)
        for number in other.told:
            self.mark_shown(number, won=False)


def note_shown(store: Store, start: Start, *, won: bool = False) -> bool:
    """Record that the player has been shown secrets of a deal, or its win. True if that is news."""
    seen = SeenDeals.load(store, start.rules.id)
    new = start.counts and seen.mark_shown(start.number, won=won)
    if new:
        seen.save(store, start.rules.id)
    return new


def was_shown(store: Store, start: Start) -> bool:
    seen = SeenDeals.load(store, start.rules.id)
    return start.number in seen.told or start.number in seen.watched

"""The partners that the cards of a pyramid can still reach."""

from __future__ import annotations

from haven.engine.cards import KING, UNSEEN, rank_of
from haven.engine.position import Position
from haven.ideas.shapes.places import blocks

_SUITS = 4


class Partners:
    """A card reaches any partner in the stock or the waste, and in the pyramid any that can be
    free at the same time. Cards are given by their places, and kings are left out.
    """

    def __init__(self, table: Position) -> None:
        self._table = table
        self._ranks = [rank_of(cards[0]) if cards else KING for cards in table.columns]
        self._places: list[list[int]] = [[] for _ in range(KING + 1)]
        for place, rank in enumerate(self._ranks):
            self._places[rank].append(place)
        self._spare = self._count_spare()

    def _count_spare(self) -> list[int]:
        """By rank, in the stock and the waste. Whatever is not known to have left may be there."""
        table = self._table
        if UNSEEN in table.stock or UNSEEN in table.waste:
            spare, cards, each = [_SUITS - len(it) for it in self._places], table.foundations[0], -1
        else:
            spare, cards, each = [0] * (KING + 1), table.stock + table.waste, 1
        for card in cards:
            if card != UNSEEN:
                spare[rank_of(card)] += each
        return spare

    def spare(self, place: int) -> int:
        """How many of its partners are in the stock and the waste."""
        return self._spare[KING - self._ranks[place]]

    def in_pyramid(self, place: int) -> list[int]:
        return self._places[KING - self._ranks[place]]

    def reached(self, place: int) -> list[int]:
        """Those in the pyramid that it can reach."""
        table = self._table
        return [
            it
            for it in self.in_pyramid(place)
            if not (blocks(table, place, it) or blocks(table, it, place))
        ]

    def stranded(self) -> list[int]:
        """The cards that can reach no partner."""
        return [place for place in self._with_spare(0) if not self.reached(place)]

    def rivals(self) -> list[tuple[int, ...]]:
        """Each two cards of a rank that can reach only one partner, the same for both."""
        needy = [(it, self.reached(it)) for it in self._with_spare(1)]
        needy = [(it, reached) for it, reached in needy if len(reached) + self.spare(it) == 1]
        return [
            (place, other)
            for place, reached in needy
            for other, same in needy
            if place < other and self._ranks[place] == self._ranks[other] and reached == same
        ]

    def locks(self) -> list[tuple[int, ...]]:
        """Each two cards of which each blocks all the partners that the other can reach."""
        needy = [(it, reached) for it in self._with_spare(0) if (reached := self.reached(it))]
        return [
            (place, other)
            for place, its in needy
            for other, theirs in needy
            if place < other and self._blocks_all(place, theirs) and self._blocks_all(other, its)
        ]

    def _blocks_all(self, place: int, others: list[int]) -> bool:
        return all(blocks(self._table, place, it) for it in others)

    def _with_spare(self, most: int) -> list[int]:
        ranks = [rank for rank in range(1, KING) if self._spare[KING - rank] <= most]
        return [place for rank in ranks for place in self._places[rank]]

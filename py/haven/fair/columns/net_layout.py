"""The shape of the net, and where each of its weights is kept.

The net gives the log odds of winning: a linear term, plus one hidden layer of rectified units with
output weights for each number of deals left.

The hidden layer is the same for each suit in play, so a game of fewer suits has more units to each.
A unit looks from one suit, and knows another only by how it is related to its own, so what is
learnt of hearts holds for spades. A *wide* unit sees every feature. A *near* unit also stands at
one rank, sees only that rank and its two neighbours, and shares its input weights with all ranks.
So it can match a card in one pile with a place in another.
"""

from collections.abc import Iterator
from functools import cache

from haven.engine.cards import SUITS
from haven.engine.rules import Rules
from haven.fair.columns.features import FEATURES, PLAIN, RANKED

WIDE = 64  # units, of all suits together
NEAR = 32  # the same, at each rank
UNITS = WIDE + 13 * NEAR
STAGES = 6  # from no deal left to five


class Layout:
    """`size` is the number of weights. `dealing` is 1 for a table that is about to be dealt on."""

    def __init__(self, rules: Rules) -> None:
        self._suits = [SUITS.index(letter) for letter in rules.suits]
        self._has_colours = not rules.whole_runs_home
        self._wide, self._near = WIDE // len(self._suits), NEAR // len(self._suits)
        self._distinct = self._wide + 13 * self._near
        self._near_in = FEATURES * self._wide
        self._linear = self._near_in + PLAIN // 16 * 3 * self._near
        self._bias = self._linear + FEATURES
        self._out = self._bias + STAGES * 2 * self._distinct
        self._constant = self._out + STAGES * self._distinct
        self.size = self._constant + STAGES * 2

    def inputs(self, feature: int) -> Iterator[tuple[range, range]]:
        """Units that a feature feeds, and beside them the places of its weights."""
        wide, near = self._wide, self._near
        for i, suit in enumerate(self._suits):
            seen_as = self._from_suit(feature, suit)
            yield _span(i * wide, wide), _span(seen_as * wide, wide)
            for side in range(3 if feature < PLAIN else 0):
                rank = (feature & 15) + side - 1
                if 1 <= rank <= 13:
                    units = _span(WIDE + (rank - 1) * NEAR + i * near, near)
                    yield units, _span(self._near_in + (seen_as // 16 * 3 + side) * near, near)

    def linear(self, feature: int) -> int:
        return self._linear + (feature & ~48 if feature < RANKED else feature)

    def biases(self, stage: int, dealing: int) -> list[int]:
        """The place of each unit's."""
        return self._for_each_unit(self._bias + (stage * 2 + dealing) * self._distinct)

    def outputs(self, stage: int) -> list[int]:
        return self._for_each_unit(self._out + stage * self._distinct)

    def constant(self, stage: int, dealing: int) -> int:
        return self._constant + stage * 2 + dealing

    def _from_suit(self, feature: int, suit: int) -> int:
        """With a card's suit replaced by its relation: 0 the same, 3 the same colour, 1 and 2 not.

        Spider has no colours, so there every other suit is 1.
        """
        if feature >= RANKED:
            return feature
        relation = (feature >> 4 & 3) ^ suit
        return feature & ~48 | (relation if self._has_colours else min(relation, 1)) << 4

    def _for_each_unit(self, first: int) -> list[int]:
        places = list(_span(first, self._wide)) * len(self._suits)
        for rank in range(13):
            near = _span(first + self._wide + rank * self._near, self._near)
            places += list(near) * len(self._suits)
        return places


layout_of = cache(Layout)


def _span(first: int, count: int) -> range:
    return range(first, first + count)

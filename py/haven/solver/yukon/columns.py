"""What a Yukon column adds to its state's estimate, and which of its cards are pinned."""

from haven.engine.cards import KING, NO_CARD, rank_of
from haven.solver.cardsets import FULL, WIDTH, bit
from haven.solver.easthaven.columns import FACE_DOWN, PARENTS, TURNED_UP
from haven.solver.packed import Memo, blockers

# The estimate's weights, chosen on deals far from the benchmark's.
_CARD = 3  # each card that is not home
_PINNED = 10  # each pinned card
_FACE_DOWN = 10  # each face-down card
_BLOCKER = 1  # each card above a lower one
_OWN_BLOCKER = 2  # each card above a lower one of its suit

_COUNT_BITS = 6


class Survey:
    """Sums up tables, looking at each distinct column once."""

    def __init__(self) -> None:
        self._columns = Memo(_describe)

    def pinned(self, column: bytes) -> int:
        return self._columns[column] & FULL

    def of(self, columns: list[bytes]) -> tuple[int, int, int]:
        """The set of pinned cards, the number of face-down cards, and the estimate."""
        total = sum(map(self._columns.__getitem__, columns))
        estimate, face_down = divmod(total >> WIDTH, 1 << _COUNT_BITS)
        return total & FULL, face_down, estimate


def _describe(column: bytes) -> int:
    """The three figures of `Survey.of` in one integer, so that columns can be added up."""
    cards = column.translate(TURNED_UP)
    pinned = sum(
        bit(card)
        for below, card in zip((NO_CARD, *column), cards)
        if (below not in PARENTS[card] if below else rank_of(card) != KING)
    )
    face_down = sum(card >= FACE_DOWN for card in column)
    any_suit, own_suit = blockers(cards)
    estimate = _CARD * len(cards) + _PINNED * pinned.bit_count() + _FACE_DOWN * face_down
    estimate += _BLOCKER * any_suit + _OWN_BLOCKER * own_suit
    return (estimate << _COUNT_BITS | face_down) << WIDTH | pinned

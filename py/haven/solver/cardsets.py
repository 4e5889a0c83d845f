"""Sets of cards of one deck as integers, for games that build in alternating colours.

Call two cards of one rank and colour twins. A set has four bits a rank. Twins are neighbours, and
the colours swap places from one rank to the next, so the pair that a card builds on is always four
bits up.
"""

from haven.engine.cards import KING, is_red, make_card, rank_of, suit_of
from haven.solver.packed import DECK, safe_alternating

WIDTH = 56  # bits in a set: the thirteen ranks, and one more for a full foundation to want
FULL = (1 << WIDTH) - 1
KINGS = 15 << 4 * (KING - 1)
LOW = FULL // 3  # the lower bit of every pair


def bit(card: int) -> int:
    rank = rank_of(card)
    return 1 << 4 * (rank - 1) + 2 * (is_red(card) ^ rank & 1) + (suit_of(card) >> 1)


CARD = {bit(card): card for rank in range(1, 15) for card in (make_card(rank, s) for s in range(4))}
ABOVE = {bit(card): bit(card + 1) for card in DECK}  # the next card of the suit
EVERY_CARD = sum(ABOVE)
SUIT_SETS = [sum(bit(card) for card in DECK if suit_of(card) == suit) for suit in range(4)]
BELOW = {above: card for card, above in ABOVE.items()}


def members(cards: int) -> list[int]:
    """The cards of a set, lowest first."""
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found


def pairs(cards: int) -> int:
    """The cards and their twins."""
    return ((cards | cards >> 1) & LOW) * 3


def tally(cards: int) -> int:
    """A set that does not tell twins apart: a pair's lower bit for one of them, both for two."""
    return (cards | cards >> 1) & LOW | (cards & cards >> 1 & LOW) << 1


def safe_set(wanted: int) -> int:
    """Those of the wanted cards that are safe to send home."""
    cards = bytes(sorted(CARD[card] for card in members(wanted)))
    return sum(map(bit, safe_alternating(cards)))

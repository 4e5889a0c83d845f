"""Cards as small integers: `copy << 6 | suit << 4 | rank`.

The copy tells Spider's look-alike cards apart, so every physical card has its own value.
No card is 0, which leaves 0 for an empty cell.
"""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE = 1
KING = 13
NO_CARD = 0
UNSEEN = 15  # in a view; its rank fits no other

RANK_NAMES = (
    "ace", "two", "three", "four", "five", "six", "seven",
    "eight", "nine", "ten", "jack", "queen", "king",
)  # fmt: skip
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


class NotationError(ValueError):
    """Text that does not spell a card, a move or a possible position."""


def make_card(rank: int, suit: int, copy: int = 0) -> int:
    return copy << 6 | suit << 4 | rank


def rank_of(card: int) -> int:
    """1 for an ace, up to 13 for a king."""
    return card & 15


def suit_of(card: int) -> int:
    """An index into `SUITS`."""
    return card >> 4 & 3


def face_of(card: int) -> int:
    """The card without its copy number: equal for cards that look alike."""
    return card & 63


def twin_of(card: int) -> int:
    """The card of the same rank in the other suit of its colour."""
    return card ^ 3 << 4


def is_red(card: int) -> bool:
    return 16 <= card & 63 < 48


def card_text(card: int) -> str:
    """`7H`."""
    return RANKS[(card & 15) - 1] + SUITS[card >> 4 & 3]


def card_name(card: int) -> str:
    """`seven of hearts`."""
    return RANK_NAMES[rank_of(card) - 1] + " of " + SUIT_NAMES[suit_of(card)]


def parse_card(text: str) -> int:
    """The first copy of the card that `text` names, in either letter case; `10H` is `TH`."""
    code = text.strip().upper().replace("10", "T")
    if len(code) != 2 or code[0] not in RANKS or code[1] not in SUITS:
        raise NotationError(f"'{text}' is not a card")
    return make_card(RANKS.index(code[0]) + 1, SUITS.index(code[1]))

"""Piles, each made once with its share of the net.

A pile's name is bytes: its kind, its mark, then the faces of its known cards. The mark counts a
column's face-down cards, the cards drawn onto a waste, or a suit's cards at home.
"""

from random import Random

from haven.engine.cards import UNSEEN, face_of, suit_of
from haven.engine.position import Position
from haven.engine.rules import Rules
from haven.fair.columns.features import (
    AT_HOME,
    BLANK,
    COLUMN,
    FEATURES,
    IN_STOCK,
    LAST_PASS,
    MOST,
    PASSED,
    clutter_of,
    fits,
    joins,
    of_column,
    of_home,
    of_limited_stock,
    of_stock,
)
from haven.fair.columns.net import Net

HEADER = 2  # bytes of a name before its cards

_CLUTTER = [clutter_of(feature) for feature in range(FEATURES)]


class Pile:
    """`key` and `profile` are random, so a sum of them stands for a set of piles in any order.

    Columns have the same profile if their breaks lie alike. `run` is the length of the last run.
    """

    __slots__ = ("cards", "clutter", "key", "linear", "mark", "name", "profile", "run", "units")

    def __init__(self, name: bytes, share: tuple[int, int], clutter: float, key: int) -> None:
        self.name, self.mark, self.cards = name, name[1], name[HEADER:]
        self.units, self.linear = share
        self.clutter, self.key = clutter, key
        self.profile, self.run = 0 if name[0] == AT_HOME else key, 0


Table = tuple[Pile, ...]
"""The columns, any waste and its stock as one row, then each suit's cards at home."""


def turns_blind(position: Position) -> bool:
    """Whether the next turn of the stock is a gamble: passes are limited, and its cards unknown.

    The net has never met a stock that is known in part, or on its first pass.
    """
    stock = position.stock
    return bool(position.rules.passes and stock) and (not position.redeals or UNSEEN in stock)


def talon_of(position: Position) -> tuple[int, int, bytes]:
    """The waste and the stock as one pile: its kind, how many are drawn, and its faces."""
    rules, waste, stock = position.rules, position.waste, position.stock
    kind = LAST_PASS + rules.passes - 1 - position.redeals if rules.passes else IN_STOCK
    to_come = (BLANK,) * len(stock) if turns_blind(position) else stock[::-1]
    row = bytes(map(face_of, waste + to_come))
    return kind, _drawn(kind, row, len(waste), rules.draw), row


def _drawn(kind: int, row: bytes, drawn: int, draw: int) -> int:
    """Where a free pass would bring up the same cards, none counts as drawn."""
    return 0 if kind == IN_STOCK and (drawn % draw == 0 or drawn == len(row)) else drawn


class Piles(dict[bytes, Pile]):
    """By name, for one variant and number of deals left."""

    def __init__(self, rules: Rules, net: Net) -> None:
        self.rules, self.net, self.spider = rules, net, rules.whole_runs_home
        self._random = Random(0)
        self._profiles: dict[bytes, int] = {}
        self._features = [0] * MOST

    def __missing__(self, name: bytes) -> Pile:
        kind, mark, cards, out = name[0], name[1], name[HEADER:], self._features
        if kind == IN_STOCK:
            count = of_stock(out, 0, cards, mark, self.rules.draw)
        elif kind >= LAST_PASS:
            count = of_limited_stock(out, 0, cards, mark, self.rules.draw, kind - LAST_PASS)
        elif kind == AT_HOME:
            count = of_home(out, 0, suit_of(cards[0]), mark)
        else:
            count = of_column(out, 0, cards, mark, kind, self.spider)
        features = out[:count]
        clutter = sum([_CLUTTER[feature] for feature in features])
        key = self._random.getrandbits(56)
        self[name] = pile = Pile(name, self.net.share(features), clutter, key)
        if kind <= PASSED:
            self._describe_column(pile)
        return pile

    def _describe_column(self, pile: Pile) -> None:
        outline, run, below = [pile.mark], 0, 0
        for card in pile.cards:
            if fits(card, below, self.spider):
                run = run + 1 if joins(card, below, self.spider) else 1
            else:
                outline.append(card & 15)
                run = 1
            below = card
        pile.run, pile.profile = run, self._profiles.setdefault(bytes(outline), pile.key)

    def home(self, suit: int, count: int) -> Pile:
        """Its one card is the top one, or the suit's rank 0."""
        return self[bytes((AT_HOME, count, (suit << 4) + min(count, 13)))]

    def stock(self, kind: int, row: bytes, drawn: int) -> Pile:
        return self[bytes((kind, _drawn(kind, row, drawn, self.rules.draw))) + row]

    def table_of(self, position: Position, dealt_next: int) -> Table:
        """Reads no face-down card of a column. `dealt_next` is the size of the next deal, or 0."""
        table = []
        for i, (cards, down) in enumerate(zip(position.columns, position.hidden)):
            kind = PASSED if 0 < dealt_next <= i else COLUMN
            table.append(self[bytes((kind, down, *map(face_of, cards[down:])))])
        if self.rules.draw:
            kind, drawn, row = talon_of(position)
            table.append(self.stock(kind, row, drawn))
        for suit in range(4):
            piles = [pile for pile in position.foundations if pile and suit_of(pile[0]) == suit]
            table.append(self.home(suit, sum(map(len, piles))))
        return tuple(table)

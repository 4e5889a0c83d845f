"""Yukon.

A state is the wanted cards and the sorted columns, as bytes. It has no safe card left to play.
"""

from collections.abc import Iterator

from haven.engine.cards import KING, rank_of
from haven.engine.moves import Move, play
from haven.engine.position import Position
from haven.engine.rules import ALTERNATE, ANY_FACE_UP, BY_CARD
from haven.solver.core import WON, Budget, Failure, Search, best_first
from haven.solver.easthaven.columns import FACE_DOWN, PARENTS, TURNED_UP
from haven.solver.packed import SEP, Memo, blockers, wanted_cards
from haven.solver.support import ANY_TABLE, NO_CELLS, ONE_DECK, WITHOUT_STOCK, Support
from haven.solver.yukon.moves import children, settled, spell

SUPPORT: Support = {
    **ANY_TABLE,
    **ONE_DECK,
    **NO_CELLS,
    **WITHOUT_STOCK,
    "build": [ALTERNATE],
    "lifts": [ANY_FACE_UP],
    "kings_only": [True],
    "home": [BY_CARD],
}

W = dict(hidden=10, brk=10, card=1, block=1, own=2, move=2, variety=30, over=0, parent=0)
_STATE_BYTES = 230


def search(position: Position, budget: Budget) -> Search:
    costs = Memo(_cost)

    def expand(state: bytes, seen: set[bytes]) -> Iterator[tuple[bytes, int, int, int]]:
        for wanted, columns, _, _ in children(state):
            child = settled(wanted, columns)
            if child not in seen:
                cost = sum(map(costs.__getitem__, columns))
                yield child, cost >> 8 if cost else WON, W["move"], cost & 255

    columns = [
        bytes(card | FACE_DOWN * (i < down) for i, card in enumerate(cards))
        for cards, down in zip(position.columns, position.hidden)
    ]
    root = settled(wanted_cards(position), columns)
    path: list[bytes] | Failure = [root]
    if any(map(_cost, columns)):
        path = yield from best_first(
            root, expand, budget, state_bytes=_STATE_BYTES, variety=W["variety"]
        )
    if isinstance(path, Failure):
        return path
    return (yield from spell(position, path))


def _cost(column: bytes) -> int:
    cards = column.translate(TURNED_UP)
    hidden = sum(card >= FACE_DOWN for card in column)
    breaks = sum(below not in PARENTS[card] for below, card in zip(column, cards[1:]))
    any_suit, own = blockers(cards)
    cost = W["hidden"] * hidden + W["brk"] * breaks + W["block"] * any_suit + W["own"] * own
    return cost << 8 | hidden

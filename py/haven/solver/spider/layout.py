"""Spider's table without the engine's trimmings: a column is bytes, one for each card.

A byte is the card's face, plus `DOWN` while it is face down. So the card `a` lies in a run on `b`
exactly when `a + 1 == b`, and a face-down card is never part of a run.
"""

from typing import TypeAlias

from haven.engine.cards import ACE, KING, face_of
from haven.engine.moves import COLUMNS, DEAL, Move
from haven.engine.position import Position

DOWN = 64

Layout = tuple[bytes, ...]
# The moves so far, newest first: (earlier moves, source, target, count). A deal's count is 0.
Trail: TypeAlias = "tuple[Trail, int, int, int] | None"

_WHOLE_RUNS = [bytes(range(suit << 4 | KING, suit << 4, -1)) for suit in range(4)]


def layout_of(position: Position) -> Layout:
    return tuple(
        bytes(face_of(card) + DOWN * (i < down) for i, card in enumerate(cards))
        for cards, down in zip(position.columns, position.hidden)
    )


def rows_of(position: Position) -> list[bytes]:
    """The cards of each deal to come, from the first column on. The last row may be short."""
    stock = bytes(map(face_of, reversed(position.stock)))
    width = len(position.columns)
    return [stock[start : start + width] for start in range(0, len(stock), width)]


def run_length(column: bytes) -> int:
    start = len(column) - 1
    while start > 0 and column[start - 1] == column[start] + 1:
        start -= 1
    return len(column) - start if column else 0


def settled(column: bytes) -> bytes:
    """The column once its last card has turned and any finished run has gone home."""
    while column:
        top = column[-1]
        if top >= DOWN:
            return column[:-1] + bytes((top - DOWN,))
        if top & 15 != ACE or not column.endswith(_WHOLE_RUNS[top >> 4]):
            break
        column = column[:-KING]
    return column


def dealt(layout: Layout, row: bytes) -> Layout:
    return tuple([settled(column + row[i : i + 1]) for i, column in enumerate(layout)])


def line_of(trail: Trail) -> list[Move]:
    line = []
    while trail:
        trail, source, target, count = trail
        line.append(Move(COLUMNS[source], COLUMNS[target], count) if count else DEAL)
    return line[::-1]

"""Easthaven's columns as bytes: one for each card, with `FACE_DOWN` set until it is turned."""

from haven.engine.rules import ALTERNATE
from haven.solver.packed import SINGLE, parent_table, run_length

FACE_DOWN = 0x40
TURNED_UP = bytes(byte & ~FACE_DOWN for byte in range(256))
PARENTS = parent_table(ALTERNATE)


def uncover(column: bytes, count: int) -> bytes:
    """A column without its last `count` cards."""
    rest = column[:-count]
    if rest and rest[-1] & FACE_DOWN:
        return rest[:-1] + SINGLE[rest[-1] ^ FACE_DOWN]
    return rest


def lifts(column: bytes) -> tuple[tuple[int, bytes, bytes, bytes], ...]:
    """For each run that can be lifted: its length, its cards, what they fit on, and what stays."""
    return tuple(
        (count, column[-count:], PARENTS[column[-count]], uncover(column, count))
        for count in range(1, run_length(column, PARENTS) + 1)
    )

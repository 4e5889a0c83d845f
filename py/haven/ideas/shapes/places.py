"""Which places of a shape are free, and which stand in the way of which."""

from haven.engine.move import Move
from haven.engine.moves import shape_of
from haven.engine.position import Position
from haven.engine.shapes import SHAPES


def _blockers(covers: list[list[int]]) -> list[int]:
    found = [0] * len(covers)
    for place in range(len(covers) - 1, -1, -1):
        for over in covers[place]:
            found[place] |= 1 << over | found[over]
    return found


_BLOCKERS = {name: _blockers(shape.covers) for name, shape in SHAPES.items()}


def blocks(table: Position, place: int, other: int) -> bool:
    """Whether one place must be cleared before the other can be free."""
    return bool(_BLOCKERS[table.rules.shape][other] >> place & 1)


def places_of(move: Move) -> list[int]:
    return [int(pile[1:]) for pile in (move.source, move.mate) if pile[:1] == "t"]


def filled_places(table: Position) -> list[int]:
    return [place for place, cards in enumerate(table.columns) if cards]


def covered_places(table: Position) -> list[int]:
    covered = shape_of(table.rules).is_covered
    return [place for place in filled_places(table) if covered(table.columns, place)]


def freed_places(before: Position, after: Position) -> list[int]:
    """The places that were covered, and are no longer."""
    still = covered_places(after)
    return [
        place for place in covered_places(before) if after.columns[place] and place not in still
    ]


def height_of(table: Position, place: int) -> int:
    """In rows, from 0 at the bottom."""
    spots = shape_of(table.rules).spots
    return spots[-1][0] - spots[place][0]


def height_left(table: Position) -> int:
    """Of the tables with so many cards, it is greatest where the lowest cards went first."""
    return sum([height_of(table, place) for place in filled_places(table)])

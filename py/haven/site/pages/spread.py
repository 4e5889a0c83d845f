"""Where a picture of a position puts each pile and card, in the units of a card's symbol."""

from dataclasses import dataclass

from haven.engine.cards import SUITS
from haven.engine.moves import shape_of
from haven.engine.position import Position, pile_names

CARD_WIDTH = 100
CARD_HEIGHT = 140
MARGIN = 16

_PITCH = 108
_COLUMNS_TOP = MARGIN + CARD_HEIGHT + 48  # leaves room for their numbers
_BELOW_A_SHAPE = MARGIN + CARD_HEIGHT + 26
_FACE_DOWN_STEP = 16
_FACE_UP_STEP = 48  # clears the rank and suit of the compact face
_WASTE_STEP = 50
_ROW_STEP = 52  # between the rows of a shape
_PLACE_PITCH = 100  # a gap between its cards would show scraps of the row beneath


@dataclass(frozen=True)
class Box:
    """A card's place."""

    x: float
    y: float
    width: float = CARD_WIDTH

    @property
    def height(self) -> float:
        return self.width * CARD_HEIGHT / CARD_WIDTH


class ColumnSpread:
    arrow_room = 36  # below the longest column, where an arrow may swing
    outlines_places = True

    def slot(self, position: Position, pile: str) -> Box:
        """Foundations keep right, and a top row that is too long shrinks."""
        if pile[0] == "t":
            return Box(MARGIN + _PITCH * int(pile[1:]), _COLUMNS_TOP)
        row = [name for name in pile_names(position.rules) if name[0] != "t"]
        room = table_width(position) - 2 * MARGIN
        scale = min(1.0, room / (_PITCH * (len(row) + 0.25)))
        width, pitch, index = CARD_WIDTH * scale, _PITCH * scale, row.index(pile)
        if len(row) == len(position.columns):
            width, pitch = CARD_WIDTH, _PITCH
        x = room - width - pitch * (len(row) - 1 - index) if pile[0] == "f" else pitch * index
        return Box(MARGIN + x, MARGIN, width)

    def cover_top(self, position: Position, pile: str, index: int) -> float | None:
        cover = shown_cards(position, pile).get(index + 1)
        return cover.y if cover else None


class ShapeSpread:
    arrow_room = 32  # for an arrow from the stock to the waste
    outlines_places = False  # Nothing returns to one.

    def slot(self, position: Position, pile: str) -> Box:
        """The other piles lie in a row beneath the places."""
        spots = shape_of(position.rules).spots
        if pile[0] == "t":
            row, left = spots[int(pile[1:])]
            return Box(MARGIN + _PLACE_PITCH * left / 2, MARGIN + _ROW_STEP * row)
        middle = (table_width(position) - CARD_WIDTH) / 2
        x = {"s": middle - _PITCH * 0.6, "w": middle + _PITCH * 0.6}.get(pile, 2 * middle - MARGIN)
        return Box(x, _BELOW_A_SHAPE + _ROW_STEP * spots[-1][0])

    def cover_top(self, position: Position, pile: str, index: int) -> float | None:
        covered = shape_of(position.rules).is_covered(position.columns, int(pile[1:]))
        return slot(position, pile).y + _ROW_STEP if covered else None


def spread_of(position: Position) -> ColumnSpread | ShapeSpread:
    return ShapeSpread() if position.rules.shape else ColumnSpread()


def slot(position: Position, pile: str) -> Box:
    """Where a pile starts."""
    return spread_of(position).slot(position, pile)


def has_slot(position: Position, pile: str) -> bool:
    """Whether it is outlined when empty."""
    return pile[0] != "t" or spread_of(position).outlines_places


def cover_top(position: Position, pile: str, index: int) -> float | None:
    """How far down a card shows, if another overlaps it from below."""
    return spread_of(position).cover_top(position, pile, index) if pile[0] == "t" else None


def table_width(position: Position) -> int:
    last = slot(position, f"t{len(position.columns) - 1}")
    return round(last.x + last.width) + MARGIN


def slot_suit(position: Position, pile: str) -> str | None:
    """The suit that an empty pile shows: a foundation's, unless any suit may go there."""
    if pile[0] != "f" or position.rules.whole_runs_home or position.rules.has_discard:
        return None
    return SUITS[int(pile[1:])]


def shown_cards(position: Position, pile: str) -> dict[int, Box]:
    """The cards of a pile that can be seen, by index, in the order they are painted."""
    start, count = slot(position, pile), len(position.pile(pile))
    if pile[0] == "t":
        down = position.face_down(pile)
        drops = [
            _FACE_DOWN_STEP * min(i, down) + _FACE_UP_STEP * max(0, i - down) for i in range(count)
        ]
        return {i: Box(start.x, start.y + drop) for i, drop in enumerate(drops)}
    first = max(0, count - (position.rules.draw if pile == "w" else 1))
    return {
        i: Box(start.x + _WASTE_STEP * (i - first), start.y, start.width)
        for i in range(first, count)
    }


def table_height(position: Position) -> float:
    boxes = []
    for pile in pile_names(position.rules):
        boxes += [slot(position, pile), *shown_cards(position, pile).values()]
    return max(box.y + box.height for box in boxes) + MARGIN

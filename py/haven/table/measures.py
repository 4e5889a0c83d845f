"""The size of a table's cards, and the place of its piles."""

from __future__ import annotations

from typing import TypeAlias

from haven.engine.position import Position
from haven.engine.rules import Rules

Point: TypeAlias = "tuple[float, float]"
Box: TypeAlias = "tuple[float, float, float, float]"  # left, top, width, height

ASPECT = 1.4  # a card's height, in widths
TALLEST = 1.65  # the same, where a narrow table has height to spare
# The faces, by the size of their rank, and how far down that reaches, in card widths.
FACES = ("full", "compact", "giant")
STRIPS = (0.3, 0.46, 0.6)
SHORT_TABLE = 440  # a wide table lower than this is a phone on its side


class Layout:
    """A `ColumnLayout` or a `ShapeLayout`. Lengths are CSS pixels, from the table's top left."""

    opened = ""  # the column with a fold that is spread out: see `haven.table.columns`

    piles_overlap = False  # so that a card which leaves may uncover another pile's
    stock_arrow = 0.95  # the length of one that points at a low stock, in card heights
    hand_scale = 1.0  # how much larger the stock's and the waste's cards are
    turn: Box | None = None  # the button that turns a stock whose top card plays

    def __init__(self, rules: Rules, room: Box, card_width: float, face: int) -> None:
        self.rules = rules
        self.room = room  # the table, less its margins
        self.width = max(8, int(card_width))
        self.height = int(self.width * ASPECT)
        self.floor = room[1] + room[3]  # no column reaches below this
        self.head = min(20, max(14, self.width // 5))  # kept free over a column, for its number
        self.hand_row = 0.0  # what the piles under the columns take of the table's height
        self.aside = 0.0  # and those beside them of its width, on either side
        self.face = FACES[face]
        self.strip = self.width * STRIPS[face]  # what must show of a card for it to be read
        self.slots: dict[str, Point] = {}
        self.kept: dict[str, int] = {}  # by column, the index of a card that no fold may take
        self.pitch = float(self.width)  # from one column to the next
        # Between the cards of a column, while there is room.
        self.up_step = max(self.strip * 1.12, min(30, self.height * 0.56))
        self.down_step = max(7, self.height * 0.085)
        self.waste_step: Point = (0, 0)  # between the fanned cards of a draw of three
        self.stock_step: Point = (0, 0)  # between the deals left in a stock that deals rows
        self.home_step: Point = (0, 0)  # between finished runs, which share one place

    def size(self, pile: str) -> Point:
        """Of a card on that pile."""
        scale = self.hand_scale if pile in "sw" else 1
        return self.width * scale, self.height * scale

    def box(self, pile: str) -> Box:
        """Where a pile takes a tap or a drop."""
        return self.slots[pile] + self.size(pile)

    def is_spare(self, pile: str) -> bool:
        """Whether a pile leaves no mark on the felt."""
        raise NotImplementedError

    def free_places(self, position: Position) -> list[str]:
        """The spare piles whose card no other overlaps, from left to right."""
        return []

    def pile_at(self, position: Position, x: float, y: float) -> tuple[str, int] | None:
        raise NotImplementedError


def is_upright(width: float, height: float) -> bool:
    return height > width


def room_for_panels(width: float, height: float, rem: float) -> str:
    """`tight` in a window that holds few lines of text, and also `least` in one that holds fewest.

    A media query could not tell, since its rem does not follow the setting of the text's size.
    """
    lines = height / rem
    if width <= 480:
        return "tight least" if lines <= 39 else "tight" if lines <= 44 else ""
    return "tight least" if lines <= 21 else "tight" if width < 760 and height <= 480 else ""


def overlap(a: Box, b: Box) -> float:
    across = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    down = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    return max(0, across) * max(0, down)

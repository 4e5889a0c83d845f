"""What a text says about a table, before it is known which game that is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.boards.errors import BoardError
from haven.engine.rules import VARIANTS

if TYPE_CHECKING:
    from haven.engine.rules import Rules

# The games that the reader knew first. What it reads as one of them must stay so, unless the
# text or the user names another.
FIRST_READ = VARIANTS[:10]
ROWS, COLUMNS = "rows", "columns"
# Brackets may mark a face-down card, or only decorate it.
BRACKETED, DOWN = 1, 2


class Entry:
    """A word of the text. Once read, `face` is a card, `UNSEEN`, or `NO_CARD` for a gap."""

    def __init__(self, text: str, line: int, mark: int = 0, face: int = 0) -> None:
        self.text = text
        self.line = line
        self.mark = mark
        self.face = face
        self.x = 0.0  # of its middle, in characters
        self.field = 0  # commas, tabs and bars before it


class Sheet:
    """One way to take a text. Of two that fit a game equally well, the lower `cost` is meant."""

    def __init__(self, columns: list[list[Entry]], layout: str = COLUMNS) -> None:
        self.columns = columns
        self.layout = layout
        self.cost = 1
        self.only_fresh = False  # whether it is too far-fetched for anything but a fresh deal
        self.piles: dict[str, list[Entry]] = {}  # c, d, f, s and w where given, bottom card first
        self.rest: list[Entry] = []  # with no label: a fresh deal's stock or cells, if anything
        self.discards: list[Entry] = []  # as in `Rows`
        self.room = 0  # empty fields on the right, which may be columns
        self.error: BoardError | None = None  # why the columns cannot be filled
        self.notes: list[str] = []
        self.guesses: list[str] = []  # notes that a fresh deal's shape makes needless


class Rows:
    """A text's lines of cards, each with its gaps, for a game whose places make a shape."""

    def __init__(self, piles: dict[str, list[Entry]], notes: list[str]) -> None:
        self.lines: list[list[Entry]] = []
        self.fields: list[int] = []  # how many each line has
        self.discards: list[Entry] = []  # those of the waste that are labelled so
        self.piles = piles
        self.notes = notes


class Pass:
    """The `number`th of `total`, or the one with `number` still to come. A `total` of 0 is any."""

    def __init__(self, line: int, number: int, *, total: int = 0, to_come: bool = False) -> None:
        self._line, self._number, self._total, self._to_come = line, number, total, to_come

    def redeals(self, rules: Rules) -> int:
        """How many have been made. Raises `BoardError` if the variant has no such pass."""
        made = rules.passes - 1 - self._number if self._to_come else self._number - 1
        if not 0 <= made < rules.passes or self._total not in (0, rules.passes):
            raise BoardError("board.bad_pass", self._line, game=rules.title, count=rules.passes)
        return made


class Source:
    """All that a text holds."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self.rows: list[Rows] = []
        self.title: list[str] = []  # the words that are no part of the table
        self.marks_all = False  # whether a card without a mark is certainly face up
        self.stock_seen = True  # whether a stock card without a mark has been seen
        self.draw = 3  # what Klondike means in this format
        self.given_pass: Pass | None = None
        self.stock_size = 0  # as a remark gives it, with the cards that are named
        self.doubt: BoardError | None = None  # a line that was passed over, but may hold cards
        self.stray: BoardError | None = None  # the same, with less sign of it


def cards_in(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.face]

"""Arranges a variant's piles, with the largest cards that a table of any size allows."""

from haven.engine.position import Position, pile_names
from haven.engine.rules import Rules
from haven.table.measures import ASPECT, FACES, SHORT_TABLE, TALLEST, Box, Layout, is_upright
from haven.table.scene import places
from haven.table.shapes import lay_shape

_COMPACT_BELOW = 64  # pixels of width
_COMPACT_UPRIGHT_BELOW = 82
_ROW = 1.15  # the height of a row of piles, in card heights
_SLACK = 6  # pixels beside a pile that still count as on it


def lay_table(
    rules: Rules,
    width: float,
    height: float,
    *,
    covered: float = 0,
    stock_on_right: bool = False,
    large_ranks: bool = False,
    for_thumb: bool = False,
) -> Layout:
    """The arrangement with the largest cards that suits the table's shape.

    `for_thumb` puts the stock and the cells under the columns. `covered` is how much a message
    hides at the columns' foot. They tighten above it, and nothing else moves.
    """
    frame = _Frame(rules, width, height, covered, large_ranks)
    if rules.shape:
        table = (frame.margin, frame.margin, frame.inner_width, frame.inner_height)
        return lay_shape(rules, table, covered, stock_on_right, large_ranks, for_thumb)
    if for_thumb:
        layout = frame.below()
    elif width > 1.5 * height and (height < SHORT_TABLE or frame.grows_long):
        layout = frame.beside()
    else:
        layout = frame.above()
    if stock_on_right:
        _mirror(layout, width)
    layout.slots = {pile: (round(x), round(y)) for pile, (x, y) in layout.slots.items()}
    return layout


class ColumnLayout(Layout):
    def is_spare(self, pile: str) -> bool:
        return self.rules.whole_runs_home and pile[0] == "f" and pile != "f0"

    def box(self, pile: str) -> Box:
        """For a column, its whole height."""
        x, y = self.slots[pile]
        if pile[0] == "t":
            return x, y, self.width, max(self.height, self.floor - y)
        (dx, dy), steps = self.home_step, self.rules.foundations - 1 if pile[0] == "f" else 0
        if pile == "w":
            (dx, dy), steps = self.waste_step, self.rules.draw - 1
        elif pile == "s":
            (dx, dy), steps = self.stock_step, 4 * self.rules.deals_rows
        return x + min(0, steps * dx), y, self.width + steps * abs(dx), self.height + steps * dy

    def pile_at(self, position: Position, x: float, y: float) -> tuple[str, int] | None:
        """While a column is opened, only its cards can be hit."""
        slack = min(_SLACK, (self.pitch - self.width) / 2 + 0.5)
        if self.opened:
            found = self._card_at(position, self.opened, x, y, slack)
            return (self.opened, found) if found >= 0 else None
        for pile in sorted(self.slots):
            left, top, width, height = self.box(pile)
            across = left - slack <= x <= left + width + slack
            if across and top - slack <= y <= top + height + slack:
                found = self._card_at(position, pile, x, y, slack)
                if found >= 0 and pile[0] != "t":
                    found = len(position.pile(pile)) - 1  # only the top card of such a pile plays
                return pile, found
        return None

    def _card_at(self, position: Position, pile: str, x: float, y: float, slack: float) -> int:
        found = -1
        for i, (card_x, card_y) in enumerate(places(position, pile, self)):
            across = card_x - slack <= x <= card_x + self.width + slack
            if across and card_y - (0 if i else slack) <= y <= card_y + self.height + slack:
                found = i
        return found


class _Frame:
    """The room there is, and the ways to arrange a variant in it."""

    def __init__(
        self, rules: Rules, width: float, height: float, covered: float, large: bool
    ) -> None:
        self.rules = rules
        self.width = width
        self.margin = min(24, max(3, width * 0.01))
        self.inner_width = width - 2 * self.margin
        self.inner_height = height - 2 * self.margin
        self.covered = covered
        self.large = large
        names = pile_names(rules)
        self.hand = [name for name in names if name[0] in "swc"]
        self.homes = [name for name in names if name[0] == "f"]
        self.columns = [name for name in names if name[0] == "t"]
        # A stock needs one more place, for its own spread or the waste's.
        self.row_units = len(self.hand) + rules.has_stock + 4
        self.grows_long = rules.whole_runs_home or rules.lifts_any
        # Card heights that a long column of this game needs to stay readable.
        self.column_room = 3.75 if rules.face_up or self.grows_long else 3.25
        if rules.cards > 52 or rules.lifts_any:
            self.column_room = 4.5

    def _card(self, units: float, card_heights: float) -> float:
        across = self.inner_width / units
        return min(across - max(2, across * 0.08), self.inner_height / card_heights / ASPECT)

    def _layout(self, card: float) -> Layout:
        upright = is_upright(self.inner_width, self.inner_height)
        small = card < (_COMPACT_UPRIGHT_BELOW if upright else _COMPACT_BELOW)
        room = (self.margin, self.margin, self.inner_width, self.inner_height - self.covered)
        return ColumnLayout(self.rules, room, card, small + self.large)

    def _rows(self, rows: int) -> tuple[int, float]:
        """With the other piles in one row or two: how many places lie across, and their width."""
        units = max(len(self.columns), self.row_units if rows == 1 else 0)
        return units, self._card(units, rows * _ROW + self.column_room)

    def above(self) -> Layout:
        """Stock, cells and foundations above the columns, in one row or two."""
        rows = 2 if int(self._rows(2)[1]) > int(self._rows(1)[1]) else 1
        units, card = self._rows(rows)
        layout = self._layout(card)
        top = max(self.margin, 8)
        hand_y = top + (rows - 1) * _row_step(layout, 8)
        self._place(layout, units, top, hand_y, hand_y + _row_step(layout, layout.head))
        return layout

    def below(self) -> Layout:
        """Stock and cells at the bottom. The foundations go on top if that costs nothing."""
        one, two = self._rows(1)[1], self._rows(2)[1]
        spare = self.inner_height / ASPECT / two > 2 * _ROW + self.column_room + 2
        rows = 2 if two > one or (spare and not self.grows_long) else 1
        units, card = self._rows(rows)
        layout = self._layout(card)
        if layout.face != FACES[0]:
            fitting = self.inner_height / (rows * _ROW + self.column_room + 1.5)
            layout.height = int(max(layout.height, min(fitting, layout.width * TALLEST)))
        layout.up_step = max(layout.strip * 1.2, min(44, layout.height * 0.62))
        layout.down_step = layout.height * 0.2
        top, step = max(self.margin, 8), _row_step(layout, layout.head)
        if not self.hand:
            self._place(layout, units, top, 0, top + step)
            return layout
        hand_y = self.margin + self.inner_height - layout.height
        if rows == 2:
            self._place(layout, units, top, hand_y, top + step)
        else:
            self._place(layout, units, hand_y, hand_y, max(top, layout.head))
        layout.hand_row = layout.height + self.margin + 2
        layout.floor -= layout.height + 6
        return layout

    def _place(
        self, layout: Layout, units: int, homes_y: float, hand_y: float, columns_y: float
    ) -> None:
        count, card = len(self.columns), layout.width
        spread = 1.24 if units == count else 1.14
        board = min(self.inner_width, (units - 1) * card * spread + card)
        left = (self.width - board) / 2
        layout.pitch = (board - card) / (count - 1)
        pitch = (board - card) / (units - 1)
        if homes_y == hand_y and self.row_units == units and self.rules.cells:
            # Draw the two groups apart, so that cells and foundations do not read as one row.
            pitch = card + (pitch - card) * 0.55
        for i, pile in enumerate(self.hand):
            layout.slots[pile] = (left + i * pitch, hand_y)
        homes_left = left + board - card - 3 * pitch
        if homes_y != hand_y:
            homes_left = (left + homes_left) / 2
        for i, pile in enumerate(self.homes):
            layout.slots[pile] = (homes_left + i * pitch, homes_y)
        if self.rules.whole_runs_home:
            layout.home_step = (-round(card * 0.55), 0)
            layout.slots.update(dict.fromkeys(self.homes, (left + board - card, homes_y)))
        for i, pile in enumerate(self.columns):
            layout.slots[pile] = (left + i * layout.pitch, columns_y)
        layout.waste_step = (int(card * (0.36 if layout.face == FACES[0] else 0.54)), 0)
        layout.stock_step = (round(card * 0.16), 0)

    def beside(self) -> Layout:
        """For a wide table: the columns get the whole height, and the other piles the edges."""
        shared = self.rules.whole_runs_home  # Its one foundation fits under the stock.
        hand_units = (len(self.hand) + 3) // 4
        units = hand_units + len(self.columns) + (0.25 if shared else 1.5)
        layout = self._layout(self._card(units, max(self.column_room + 0.4, 4.2)))
        card, top = layout.width, self.margin
        layout.pitch = pitch = min((self.inner_width - card) / (units - 1), card * 1.3)
        left = (self.width - (units - 1) * pitch - card) / 2
        step = min(layout.height * 1.08, (self.inner_height - layout.height) / 3)  # four to a side
        for i, pile in enumerate(self.hand):
            layout.slots[pile] = (left + i // 4 * pitch, top + i % 4 * step)
        for i, pile in enumerate(self.columns):
            layout.slots[pile] = (left + (hand_units + 0.25 + i) * pitch, max(top, layout.head))
        for i, pile in enumerate(self.homes):
            place = (left + (units - 1) * pitch, top + i * step)
            layout.slots[pile] = (left, top + layout.height * 1.7) if shared else place
        layout.aside = layout.slots["t0"][0]
        layout.waste_step = (0, round(layout.strip + 0.5))
        layout.stock_step = (0, round(layout.height * 0.12))
        if shared:
            fitting = (self.inner_height - layout.height * 2.7) / (len(self.homes) - 1)
            layout.home_step = (0, int(min(layout.strip + 1, fitting)))
        return layout


def _row_step(layout: Layout, least_gap: float) -> float:
    return layout.height + max(least_gap, layout.height * (_ROW - 1))


def _mirror(layout: Layout, width: float) -> None:
    """Swap the hand's side with the foundations'. Columns keep their order."""
    first = layout.slots["t0"][0]
    last = layout.slots[f"t{len(layout.rules.columns) - 1}"][0]
    for pile, (x, y) in list(layout.slots.items()):
        across = first + last - x if pile[0] == "t" else x
        layout.slots[pile] = (width - layout.width - across, y)
    if layout.rules.draw > 1:
        # The fan still opens to the right, where it leaves each rank showing.
        x, y = layout.slots["w"]
        layout.slots["w"] = (x - 2 * layout.waste_step[0], y)
    layout.stock_step = (-layout.stock_step[0], layout.stock_step[1])
    layout.home_step = (-layout.home_step[0], layout.home_step[1])

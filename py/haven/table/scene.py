"""Where each card of a pile lies, and what lies at a point."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.engine.moves import builds_on

if TYPE_CHECKING:
    from haven.engine.position import Position
    from haven.table.layout import Box, Layout, Point

_FINGER_STEP = 30  # pixels of a covered card worth showing when there is room
_SLACK = 6  # pixels beside a pile that still count as on it


def places(position: Position, pile: str, layout: Layout) -> list[Point]:
    """The top left corner of each card of a pile, bottom card first."""
    x, y = layout.slots[pile]
    count = len(position.pile(pile))
    if pile[0] == "t":
        return [(x, y + offset) for offset in _column_offsets(position, int(pile[1:]), layout)]
    if pile == "w":
        dx, dy = layout.waste_step
        under = max(0, count - position.rules.draw)
        return [(x, y)] * under + [(x + i * dx, y + i * dy) for i in range(count - under)]
    if pile == "s" and position.rules.deals_rows:
        dx, dy = layout.stock_step
        row = len(position.columns)
        packets = [(i + -count % row) // row for i in range(count)]
        return [(x + packet * dx, y + packet * dy) for packet in packets]
    return [(x, y)] * count


def _column_offsets(position: Position, column: int, layout: Layout) -> list[int]:
    """Overlap tightens until the column fits: face-down cards first, then the insides of runs."""
    cards = position.columns[column]
    if not cards:
        return []
    down = min(position.hidden[column], len(cards) - 1)  # In a lesson the last card may be too.
    room = max(0, layout.floor - layout.slots["t0"][1] - layout.height)
    up = len(cards) - 1 - down
    strip = layout.strip
    up_step = max(strip * 1.12, min(_FINGER_STEP, layout.height * 0.56))
    down_step = max(7, layout.height * 0.085)
    if down and down * down_step + up * up_step > room:
        down_step = max(min(3, room / len(cards) / 2), (room - up * up_step) / down)
    room -= down * down_step
    steps = [min(up_step, room / up)] * up if up else []
    if up and steps[0] < strip:
        # A card inside a run can be told from its neighbours, so it needs less room.
        build = position.rules.run_build
        inside = [
            i > down
            and builds_on(build, cards[i], cards[i - 1])
            and builds_on(build, cards[i + 1], cards[i])
            for i in range(down, down + up)
        ]
        if tight := sum(inside):
            tight_step = max(steps[0] * 0.55, (room - (up - tight) * strip) / tight)
            open_step = (room - tight * tight_step) / (up - tight)
            steps = [tight_step if is_inside else open_step for is_inside in inside]
    offsets, reach = [0], 0.0
    for step in [down_step] * down + steps:
        reach += int(step) if step >= 12 else step  # whole pixels keep the spacing even
        offsets.append(int(reach))
    return offsets


def pile_at(position: Position, layout: Layout, x: float, y: float) -> tuple[str, int] | None:
    """The pile at a point, and the index of the card there: -1 where there is no card."""
    slack = min(_SLACK, (layout.pitch - layout.width) / 2 + 0.5)
    # In reverse order of name, since a later foundation may overlap an earlier one.
    for pile in sorted(layout.slots, reverse=True):
        left, top, width, height = layout.box(pile)
        if left - slack <= x <= left + width + slack and top - slack <= y <= top + height + slack:
            found = -1
            for i, (card_x, card_y) in enumerate(places(position, pile, layout)):
                reach = slack if i == 0 else 0
                across = card_x - slack <= x <= card_x + layout.width + slack
                if across and card_y - reach <= y <= card_y + layout.height + slack:
                    found = i
            if found >= 0 and pile[0] != "t":
                found = len(position.pile(pile)) - 1  # only the top card of such a pile plays
            return pile, found
    return None


def overlap(a: Box, b: Box) -> float:
    across = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    down = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    return max(0, across) * max(0, down)


def wreath(
    count: int, width: float, height: float, layout: Layout
) -> list[tuple[float, float, int]]:
    """A ring around the table's middle for the celebration: each card's corner and its turn."""
    from math import cos, pi, sin

    across = (min(width, height * 1.5) - layout.height) / 2
    down = (min(height, width * 1.5) - layout.height) / 2
    x, y = (width - layout.width) / 2, (height - layout.height) / 2
    angles = [2 * pi * i / count for i in range(count)]
    return [(x + across * sin(a), y - down * cos(a), round(a * 180 / pi)) for a in angles]

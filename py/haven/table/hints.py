"""A hint's arrow, and the place beside it for its reason."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

from haven.table.measures import overlap
from haven.table.scene import piles_in_sight, places

if TYPE_CHECKING:
    from haven.engine.position import Position
    from haven.table.measures import Box, Layout, Point

    Route = tuple[str, int, str]  # the source pile, the count, and the target pile or ""

_GAP = 8  # pixels
_BESIDE = 160  # Beyond this, or a large card's height, a note would sooner cover cards.
# What it is worth, in pixels of distance, not to cover one card.
_EMPTY_PLACE, _OTHER_CARD, _NEEDED_CARD = 80, 260, 4000


def arrow_ends(position: Position, layout: Layout, route: Route) -> tuple[Point, Point]:
    """Clear of the ranks. The stock is pointed at from above, and never from another card."""
    source, count, target = route
    width, height = layout.size(source)
    if not target:
        x, y = _middle(position, source, layout)
        if layout.turn:
            x, y, height = layout.turn[0] + layout.turn[2] / 2, layout.turn[1], layout.turn[3]
        upper = y < layout.room[1] + layout.room[3] / 2
        if upper and layout.turn:  # There is no room above it.
            return (x, y + height * 1.9), (x, y + height)
        return (x, y - height * (0.5 if upper or position.rules.shape else 0.95)), (x, y)
    start = _middle(position, source, layout)
    if count > 1:
        x, y = places(position, source, layout)[-count]
        start = (x + width * 0.55, y + layout.strip * 0.7)
    return start, _middle(position, target, layout)


def _middle(position: Position, pile: str, layout: Layout) -> Point:
    x, y = (places(position, pile, layout) or [layout.slots[pile]])[-1]
    width, height = layout.size(pile)
    return x + width / 2, y + (height + layout.strip) / 2


def arrow_path(start: Point, end: Point, size: float) -> str:
    """SVG path data for a pen: a shaft that sags a little, and two barbs of `size`."""
    (x0, y0), (x1, y1) = start, end
    bend_x, bend_y = (x0 + x1) / 2, (y0 + y1) / 2 + min(abs(x1 - x0) * 0.25, size * 3)
    dx, dy = bend_x - x1, bend_y - y1
    scale = size / max(1, sqrt(dx * dx + dy * dy))
    barbs = [(x1 + (dx - turn * dy) * scale, y1 + (dy + turn * dx) * scale) for turn in (0.6, -0.6)]
    points = [f"{x:.0f} {y:.0f}" for x, y in [start, (bend_x, bend_y), end] + barbs]
    return "M{0}Q{1} {2}M{3}L{2} {4}".format(*points)


def note_place(position: Position, layout: Layout, route: Route, size: Point) -> Point:
    """The corner of a note of that size: near the arrow, and over as few faces as can be."""
    (width, height), (left, top, across, _) = size, layout.room
    ends = arrow_ends(position, layout, route)
    (x0, y0), (x1, y1) = ends
    card = layout.width * layout.height
    shaft = (min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0) + layout.width / 2)
    taken = [(shaft, _OTHER_CARD / card / 8)]
    taken += [((x - _GAP, y - _GAP, 2 * _GAP, 2 * _GAP), _NEEDED_CARD / card) for x, y in ends]
    if layout.turn:
        taken.append((layout.turn, _NEEDED_CARD / card))
    for pile in piles_in_sight(position, layout):
        cost = _OTHER_CARD if position.pile(pile) else _EMPTY_PLACE
        in_play = position.rules.shape and pile in "sw"  # one card, among many that overlap
        cost = _NEEDED_CARD if pile in (route[0], route[2]) else cost * (4 if in_play else 1)
        if pile[0] == "t" or not layout.is_spare(pile):
            taken.append((_faces(position, pile, layout), cost / card))
    reach = layout.width / 2 + _GAP
    xs = [(x0 + x1 - width) / 2, x0 - width / 2, x1 - width / 2]
    xs += [max(x0, x1) + reach, min(x0, x1) - reach - width]
    ys = [box[1] + box[3] + _GAP for box, _ in taken] + [min(y0, y1) - layout.height - height]
    rated = []
    for x in {int(max(left, min(x, left + across - width))) for x in xs}:
        near = [each for each in taken if x - each[0][2] < each[0][0] < x + width]
        for y in {int(max(top, min(y, layout.floor - height))) for y in ys}:
            note = (x, y, width, height)
            covering = sum([overlap(note, box) * cost for box, cost in near])
            first, second = [_distance(note, end) for end in ends]
            astray = max(0, min(first, second) - max(_BESIDE, 1.3 * layout.height))
            rated.append((covering + (first + second) / 2 + astray * astray / 4, x, y))
    return min(rated)[1:]


def _faces(position: Position, pile: str, layout: Layout) -> Box:
    if pile[0] != "t":
        return layout.box(pile)
    spots = places(position, pile, layout) or [layout.slots[pile]]
    x, y = spots[min(position.face_down(pile), len(spots) - 1)]
    return x, y, layout.width, spots[-1][1] + layout.height - y


def _distance(box: Box, point: Point) -> float:
    across = max(0, box[0] - point[0], point[0] - box[0] - box[2])
    down = max(0, box[1] - point[1], point[1] - box[1] - box[3])
    return sqrt(across * across + down * down)

"""The place of a hint's note: near the arrow, and on no face-up card and no part of the arrow."""

from __future__ import annotations

from math import sqrt
from typing import Callable

from haven.engine.position import Position
from haven.table.hints import Route, arrow_boxes, arrow_ends
from haven.table.measures import Box, Layout, Point
from haven.table.scene import piles_in_sight, places

_GAP = 4  # pixels between the note and what it avoids
_MOST_ROOM = 0.36  # of the table's height, that the cards give up for any shape but the lowest
_WIDTHS = (21, 60, 15, 11, 9)  # the most that it may take, in rem, from the best to the worst


class Note:
    """`room` is how much the cards must give way for it, as they do for a message."""

    def __init__(self, most_width: int, corner: Point, room: float) -> None:
        self.most_width = most_width
        self.corner = corner
        self.room = room


def place_note(
    position: Position,
    route: Route,
    lay: Callable[[float], Layout],
    measure: Callable[[int], Point],
    covered: float = 0,
) -> Note:
    """`lay` lays the table with so much room given up, and `measure` sizes a note of so many rem.

    Any shape of note is better than moving the cards. Where even that leaves no place, or only by
    crushing them, the note lies across the arrow's shaft. `covered` is what messages take already.
    """
    sizes: dict[int, Point] = {}

    def size_at(most: int) -> Point:
        if most not in sizes:
            sizes[most] = measure(most)
        return sizes[most]

    usual = _Felt(position, lay(0), route, covered, 0)
    for most in _WIDTHS:
        if corner := usual.clear_place(size_at(most)):
            return Note(most, corner, 0)
    tightened: list[tuple[_Felt, int, float]] = []
    for height, most in sorted([(size_at(most)[1], most) for most in _WIDTHS]):
        room = height + _GAP
        if tightened and room > _MOST_ROOM * usual.height:
            break
        felt = _Felt(position, lay(room), route, covered, room)
        if corner := felt.clear_place(sizes[most]):
            return Note(most, corner, room)
        tightened.append((felt, most, room))
    for felt, most, room in [(usual, tightened[0][1], 0), tightened[0]]:
        if corner := felt.place_across_the_shaft(sizes[most]):
            return Note(most, corner, room)
    return Note(most, felt.foot(sizes[most]), room)


class _Felt:
    """What lies on a table, by how much it must stay in sight."""

    def __init__(
        self, position: Position, layout: Layout, route: Route, covered: float, room: float
    ) -> None:
        left, top, width, height = layout.room
        if route[2]:  # As on the table, where no fold takes the hinted card.
            layout.kept = {route[0]: len(position.pile(route[0])) - route[1]}
        self.height = height
        self._floor = layout.floor + room
        # A message lies just below the floor. Without one, the stock's row has room too.
        self._edges = (left, top, left + width, self._floor if covered else top + height + room)
        self._ends = arrow_ends(position, layout, route)
        arrow = arrow_boxes(self._ends, layout)
        self._shaft = arrow[1:]
        self._needed = arrow[:1] + ([layout.turn] if layout.turn else [])
        if not layout.piles_overlap:  # The note may name a column by its number.
            (x, y), across = layout.slots["t0"], len(position.columns) * layout.pitch
            self._needed.append((x, y - layout.head, across, layout.head - _GAP))
        self._others: list[Box] = []  # empty places, and the backs of cards
        for pile in piles_in_sight(position, layout):
            spots, down = places(position, pile, layout), position.face_down(pile)
            size = layout.size(pile)
            if pile == "s" or pile == route[2]:
                down = 0
                spots = spots or [layout.slots[pile]]
            if down < len(spots):
                self._needed.append(_span(spots[down], spots[-1], size))
            if down or not spots:
                self._others.append(layout.slots[pile] + size)

    def clear_place(self, size: Point) -> Point | None:
        avoided = self._needed + self._shaft
        return self._nearest(size, avoided + self._others) or self._nearest(size, avoided)

    def place_across_the_shaft(self, size: Point) -> Point | None:
        return self._nearest(size, self._needed)

    def foot(self, size: Point) -> Point:
        left, top, right, _ = self._edges
        return int((left + right - size[0]) / 2), int(max(top, self._floor - size[1]))

    def _nearest(self, size: Point, avoided: list[Box]) -> Point | None:
        """The corner of the place nearest to the arrow that is on none of those boxes."""
        (width, height), (left, top, right, bottom) = size, self._edges
        (x0, y0), (x1, y1) = self._ends
        # For each box, the corners from which the note would lie on it.
        barred = sorted(
            [
                (y - height - _GAP, y + h + _GAP, x - width - _GAP, x + w + _GAP)
                for x, y, w, h in avoided
            ]
        )
        best_x, best_y = (x0 + x1 - width) / 2, (y0 + y1 - height) / 2
        xs = [best_x] + [box[2] for box in barred] + [box[3] for box in barred]
        found = []
        for x in {max(left, min(x, right - width)) for x in xs}:
            across = [box for box in barred if box[2] < x < box[3]]
            for least, most in _gaps(across, top, bottom - height):
                y = max(least, min(best_y, most))
                note = (x, y, width, height)
                away = _distance(note, (x0, y0)) + _distance(note, (x1, y1))
                found.append((away + abs(x - best_x) / 8, round(x), round(y)))
        return min(found)[1:] if found else None


def _gaps(barred: list[Box], least: float, most: float) -> list[Point]:
    """The stretches from `least` to `most` that none of the sorted `barred` ones begins with."""
    gaps = []
    for start, end, _, _ in barred:
        if least <= start and least <= most:
            gaps.append((least, min(start, most)))
        least = max(least, end)
    return gaps + [(least, most)] if least <= most else gaps


def _span(first: Point, last: Point, size: Point) -> Box:
    across, down = abs(last[0] - first[0]), abs(last[1] - first[1])
    return min(first[0], last[0]), min(first[1], last[1]), across + size[0], down + size[1]


def _distance(box: Box, point: Point) -> float:
    across = max(0, box[0] - point[0], point[0] - box[0] - box[2])
    down = max(0, box[1] - point[1], point[1] - box[1] - box[3])
    return sqrt(across * across + down * down)

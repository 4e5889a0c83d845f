"""Moves drawn as arrows over a picture. Points are complex numbers: x + yj."""

import math
from typing import NamedTuple

from haven.engine.moves import DEAL, Move, replay, source_pile
from haven.engine.position import Position
from haven.engine.runs import single_moves
from haven.site.pages.shapes import numbers
from haven.site.pages.spread import Box, cover_top, shown_cards, slot

_SAG = 115
_HEAD = 28


class Arrow(NamedTuple):
    """Path data for the shaft and the head, and the point where the arrow's number goes."""

    curve: str
    head: str
    badge: str


def trace_arrows(position: Position, moves: list[Move]) -> list[Arrow]:
    """An arrow for each move in turn. Raises `Refusal` for an illegal one."""
    arrows = []
    before = position
    for move in moves:
        if move == DEAL:
            raise ValueError("an arrow cannot show a deal; mark the stock instead")
        after = replay(before, single_moves(before, move))
        source, target = source_pile(move.source), _landing_pile(before, after, move)
        # Where the cards need not be a run, the one that has to fit stands for them all.
        depth = move.count if position.rules.lifts_any else 1
        start = _start(position, before, source, depth, slot(position, target))
        arrows.append(_arrow(start, _end(position, before, target, slot(position, source))))
        before = after
    return arrows


def _landing_pile(before: Position, after: Position, move: Move) -> str:
    """A pair's arrow joins its two cards."""
    if move.mate or move.target != "f":
        return move.mate or move.target
    grown = [old != new for old, new in zip(before.foundations, after.foundations)]
    return f"f{grown.index(True)}"


def _low_on(box: Box) -> complex:
    """A point on a card that keeps clear of its rank and suit."""
    return complex(box.x + box.width / 2, box.y + box.height * 0.74)


def _edge_of(box: Box, toward: Box) -> complex:
    """A point beside the rank and suit of a covered card."""
    return complex(box.x + box.width * (toward.x >= box.x), box.y + box.height * 0.18)


def _end(shown: Position, before: Position, pile: str, source: Box) -> complex:
    """On the card that is landed on, or at its edge if the picture still has it covered."""
    boxes, index = shown_cards(shown, pile), len(before.pile(pile)) - 1
    if index in boxes and cover_top(shown, pile, index):
        return _edge_of(boxes[index], source)
    return _low_on(boxes[max(boxes)] if boxes else slot(shown, pile))


def _start(shown: Position, before: Position, pile: str, depth: int, target: Box) -> complex:
    """The same for the card that is `depth` from the top of the pile when it moves."""
    index = len(before.pile(pile)) - depth
    box = shown_cards(before, pile)[index]
    if index >= len(shown.pile(pile)) - 1 and not cover_top(shown, pile, index):
        return _low_on(box)
    return _edge_of(box, target)


def _arrow(start: complex, end: complex) -> Arrow:
    """A curve that sags towards the free felt below the cards."""
    along = (end - start) / abs(end - start)
    # Neighbouring arrows would share a point if they reached the middle of their cards.
    start, end = start + 12 * along, end - 12 * along
    control = (start + end) / 2 + along * 1j * _SAG * math.copysign(abs(along.real), along.real)
    heading = (end - control) / abs(end - control)
    neck = end - _HEAD * heading
    curve = f"M{_points(start)}Q{_points(control, neck)}"
    head = f"M{_points(end, neck + _HEAD * 0.5j * heading, neck - _HEAD * 0.5j * heading)}z"
    badge = 0.49 * start + 0.42 * control + 0.09 * neck  # three tenths of the way along
    return Arrow(curve, head, _points(badge))


def _points(*points: complex) -> str:
    return numbers(*[round(part) for point in points for part in (point.real, point.imag)])

"""Rules of thumb for Pyramid and TriPeaks. None looks at a card that the player has not seen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.engine.cards import rank_of
from haven.engine.move import DEAL
from haven.engine.moves import can_deal, loose_cards, play, shape_of
from haven.engine.shapes import are_neighbours

if TYPE_CHECKING:
    from haven.engine.move import Move
    from haven.engine.position import Position


def useful_moves(position: Position, *, knows_stock: bool) -> list[Move]:
    """Every removal, best first, and then the stock unless it is known to hold nothing."""
    if position.is_won():
        return []
    moves = shape_of(position.rules).removals(position)
    ranked = sorted([(-_merit(position, move), i) for i, move in enumerate(moves)])
    turns = can_deal(position) and (not knows_stock or _stock_holds_a_play(position))
    return [moves[i] for _, i in ranked] + [DEAL] * turns


def _merit(position: Position, move: Move) -> int:
    """The longest streak in sight, or the most cards off the pyramid; then the most freed."""
    freed = len(_freed(position, play(position, move)))
    if move.target == "w":
        card = position.pile(move.source)[0]
        return 3 * _streak(card, [it for _, it in loose_cards(position) if it != card]) + 2 * freed
    if not move.mate:
        return 100
    return 10 * len(_places(move)) + 2 * freed + (move.mate == "w")


def _places(move: Move) -> list[int]:
    return [int(pile[1:]) for pile in (move.source, move.mate) if pile[:1] == "t"]


def _freed(before: Position, after: Position) -> list[int]:
    """The places that were covered, and are no longer."""
    covered = shape_of(before.rules).is_covered
    return [
        place
        for place, cards in enumerate(after.columns)
        if cards and covered(before.columns, place) and not covered(after.columns, place)
    ]


def _streak(top: int, cards: list[int]) -> int:
    """The most of these cards that can follow one another onto `top`."""
    longest, tried = 0, []
    for card in cards:
        if are_neighbours(card, top) and rank_of(card) not in tried:
            tried.append(rank_of(card))
            longest = max(longest, 1 + _streak(card, [it for it in cards if it != card]))
    return longest


def _stock_holds_a_play(position: Position) -> bool:
    """Whether turning it, for as many passes as are left, allows a removal that needs it."""
    shape = shape_of(position.rules)
    while can_deal(position):
        position = play(position, DEAL)
        for move in shape.removals(position):
            if {"s", "w"} & {move.source, move.mate, move.target}:
                return True
    return False

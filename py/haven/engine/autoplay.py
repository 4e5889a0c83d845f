"""Moves that the table makes for the player: safe cards, and the final sweep."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.engine.cards import KING, rank_of, suit_of
from haven.engine.moves import (
    COLUMNS,
    DEAL,
    Move,
    builds_on,
    can_deal,
    fits_home,
    loose_cards,
    play,
    run_length,
    shape_of,
)
from haven.engine.rules import SAME_SUIT

if TYPE_CHECKING:
    from collections.abc import Callable

    from haven.engine.position import Position


def is_safe(position: Position, card: int) -> bool:
    """Whether no win can need this card in a column, the stock aside.

    With alternating colours, whatever could be built on it can go home instead. Where any card
    lifts, that one may be covered and need the place, so it must be home already.
    """
    rank, suit = rank_of(card), suit_of(card)
    if position.rules.build == SAME_SUIT or position.rules.shape:
        return True
    home = position.foundations
    opposite = min(len(home[suit ^ 1]), len(home[suit ^ 2]))
    if position.rules.lifts_any:
        return rank <= opposite + 1
    return rank <= opposite + 2 and rank <= len(home[suit ^ 3]) + 3


def _safe_cards(position: Position) -> list[str]:
    """The piles whose top card could go home safely, lowest card first."""
    found = [
        (rank_of(card), source)
        for source, card in loose_cards(position)
        if fits_home(position, card)
        and is_safe(position, card)
        and card not in position.held
        # Taking a card from a waste dealt in threes changes which cards come up.
        and not (source == "w" and position.rules.draw > 1)
    ]
    return [source for _, source in sorted(found)]


def autoplay_waits(position: Position) -> bool:
    """Whether a card stays only because the stock needs every column filled to deal."""
    return position.rules.deals_rows and bool(position.stock) and bool(_safe_cards(position))


def safe_move(position: Position) -> Move | None:
    """The next move that autoplay makes, if any."""
    rules = position.rules
    if rules.shape:
        return None if position.is_won() else shape_of(rules).safe_move(position)
    if rules.whole_runs_home or (rules.deals_rows and position.stock):
        return None
    sources = _safe_cards(position)
    return Move(sources[0], "f") if sources else None


def autoplay(position: Position) -> tuple[list[Move], Position]:
    """Every safe move in turn, and the position they lead to."""
    moves = []
    while (move := safe_move(position)) is not None:
        moves.append(move)
        position = play(position, move)
    return moves, position


def sweep(position: Position) -> list[Move] | None:
    """The moves of Auto-finish, or None unless every column card shows and the sweep wins.

    Where passes are limited it waits for the end of the first: the offer would tell of the stock.
    """
    rules = position.rules
    unseen = rules.passes and not (position.redeals or rules.shape)
    if any(position.hidden) or ((rules.deals_rows or unseen) and position.stock):
        return None
    next_move: Callable[[Position], Move | None] = _join if rules.whole_runs_home else _lowest_home
    if rules.shape:
        next_move = shape_of(rules).plain_move
    moves = []
    idle_passes = 0
    while not position.is_won():
        move = next_move(position)
        if move is not None:
            idle_passes = 0
        elif not rules.shape and can_deal(position) and (position.stock or idle_passes == 0):
            move = DEAL
            idle_passes += not position.stock
        else:
            return None
        moves.append(move)
        position = play(position, move)
    return moves or None


def _lowest_home(position: Position) -> Move | None:
    found = [(rank_of(card), at) for at, card in loose_cards(position) if fits_home(position, card)]
    return Move(min(found)[1], "f") if found else None


def _join(position: Position) -> Move | None:
    """A whole run onto the next card of its suit, preferring the join that uncovers most.

    Between equals, it keeps the run off a king's, which nothing could move aside again.
    """
    columns = position.columns
    runs = [(i, run_length(position, i)) for i, cards in enumerate(columns) if cards]
    joins = []
    for i, count in runs:
        for j, length in runs:
            if builds_on(SAME_SUIT, columns[i][-count], columns[j][-1]):
                covers = len(columns[j]) > length
                uncovered = (len(columns[i]) > count) + (covers and count + length == KING)
                on_king = rank_of(columns[j][-length]) == KING
                joins.append((-uncovered, on_king, covers, i, j, count))
    if not joins:
        return None
    i, j, count = min(joins)[3:]
    return Move(COLUMNS[i], COLUMNS[j], count)

"""Strategy tips as the habits of a plain player. None of them looks at a hidden card."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from haven.engine.autoplay import is_safe
from haven.engine.cards import KING, rank_of
from haven.engine.moves import (
    DEAL,
    Move,
    builds_on,
    fits_home,
    legal_moves,
    loose_cards,
    play,
    shape_of,
)
from haven.engine.position import Position
from haven.engine.rules import PYRAMID, Rules
from haven.engine.shapes import SHAPES, are_neighbours


class Habit(NamedTuple):
    """A move is worth `weight` for each unit of `merit`. Turning the stock is worth nothing."""

    weight: float
    merit: Callable[[Position, Move], int]


Habits = Mapping[str, Habit]


def options(position: Position) -> list[Move]:
    """The legal moves that cannot go round in a circle."""
    moves = legal_moves(position)
    return moves if position.rules.shape else [it for it in moves if _advances(position, it)]


def _advances(position: Position, move: Move) -> bool:
    if move == DEAL or move.source == "w" or move.target == "f":
        return True
    if move.source[0] == "f":
        return False
    cards = position.pile(move.source)
    left = cards[: -move.count]
    if not left:
        return bool(position.pile(move.target))
    if _turns(position, move):
        return True
    return not builds_on(position.rules.build, cards[-move.count], left[-1])


def _turns(position: Position, move: Move) -> bool:
    pile = move.source
    return pile[0] == "t" and 0 < position.face_down(pile) == len(position.pile(pile)) - move.count


def _hidden_beneath(position: Position, move: Move) -> int:
    return position.face_down(move.source) if move.source[0] == "t" else 0


def _goes_home_early(position: Position, move: Move) -> bool:
    return move.target == "f" and not is_safe(position, position.pile(move.source)[-1])


def _prepares_a_turn(position: Position, move: Move) -> bool:
    if _turns(position, move):
        return False
    after = play(position, move)
    return any(_turns(after, each) for each in legal_moves(after))


def _frees_for_home(position: Position, move: Move) -> bool:
    left = position.pile(move.source)[position.face_down(move.source) : -move.count]
    return bool(left) and fits_home(position, left[-1])


def _places(move: Move) -> list[int]:
    return [int(pile[1:]) for pile in (move.source, move.mate) if pile[:1] == "t"]


def _frees(position: Position, move: Move) -> int:
    """How many cards of a shape it leaves with nothing on them."""
    gone = _places(move)
    return sum(
        any(place in gone for place in over)
        and all(place in gone or not position.columns[place] for place in over)
        for over in shape_of(position.rules).covers
    )


def _depth(position: Position, move: Move) -> int:
    return sum(shape_of(position.rules).spots[place][0] for place in _places(move))


def _chain(position: Position, move: Move) -> int:
    """The most cards that can follow it, of those that are free already."""

    def longest(top: int, cards: frozenset[int]) -> int:
        nexts = [card for card in cards if are_neighbours(card, top)]
        return max((1 + longest(card, cards - {card}) for card in nexts), default=0)

    (card,) = position.pile(move.source)
    return longest(card, frozenset(each for _, each in loose_cards(position)) - {card})


def _has_a_twin(position: Position, move: Move) -> bool:
    rank = rank_of(position.pile(move.source)[0])
    return sum(rank_of(card) == rank for _, card in loose_cards(position)) > 1


@cache
def _on_top_of(place: int) -> frozenset[int]:
    """The places of a pyramid that must be cleared before this one."""
    over = SHAPES[PYRAMID].covers[place]
    return frozenset(over).union(*map(_on_top_of, over))


def _strands_a_card(position: Position, move: Move) -> bool:
    """Whether every partner that is left for a card of the pyramid lies over or under it."""
    if not move.mate:
        return False
    rank = rank_of(position.pile(move.source)[-1])
    gone = [rank_of(card) for card in position.foundations[0]].count(rank) + 1
    left = [
        (place, rank_of(cards[0]))
        for place, cards in enumerate(position.columns)
        if cards and rank_of(cards[0]) in (rank, KING - rank) and place not in _places(move)
    ]
    for place, own in left:
        partners = [other for other, its in left if its != own]
        barred = sum(it in _on_top_of(place) or place in _on_top_of(it) for it in partners)
        if barred == 4 - gone:
            return True
    return False


_VEGAS = {
    "a card that turns another before the waste's": Habit(4, _turns),
    "turn the column with most hidden": Habit(
        0.1, lambda p, m: _turns(p, m) * _hidden_beneath(p, m)
    ),
    "build before sending a higher card home": Habit(-0.5, _goes_home_early),
}
_YUKON = {
    "turn a card first": Habit(8, _turns),
    "look for a turn in two moves": Habit(4, _prepares_a_turn),
    "move from the column with most hidden": Habit(0.1, _hidden_beneath),
    "free a card that can go home": Habit(2, _frees_for_home),
    "build before sending a higher card home": Habit(-0.9, _goes_home_early),
}
_PYRAMID = {
    "leave every card a partner": Habit(-100, _strands_a_card),
    "take two from the pyramid before one": Habit(4, lambda _, move: len(_places(move)) == 2),
    "leave a pair of stock and waste": Habit(-2, lambda _, move: not _places(move)),
    "free the most cards": Habit(0.5, _frees),
    "take from the lowest row": Habit(0.02, _depth),
}
_PEAKS = {
    "start the longest chain": Habit(4, _chain),
    "turn the most cards": Habit(1, _frees),
    "play a rank that shows twice": Habit(0.4, _has_a_twin),
    "take from the lowest row": Habit(0.1, _depth),
}


def habits_of(rules: Rules) -> Habits:
    if rules.shape:
        return _PYRAMID if rules.shape == PYRAMID else _PEAKS
    return _YUKON if rules.lifts_any else _VEGAS

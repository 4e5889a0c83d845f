"""Each strategy tip as a choice: the lines that follow it, and those that break it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from haven.engine.cards import KING, is_red, rank_of, suit_of
from haven.engine.moves import DEAL, Move, can_deal, legal_moves, play, replay, run_length
from haven.engine.position import Position
from haven.engine.rules import EASTHAVEN, KLONDIKE, SPIDER

Line = Sequence[Move]


@dataclass(frozen=True)
class Option:
    """A legal move from a column or the waste, after `draws` turns of Klondike's stock."""

    table: Position
    move: Move
    draws: int = 0

    @property
    def line(self) -> Line:
        return [DEAL] * self.draws + [self.move]

    @property
    def card(self) -> int:
        return self.table.pile(self.move.source)[-self.move.count]

    @property
    def rank(self) -> int:
        return rank_of(self.card)

    @property
    def hidden(self) -> int:
        return self.table.face_down(self.move.source)

    @property
    def left(self) -> Sequence[int]:
        return self.table.pile(self.move.source)[: -self.move.count]

    @property
    def turns(self) -> bool:
        return 0 < self.hidden == len(self.left)

    @property
    def goes_home(self) -> bool:
        return self.move.target == "f"

    @property
    def fills(self) -> bool:
        return not (self.goes_home or self.table.pile(self.move.target))

    @property
    def builds(self) -> bool:
        return not (self.goes_home or self.fills)

    @property
    def in_suit(self) -> bool:
        return self.builds and suit_of(self.card) == suit_of(self.table.pile(self.move.target)[-1])

    @property
    def is_whole_run(self) -> bool:
        return self.move.count == run_length(self.table, int(self.move.source[1:]))

    @property
    def lead(self) -> int:
        """How many ranks the card is ahead of the lower foundation of the other colour."""
        suit, home = suit_of(self.card), self.table.foundations
        return self.rank - min(len(home[suit ^ 1]), len(home[suit ^ 2]))


@dataclass(frozen=True)
class Turn:
    """A view's table just after a new card, and the player's best line for each ending."""

    table: Position
    plans: Sequence[Line]

    @cached_property
    def options(self) -> list[Option]:
        return _from_columns(self.table)

    @cached_property
    def turning(self) -> list[Option]:
        return [each for each in self.options if each.turns]

    @cached_property
    def building(self) -> list[Option]:
        return [each for each in self.turning if each.builds]

    @property
    def dealing(self) -> list[Line]:
        return [line for line in self.plans if line[-1] == DEAL]

    @cached_property
    def before_deal(self) -> list[Option]:
        """If the player means to deal: the moves that could come straight before a deal."""
        if not (self.plans and self.plans[0][-1] == DEAL and can_deal(self.table)):
            return []
        return [each for each in self.options if each.left and not each.turns]

    @cached_property
    def gapped(self) -> Position:
        """The first table with an empty column on the player's way, or else the first of all."""
        line = self.plans[0][:-1] if self.plans else ()
        tables = accumulate(line, play, initial=self.table)
        return next((table for table in tables if not all(table.columns)), self.table)

    @cached_property
    def fills(self) -> list[Option]:
        found = _from_columns(self.gapped)
        return [each for each in found if each.fills and each.left and each.is_whole_run]


class Case(NamedTuple):
    """It counts only if it has lines on both sides."""

    table: Position
    following: Sequence[Line] = ()
    breaking: Sequence[Line] = ()


Tip = Callable[[Turn], Case]


def _from_columns(table: Position) -> list[Option]:
    return [Option(table, move) for move in legal_moves(table) if move.source[0] == "t"]


def _from_stock(table: Position) -> list[Option]:
    """The plays onto a column that turning Klondike's stock brings up."""
    found: dict[tuple[int, str], Option] = {}
    met = set[Position]()
    while table not in met and can_deal(table):
        for move in legal_moves(table):
            if move.source == "w" and move.target != "f":
                found.setdefault((table.waste[-1], move.target), Option(table, move, len(met)))
        met.add(table)
        table = play(table, DEAL)
    return list(found.values())


def _prefer(table: Position, options: Sequence[Option], merit: Callable[[Option], int]) -> Case:
    """The options of most merit against all the others."""
    most = max(map(merit, options), default=0)
    following = [each.line for each in options if merit(each) == most]
    return Case(table, following, [each.line for each in options if merit(each) < most])


def _against(tip: Tip) -> Tip:
    def opposite(turn: Turn) -> Case:
        table, following, breaking = tip(turn)
        return Case(table, breaking, following)

    return opposite


def _before_dealing(wanted: Callable[[Option], bool]) -> Tip:
    """Such a move and then the deal, against the deal alone."""
    return lambda turn: Case(
        turn.table, [[each.move, DEAL] for each in turn.before_deal if wanted(each)], [[DEAL]]
    )


def _turn_in_one_move(turn: Turn) -> Case:
    return Case(turn.table, [each.line for each in turn.turning], turn.dealing)


def _turn_at_length(turn: Turn) -> Case:
    lines = [line for line in turn.plans if line[-1] != DEAL and not turn.turning]
    return Case(turn.table, lines[:1], turn.dealing)


def _turn_out_of_suit(turn: Turn) -> Case:
    mixed = all(each.builds and not each.in_suit for each in turn.turning)
    return _turn_in_one_move(turn) if mixed else Case(turn.table)


def _fewest_hidden(turn: Turn) -> Case:
    return _prefer(turn.table, turn.turning, lambda each: -each.hidden)


def _most_hidden(turn: Turn) -> Case:
    return _prefer(turn.table, turn.turning, lambda each: each.hidden)


def _for_one_place(merit: Callable[[Option], int]) -> Tip:
    """Between cards that want the same card to land on."""

    def tip(turn: Turn) -> Case:
        for first in turn.building:
            rivals = [each for each in turn.building if each.move.target == first.move.target]
            if (case := _prefer(turn.table, rivals, merit)).breaking:
                return case
        return Case(turn.table)

    return tip


def _fill_turns(turn: Turn) -> Case:
    return _prefer(turn.gapped, turn.fills, lambda each: each.turns)


def _fill_highest(turn: Turn) -> Case:
    fills = [each for each in turn.fills if each.turns and each.rank != KING]
    return _prefer(turn.gapped, fills, lambda each: each.rank)


def _fill_king(turn: Turn) -> Case:
    fills = [each for each in turn.fills if each.turns]
    return _prefer(turn.gapped, fills, lambda each: each.rank == KING)


def _hold_for_a_card(turn: Turn) -> Case:
    """A card could go home, or take one that is waiting and so turn another."""
    for home in turn.options:
        takes = [each.line for each in turn.building if each.move.target == home.move.source]
        if home.goes_home and home.rank > 2 and takes:
            return Case(turn.table, takes, [home.line])
    return Case(turn.table)


def _hold_through_deal(ranks: range) -> Tip:
    """While a card that could land on it is not yet home."""
    return _against(
        _before_dealing(lambda each: each.goes_home and each.rank in ranks and each.lead > 1)
    )


def _column_before_stock(turn: Turn) -> Case:
    """Where both want the same place."""
    for column in turn.building:
        stock = [each for each in _from_stock(turn.table) if each.move.target == column.move.target]
        if stock:
            return Case(turn.table, [column.line], [each.line for each in stock])
    return Case(turn.table)


def _kings(turn: Turn) -> list[Option]:
    if all(turn.gapped.columns):
        return []
    return turn.fills + [each for each in _from_stock(turn.gapped) if each.fills]


def _king_that_turns(turn: Turn) -> Case:
    return _prefer(turn.gapped, _kings(turn), lambda each: each.turns)


def _king_for_a_queen(turn: Turn) -> Case:
    """Among kings that are alike in whether they turn a card."""
    table, kings = turn.gapped, _kings(turn)
    heads = [cards[down] for cards, down in zip(table.columns, table.hidden) if down]
    queens = {is_red(card) for card in heads if rank_of(card) == KING - 1}
    alike = [each for each in kings if each.turns] or kings
    return _prefer(table, alike, lambda each: (not is_red(each.card)) in queens)


def _stay_level(turn: Turn) -> Case:
    """A card that would go home far ahead and turn another, against the best level plan."""
    ahead = [each for each in turn.turning if each.goes_home and each.lead > 2]
    level = [
        line
        for line in turn.plans
        if ahead and _widest_lead(replay(turn.table, line)) <= max(2, _widest_lead(turn.table))
    ]
    return Case(turn.table, level[:1], [each.line for each in ahead])


def _stay_level_for_nothing(turn: Turn) -> Case:
    """The same for a card that would turn none, and is sent home before a move that does."""
    for home in turn.options:
        if home.goes_home and home.lead > 2 and not home.turns:
            moves = [each.move for each in turn.building]
            apart = [move for move in moves if home.move.source not in (move.source, move.target)]
            return Case(turn.table, [[move] for move in apart], [[home.move, m] for m in apart])
    return Case(turn.table)


def _widest_lead(table: Position) -> int:
    home = [len(cards) for cards in table.foundations]
    return max(home[suit] - min(home[suit ^ 1], home[suit ^ 2]) for suit in range(4))


def _suit_first(turn: Turn) -> Case:
    return _prefer(turn.table, turn.building, lambda each: each.in_suit)


def _highest_first(turn: Turn) -> Case:
    mixed = [each for each in turn.building if not each.in_suit]
    return _prefer(turn.table, mixed, lambda each: each.rank)


def _joins(option: Option) -> bool:
    return option.builds and option.is_whole_run


TIPS: dict[str, dict[str, Tip]] = {
    EASTHAVEN: {
        "turn a card in one move, rather than deal": _turn_in_one_move,
        "turn a card in several moves, rather than deal": _turn_at_length,
        "turn the column with fewest hidden": _fewest_hidden,
        "fewest hidden, where two cards want one place": _for_one_place(lambda each: -each.hidden),
        "join runs before a deal": _before_dealing(_joins),
        "uncover no two or three before a deal": _against(
            _before_dealing(lambda each: _joins(each) and rank_of(each.left[-1]) in (2, 3))
        ),
        "fill a gap from hidden cards": _fill_turns,
        "fill a gap with the highest, kings aside": _fill_highest,
        "fill a gap with a king": _fill_king,
        "send an ace or a two home before a deal": _before_dealing(
            lambda each: each.goes_home and each.rank <= 2
        ),
        "hold a higher card for one that is waiting": _hold_for_a_card,
        "hold a three or a four through a deal": _hold_through_deal(range(3, 5)),
        "hold a five or more through a deal": _hold_through_deal(range(5, KING + 1)),
    },
    KLONDIKE: {
        "a column's card before the stock's": _column_before_stock,
        "turn the column with most hidden": _most_hidden,
        "most hidden, where two cards want one place": _for_one_place(lambda each: each.hidden),
        "the king that covers hidden cards": _king_that_turns,
        "the king that suits a queen": _king_for_a_queen,
        "stay level, where going home turns no card": _stay_level_for_nothing,
        "stay level, where going home turns a card": _stay_level,
    },
    SPIDER: {
        "turn a card in one move, rather than deal": _turn_in_one_move,
        "turn a card by mixing suits, rather than deal": _turn_out_of_suit,
        "turn a card in several moves, rather than deal": _turn_at_length,
        "match suit first": _suit_first,
        "turn the column with fewest hidden": _fewest_hidden,
        "keep a king out of a gap": _against(_fill_king),
        "mix suits on the highest card first": _highest_first,
        "join runs of one suit before a deal": _before_dealing(
            lambda each: _joins(each) and each.in_suit
        ),
    },
}

"""Checks of the facts about the games with cells, by the engine alone."""

from typing import NamedTuple

from haven.engine.autoplay import autoplay
from haven.engine.cards import KING, NO_CARD, rank_of, suit_of
from haven.engine.columns import locate
from haven.engine.dead_end import arrangement
from haven.engine.moves import builds_on, fits_home, legal_moves, play, replay
from haven.engine.position import Position
from haven.engine.rules import SAME_SUIT
from haven.engine.runs import single_moves


class _Lift(NamedTuple):
    """A move, by its cards. It goes `to` a card, or to `home`, a `cell` or a `gap`."""

    before: Position
    cards: tuple
    to: object
    after: Position


def _lifts(table, line):
    lifts = []
    for move in line:
        after = replay(table, single_moves(table, move))
        kind = {"f": "home", "c": "cell"}.get(move.target[0])
        to = kind or (table.pile(move.target) or ("gap",))[-1]
        lifts.append(_Lift(table, table.pile(move.source)[-move.count :], to, after))
        table = after
    return lifts


def _first_to(lifts, card):
    """Where a card goes when it is first lifted, or None."""
    return next((it.to for it in lifts if card in it.cards), None)


def _moves(other, card, to):
    return (other[0].cards[0], other[0].to) == (card, to)


def _under(table, card):
    pile, depth = locate(table, card)
    return table.pile(pile)[:-depth] if pile[0] == "t" else ()


def _over(table, card):
    pile, depth = locate(table, card)
    return table.pile(pile)[len(table.pile(pile)) - depth + 1 :] if pile[0] == "t" else ()


def _is_free(table, card):
    pile, depth = locate(table, card)
    return pile[0] in "tc" and depth == 1


def _has_nowhere(table, card):
    rules = table.rules
    may_fill = () in table.columns and (rank_of(card) == KING or not rules.kings_only)
    may_build = any(builds_on(rules.build, card, cards[-1]) for cards in table.columns if cards)
    return not (fits_home(table, card) or may_fill or may_build)


def _before_home(plan, card):
    """The moves up to the one that takes a card home; none if none does."""
    homes = [at for at, it in enumerate(plan) if (it.cards, it.to) == ((card,), "home")]
    return plan[: homes[0]] if homes else []


def _fills_the_cells(lift):
    """A run does if it could not be carried with one cell fewer."""
    if len(lift.cards) == 1:
        return lift.to == "cell" and NO_CARD not in lift.after.cells
    table = lift.before
    gaps = 0 if table.rules.kings_only else table.columns.count(()) - (lift.to == "gap")
    return len(lift.cards) > table.cells.count(NO_CARD) * 2**gaps


def _needs_cells(table, plan, other, card, count):
    return count == table.cells.count(NO_CARD) and any(
        map(_fills_the_cells, _before_home(plan, card))
    )


def _needs_cells_for(table, plan, other, card, count):
    fills = any(it.cards[0] == card and _fills_the_cells(it) for it in plan)
    return fills and count == table.cells.count(NO_CARD)


def _place_uncovers(table, plan, other, card, onto_card, freed_card):
    lies_on = any(_over(it, freed_card)[:1] == (card,) for it in [table, *[m.after for m in plan]])
    return lies_on and _is_place_for(table, plan, other, card, onto_card)


def _sticks(table, plan, other, card):
    return _moves(other, card, "cell") and _has_nowhere(other[0].after, card)


def _frees_but_sticks(table, plan, other, card, freed_card):
    frees = _over(table, freed_card) == (card,) and fits_home(table, freed_card)
    return frees and _sticks(table, plan, other, card)


def _king_sticks(table, plan, other, card):
    return rank_of(card) == KING and _sticks(table, plan, other, card)


def _straight_onto(table, plan, other, card, onto_card):
    return _first_to(plan, card) == onto_card and (onto_card,) in [c[-1:] for c in table.columns]


def _straight_once_bare(table, plan, other, card, onto_card):
    return _first_to(plan, card) == onto_card and bool(_over(table, onto_card))


def _straight_once_moved(table, plan, other, card, onto_card):
    order = [lifted for it in plan for lifted in it.cards]
    return _first_to(plan, card) == onto_card and onto_card in order[: order.index(card)]


def _straight_to_gap(table, plan, other, card):
    return _first_to(plan, card) == "gap" and () in table.columns


def _straight_to_later_gap(table, plan, other, card):
    return _first_to(plan, card) == "gap" and () not in table.columns


def _needless(kind):
    def check(table, plan, other):
        return other[0].to == kind and _first_to(plan, other[0].cards[0]) not in (None, kind)

    return check


def _needs_gaps(table, plan, other, goal_card, count, card=None):
    return count == table.columns.count(()) and any(
        it.to == "gap" and () not in it.after.columns and card in (None, it.cards[0])
        for it in _before_home(plan, goal_card)
    )


def _takes_gap(table, plan, other, card, count):
    return _moves(other, card, "gap") and other[0].after.columns.count(()) == count - 1


def _clears_for(table, plan, other, column, card):
    heads = [it.after.columns[column - 1][:1] for it in plan]
    is_cleared = () in heads and (card,) in heads[heads.index(()) :]
    return is_cleared and other[0].to in table.columns[column - 1]


def _covers_what_moves(table, plan, other, card):
    return other[0].cards[0] == card and _first_to(plan, other[0].to) is not None


def _ready_for_home(table, plan, other, card):
    return fits_home(table, card) and _is_free(table, card)


def _due_now(table, plan, other, card):
    return fits_home(table, card) and other[0].to in _over(table, card)


def _due_soon(table, plan, other, card, count):
    is_there = other[0].to in (card, *_over(table, card))
    waits = rank_of(card) - 1 - len(table.foundations[suit_of(card)])
    return is_there and waits == count > 0 and _first_to(plan, card) == "home"


def _buries(table, plan, other, card, onto_card):
    goes_home = any(_first_to(plan, it) == "home" for it in _under(table, onto_card))
    return _moves(other, card, onto_card) and goes_home


def _buries_place(table, plan, other, card, onto_card):
    is_place = any(it.to in _under(table, onto_card) for it in plan)
    return _moves(other, card, onto_card) and is_place


def _is_place_for(table, plan, other, card, onto_card):
    return any(_moves([it], card, onto_card) for it in plan)


def _home_before(table, plan, other, card, onto_card, later_card):
    is_lower = suit_of(card) == suit_of(later_card) and rank_of(card) < rank_of(later_card)
    return is_lower and card in _under(table, onto_card) and _moves(other, later_card, onto_card)


def _blocks(table, plan, other, card):
    under = _under(other[0].after, card)
    return any(suit_of(it) == suit_of(card) and rank_of(it) < rank_of(card) for it in under)


def _must_move(table, plan, other, card, onto_card="gap"):
    return other[0].to == card and _first_to(plan, card) == onto_card


def _uses_the_place(table, plan, other, card):
    rivals = [it for it in plan if it.to == other[0].to and it.cards[0] != card]
    return other[0].cards[0] == card and bool(rivals)


def _place_goes(kind):
    def check(table, plan, other, card):
        return _moves(other, card, kind) and any(it.to == card for it in plan)

    return check


def _dig_out(table, plan, other, card):
    return fits_home(table, card) and bool(_over(table, card) and _before_home(plan, card))


def _digs_for_nothing(table, plan, other, card):
    return other[0].cards[0] == card and not any(fits_home(table, it) for it in _under(table, card))


def _no_part_of_dig(table, plan, other, card):
    return other[0].cards[0] == card and _first_to(plan, card) is None


def _too_deep(table, plan, other, card, goal_card, cards, count):
    over = _over(table, goal_card)
    is_dig = _moves(other, card, "cell") and card in over and fits_home(table, goal_card)
    homeless = sum(_has_nowhere(table, it) for it in over)
    return is_dig and homeless == cards > count == table.cells.count(NO_CARD)


def _home_from(kind):
    def check(table, plan, other, card, first_card):
        is_next = builds_on(SAME_SUIT, first_card, card) and _first_to(plan, first_card)
        return is_next and locate(table, card)[0][0] == kind and _first_to(plan, card) == "home"

    return check


def _covers_nothing(table, plan, other, card):
    return (card,) in [cards[:1] for cards in table.columns]


def _extra(kind=None):
    def check(table, plan, other, onto_card=kind):
        return other[0].to == onto_card and _first_to(plan, other[0].cards[0]) in (None, "home")

    return check


def _stranded(table, plan, other, card):
    """By trying every legal move. A safe card's going home keeps no other from it."""
    waiting = [other[0].after]
    seen = {arrangement(waiting[0])}
    while waiting:
        table = waiting.pop()
        if card in table.foundations[suit_of(card)]:
            return False
        for move in legal_moves(table):
            after = autoplay(play(table, move))[1]
            if (key := arrangement(after)) not in seen:
                seen.add(key)
                waiting.append(after)
    return True


_BY_CARDS = {
    "fact.needs_cells": _needs_cells,
    "fact.cell_sticks": _sticks,
    "fact.cell_frees_but_sticks": _frees_but_sticks,
    "fact.king_sticks": _king_sticks,
    "fact.straight_onto": _straight_onto,
    "fact.straight_once_bare": _straight_once_bare,
    "fact.straight_once_moved": _straight_once_moved,
    "fact.straight_to_gap": _straight_to_gap,
    "fact.straight_to_later_gap": _straight_to_later_gap,
    "fact.needless_cell": _needless("cell"),
    "fact.needless_gap": _needless("gap"),
    "fact.needs_gaps": _needs_gaps,
    "fact.takes_gap": _takes_gap,
    "fact.clears_for": _clears_for,
    "fact.adds_to_clear": _covers_what_moves,
    "fact.ready_for_home": _ready_for_home,
    "fact.due_now": _due_now,
    "fact.due_soon": _due_soon,
    "fact.covers_it": _covers_what_moves,
    "fact.buries_it": _buries,
    "fact.buries_place": _buries_place,
    "fact.place_frees_cell": _is_place_for,
    "fact.place_clears": _is_place_for,
    "fact.place_uncovers": _place_uncovers,
    "fact.needs_cells_for": _needs_cells_for,
    "fact.home_before": _home_before,
    "fact.blocks_it": _blocks,
    "fact.must_move_onto": _must_move,
    "fact.must_move_to_gap": _must_move,
    "fact.more_to_shift": _covers_what_moves,
    "fact.uses_the_place": _uses_the_place,
    "fact.place_in_cell": _place_goes("cell"),
    "fact.place_home": _place_goes("home"),
    "fact.dig_out": _dig_out,
    "fact.digs_for_nothing": _digs_for_nothing,
    "fact.no_part_of_dig": _no_part_of_dig,
    "fact.too_deep": _too_deep,
    "fact.home_from_cell": _home_from("c"),
    "fact.home_from_column": _home_from("t"),
    "fact.covers_nothing": _covers_nothing,
    "fact.extra_onto": _extra(),
    "fact.extra_cell": _extra("cell"),
    "fact.extra_gap": _extra("gap"),
    "fact.stranded": _stranded,
}


def _on_lines(check):
    return lambda table, plan, other, values: check(
        table, _lifts(table, plan), _lifts(table, other), **values
    )


CHECKS = {key: _on_lines(check) for key, check in _BY_CARDS.items()}

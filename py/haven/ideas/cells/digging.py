"""Ideas about which cards to move at all."""

from __future__ import annotations

from haven.engine.cards import KING, make_card, rank_of, suit_of
from haven.engine.moves import fits_home
from haven.engine.position import Pile, Position
from haven.engine.rules import Rules
from haven.ideas.cells.reading import (
    CellIdea,
    depths,
    free_cells,
    has_place,
    is_soon,
    own_turn,
    prize_at,
    target_at,
)
from haven.ideas.idea import Contrast, Fact


class DigForNext(CellIdea):
    id = "dig-for-the-next-card"
    force = 2

    def of_table(self, table: Position) -> float:
        return table.cards_home() - 0.25 * sum(depths(table, 0))

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        plan, table, move = contrast.plan, contrast.table, contrast.move
        if not (aim := _dig_elsewhere(contrast)):
            return None
        cards, values = table.pile(move.source), {"card": contrast.other.card(0)}
        if len(cards) > move.count and not any(fits_home(table, card) for card in cards):
            return [aim, ("fact.digs_for_nothing", values)]
        # No fault, but a hint needs no more than that it digs where the other move does not.
        is_dig = plan.on_show and aim[1]["card"] in table.pile(plan.line[0].source)
        can_wait = not contrast.other.onto(0) and not target_at(plan, own_turn(contrast))
        return [aim, ("fact.no_part_of_dig", values)] if is_dig and can_wait else None


class CountFirst(CellIdea):
    id = "count-before-digging"
    force = 6

    def of_table(self, table: Position) -> float:
        """The next cards that the free cells can reach, of which the first matters most."""
        free = free_cells(table)
        reached = len([depth for depth in depths(table, 0) if depth <= free])
        return reached + 3 * bool(reached)

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        table, cards = contrast.table, contrast.table.pile(contrast.move.source)
        if contrast.move.target[0] != "c":
            return None
        due = [index for index, card in enumerate(cards) if fits_home(table, card)]
        if not due or not (aim := _dig_elsewhere(contrast)):
            return None
        homeless = len([card for card in cards[due[-1] + 1 :] if not has_place(table, card)])
        if homeless <= (free := free_cells(table)):
            return None
        values = {"card": cards[-1], "goal_card": cards[due[-1]], "cards": homeless, "count": free}
        return [aim, ("fact.too_deep", values)]


class LeaveItLying(CellIdea):
    """It saves only moves, so any other idea that tells of lost room comes first."""

    id = "move-only-whats-in-the-way"
    force = 3

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        lowest, in_the_way = KING, 0
        for card in cards:
            in_the_way += rank_of(card) > lowest
            lowest = min(lowest, rank_of(card))
        return -in_the_way

    def of_table(self, table: Position) -> float:
        """So parking a card costs nothing here if it was in the way, and one if it was not."""
        return free_cells(table)

    def facts(self, contrast: Contrast) -> list[Fact] | None:
        kind = contrast.move.target[0]
        if kind == "f" or not (stays := _may_stay(contrast)):
            return None
        if onto := contrast.other.onto(0):
            return [stays, ("fact.extra_onto", {"onto_card": onto})]
        return [stays, ("fact.extra_cell" if kind == "c" else "fact.extra_gap", {})]


def _may_stay(contrast: Contrast) -> Fact | None:
    """Why the other move's card can be left alone, if it can."""
    table, move, card = contrast.table, contrast.move, contrast.other.card(0)
    goes_to = target_at(contrast.plan, own_turn(contrast))
    if goes_to == "f" and fits_home(table, card):
        return ("fact.ready_for_home", {"card": card}) if move.count == 1 else None
    if goes_to == "f":
        key = "fact.home_from_cell" if move.source[0] == "c" else "fact.home_from_column"
        return key, {"card": card, "first_card": make_card(rank_of(card) - 1, suit_of(card))}
    if goes_to or move.source[0] == "c" or len(table.pile(move.source)) > move.count:
        return None
    needs_no_gap = rank_of(card) == KING or () in table.columns
    return ("fact.covers_nothing", {"card": card}) if needs_no_gap else None


def _dig_elsewhere(contrast: Contrast) -> Fact | None:
    """That the plan soon digs out a card that can go home, without the other move's card."""
    plan, table, at = contrast.plan, contrast.table, prize_at(contrast.plan)
    is_near = is_soon(plan, at) or (plan.on_show and target_at(plan, at))
    if not is_near or is_soon(plan, own_turn(contrast)):
        return None
    card = plan.card(at)
    if not fits_home(table, card):
        return None
    is_bare = table.pile(plan.line[at].source)[-1:] == (card,)
    return "fact.ready_for_home" if is_bare else "fact.dig_out", {"card": card}

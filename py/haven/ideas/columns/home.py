"""The ideas about sending cards home."""

from __future__ import annotations

from haven.engine.autoplay import is_safe
from haven.engine.cards import UNSEEN, make_card, rank_of, suit_of
from haven.engine.dead_end import cannot_deal_again
from haven.engine.moves import builds_on, fits_home
from haven.engine.position import Position
from haven.ideas.columns.gains import a_turn, turned_column
from haven.ideas.columns.routes import Route, needs_its_move_named
from haven.ideas.idea import Case, Contrast, Fact, Idea

_MOST_LEAD = 4  # cards, so that a long run home does not hide a nearer cause
_BURIED = 0.4  # off a card home, for each move that it takes to reach the next of its suit


class NotTooSoon(Idea):
    """A foundation costs as many ranks as it is ahead of what the other colour needs."""

    id = "not-too-soon"

    def of_table(self, table: Position) -> float:
        home = [len(cards) for cards in table.foundations]
        ahead = [home[suit] - max(min(home[suit ^ 1], home[suit ^ 2]) + 1, 2) for suit in range(4)]
        return -sum([ranks for ranks in ahead if ranks > 0])

    def case(self, contrast: Contrast) -> Case | None:
        plan, other, table = contrast.plan, contrast.other, contrast.table
        if contrast.move.target != "f":
            return None
        card = other.card(0)
        if cannot_deal_again(other.tables[1]) and not needs_its_move_named(plan):
            return 100, [("fact.too_few_left", {"card": card, "count": len(table.columns)})]
        turn = a_turn(plan)
        if turn and (facts := turn.spoilt_by(contrast)):
            return 100, facts
        for at in range(len(plan.line)):
            needs_it = plan.onto(at) == card and not _is_built(table, plan.card(at))
            if needs_it and (route := Route(plan, at)).leads:
                return 100, route.facts() + [it for it in [route.spoilt_by(contrast)] if it]
        if needs_its_move_named(plan):
            return None
        if is_safe(table, card) or card in plan.end.foundations[suit_of(card)]:
            return None
        lower = [make_card(rank_of(card) - 1, suit_of(card) ^ flip) for flip in (1, 2)]
        waiting = [it for it in lower if _needs_a_place(table, it)]
        waiting = [it for it in waiting if any(it in cards for cards in table.columns)] + waiting
        if not waiting:
            return None
        return 2, [("fact.home_early", {"card": card, "other_card": waiting[0]})]


def _is_built(table: Position, card: int) -> bool:
    for cards in table.columns:
        if card in cards[1:]:
            return builds_on(table.rules.build, card, cards[cards.index(card) - 1])
    return False


def _needs_a_place(table: Position, card: int) -> bool:
    is_due = rank_of(card) <= len(table.foundations[suit_of(card)]) + 1
    return not (is_due or _is_built(table, card))


class FreeLowCards(Idea):
    id = "free-low-cards"

    def of_table(self, table: Position) -> float:
        buried, build = 0, table.rules.build
        for cards in table.columns:
            moves = 0
            for at in range(len(cards) - 2, -1, -1):
                if cards[at] == UNSEEN:
                    break
                moves += not builds_on(build, cards[at + 1], cards[at])
                buried += moves * fits_home(table, cards[at])
        return table.cards_home() - _BURIED * buried

    def case(self, contrast: Contrast) -> Case | None:
        plan, other = contrast.plan, contrast.other
        lead = plan.end.cards_home() - other.end.cards_home()
        if lead <= 0 or (turned_column(other) is not None and turned_column(plan) is None):
            return None
        for at, move in enumerate(plan.line):
            card = plan.card(at)
            if move.target == "f" and card not in other.end.foundations[suit_of(card)]:
                route = Route(plan, at)
                is_near = route.leads and route.is_short
                if is_near and (harm := route.spoilt_by(contrast)):
                    more = len([it for it in plan.line[at + 1 :] if it.target == "f"])
                    follow: list[Fact] = [("fact.more_home", {"count": more})] * bool(more)
                    return min(lead, _MOST_LEAD), route.facts() + follow + [harm]
        return None

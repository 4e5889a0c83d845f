"""The ideas about building runs."""

from __future__ import annotations

from haven.engine.cards import KING, UNSEEN, rank_of, suit_of
from haven.engine.moves import builds_on
from haven.engine.position import Pile, Position
from haven.engine.rules import Rules
from haven.ideas.columns.routes import Route, to_full_suit
from haven.ideas.idea import Case, Contrast, Fact, Idea, Outcome

_LONG = 8  # cards of a run that is well on its way
_HOME = 0.7  # a run that has gone home is worth so much more than one that is complete


def _loose(build: str, cards: Pile, down: int) -> list[int]:
    """The seen cards that lie on another and are not built on it."""
    pairs = zip(cards[max(down, 1) :], cards[max(down - 1, 0) :])
    return [card for card, below in pairs if not builds_on(build, card, below)]


def _breaks(build: str, cards: Pile, down: int) -> int:
    """A card that has just turned is one too, also at the bottom."""
    return len(_loose(build, cards, down)) + (cards == (UNSEEN,))


def _joins(outcome: Outcome, rival: Outcome, build: str) -> list[int]:
    """The moves that build a card on another for good, which the rival line does not."""

    def is_joined(table: Position, card: int) -> bool:
        for cards in table.columns:
            if card in cards:
                at = cards.index(card)
                return at > 0 and builds_on(build, card, cards[at - 1])
        return card not in table.stock and card not in table.waste

    return [
        at
        for at in range(len(outcome.line))
        if outcome.onto(at)
        and builds_on(build, outcome.card(at), outcome.onto(at))
        and is_joined(outcome.end, outcome.card(at))
        and not is_joined(rival.end, outcome.card(at))
    ]


class TidyBeforeDealing(Idea):
    id = "tidy-before-dealing"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -_breaks(rules.build, cards, down)

    def case(self, contrast: Contrast) -> Case | None:
        plan, other, rules = contrast.plan, contrast.other, contrast.table.rules
        if not (plan.deals and other.deals):
            return None
        for build in (rules.run_build, rules.build):
            lead = sum(
                [
                    sign * _breaks(build, *column)
                    for sign, end in ((-1, plan.end), (1, other.end))
                    for column in zip(end.columns, end.hidden)
                ]
            )
            for at in _joins(plan, other, build) if lead > 0 else ():
                route = Route(plan, at)
                if harm := route.spoilt_by(contrast):
                    joins: Fact = ("fact.tidies", {"count": lead})
                    return lead, [route.fact(), joins, harm]
        return None


class MatchSuit(Idea):
    id = "match-suit"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -_breaks(rules.run_build, cards, down)

    def case(self, contrast: Contrast) -> Case | None:
        plan, other = contrast.plan, contrast.other
        card, onto = other.card(0), other.onto(0)
        if not onto or suit_of(card) == suit_of(onto):
            return None
        if (lead := self.lead(contrast)) <= 0 and len(other.line) > 1:
            return None
        mixes: Fact = ("fact.mixes", {"card": card, "onto_card": onto})
        routes = [Route(plan, at) for at in _joins(plan, other, contrast.table.rules.run_build)]
        for route in routes:
            if route.card == card or route.onto == onto:
                return max(lead, 1), [route.fact(), ("fact.same_suit", {}), mixes]
        for route in routes if lead > 0 else ():
            if harm := route.spoilt_by(contrast):
                return lead, [route.fact(), ("fact.same_suit", {}), harm]
        both_turn = (
            len(plan.line) == len(other.line) == 1 and other.end.hidden != contrast.table.hidden
        )
        if both_turn and routes:
            return 1, [routes[0].fact(), ("fact.same_suit", {}), mixes]
        return None


class HighFirst(Idea):
    """A card that is left loose costs the more, the higher it is."""

    id = "high-first"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -sum([rank_of(it) for it in _loose(rules.build, cards, down) if it != UNSEEN]) / 10

    def case(self, contrast: Contrast) -> Case | None:
        plan, other = contrast.plan, contrast.other
        card, onto = other.card(0), other.onto(0)
        if not onto or suit_of(card) == suit_of(onto):
            return None
        for at, move in enumerate(plan.line):
            if plan.onto(at) and onto in plan.tables[at].pile(move.source)[-move.count :]:
                route = Route(plan, at)
                if not route.lands_on(onto) and not route.is_open(other.tables[1]):
                    pins: Fact = ("fact.pins_by_suit", {"card": card, "onto_card": onto})
                    follows = plan.onto(len(plan.line) - 1) == onto or Route.is_open(
                        Route(other, 0), plan.end
                    )
                    return (8 if follows else 2), [route.fact(), pins]
                return None
        return None


class FullSuit(Idea):
    """A run is worth the square of its length."""

    id = "full-suit"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return sum([len(run) ** 2 for run in _runs(rules, cards, down)]) / 100

    def of_table(self, table: Position) -> float:
        return table.cards_home() / KING * (KING * KING / 100 + _HOME)

    def case(self, contrast: Contrast) -> Case | None:
        plan, other = contrast.plan, contrast.other
        if plan.end.cards_home() > other.end.cards_home() and (found := to_full_suit(plan)):
            harm = found[0].spoilt_by(contrast)
            return (5, found[1] + [harm]) if harm else None
        longest, rival = _longest(plan.end), _longest(other.end)
        if (
            len(longest) < max(_LONG, len(rival) + 2)
            or other.end.foundations != plan.end.foundations
        ):
            return None
        for at in range(len(plan.line) - 1, -1, -1):
            if plan.card(at) in longest and plan.onto(at) in longest:
                route = Route(plan, at)
                grows: Fact = ("fact.long_run", {"count": len(_run_after(plan, at))})
                harm = route.spoilt_by(contrast)
                return (self.lead(contrast), [route.fact(), grows, harm]) if harm else None
        return None


def _runs(rules: Rules, cards: Pile, down: int) -> list[Pile]:
    runs: list[Pile] = []
    for card in cards[down:]:
        if runs and builds_on(rules.run_build, card, runs[-1][-1]):
            runs[-1] += (card,)
        elif card != UNSEEN:
            runs.append((card,))
    return runs


def _longest(table: Position) -> Pile:
    runs = [run for it in zip(table.columns, table.hidden) for run in _runs(table.rules, *it)]
    return max(runs + [()], key=len)


def _run_after(outcome: Outcome, at: int) -> Pile:
    table, column = outcome.tables[at + 1], int(outcome.line[at].target[1:])
    return _runs(table.rules, table.columns[column], table.hidden[column])[-1]

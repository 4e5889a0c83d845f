"""The ideas about building runs."""

from __future__ import annotations

from haven.engine.cards import KING, UNSEEN, rank_of, suit_of
from haven.engine.moves import builds_on
from haven.engine.position import Pile, Position
from haven.engine.rules import Rules
from haven.ideas.columns.gains import a_full_suit
from haven.ideas.columns.routes import Route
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


def _shortest(outcome: Outcome, moves: list[int]) -> list[Route]:
    """The routes to those of these moves that are near, the nearest first."""
    routes = [Route(outcome, at) for at in moves]
    order = sorted([(len(it.steps), i) for i, it in enumerate(routes) if it.is_short and it.leads])
    return [routes[i] for _, i in order]


class TidyBeforeDealing(Idea):
    id = "tidy-before-dealing"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -_breaks(rules.build, cards, down)

    def case(self, contrast: Contrast) -> Case | None:
        plan, other, rules = contrast.plan, contrast.other, contrast.table.rules
        if not (plan.deals and other.deals):
            return None
        for build in (rules.run_build, rules.build):
            lead = _pieces(other.end, build) - _pieces(plan.end, build)
            for route in _shortest(plan, _joins(plan, other, build)) if lead > 0 else ():
                if harm := route.spoilt_by(contrast):
                    return lead, route.facts() + [("fact.joins", {}), harm]
        return None


def _pieces(table: Position, build: str) -> int:
    return sum([_breaks(build, *column) for column in zip(table.columns, table.hidden)])


class MatchSuit(Idea):
    id = "match-suit"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -_breaks(rules.run_build, cards, down)

    def case(self, contrast: Contrast) -> Case | None:
        """For a move that mixes suits, where the plan matches them instead."""
        plan, other, table = contrast.plan, contrast.other, contrast.table
        card, onto = other.card(0), other.onto(0)
        if not onto or suit_of(card) == suit_of(onto):
            return None
        lead = self.lead(contrast)
        if lead <= 0 and len(other.line) > 1:
            return None
        mixes: Fact = ("fact.mixes", {"card": card, "onto_card": onto})
        routes = _shortest(plan, _joins(plan, other, table.rules.run_build))
        both_turn = len(plan.line) == 1 and other.tables[1].hidden != table.hidden
        for route in routes:
            if route.card == card or route.onto == onto or both_turn:
                return max(lead, 1), route.facts() + [("fact.same_suit", {}), mixes]
        for route in routes if lead > 0 else ():
            if harm := route.spoilt_by(contrast):
                return lead, route.facts() + [("fact.same_suit", {}), harm]
        return None


class HighFirst(Idea):
    """A card that is left loose costs the more, the higher it is."""

    id = "high-first"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -sum([rank_of(it) for it in _loose(rules.build, cards, down) if it != UNSEEN]) / 10

    def case(self, contrast: Contrast) -> Case | None:
        """It weighs more if the covering move can follow the plan."""
        plan, other = contrast.plan, contrast.other
        card, onto = other.card(0), other.onto(0)
        if not onto or suit_of(card) == suit_of(onto):
            return None
        moves = [at for at in range(len(plan.line)) if plan.card(at) == onto and plan.onto(at)]
        for route in _shortest(plan, moves):
            if not (route.lands_on(onto) or route.is_open(other.tables[1])):
                pins: Fact = ("fact.pins_by_suit", {"card": card, "onto_card": onto})
                follows = Route(other, 0).is_open(plan.end)
                return (16 if follows else 4), route.facts() + [pins]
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
        if (suit := a_full_suit(plan)) or a_full_suit(other):
            is_lost = plan.end.cards_home() > other.end.cards_home()
            facts = suit.spoilt_by(contrast) if suit and is_lost else []
            return (5, facts) if facts else None
        longest = _longest(plan.end)
        if len(longest) < max(_LONG, len(_longest(other.end)) + 2):
            return None
        for at in range(len(plan.line) - 1, -1, -1):
            if plan.card(at) in longest and plan.onto(at) in longest:
                route = Route(plan, at)
                if len(_run_after(plan, at)) < len(longest) or not (route.is_short and route.leads):
                    return None
                grows: Fact = ("fact.long_run", {"count": len(longest)})
                harm = route.spoilt_by(contrast)
                return (len(longest) / _LONG, route.facts() + [grows, harm]) if harm else None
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

"""The ideas of TriPeaks."""

from __future__ import annotations

from haven.engine.cards import UNSEEN, rank_of
from haven.engine.move import DEAL
from haven.engine.position import Position
from haven.engine.shapes import are_neighbours
from haven.ideas.idea import Case, Contrast, Fact, Idea
from haven.ideas.shapes.chains import Chains, chains_of, first_chain, shown_places
from haven.ideas.shapes.places import blocks, filled_places, height_left, height_of, places_of

_NEIGHBOURS = 8  # of any card, in a deck
_FEW = 2  # neighbours left, for a card that is hard to take
_STRANDED = 2.5  # what a card with none left loses, beyond the 1 of any hard card


class PlayBeforeTurning(Idea):
    id = "play-before-turning"

    def of_table(self, table: Position) -> float:
        return -len(filled_places(table))

    def case(self, contrast: Contrast) -> Case | None:
        plan = contrast.plan
        if contrast.move != DEAL or plan.line[0] == DEAL:
            return None
        length, onto = chains_of(plan).longest, plan.onto(0)
        starts = {"card": plan.card(0), "onto_card": onto, "count": length}
        return length, [("fact.starts_chain", starts), ("fact.turn_covers_waste", {"card": onto})]


class _Choice(Idea):
    """An idea about which of two cards to play first."""

    def case(self, contrast: Contrast) -> Case | None:
        if DEAL in (contrast.move, contrast.plan.line[0]):
            return None
        (better,), (worse,) = places_of(contrast.plan.line[0]), places_of(contrast.move)
        return self.between(contrast, better, worse)

    def between(self, contrast: Contrast, better: int, worse: int) -> Case | None:
        """The places of the plan's first card, and of the other line's."""
        raise NotImplementedError


class UncoverTheMost(_Choice):
    id = "uncover-the-most"

    def of_table(self, table: Position) -> float:
        return -sum(table.hidden)

    def between(self, contrast: Contrast, better: int, worse: int) -> Case | None:
        more = chains_of(contrast.plan).most_uncovered()
        fewer = Chains(contrast.table, [worse]).most_uncovered()
        key = "fact.chain_uncovers_fewer" if fewer else "fact.chain_uncovers_none"
        return _by_count(contrast, ("fact.chain_uncovers", more), (key, fewer))


class FollowTheChain(_Choice):
    id = "follow-the-chain"

    def of_table(self, table: Position) -> float:
        """What can follow a card that has just uncovered another."""
        has_uncovered = table.columns.count((UNSEEN,)) > sum(table.hidden)
        return Chains(table, []).longest if has_uncovered else 0

    def between(self, contrast: Contrast, better: int, worse: int) -> Case | None:
        more, fewer = chains_of(contrast.plan).longest, Chains(contrast.table, [worse]).longest
        return _by_count(contrast, ("fact.chain_takes", more), ("fact.chain_takes_fewer", fewer))


class LowCardsFirst(_Choice):
    id = "low-cards-first"

    def of_table(self, table: Position) -> float:
        return height_left(table)

    def between(self, contrast: Contrast, better: int, worse: int) -> Case | None:
        table = contrast.table
        if height_of(table, better) >= height_of(table, worse) or not _is_open(contrast):
            return None
        hidden = [place for place, down in enumerate(table.hidden) if down]
        more, fewer = [sum([blocks(table, it, up) for up in hidden]) for it in (better, worse)]
        key = "fact.holds_back_fewer" if fewer else "fact.holds_back_none"
        return _by_count(contrast, ("fact.holds_back", more), (key, fewer))


class TwinsFirst(_Choice):
    id = "twins-first"

    def of_table(self, table: Position) -> float:
        return len({rank_of(table.columns[place][0]) for place in shown_places(table)})

    def between(self, contrast: Contrast, better: int, worse: int) -> Case | None:
        table, chain = contrast.table, first_chain(contrast.plan)
        twins = [place for place in _twins(table, better) if place not in chain]
        if not twins or _twins(table, worse) or not _is_open(contrast):
            return None
        twin = {"card": contrast.plan.card(0), "twin_card": table.columns[twins[0]][0]}
        return 1, [("fact.has_twin", twin), ("fact.has_no_twin", {"card": contrast.other.card(0)})]


class HardCardFirst(Idea):
    id = "hard-card-first"

    def of_table(self, table: Position) -> float:
        merit, top = 0.0, table.waste[-1:]
        for place in shown_places(table):
            card = table.columns[place][0]
            chances = _neighbours_left(table, card) + sum([are_neighbours(card, it) for it in top])
            merit -= 1 / (1 + chances) + _STRANDED * (chances == 0)
        return merit

    def case(self, contrast: Contrast) -> Case | None:
        table, plan, other = contrast.table, contrast.plan, contrast.other
        if plan.line[0] == DEAL or UNSEEN in table.waste:
            return None
        card, left = plan.card(0), _neighbours_left(table, plan.card(0))
        if contrast.move == DEAL:
            covers: Fact = "fact.turn_covers_waste", {"card": plan.onto(0)}
        else:
            covers = "fact.card_covers_waste", {"card": other.card(0), "onto_card": plan.onto(0)}
        if not left and (contrast.move == DEAL or rank_of(other.card(0)) != rank_of(card)):
            last = {"card": card, "onto_card": plan.onto(0)}
            return _NEIGHBOURS, [("fact.last_neighbour", last), covers]
        if contrast.move == DEAL or left > _FEW or not _is_either_or(contrast):
            return None
        others = _neighbours_left(table, other.card(0))
        if others < left + _FEW:
            return None
        few, many = {"card": card, "count": left}, {"card": other.card(0), "count": others}
        lead = 1 / (1 + left) - 1 / (1 + others)
        return lead, [("fact.few_neighbours", few), ("fact.more_neighbours", many)]


IDEAS = [
    PlayBeforeTurning(1.45),
    UncoverTheMost(2),
    FollowTheChain(1.5),
    LowCardsFirst(0.25),
    TwinsFirst(0.6),
    HardCardFirst(2),
]


def _by_count(contrast: Contrast, more: tuple[str, int], fewer: tuple[str, int]) -> Case | None:
    """A fact and its count for the plan's first card and for the other's, if the plan leads."""
    if more[1] <= fewer[1]:
        return None
    lines = (contrast.plan, more), (contrast.other, fewer)
    facts = [(key, {"card": line.card(0), "count": count}) for line, (key, count) in lines]
    return more[1] - fewer[1], facts


def _is_either_or(contrast: Contrast) -> bool:
    """Whether the other line gives up the plan's first card, for one that the plan leaves."""
    chain, (worse,) = first_chain(contrast.plan), places_of(contrast.move)
    return worse not in chain and not Chains(contrast.table, [worse]).takes(chain[0])


def _is_open(contrast: Contrast) -> bool:
    """Whether it is one card or the other, and no weightier idea speaks for the other."""
    plan, other = chains_of(contrast.plan), Chains(contrast.table, places_of(contrast.move))
    is_level = plan.longest >= other.longest and plan.most_uncovered() >= other.most_uncovered()
    return is_level and _is_either_or(contrast)


def _twins(table: Position, place: int) -> list[int]:
    rank = rank_of(table.columns[place][0])
    others = [it for it in shown_places(table) if it != place]
    return [it for it in others if rank_of(table.columns[it][0]) == rank]


def _neighbours_left(table: Position, card: int) -> int:
    """In the peaks and the stock. Any that has left play unseen is counted too."""
    return _NEIGHBOURS - len([it for it in table.waste if are_neighbours(card, it)])

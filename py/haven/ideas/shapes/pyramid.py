"""The ideas of Pyramid."""

from __future__ import annotations

from haven.engine.cards import KING, UNSEEN, rank_of
from haven.engine.move import DEAL
from haven.engine.position import Position
from haven.ideas.idea import Case, Contrast, Fact, Idea, Outcome
from haven.ideas.shapes.partners import Partners
from haven.ideas.shapes.places import (
    blocks,
    covered_places,
    filled_places,
    freed_places,
    height_left,
)

_LOW_ROW = 0.2  # what a row lower down is worth, in freed cards


class _Trap(Idea):
    """An idea about pairs that leave cards of the pyramid with no way out."""

    def caught(self, partners: Partners) -> list[tuple[int, ...]]:
        """The places of each group of cards that is caught."""
        raise NotImplementedError

    def facts(self, contrast: Contrast, partners: Partners, places: tuple[int, ...]) -> list[Fact]:
        """`partners` are those after the move in question."""
        raise NotImplementedError

    def of_table(self, table: Position) -> float:
        return -bool(self.caught(Partners(table)))

    def case(self, contrast: Contrast) -> Case | None:
        table, plan = contrast.table, contrast.plan
        if not contrast.move.mate:
            return None
        shares_a_card = any(card in _pair(plan, 0) for card in _pair(contrast.other, 0))
        if plan.on_show and not (shares_a_card or plan.line[0] == DEAL):
            return None
        partners = Partners(contrast.other.tables[1])
        caught = self.caught(partners)
        if not caught or self.of_table(table) or self.of_table(plan.end):
            return None
        # Of several, the one to speak of is the one whose partner the plan saves.
        places = max(caught, key=lambda it: (_is_served(contrast, table.columns[it[0]][0]), it))
        facts = self.facts(contrast, partners, places)
        return (1, facts) if facts else None


class LeaveAPartner(_Trap):
    id = "leave-a-partner"

    def caught(self, partners: Partners) -> list[tuple[int, ...]]:
        return [(place,) for place in partners.stranded()]

    def facts(self, contrast: Contrast, partners: Partners, places: tuple[int, ...]) -> list[Fact]:
        table, (place,) = contrast.table, places
        card, barred = table.columns[place][0], partners.in_pyramid(place)
        if not barred:
            return []
        spent = _spent_on(contrast, card)
        behind = sum([blocks(table, place, it) for it in barred])
        how = "behind" if behind == len(barred) else "apart" if behind else "ahead"
        needs = {"card": card, "partner_card": spent["partner_card"], "count": len(barred)}
        needs.update(zip(("first_card", "second_card", "third_card"), _cards(table, barred)))
        facts = [("fact.partners_" + how, needs), ("fact.pair_strands", dict(spent, card=card))]
        return facts + _instead(contrast, spent["mate_card"])


class CountThePartners(_Trap):
    id = "count-the-partners"

    def caught(self, partners: Partners) -> list[tuple[int, ...]]:
        return partners.rivals()

    def facts(self, contrast: Contrast, partners: Partners, places: tuple[int, ...]) -> list[Fact]:
        reached = partners.reached(places[0])
        barred = [it for it in partners.in_pyramid(places[0]) if it not in reached]
        if len(barred) != 2:
            return []
        names = ("card", "rival_card", "first_card", "second_card")
        needs = dict(zip(names, _cards(contrast.table, list(places) + barred)))
        spent = _spent_on(contrast, needs["card"])
        needs["partner_card"] = spent["partner_card"]
        facts = [("fact.partners_shared", needs), ("fact.pair_leaves_short", dict(needs, **spent))]
        return facts + _instead(contrast, spent["mate_card"])


class WatchForLocks(_Trap):
    id = "watch-for-locks"

    def caught(self, partners: Partners) -> list[tuple[int, ...]]:
        """The simplest to tell, where there are several."""
        locks = [
            (sum([len(partners.reached(it)) for it in lock]), lock) for lock in partners.locks()
        ]
        return [min(locks)[1]] if locks else []

    def facts(self, contrast: Contrast, partners: Partners, places: tuple[int, ...]) -> list[Fact]:
        table = contrast.table
        values = {"card": contrast.other.card(0), "mate_card": contrast.other.onto(0)}
        values.update(zip(("first_card", "second_card"), _cards(table, list(places))))
        needed = _cards(table, partners.reached(places[0]) + partners.reached(places[1]))
        if len(needed) > 2:
            return [("fact.pair_locks_all", values)]
        values.update(zip(("first_partner_card", "second_partner_card"), needed))
        return [("fact.pair_locks", values)]


class PyramidFirst(Idea):
    id = "pyramid-first"

    def of_table(self, table: Position) -> float:
        return -len(filled_places(table))

    def case(self, contrast: Contrast) -> Case | None:
        table, plan, move = contrast.table, contrast.plan, contrast.move
        if move == DEAL:  # The stock's own card is still free after a turn.
            at_stake = table.waste[-1:]
        elif move.source == "s" and move.mate:
            at_stake = table.stock[-1:] + table.waste[-1:]
        else:
            return None
        for card in at_stake:
            if plan.on_show and card not in _pair(plan, 0):
                continue
            if ((mate := _mate_now(plan, card)),) in table.columns:
                takes: Fact = "fact.takes_from_pyramid", {"card": card, "mate_card": mate}
                if move == DEAL:
                    return 1, [takes, ("fact.turn_buries_waste", {"card": card})]
                spent = {"card": card, "mate_card": _other_of_pair(contrast, card)}
                return 1, [takes, ("fact.pair_takes_nothing", spent)]
        return None


class FreeTheMost(Idea):
    id = "free-the-most"

    def of_table(self, table: Position) -> float:
        return _LOW_ROW * height_left(table) - len(covered_places(table))

    def case(self, contrast: Contrast) -> Case | None:
        table, plan, other = contrast.table, contrast.plan, contrast.other
        if not (contrast.move.mate and plan.line[0].mate):
            return None
        shared = [it for it in _pair(plan, 0) if it in _pair(other, 0)]
        if len(shared) != 1 or _mate_now(plan, worse := _other_of_pair(contrast, shared[0])):
            return None
        more, fewer = [len(freed_places(table, it.tables[1])) for it in (plan, other)]
        if more <= fewer:
            return None
        card = shared[0]
        frees = {"card": card, "mate_card": _mate_now(plan, card), "count": more}
        key = "fact.pair_frees_fewer" if fewer else "fact.pair_frees_none"
        rival = {"card": card, "mate_card": worse, "count": fewer}
        return more - fewer, [("fact.pair_frees", frees), (key, rival)]


class SparePairs(Idea):
    """A card is spare if neither its rank nor its partners' is left in the pyramid."""

    id = "spare-pairs"

    def of_table(self, table: Position) -> float:
        kinds = {_kind(cards[0]) for cards in table.columns if cards}
        gone = [it for it in table.foundations[0] if it != UNSEEN]
        return len([it for it in gone if _kind(it) not in kinds or rank_of(it) == KING])

    def case(self, contrast: Contrast) -> Case | None:
        table, move, first = contrast.table, contrast.move, contrast.plan.line[0]
        pair = move if first == DEAL else first
        if DEAL not in (move, first) or pair.source != "s" or not pair.mate:
            return None
        card, mate = table.stock[-1], table.waste[-1]
        wanting = [it for it in filled_places(table) if _kind(table.columns[it][0]) == _kind(card)]
        if move == DEAL:
            spare: Fact = "fact.pair_is_spare", {"card": card, "mate_card": mate}
            return None if wanting else (1, [spare, ("fact.turn_buries_waste", {"card": mate})])
        if not wanting or UNSEEN in table.foundations[0]:
            return None
        partners = Partners(table)
        count, place = min([(len(partners.reached(it)) + partners.spare(it), it) for it in wanting])
        if count != 2:
            return None
        spent = _spent_on(contrast, table.columns[place][0])
        wants = {"card": table.columns[place][0], "partner_card": spent["partner_card"]}
        nothing = {"card": spent["partner_card"], "mate_card": spent["mate_card"]}
        return 1, [("fact.two_partners", wants), ("fact.pair_takes_nothing", nothing)]


IDEAS = [
    LeaveAPartner(100),
    PyramidFirst(2.6),
    FreeTheMost(0.5),
    CountThePartners(50),
    WatchForLocks(40),
    SparePairs(0.2),
]


def _kind(card: int) -> int:
    """The same for the two ranks of a pair."""
    return min(rank_of(card), KING - rank_of(card))


def _cards(table: Position, places: list[int]) -> list[int]:
    return [table.columns[place][0] for place in places]


def _pair(outcome: Outcome, at: int) -> list[int]:
    return [outcome.card(at), outcome.onto(at)]


def _other_of_pair(contrast: Contrast, card: int) -> int:
    return sum(_pair(contrast.other, 0)) - card


def _mate_now(plan: Outcome, card: int) -> int:
    """What a plan pairs a card with before it turns the stock, or none."""
    for at, move in enumerate(plan.line):
        if move == DEAL:
            break
        if move.mate and card in _pair(plan, at):
            return sum(_pair(plan, at)) - card
    return 0


def _spent_on(contrast: Contrast, card: int) -> dict[str, int]:
    """The two cards of the move in question, of which one is a partner for this card."""
    mate, partner = sorted(_pair(contrast.other, 0), key=lambda it: rank_of(it) != rank_of(card))
    return {"partner_card": partner, "mate_card": mate}


def _is_served(contrast: Contrast, card: int) -> bool:
    """Whether the plan keeps its partner back, or gives it to this very card."""
    return _mate_now(contrast.plan, _spent_on(contrast, card)["partner_card"]) in (0, card)


def _instead(contrast: Contrast, card: int) -> list[Fact]:
    """The plan's other use for a card, if it starts with one."""
    plan = contrast.plan
    if not (plan.line[0].mate and card in _pair(plan, 0)):
        return []
    return [("fact.pair_instead", {"card": card, "mate_card": _mate_now(plan, card)})]

"""The ideas about turning hidden cards."""

from __future__ import annotations

from haven.engine.cards import UNSEEN, is_red, rank_of
from haven.engine.moves import DEAL, builds_on, run_length
from haven.engine.position import Pile, Position
from haven.engine.rules import ALTERNATE, Rules
from haven.ideas.columns.gains import Gain, a_full_suit, a_gap, a_near_turn, a_turn, turned_column
from haven.ideas.idea import Case, Contrast, Fact, Idea

_FAR_DEEPER = 3  # more hidden cards, which are worth a long way round


class TurnBeforeDealing(Idea):
    id = "turn-before-dealing"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -down

    def case(self, contrast: Contrast) -> Case | None:
        """Also for a gap that is filled in order to deal. A full suit is the greater lesson."""
        plan, other = contrast.plan, contrast.other
        if not other.deals or other.onto(0) or contrast.move.target == "f":
            return None
        if a_full_suit(plan) or not (turn := a_turn(plan)):
            return None
        if not (turn.route.is_short or plan.on_show):  # The lesson needs no long example.
            turn = (contrast.move == DEAL and a_near_turn(contrast.table)) or turn
        facts = turn.spoilt_by(contrast)
        return (1, facts) if facts else None


class TurnFirst(TurnBeforeDealing):
    """Where no row is dealt."""

    id = "turn-first"

    def case(self, contrast: Contrast) -> Case | None:
        table, other = contrast.table, contrast.other
        if other.tables[1].hidden != table.hidden or not (turn := a_turn(contrast.plan)):
            return None
        if turned_column(other) is not None:
            is_near = len(turn.route.steps) <= 2 and contrast.move != DEAL
            facts = turn.spoilt_by(contrast) if is_near else []
            return (0.1, facts) if facts else None
        if facts := turn.spoilt_by(contrast):
            return 0.4, facts
        if contrast.move == DEAL and table.rules.passes and table.waste and table.stock:
            return 0.1, turn.facts() + [("fact.covers_unseeing", {"card": table.waste[-1]})]
        card = contrast.other.card(0)
        if card and turn.route.is_short and not turn.route.moves(card):
            return 0.05, turn.facts() + [("fact.turns_none", {"card": card})]
        return None


class DigDeepest(Idea):
    id = "dig-deepest"

    def of_column(self, rules: Rules, cards: Pile, down: int) -> float:
        return -down * down / 10

    def case(self, contrast: Contrast) -> Case | None:
        lead = self.lead(contrast)
        facts = two_digs(contrast, "fact.digs_deep", "fact.digs_shallow") if lead > 0 else []
        return (2 * lead, facts) if facts else None


def two_digs(contrast: Contrast, better: str, worse: str) -> list[Fact]:
    """If the move in question turns a card at once, and the plan one in another column."""
    hidden, other = contrast.table.hidden, contrast.other
    column, rival = turned_column(contrast.plan), turned_column(other)
    turn = a_turn(contrast.plan) if len(other.line) == 1 else None
    if turn is None or column is None or rival is None:
        return []
    if not turn.route.leads:
        return []
    if len(turn.route.steps) > 2 and abs(hidden[column] - hidden[rival]) < _FAR_DEEPER:
        return []
    depth = {"column": column + 1, "count": hidden[column]}
    against = {"card": other.card(0), "column": rival + 1, "count": hidden[rival]}
    return turn.route.facts() + [(better, depth), (worse, against)]


class KeepMovesOpen(Idea):
    """Its merit is the number of columns whose cards could be moved off what they lie on."""

    id = "keep-moves-open"

    def of_table(self, table: Position) -> float:
        rules, count = table.rules, 0
        colours = rules.build == ALTERNATE
        places = [
            rank_of(cards[-1]) - 1 + 16 * (colours and not is_red(cards[-1]))
            for cards in table.columns
            if cards and cards[-1] != UNSEEN
        ]
        for i, cards in enumerate(table.columns):
            if cards:
                at = table.hidden[i] if rules.lifts_any else len(cards) - run_length(table, i)
                card = cards[at]
                if rank_of(card) + 16 * (colours and is_red(card)) in places:
                    count += not (at and builds_on(rules.build, card, cards[at - 1]))
        return count

    def case(self, contrast: Contrast) -> Case | None:
        """A gain that the move spoils, unless the other line makes up for it."""
        if not contrast.other.onto(0):
            return None
        kinds = [a_full_suit, a_turn] + [a_gap] * (not contrast.table.rules.kings_only)
        for kind in kinds:
            gain = kind(contrast.plan)
            if gain and (facts := gain.spoilt_by(contrast)):
                rival = kind(contrast.other)
                if not rival or (kind is a_turn and _keeps_both(contrast, gain, rival)):
                    return 4, facts
        return None


def _keeps_both(contrast: Contrast, turn: Gain, rival: Gain) -> bool:
    """Whether the other line's card can be turned after the plan's, but not the other way round."""
    plan, other = contrast.plan, contrast.other
    if turned_column(plan) == turned_column(other):
        return False
    return rival.route.is_open(plan.end) and not turn.route.is_open(other.end)

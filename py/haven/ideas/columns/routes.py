"""The moves of a line that one of its gains needs, and how another move gets in their way."""

from __future__ import annotations

from haven.engine.cards import suit_of
from haven.engine.columns import locate
from haven.engine.moves import DEAL, Move, Refusal, play
from haven.engine.plan import Aim, next_move
from haven.engine.position import Position
from haven.ideas.idea import Contrast, Fact, Outcome

_MOST_TURNS = 50  # of the stock, for one card


class Route:
    """The move of a line at the index `last`, after those that it depends on."""

    def __init__(self, outcome: Outcome, last: int) -> None:
        self._outcome, self._last = outcome, last
        self.card, self.onto = outcome.card(last), outcome.onto(last)
        self.steps = [last] if self._is_direct() else self._needed()

    def _is_direct(self) -> bool:
        start, table = self._outcome.tables[0], self._outcome.tables[self._last]
        move = self._outcome.line[self._last]
        if move.source[0] != "t":
            return False
        lies = start.pile(move.source)
        at = len(table.pile(move.source)) - move.count
        if lies[at : at + 1] != (self.card,):
            return False
        try:
            after = play(start, Move(move.source, move.target, len(lies) - at))
        except Refusal:
            return False
        goes_home = after.cards_home() - start.cards_home()
        is_alike = (
            goes_home == self._outcome.tables[self._last + 1].cards_home() - table.cards_home()
        )
        onto = start.pile(move.target)[-1:] if move.target != "f" else ()
        return is_alike and onto == (self.onto,) * bool(self.onto)

    def _needed(self) -> list[int]:
        """Two moves depend on each other if they share a pile."""
        steps, piles = [self._last], self._piles(self._last)
        for at in range(self._last - 1, -1, -1):
            if self._outcome.line[at] != DEAL and piles & (own := self._piles(at)):
                steps.insert(0, at)
                piles |= own
        return steps

    def _piles(self, at: int) -> set[str]:
        move, rules = self._outcome.line[at], self._outcome.end.rules
        home = f"f{suit_of(self._outcome.card(at))}"
        piles = {home if pile[0] == "f" else pile for pile in (move.source, move.target)}
        return piles - {"w"} if rules.draw == 1 and not rules.passes else piles

    def fact(self) -> Fact:
        """That its last move can be made, and how soon."""
        outcome, move = self._outcome, self._outcome.line[self._last]
        values = {"card": self.card, "onto_card": self.onto} if self.onto else {"card": self.card}
        landing = "fact.onto_" if self.onto else "fact.home_" if move.target == "f" else "fact.gap_"
        fetched = [at for at in self.steps if outcome.line[at].source == "w"]
        if move.source == "w" and (len(self.steps) > 1 or DEAL in outcome.line[: self._last]):
            return landing + ("from_stock" if len(self.steps) == 1 else "from_stock_later"), values
        if len(self.steps) == 1:
            return landing + "now", values
        if fetched:
            return landing + "by_stock", dict(values, stock_card=outcome.card(fetched[-1]))
        values["first_card"] = outcome.card(self.steps[0])
        if len(self.steps) == 2 and values["first_card"] != self.card:
            return landing + "next", values
        return landing + "later", dict(values, count=len(self.steps))

    def is_open(self, table: Position) -> bool:
        """Whether the same cards can still go the same way on another table."""
        outcome = self._outcome
        try:
            for at in self.steps:
                aim = Aim(outcome.tables[at], outcome.line[at])
                for _ in range(_MOST_TURNS):
                    if (move := next_move(table, aim)) is not None:
                        table = play(table, move)
                    if move != DEAL:
                        break
                else:
                    return False
        except Refusal:
            return False
        return True

    def lands_on(self, card: int) -> int:
        """The first card that it puts on this one, if any."""
        outcome = self._outcome
        return ([outcome.card(at) for at in self.steps if outcome.onto(at) == card] + [0])[0]

    def lifts(self, card: int) -> bool:
        """Whether it moves a card, alone or with others."""
        outcome = self._outcome
        for at in self.steps:
            move = outcome.line[at]
            if (
                move.source[0] != "f"
                and card in outcome.tables[at].pile(move.source)[-move.count :]
            ):
                return True
        return False

    @property
    def uses_a_gap(self) -> bool:
        outcome = self._outcome
        return any(outcome.line[at].target != "f" and not outcome.onto(at) for at in self.steps)

    def spoilt_by(self, contrast: Contrast) -> Fact | None:
        """How the move in question closes it, if it does and that can be put in a sentence."""
        fact = self._clash(contrast)
        is_sure = contrast.move == DEAL or contrast.move.target == "f"
        return fact if fact and (is_sure or not self.is_open(contrast.other.tables[1])) else None

    def _clash(self, contrast: Contrast) -> Fact | None:
        table, move, other = contrast.table, contrast.move, contrast.other
        card, onto = other.card(0), other.onto(0)
        if move == DEAL:
            return self._buried(table)
        if move.target == "f":
            waiting = self.lands_on(card)
            return ("fact.home_strands", {"card": card, "other_card": waiting}) if waiting else None
        if not onto:
            return ("fact.takes_room", {"card": card}) if self.uses_a_gap else None
        values = {"card": card, "onto_card": onto}
        if (rival := self.lands_on(onto)) and rival != card:
            return "fact.takes_place", dict(values, other_card=rival)
        return ("fact.pins", values) if self.lifts(onto) and not rival else None

    def _buried(self, table: Position) -> Fact | None:
        outcome = self._outcome
        cards = [self.card, self.onto] + [outcome.card(at) for at in self.steps]
        if not table.rules.deals_rows:
            lost = [card for card in table.waste[-1:] if card in cards]
            return ("fact.draw_covers", {"card": lost[0]}) if lost else None
        for card in cards:
            pile = locate(table, card)[0] if card else "f"
            if pile[0] == "t" and int(pile[1:]) < len(table.stock):
                return "fact.deal_buries", {"card": card}
        return None


def turned_column(outcome: Outcome) -> int | None:
    start = outcome.tables[0]
    columns = [i for i, down in enumerate(outcome.end.hidden) if down < start.hidden[i]]
    return columns[0] if columns else None


def to_turn(outcome: Outcome) -> tuple[Route, list[Fact]] | None:
    """The way to the card that a line turns, and the facts that tell of it."""
    column = turned_column(outcome)
    if column is None:
        return None
    start = outcome.tables[0]
    turned = [table.hidden[column] < start.hidden[column] for table in outcome.tables]
    route = Route(outcome, turned.index(True) - 1)
    return route, [route.fact(), ("fact.turns", {"column": column + 1})]


def to_gap(outcome: Outcome) -> tuple[Route, list[Fact]] | None:
    """The same for the first time that it has more empty columns than at its start."""
    gaps = outcome.tables[0].columns.count(())
    for at, table in enumerate(outcome.tables[1:]):
        if table.columns.count(()) > gaps:
            before = outcome.tables[at].columns
            column = [bool(old and not new) for old, new in zip(before, table.columns)].index(True)
            route = Route(outcome, at)
            return route, [route.fact(), ("fact.empties", {"column": column + 1})]
    return None


def to_full_suit(outcome: Outcome) -> tuple[Route, list[Fact]] | None:
    """And for the first run that it completes, where only whole runs go home."""
    start = outcome.tables[0]
    for at, table in enumerate(outcome.tables[1 : len(outcome.tables) - outcome.deals]):
        if start.rules.whole_runs_home and table.foundations != start.foundations:
            route = Route(outcome, at)
            king = table.foundations[start.foundations.index(())][-1]
            return route, [route.fact(), ("fact.completes", {"card": king})]
    return None

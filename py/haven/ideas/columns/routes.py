"""The moves of a line that one of its gains needs, and how another move gets in their way."""

from __future__ import annotations

from haven.engine.cards import suit_of
from haven.engine.columns import locate
from haven.engine.moves import DEAL, Move, Refusal, builds_on, play
from haven.engine.plan import Aim, next_move
from haven.engine.position import Position
from haven.ideas.idea import Contrast, Fact, Outcome

_MOST_TURNS = 50  # of the stock, for one card
_FAR = 12  # moves. What blocks a longer way is a matter of calculation; a deal never is.
_TOLD = 3  # moves, at most, of a route that is spelt out


class Route:
    """The move of a line at the index `last`, after those that it depends on.

    `steps` has their indexes. Turning the stock is no step. Unless it `names_its_last`, a long one
    is told without a card.
    """

    def __init__(self, outcome: Outcome, last: int, *, names_its_last: bool = True) -> None:
        self._outcome, self._last, self._names_its_last = outcome, last, names_its_last
        self.card, self.onto = outcome.card(last), outcome.onto(last)
        self.steps = [last] if self._is_direct() else self._needed()
        self._every = [at for at in range(last + 1) if outcome.line[at] != DEAL]

    def _is_direct(self) -> bool:
        """Whether the move could be made at once, to the same effect."""
        tables, move = self._outcome.tables, self._outcome.line[self._last]
        start, table = tables[0], tables[self._last]
        lies = start.pile(move.source) if move.source[0] == "t" else ()
        at = len(table.pile(move.source)) - move.count if lies else 0
        if not lies or lies[: at + 1] != table.pile(move.source)[: at + 1]:
            return False
        if move.target != "f" and start.pile(move.target) != table.pile(move.target):
            return False
        try:
            play(start, Move(move.source, move.target, len(lies) - at))
        except Refusal:
            return False
        return len(lies) - at == move.count or not start.rules.whole_runs_home

    def _needed(self) -> list[int]:
        """Two moves depend on each other if they share a pile."""
        steps, piles = [self._last], self._piles(self._last)
        for at in range(self._last - 1, -1, -1):
            if self._outcome.line[at] != DEAL and piles & (own := self._piles(at)):
                steps.insert(0, at)
                piles |= own
        return steps

    def _piles(self, at: int) -> set[str]:
        """A stock whose every card keeps coming up is no pile."""
        move, rules = self._outcome.line[at], self._outcome.end.rules
        piles = {move.source, move.target}
        if move.target == "f" or move.source[0] == "f":
            piles = {it for it in piles if it[0] != "f"} | {f"f{suit_of(self._outcome.card(at))}"}
        return piles - {"w"} if rules.draw == 1 and not rules.passes else piles

    @property
    def is_short(self) -> bool:
        return len(self.steps) <= _TOLD

    @property
    def leads(self) -> bool:
        """False for a hint that begins with moves which have nothing to do with it."""
        return not self._outcome.on_show or self._every[0] == self.steps[0]

    @property
    def length(self) -> int:
        """How many moves the line takes to get there, needed or not."""
        return len(self._every)

    def facts(self) -> list[Fact]:
        """Each move of a short one. Of any other the last, which is the one to look for."""
        if self.is_short:
            told = [self._step(at, "then" if i else "now") for i, at in enumerate(self.steps)]
            aside: list[Fact] = [("fact.other_moves_first", {})]
            return told if self.leads else aside + told
        key, values = self._step(self._last, "later")
        return [(key, dict(values, count=self.length))]

    def move_fact(self) -> Fact:
        """That its last move can come next."""
        return self._step(self._last, "then")

    def _step(self, at: int, when: str) -> Fact:
        outcome = self._outcome
        move, card, onto = outcome.line[at], outcome.card(at), outcome.onto(at)
        landing = "fact.onto_" if onto else "fact.home_" if move.target == "f" else "fact.gap_"
        if move.source[0] == "f" and onto and when != "later":
            landing = "fact.back_"
        elif move.source == "w" and DEAL in outcome.line[self._before(at) + 1 : at]:
            landing += "from_stock_"
        return landing + when, {"card": card, "onto_card": onto} if onto else {"card": card}

    def _before(self, at: int) -> int:
        """The index of the last move that is told before this one, or -1."""
        return max([-1] + [it for it in self.steps if it < at]) if self.is_short else -1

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

    def moves(self, card: int) -> bool:
        return card in [self._outcome.card(at) for at in self._every]

    def _names(self) -> list[int]:
        """The cards that its facts name."""
        outcome = self._outcome
        told = self.steps if self.is_short else [self._last] * self._names_its_last
        return [card for at in told for card in (outcome.card(at), outcome.onto(at)) if card]

    def lifts(self, card: int) -> bool:
        """Whether it moves a card of a column, alone or with others."""
        outcome = self._outcome
        moves = [(outcome.tables[at], outcome.line[at]) for at in self.steps]
        return any(
            move.source[0] == "t" and card in table.pile(move.source)[-move.count :]
            for table, move in moves
        )

    @property
    def uses_a_gap(self) -> bool:
        outcome = self._outcome
        return any(outcome.line[at].target != "f" and not outcome.onto(at) for at in self.steps)

    def spoilt_by(self, contrast: Contrast) -> Fact | None:
        """How the move in question closes it, if it does and that can be put in a sentence."""
        is_far = len(self.steps) > _FAR and contrast.move != DEAL
        fact = None if is_far else self._clash(contrast)
        if fact is None or contrast.move == DEAL or contrast.move.target == "f":
            return fact
        return None if may_move_on(contrast) or self.is_open(contrast.other.tables[1]) else fact

    def _clash(self, contrast: Contrast) -> Fact | None:
        table, move, other = contrast.table, contrast.move, contrast.other
        card, onto = other.card(0), other.onto(0)
        if move == DEAL:
            return self._buried(table)
        if move.target == "f":
            waiting = self.lands_on(card)
            key = "fact.home_strands" if waiting in self._names() else "fact.home_strands_later"
            return (key, {"card": card, "other_card": waiting}) if waiting else None
        if not onto:
            return ("fact.takes_room", {"card": card}) if self.uses_a_gap else None
        values = {"card": card, "onto_card": onto}
        if not (rival := self.lands_on(onto)):
            return ("fact.pins", values) if self.lifts(onto) else None
        if rival == card:
            return None
        values["other_card"] = rival
        pile = locate(table, rival)[0]
        if rival in self._names():
            return "fact.takes_place", values
        if pile[0] != "t":
            return None if pile == "f" else ("fact.takes_stock_place", values)
        return "fact.takes_place_later", dict(values, other_card_column=int(pile[1:]) + 1)

    def _buried(self, table: Position) -> Fact | None:
        outcome, named = self._outcome, self._names()
        needed = [card for at in self.steps for card in (outcome.card(at), outcome.onto(at))]
        if not table.rules.deals_rows:
            lost = [card for card in table.waste[-1:] if card in needed and table.stock]
            key = "fact.draw_covers" if lost and lost[0] in named else "fact.draw_covers_needed"
            return (key, {"card": lost[0]}) if lost else None
        for card in named + needed:
            pile = locate(table, card)[0] if card else "f"
            if pile[0] == "t" and int(pile[1:]) < len(table.stock):
                key = "fact.deal_buries" if card in named else "fact.deal_buries_needed"
                return key, {"card": card}
        return None


def may_move_on(contrast: Contrast) -> bool:
    """Whether a move that is only tempting puts cards where they need not stay.

    One that was made has been found to cost something, whatever could follow it.
    """
    after, card = contrast.other.tables[1], contrast.other.card(0)
    ends = [cards[-1] for cards in after.columns if cards]
    return contrast.plan.on_show and any(builds_on(after.rules.build, card, end) for end in ends)


def needs_its_move_named(plan: Outcome) -> bool:
    """A hint that moves a card cannot speak only of some other move."""
    return plan.on_show and set(plan.line) != {DEAL}

"""A decision in a game of columns: a view in, a chance and a line out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Self

from haven.engine.cards import UNSEEN
from haven.engine.moves import DEAL, Move, play, replay
from haven.engine.plan import order_matters
from haven.engine.position import Position
from haven.engine.rules import Rules
from haven.engine.view import CERTAIN, View, is_plan, shows_a_card
from haven.fair.columns.line import cut, tidy, to_line
from haven.fair.columns.look_ahead import Choice, choice_of, look_ahead
from haven.fair.columns.net import SCALE, Net
from haven.fair.columns.net_layout import layout_of
from haven.fair.columns.piles import Piles, Table, turns_blind
from haven.fair.columns.search import Search, share_of
from haven.fair.columns.tactics import OVERTIME, TACTICS
from haven.fair.decision import Decision, Work
from haven.fair.ports import Searches
from haven.fair.weights import Weights, read_shipped

ENDGAME_STATES = 20_000  # for the exact search, once the last card has been seen
_STOCK_ORDERS = 12  # tried in place of an unseen Klondike stock
_QUICK_STATES = 1000  # in place of `ENDGAME_STATES`, for each of those and in a rollout
_ORDER_OVERTIME = 300  # A table with no offer by then keeps about half its chance.
_PILES_KEPT = 10_000  # about 12 MB
_DECISIONS_KEPT = 1000  # A hint, the guard and a review all ask about the same views.


class ColumnsPlayer:
    """Plays one variant. It keeps what it has worked out, but no answer depends on that."""

    def __init__(self, rules: Rules, weights: Weights, searches: Searches) -> None:
        self._rules, self._weights, self._searches = rules, weights, searches
        self._nets: dict[int, Net] = {}
        self._piles: Piles | None = None
        self._decisions: dict[Position, Decision] = {}

    @classmethod
    def shipped(cls, rules: Rules, searches: Searches) -> Self:
        return cls(rules, read_shipped(rules, layout_of(rules).size), searches)

    def decide(self, view: View) -> Work[Decision]:
        if view.table not in self._decisions:
            decision = yield from self._decide_afresh(view)
            if len(self._decisions) >= _DECISIONS_KEPT:
                self._decisions.clear()
            self._decisions[view.table] = decision
        return self._decisions[view.table]

    def _decide_afresh(self, view: View) -> Work[Decision]:
        if _can_look(view.table):
            decision = yield from self._with_unseen_stock(view)
        elif view.unseen and turns_blind(view.table):
            decision = yield from self._past_known_cards(view.table)
        else:
            decision = yield from self._decide(view.table, view.table)
        return replace(decision, line=(yield from cut(view.table, decision.line)))

    def decide_quickly(self, view: View) -> Work[Decision]:
        """A decision with little search, on a view with no stock left to look through for free."""
        return (yield from self._decide(view.table, view.table, quickly=True))

    def worth(self, view: View, line: Sequence[Move]) -> Work[float]:
        """The chance of any line whose last move shows a card, before that card is seen."""
        tables, total = [view.table], 0.0
        if _can_look(view.table):
            tables = [_with_order(view, number) for number in range(_STOCK_ORDERS)]
        for table in tables:
            if line[-1] != DEAL:
                total += self._value(_unturned(replay(table, line)), dealing=0)
            elif self._rules.deals_rows or self._rules.passes:
                total += self._value(replay(table, line[:-1]), dealing=1)
            else:
                known = replay(table, line)
                total += (yield from self._for_one_order(known, known)).chance
        return total / len(tables)

    def _value(self, table: Position, dealing: int) -> float:
        piles, root = self._root(table)
        return self._chance(table, piles.net.value(*share_of(root), dealing) / SCALE)

    def _chance(self, known: Position, odds: float) -> float:
        unseen = sum(known.hidden) + known.stock.count(UNSEEN)
        return self._weights.calibration.chance(odds, unseen / self._rules.cards)

    def _root(self, known: Position) -> tuple[Piles, Table]:
        dealt_next = len(known.stock) if self._rules.deals_rows else 0
        piles = self._piles_for(known.deals_left() if dealt_next else 0)
        return piles, piles.table_of(known, dealt_next)

    def _decide(
        self, known: Position, shown: Position, *, quickly: bool = False, overtime: int = OVERTIME
    ) -> Work[Decision]:
        """`known` is the table `shown`, perhaps with a guess at the order of its stock."""
        if UNSEEN not in known.stock and not any(known.hidden):
            states = _QUICK_STATES if quickly else ENDGAME_STATES
            return (yield from self._searches.solve(known, states))
        if (
            self._rules.whole_runs_home
            and not known.stock
            and self._searches.stays_face_down(known)
        ):
            return Decision(0, proved=True)  # A search would shuffle suits for seconds.
        piles, root = self._root(known)
        deals = order_matters(known) or turns_blind(known)
        quick, full = TACTICS[self._rules.id].quick_expansions, self._weights.expansions
        for thorough in (False,) if quickly else (False, True):
            search = Search(piles, root, deals=deals, thorough=thorough)
            yield from search.run(quick if quickly else full, overtime)
            if search.best and quickly:
                return (yield from self._decision(known, shown, choice_of(search, search.best)))
            if search.best:
                choice = yield from look_ahead(search, search.best, View(known, known.stock).unseen)
                decision = yield from self._decision(known, shown, choice)
                return self._with_rival(decision, known, search, choice)
        return Decision(0, proved=not (search.waiting or deals), known=not search.waiting)

    def _decision(self, known: Position, shown: Position, choice: Choice) -> Work[Decision]:
        line = yield from tidy(shown, to_line(shown, choice), self._searches)
        return Decision(self._chance(known, choice.offer.odds), line)

    def _with_rival(
        self, decision: Decision, table: Position, search: Search, choice: Choice
    ) -> Decision:
        others = [offer for offer in search.offers if offer.ending != choice.offer.ending]
        if not others:
            return decision
        rival = max(others, key=lambda offer: offer.score)
        lead = round(CERTAIN * (decision.chance - self._chance(table, rival.odds)))
        return replace(decision, rival=tuple(to_line(table, choice_of(search, rival))), lead=lead)

    def _with_unseen_stock(self, view: View) -> Work[Decision]:
        """Averages over orders of the stock.

        Looking through it comes first while it is free, since the next pass would bring up the
        same cards. Otherwise the line is the one that is most often best.
        """
        table, chance, votes = view.table, 0.0, Counter[tuple[Move, ...]]()
        for number in range(_STOCK_ORDERS):
            decision = yield from self._for_one_order(_with_order(view, number), table)
            chance += decision.chance / _STOCK_ORDERS
            votes[_until_shown(table, decision.line or (DEAL,))] += 1
        if len(table.waste) % self._rules.draw == 0:
            return Decision(chance, _until_shown(table, (DEAL,)))
        return Decision(chance, votes.most_common(1)[0][0])

    def _for_one_order(self, known: Position, shown: Position) -> Work[Decision]:
        decision = yield from self._decide(known, shown, quickly=True, overtime=_ORDER_OVERTIME)
        return decision if decision.known else Decision(self._value(known, dealing=0) / 2)

    def _past_known_cards(self, table: Position) -> Work[Decision]:
        """Plays on for as long as a blind turn of the stock brings only cards that are known."""
        played: tuple[Move, ...] = ()
        while True:
            decision = yield from self._decide(table, table)
            if not decision.line:
                return Decision(0, known=decision.known)
            after = replay(table, decision.line)
            if shows_a_card(after):
                break
            table, played = after, played + decision.line
        if played or not is_plan(table, decision.rival):
            return Decision(decision.chance, played + decision.line)
        return decision

    def _piles_for(self, stage: int) -> Piles:
        if stage not in self._nets:
            self._nets[stage] = Net(self._weights.numbers, layout_of(self._rules), stage)
        piles, net = self._piles, self._nets[stage]
        if piles is None or piles.net is not net or len(piles) > _PILES_KEPT:
            piles = self._piles = Piles(self._rules, net)
        return piles


def _can_look(table: Position) -> bool:
    """Whether there are unseen cards in a stock that may be gone through again and again."""
    return bool(table.rules.draw) and not table.rules.passes and UNSEEN in table.stock


def _with_order(view: View, number: int) -> Position:
    """A seed ranks the whole deck, so its orders for one view and the next are much alike.

    Each ranking is cut in three places, which brings every card to each third of the unseen ones,
    and to each place in a draw of three.
    """
    (seed, third), table = divmod(number, 3), view.table
    random = Random(seed)
    ranking = [random.random() for _ in range(64)]
    ranked = sorted(view.unseen, key=ranking.__getitem__)
    at = third * (len(ranked) // 9 * 3 + 1)
    cards = iter(ranked[at:] + ranked[:at])
    stock = tuple(next(cards) if card == UNSEEN else card for card in table.stock)
    return Position(
        table.rules, table.columns, table.hidden, (), stock, table.waste, table.foundations
    )


def _unturned(table: Position) -> Position:
    """A view's table in which a card has just turned, with that card face down again."""
    hidden = tuple(cards.count(UNSEEN) for cards in table.columns)
    return Position(
        table.rules, table.columns, hidden, (), table.stock, table.waste, table.foundations,
        redeals=table.redeals,
    )  # fmt: skip


def _until_shown(table: Position, line: tuple[Move, ...]) -> tuple[Move, ...]:
    """The line, cut or continued through the stock so that its last move shows a card."""
    played: list[Move] = []
    while not shows_a_card(table):
        played.append(line[len(played)] if len(played) < len(line) else DEAL)
        table = play(table, played[-1])
    return tuple(played)

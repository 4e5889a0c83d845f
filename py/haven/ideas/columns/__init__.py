"""The ideas of the games that hide cards in their columns.

The weights were set by trial, for the most games won by the student.
"""

from haven.engine.rules import Rules
from haven.ideas.columns.building import FullSuit, HighFirst, MatchSuit, TidyBeforeDealing
from haven.ideas.columns.gaps import BorrowTheGap, EmptyAColumn, KingReady, RightKing
from haven.ideas.columns.home import FreeLowCards, NotTooSoon
from haven.ideas.columns.stock import LookFirst, MindTheOrder, StockCanWait, WorkTheStock
from haven.ideas.columns.turning import DigDeepest, KeepMovesOpen, TurnBeforeDealing, TurnFirst
from haven.ideas.idea import Idea


def ideas_of(rules: Rules) -> list[Idea]:
    if rules.whole_runs_home:
        return _for_whole_runs(rules)
    if rules.deals_rows:
        return [
            TurnBeforeDealing(28), BorrowTheGap(64), TidyBeforeDealing(12), NotTooSoon(2),
            EmptyAColumn(5), KeepMovesOpen(4), FreeLowCards(2.5),
        ]  # fmt: skip
    if not rules.has_stock:
        return [
            TurnFirst(22),
            KeepMovesOpen(9),
            DigDeepest(5),
            NotTooSoon(3),
            FreeLowCards(1),
            KingReady(1),
            RightKing(2),
        ]
    ideas = [
        TurnFirst(30),
        DigDeepest(10 if not rules.passes else 4),
        WorkTheStock(4),
        FreeLowCards(4),
        NotTooSoon(1),
        KingReady(5 if not rules.passes else 1.5),
        RightKing(3),
        KeepMovesOpen(2),
    ]
    if not rules.passes:
        ideas += [LookFirst(200), StockCanWait(14)]
    return ideas + [MindTheOrder(4 if not rules.passes else 1)] * (rules.draw > 1)


def _for_whole_runs(rules: Rules) -> list[Idea]:
    mixed = len(rules.suits) > 1
    return (
        [TurnBeforeDealing(130)]
        + [MatchSuit(42)] * mixed
        + [EmptyAColumn(32), BorrowTheGap(50), FullSuit(45), TidyBeforeDealing(2 if mixed else 36)]
        + [KeepMovesOpen(19)]
        + [HighFirst(12)] * mixed
    )

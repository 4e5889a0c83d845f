"""The ideas of the games that hide cards in their columns.

The weights were set by trial, for the most games won by the student.
"""

from haven.engine.rules import Rules
from haven.ideas.columns.building import FullSuit, HighFirst, MatchSuit, TidyBeforeDealing
from haven.ideas.columns.gaps import BorrowTheGap, EmptyAColumn, KeepTheGap, RightKing
from haven.ideas.columns.home import FreeLowCards, NotTooSoon
from haven.ideas.columns.stock import (
    LookFirst,
    MindTheOrder,
    StockCanWait,
    WasteFirst,
    WorkTheStock,
)
from haven.ideas.columns.turning import DigDeepest, KeepMovesOpen, TurnBeforeDealing, TurnFirst
from haven.ideas.idea import Idea


def ideas_of(rules: Rules) -> list[Idea]:
    if rules.whole_runs_home:
        return _for_whole_runs(mixed=len(rules.suits) > 1)
    if rules.deals_rows:
        return [
            TurnBeforeDealing(28), TidyBeforeDealing(12), EmptyAColumn(5), KeepTheGap(64),
            BorrowTheGap(64), NotTooSoon(2), KeepMovesOpen(4), FreeLowCards(2.5),
        ]  # fmt: skip
    if not rules.has_stock:
        return [TurnFirst(22), KeepMovesOpen(9), DigDeepest(5), FreeLowCards(1.5), NotTooSoon(3)]
    if rules.passes:
        ideas = [WasteFirst(3), TurnFirst(30), DigDeepest(4), FreeLowCards(4), WorkTheStock(2)]
        return ideas + [RightKing(3)] + [MindTheOrder(2)] * (rules.draw > 1)
    ideas = [TurnFirst(30), DigDeepest(10), LookFirst(200), FreeLowCards(4), NotTooSoon(1)]
    if rules.draw == 1:
        return ideas + [StockCanWait(10), RightKing(3)]
    return ideas + [StockCanWait(14), RightKing(3), MindTheOrder(4), WorkTheStock(4)]


def _for_whole_runs(*, mixed: bool) -> list[Idea]:
    """With one suit, every join is in suit."""
    first = [TurnBeforeDealing(130)] + [MatchSuit(42)] * mixed
    gaps = [EmptyAColumn(32), KeepTheGap(50), BorrowTheGap(50)]
    runs = [FullSuit(45), TidyBeforeDealing(4 if mixed else 36), KeepMovesOpen(19)]
    return first + gaps + runs + [HighFirst(6)] * mixed

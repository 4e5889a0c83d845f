"""The ideas of the games with cells."""

from haven.engine.rules import SAME_SUIT, Rules
from haven.ideas.cells.building import KeepOffNeeded, KeepOffOwnSuit, KeepThePlace, MoveFirst
from haven.ideas.cells.digging import CountFirst, DigForNext, LeaveItLying
from haven.ideas.cells.room import ClearAColumn, ColumnFirst, PassThrough, SaveTheGap
from haven.ideas.idea import Idea


def ideas_of(rules: Rules) -> list[Idea]:
    in_suit = rules.build == SAME_SUIT
    ideas: list[Idea] = [
        DigForNext(9),
        PassThrough(4.5 if in_suit else 3),
        CountFirst(1.3),
        ColumnFirst(3 if in_suit else 1),
        KeepOffNeeded(0.6),
        KeepOffOwnSuit(1.2),
        MoveFirst(0.7),
        LeaveItLying(2.5),
        KeepThePlace(1.4),
        SaveTheGap(2 if rules.kings_only else 4),
    ]
    return ideas if rules.kings_only else ideas + [ClearAColumn(1.5)]

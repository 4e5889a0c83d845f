"""The ideas of the games with cells."""

from haven.engine.rules import Rules
from haven.ideas.cells.building import KeepOffNeeded, KeepOffOwnSuit, KeepThePlace, MoveFirst
from haven.ideas.cells.digging import CountFirst, DigForNext, LeaveItLying
from haven.ideas.cells.room import ClearAColumn, ColumnFirst, KingsOut, PassThrough, SaveTheGap
from haven.ideas.idea import Idea


def ideas_of(rules: Rules) -> list[Idea]:
    return [
        DigForNext(4),
        PassThrough(3),
        CountFirst(1),
        ColumnFirst(2),
        KingsOut(1.2),
        KeepOffNeeded(0.4),
        KeepOffOwnSuit(1.7),
        MoveFirst(0.5),
        LeaveItLying(1.2),
        KeepThePlace(1.2),
        SaveTheGap(1 if rules.kings_only else 2.5),
        ClearAColumn(1.2),
    ]

"""What a history's steps leave out: the lines that were undone, and the moves that were hinted."""

from __future__ import annotations

from typing import Any, Sequence, TypeAlias

from haven.storage.envelope import Data, checksum, field, numbers

# How many steps it shares with the line that replaced it, its other steps, and those that were led.
Undone: TypeAlias = "tuple[int, str, list[int]]"

_MOST_LINES = 60
_MOST_CHARACTERS = 3000  # of their steps


class Line:
    """Packed steps from the deal on. `led` has the entries that a hint or the coach led to."""

    def __init__(self, steps: list[str], led: Sequence[int]) -> None:
        self.steps = steps
        self.led = set(led)


class Trail:
    """Each undone line is told from the next, so the oldest can be dropped."""

    def __init__(self, undone: Sequence[Undone] = (), hinted: Sequence[int] = ()) -> None:
        self.undone = list(undone)
        self.hinted = list(hinted)  # the entries that a hinted move led to

    def cut(self, steps: list[str], shared: int, coach_steps: list[int]) -> Trail:
        """The trail of the first `shared` steps, once the others have been dropped."""
        if shared >= len(steps):
            return self
        led = sorted([entry for entry in self.hinted + coach_steps if entry > shared])
        last = ".".join(steps[shared:])
        if len(last) > _MOST_CHARACTERS:
            last = last[:_MOST_CHARACTERS].rpartition(".")[0]
            undone = [(shared, last, led)]
        else:
            undone = self.undone[1 - _MOST_LINES :] + [(shared, last, led)]
        while sum([len(line[1]) for line in undone]) > _MOST_CHARACTERS:
            del undone[0]
        return Trail(undone, [entry for entry in self.hinted if entry <= shared])

    def lines(self, steps: list[str], coach_steps: list[int]) -> list[Line]:
        """In the order in which they were played. The last is that of `steps`."""
        lines = [Line(steps, self.hinted + coach_steps)]
        for shared, rest, led in reversed(self.undone):
            after = lines[0]
            earlier = [entry for entry in after.led if entry <= shared]
            lines.insert(0, Line(after.steps[:shared] + rest.split("."), earlier + led))
        return lines


def add_trail(data: Data, trail: Trail) -> None:
    """An older release keeps the field while it changes `steps`, so a checksum ties the two."""
    if trail.undone or trail.hinted:
        undone = [list(line) for line in trail.undone]
        data["trail"] = {"check": _check(data), "undone": undone, "hinted": trail.hinted}


def read_trail(data: Data) -> Trail:
    """An empty one, unless it is whole and was made for these very steps."""
    stored: Any = data.get("trail")
    if not isinstance(stored, dict) or stored.get("check") != _check(data):
        return Trail()
    try:
        undone = [
            (int(line[0]), str(line[1]), [int(entry) for entry in line[2]])
            for line in field(stored, "undone", list)
        ]
        return Trail(undone, numbers(stored, "hinted"))
    except (ValueError, TypeError, LookupError):
        return Trail()


def _check(data: Data) -> str:
    return checksum(str(data.get("steps")))

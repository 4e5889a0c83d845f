"""What the worker has found about a game that hides nothing: moves to go, waste, narrow places."""

from __future__ import annotations

from haven.coach.worker.client import Answer
from haven.engine.moves import Move, lifted_card
from haven.engine.notation import unpack_line
from haven.engine.records import position_record
from haven.ideas.why import Why, why_from_json
from haven.storage.history import History


class Detour:
    """The steps from `first` to `last` wasted so many moves between them."""

    def __init__(self, first: int, wasted: int) -> None:
        self.first = self.last = first
        self.wasted = wasted


class Lengths:
    """Step `i` leads to entry `i`. Moves are counted as the page counts them."""

    def __init__(self, history: History, answer: Answer | None = None) -> None:
        found = answer or {}
        self._history = history
        self.to_go: list[int] = found.get("to_go", [])  # by entry, or -1 until it is searched
        self.progress: float = found.get("done", 0)
        # By step: the legal moves that kept the win, and all of them.
        self.narrow = {at + 1: (kept, legal) for at, kept, legal in found.get("narrow", ())}
        self._better = {at + 1: line for at, line in found.get("better", ())}
        self._whys = {at + 1: why_from_json(why) for at, why in found.get("whys", ())}
        self.detours = self._find_detours()

    def is_graded(self, step: int) -> bool:
        return 0 < step < len(self.to_go) and self.to_go[step - 1] >= 0

    def wasted(self, step: int) -> int:
        if not self.is_graded(step):
            return 0
        return self._history.is_move(step) + self.to_go[step] - self.to_go[step - 1]

    def better(self, step: int) -> list[Move]:
        """A win from the entry before a step that wasted moves or lost."""
        return unpack_line(self._better.get(step, ""))

    def why(self, step: int) -> Why | None:
        """Of a step that wasted moves or lost."""
        return self._whys.get(step)

    def detour_at(self, step: int) -> Detour | None:
        found = [it for it in self.detours if it.first <= step <= it.last]
        return found[0] if found else None

    def _find_detours(self) -> list[Detour]:
        """Waste in a row is one, with the moves straight after it that move its cards on."""
        detours: list[Detour] = []
        cards: list[int] = []
        for step in range(1, len(self.to_go)):
            wasted = self.wasted(step)
            if not (wasted or (cards and self._history.is_move(step))):
                continue
            before, action, _ = self._history.step_to(step)
            card = lifted_card(before, action.source, action.count) if action else 0
            if cards and (wasted or card in cards):
                detours[-1].last, detours[-1].wasted = step, detours[-1].wasted + wasted
            elif wasted:
                detours.append(Detour(step, wasted))
            cards = (
                cards + [card] if wasted else [it for it in cards if card in cards and it != card]
            )
        return detours


def study_record(history: History, known: str, states: int) -> dict[str, object]:
    """For the worker's `study`. `known` is the packed win to measure by, or empty."""
    record = position_record(history.entries[0].position)
    record.update(steps=[entry.step for entry in history.entries[1:]], known=known, states=states)
    return record

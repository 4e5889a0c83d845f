"""Why one line is better than another: an idea, and facts about these cards."""

from __future__ import annotations

from typing import Any, Sequence

from haven.engine.cards import face_of
from haven.engine.columns import locate
from haven.engine.move import Move
from haven.engine.position import Position
from haven.ideas.idea import Contrast, Fact


class Why:
    """`idea` is an id, or empty if none fits; the first fact then says so.

    `places` has the pile and the index of each card that the facts name, where it can be seen.
    """

    against: Sequence[Move] = ()  # the line that the facts speak of; it is not sent to the page

    def __init__(
        self, idea: str, facts: Sequence[Fact], places: Sequence[tuple[str, int]] = ()
    ) -> None:
        self.idea = idea
        self.facts = facts
        self.places = places

    def to_json(self) -> list[Any]:
        return [self.idea, [list(it) for it in self.facts], [list(it) for it in self.places]]


def why_from_json(data: list[Any]) -> Why:
    idea, facts, places = data
    return Why(idea, [(key, values) for key, values in facts], [(pile, i) for pile, i in places])


def why_on(contrast: Contrast, idea: str, facts: Sequence[Fact]) -> Why:
    table, places = contrast.table, []
    for _, values in facts:
        for name in sorted(values):
            pile, depth = locate(table, values[name]) if name.endswith("card") else ("f", 0)
            if pile == "s" and table.rules.open_stock and table.stock[-1:] == (values[name],):
                depth = 1
            is_on_show = depth <= table.rules.draw if pile == "w" else depth and pile != "f"
            if is_on_show and (place := (pile, len(table.pile(pile)) - depth)) not in places:
                places.append(place)
    why = Why(idea, _told_apart(table, facts), places)
    why.against = contrast.other.line
    return why


def _told_apart(table: Position, facts: Sequence[Fact]) -> list[Fact]:
    """Where the facts name two cards that look alike, each comes with its column."""
    named = {values[name] for _, values in facts for name in values if name.endswith("card")}
    faces = [face_of(card) for card in named]
    told = []
    for key, values in facts:
        columns = {
            name + "_column": int(pile[1:]) + 1
            for name, card in values.items()
            if name.endswith("card") and faces.count(face_of(card)) > 1
            if (pile := locate(table, card)[0])[0] == "t"
        }
        told.append((key, dict(values, **columns)))
    return told

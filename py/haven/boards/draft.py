"""A table as far as it has been entered, which may be wrong."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.engine.cards import NO_CARD, UNSEEN, face_of
from haven.engine.deal import full_deck
from haven.engine.moves import settle
from haven.engine.position import Position, pile_names

if TYPE_CHECKING:
    from haven.engine.position import Pile
    from haven.engine.rules import Rules


class Draft:
    """`piles` are named and ordered as in a `Position`, and hold faces or `UNSEEN`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.piles: dict[str, list[int]] = {name: [] for name in pile_names(rules)}
        self.hidden = [0] * len(rules.columns)  # face-down cards at the bottom of each column

    def left(self) -> list[int]:
        """The faces not yet placed, once for each copy, by suit and rank."""
        left = sorted([face_of(card) for card in full_deck(self.rules)])
        for cards in self.piles.values():
            for face in cards:
                if face in left:
                    left.remove(face)
        return left

    def table(self) -> Position:
        """Only for a draft without faults. Copies are numbered as in a record's position."""
        rules = self.rules
        copies: dict[int, int] = {}

        def pile(name: str) -> Pile:
            cards = []
            for face in self.piles.get(name, []):
                copies[face] = copies.get(face, -1) + 1
                cards.append(face if face == UNSEEN else copies[face] << 6 | face)
            return tuple(cards)

        foundations = tuple([pile(f"f{i}") for i in range(rules.foundations)])
        columns = tuple([pile(f"t{i}") for i in range(len(rules.columns))])
        hidden = tuple([min(down, len(cards)) for down, cards in zip(self.hidden, columns)])
        cells = tuple([(pile(f"c{i}") or (NO_CARD,))[0] for i in range(rules.cells)])
        position = Position(rules, columns, hidden, cells, pile("s"), pile("w"), foundations)
        return settle(position, range(len(columns)))


def draft_of(position: Position) -> Draft:
    draft = Draft(position.rules)
    for name in pile_names(position.rules):
        draft.piles[name] = [face_of(card) for card in position.pile(name)]
    draft.hidden = list(position.hidden)
    return draft

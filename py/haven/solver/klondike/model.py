"""Klondike as sets of cards, with no record of which column holds which run.

Call two cards of one rank and colour twins. A run on one twin can cross to the other whenever
that is bare, and cross back. So all that matters is how many cards of each pair are bare, and
that follows from which cards show and which of them still lie where they were dealt.
"""

from haven.engine.cards import KING, make_card, rank_of
from haven.engine.moves import builds_on
from haven.engine.position import Position
from haven.solver.cardsets import KINGS, LOW, bit, pairs, safe_set
from haven.solver.packed import Memo


def bare(shown: int, pinned: int) -> int:
    """Both twins of each pair that has a card with nothing built on it."""
    built = (shown & ~pinned & ~KINGS) << 4
    return pairs((shown & LOW) + (shown >> 1 & LOW) - (built & LOW) - (built >> 1 & LOW))


class Layout:
    """The fixed facts of one position, and the sets that a search starts from.

    `shown` is the last run of every column. `pinned` is the lowest card of every run that has not
    moved, shown or not, but for a king that heads a column. Moving a pinned card shows `under` it.
    `talon` is the stock and the waste, in the `order` that they come up; `turned` counts the waste.
    `wanted` is the next card of each foundation.
    """

    def __init__(self, position: Position) -> None:
        self.columns = len(position.columns)
        self.draw = position.rules.draw
        self.any_card = self.draw == 1 and not position.rules.passes  # is always within reach
        self.order = [bit(card) for card in position.waste + position.stock[::-1]]
        self.talon = sum(self.order)
        self.turned = len(position.waste)
        self.wanted = sum(
            bit(make_card(len(pile) + 1, suit)) for suit, pile in enumerate(position.foundations)
        )
        self.safe = Memo(safe_set)
        self.shown = self.pinned = 0
        self.under: dict[int, int] = {}
        self.buried: dict[int, int] = {}  # every card beneath a pinned one
        for cards, down in zip(position.columns, position.hidden):
            run = beneath = 0
            for i, card in enumerate(cards):
                if i <= down or not builds_on(position.rules.build, card, cards[i - 1]):
                    if i or rank_of(card) != KING:
                        self.pinned |= bit(card)
                        self.under[bit(card)] = run
                        self.buried[bit(card)] = beneath
                    run = 0
                run |= bit(card)
                beneath |= bit(card)
            self.shown |= run

    def fitting(self, shown: int, pinned: int) -> int:
        """Every card for which some column has a place."""
        used = (shown & (pinned | KINGS)).bit_count()
        return bare(shown, pinned) >> 4 | (KINGS if used < self.columns else 0)

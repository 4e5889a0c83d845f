"""Klondike's states and the moves between them.

A state is one integer: the sets `shown`, `pinned`, `talon` and `wanted`, and `turned` above them.
A move is a few steps, each a card that goes to a column or, if negative, home.
"""

from collections.abc import Iterator

from haven.solver.cardsets import ABOVE, BELOW, FULL, WIDTH, members, pairs
from haven.solver.klondike.model import Layout, bare
from haven.solver.packed import Memo

Steps = tuple[int, ...]
Sets = tuple[int, int, int, int, int]


def unpack(state: int) -> Sets:
    return (
        state & FULL,
        state >> WIDTH & FULL,
        state >> 2 * WIDTH & FULL,
        state >> 3 * WIDTH & FULL,
        state >> 4 * WIDTH,
    )


class Game:
    """The moves from one position on."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.any_card = layout.any_card
        order = layout.order
        self._talons = Memo[int, list[int]](lambda talon: [c for c in order if c & talon])
        self._home_tops = Memo[int, int](
            lambda wanted: sum(BELOW.get(card, 0) for card in members(wanted))
        )
        self.root_steps: list[int] = []
        self.root = self.play(
            (layout.shown, layout.pinned, layout.talon, layout.wanted, layout.turned),
            (),
            self.root_steps,
        )

    def play(self, sets: Sets, steps: Steps, log: list[int] | None = None) -> int:
        """The state after `steps` and the safe steps that follow, which are added to `log`."""
        shown, pinned, talon, wanted, turned = sets
        layout, any_card = self.layout, self.any_card
        while True:
            for step in steps:
                card = abs(step)
                if card & pinned:
                    pinned ^= card
                    shown |= layout.under[card]
                elif card & talon:
                    if not any_card:
                        turned = self._talons[talon].index(card)
                    talon ^= card
                elif step > 0:  # Back from its foundation.
                    wanted ^= card | ABOVE[card]
                if step > 0:
                    shown |= card
                else:
                    shown &= ~card
                    wanted ^= card | ABOVE[card]
            safe = layout.safe[wanted]
            ready = safe & shown
            if ready:
                ready &= bare(shown, pinned)
            if any_card:
                ready |= safe & talon
            if not ready:
                break
            steps = (-(ready & -ready),)
            if log is not None:
                log += steps
        # From these places the stock shows the same cards as from its start.
        if any_card or turned % layout.draw == 0 or turned == talon.bit_count():
            turned = 0
        return (((turned << WIDTH | wanted) << WIDTH | talon) << WIDTH | pinned) << WIDTH | shown

    def reach(self, talon: int, turned: int) -> int:
        """The cards that clicks can bring to the top of the waste."""
        cards, draw = self._talons[talon], self.layout.draw
        reach = sum({*cards[draw - 1 :: draw], *cards[-1:]})
        return reach | sum(cards[turned - 1 :: draw]) if turned else reach

    def moves(self, sets: Sets) -> Iterator[Steps]:
        shown, pinned, talon, wanted, turned = sets
        fitting = self.layout.fitting(shown, pinned)
        uncovered = bare(shown, pinned)
        movers = shown & pinned | self._home_tops[wanted]

        if not self.any_card:
            reach = self.reach(talon, turned)
            for card in members((movers | reach) & fitting):
                yield (card,)
            for card in members((shown & uncovered | reach) & wanted):
                yield (-card,)
            return

        # A card that can wait in the talon does: it comes out only for a move that needs it.
        served = fitting
        while (more := served | pairs(served & talon) >> 4) != served:
            served = more
        for card in members(movers & served):
            yield from _supports(card, fitting, talon & served)
        for card in members(wanted):
            first: Steps = ()
            while card & talon:
                first += (-card,)
                card = ABOVE[card]
            if card & shown & uncovered:
                yield (*first, -card)
            elif card & shown and (twin := pairs(card) & talon & served):
                for steps in _supports(twin, fitting, talon & served):
                    yield (*first, *steps, -card)


def _supports(card: int, fitting: int, spare: int) -> Iterator[Steps]:
    """Each way to put a card on a column, after the fewest `spare` cards to build it on."""
    if card & fitting:
        yield (card,)
    else:
        for parent in members(pairs(card) << 4 & spare):
            for steps in _supports(parent, fitting, spare):
                yield (*steps, card)

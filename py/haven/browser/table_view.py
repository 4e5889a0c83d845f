"""Draws a position. State never waits for it: places are written at once, and CSS animates."""

from typing import Any, Sequence, TypeAlias

from haven.app.frame.marks import Lit, Marks
from haven.browser import dom
from haven.browser.card_elements import CardElement, CardElements
from haven.browser.columns import ColumnDrawing
from haven.browser.shapes import ShapeDrawing, draw_shape, move_stop
from haven.engine.cards import SUITS
from haven.engine.position import Pile, Position, pile_names
from haven.i18n.catalogue import capital, say
from haven.i18n.narration import read_pile
from haven.table.columns import column_places
from haven.table.measures import ASPECT, Layout, Point
from haven.table.scene import places

Flight: TypeAlias = (
    "tuple[CardElement, Point, int]"  # the turn of a card going home, -1 if dealt, or 0
)
# All that a pile's drawing depends on.
PileState: TypeAlias = "tuple[Pile, int, tuple[str, int], Sequence[int], bool, object]"

_UNMARKED = ("", 0)
_AT_ONCE = "transition:none"


def after(share: float) -> str:
    """A delay, in units of the time that one card takes to move."""
    return f"calc(var(--move)*{share:.2f})"


class TableView:
    layout: Layout  # set by the first `draw`
    position: Position
    _drawing: ColumnDrawing | ShapeDrawing

    def __init__(self) -> None:
        self.node = dom.element("table")
        self.cards = CardElements()
        self.slots: dict[str, Any] = {}
        self._piles: list[str] = []  # in order, which a MicroPython dict does not keep
        self._start: Position | None = None
        self._drawn: dict[str, object] = {}
        self._layer = 0  # rises with every arrival, so a moving card passes over the others
        self._size = (0, 0)  # of a card, as last drawn
        self._folded: dict[str, set[int]] = {}
        self._free: list[str] = []  # the places of a shape that no card overlaps
        self._deals = 0
        self.settles = 0.0  # when the last flight lands, in the units of `after`

    def draw(
        self,
        start: Position,
        position: Position,
        layout: Layout,
        marks: Marks,
        lit: Lit,
        *,
        deal: bool,
    ) -> None:
        """`start` is the deal that `position` came from. With `deal`, the cards fly out."""
        fresh = start is not self._start
        resized = fresh or layout is not self.layout
        if fresh:
            self._take_deal(start)
        if resized:
            self._place_slots(layout)
        moved = fresh or position is not self.position
        self.position = position
        layout.kept = {pile: indexes[0] for pile, indexes in lit.items()}
        for pile, (kind, count) in marks.items():
            if kind != "target":
                layout.kept[pile] = len(position.pile(pile)) - count
        if moved:
            self._free = layout.free_places(position)
        flights: list[Flight] = []
        flip = deal and not start.rules.face_up if fresh else True
        drawn, free, opened = self._drawn, self._free, layout.opened
        for pile in self._piles:
            mark, named = marks.get(pile, _UNMARKED), lit.get(pile, ())
            # A stock's name depends on the pass, and an empty one's on the waste.
            more = (position.redeals, not position.waste) if pile == "s" else pile in free
            state = (
                position.pile(pile),
                position.face_down(pile),
                mark,
                named,
                pile == opened,
                more,
            )
            if state != drawn.get(pile):
                drawn[pile] = state
                self._draw_pile(pile, state, flights, fresh=fresh, flip=flip)
        dom.set_shown("scrim", bool(opened))
        if layout.piles_overlap:
            draw_shape(position, layout, turn_is_hinted=marks.get("s") == ("hinted", 0))
            if moved:
                move_stop(self.slots, layout, free)
        if fresh and deal:
            self._deal_out(flights)
        elif resized and (fresh or (layout.width, layout.height) != self._size):
            for element, place, _ in flights:
                element.move(place, _AT_ONCE)
        else:
            self._fly(flights)
        self._size = (layout.width, layout.height)

    @property
    def first_stop(self) -> str:
        """The first column, or the first free card."""
        return self._free[0] if self._free else self._drawing.usual_stop

    def is_folded(self, pile: str, index: int) -> bool:
        return index in self._folded.get(pile, ())

    def open_fold(self, pile: str) -> None:
        """Spread a column out at the next `draw`; with "", put it back."""
        if self._start is not None:
            self.layout.opened = pile

    def _take_deal(self, start: Position) -> None:
        names = self._piles = pile_names(start.rules)
        self.cards.assign([card for pile in names for card in start.pile(pile)])
        if self._start is None or self._start.rules is not start.rules:
            self._make_slots(start, names)
        self._start = start

    def _make_slots(self, start: Position, names: list[str]) -> None:
        rules = start.rules
        self._drawing = ShapeDrawing() if rules.shape else ColumnDrawing()
        markup = []
        for pile in names:
            picture = ""
            if pile[0] == "f" and not (rules.whole_runs_home or rules.has_discard):
                picture = f'<svg aria-hidden="true"><use href="#suit-{SUITS[int(pile[1])]}"/></svg>'
            elif pile == "f0":
                picture = '<svg class="icon" aria-hidden="true"><use href="#icon-finish"/></svg>'
            elif pile == "s" and rules.draw:
                picture = '<svg class="icon" aria-hidden="true"><use href="#icon-again"/></svg>'
            elif pile[0] == "t" and not rules.shape:
                picture = f'<b class="number" aria-hidden="true">{int(pile[1:]) + 1}</b>'
            kings = " kings-only" if pile[0] == "t" and rules.kings_only else ""
            stop = 0 if pile == "t0" else -1
            markup.append(
                f'<div class="slot{kings}" data-slot="{pile}" role="button" tabindex="{stop}">'
                f"{picture}</div>"
            )
        dom.set_attribute("table data-shape", rules.shape)
        parent = dom.element("slots")
        had_focus = parent.contains(dom.document.activeElement)
        parent.innerHTML = "".join(markup)
        nodes = parent.children
        self.slots = {pile: nodes.item(i) for i, pile in enumerate(names)}
        if "w" in self.slots:
            self.slots["w"].setAttribute("data-name", capital(say("pile.waste")))
        if had_focus:
            self.slots["t0"].focus()

    def _place_slots(self, layout: Layout) -> None:
        self.layout = layout
        self._drawn = {}
        width, height = layout.width, layout.height
        if dom.differs("table", "size", (width, height, layout.hand_scale)):
            stretch = max(1, height / width / ASPECT)
            self.node.style.cssText = (
                f"--w:{width}px;--h:{height}px;--stretch:{stretch:.3f};--hand:{layout.hand_scale};"
                f"--head:{layout.head}px"
            )
        dom.set_shown("covered", layout.piles_overlap)
        dom.set_shown("turn", layout.turn is not None)
        room = f"--hand-row:{layout.hand_row:.0f}px;--aside:{layout.aside:.0f}px"
        if dom.differs("dock", "room", room):
            dom.element("dock").style.cssText = room
        dom.set_attribute("table data-face", layout.face)
        for pile, (x, y) in layout.slots.items():
            self.slots[pile].style.cssText = f"transform:translate({x}px,{y}px)"

    def _draw_pile(
        self, pile: str, state: PileState, flights: list[Flight], *, fresh: bool, flip: bool
    ) -> None:
        position, layout = self.position, self.layout
        cards, down, mark, named, rising, _ = state
        in_column = pile[0] == "t"
        if in_column:
            spots, self._folded[pile] = column_places(position, pile, layout)
        else:
            spots = places(position, pile, layout)
        folded = self._folded.get(pile, ())
        if rising:
            self._layer += 1
            dom.element("scrim").style.zIndex = self._layer
        last = len(cards) - 1
        marked_from = len(cards) - mark[1]
        dim_until = self._drawing.dimmed(position, pile, len(cards), self._free)
        lit = [spots[i] for i in named if i <= last]  # by spot, so a fold lights up for its cards
        resumed = fresh and pile[0] in "sf"
        element_of = self.cards.of
        for i, card in enumerate(cards):
            element, spot = element_of[card], spots[i]
            if i >= marked_from:
                marks = " " + mark[0] + (" further" if i > marked_from else "")
            elif i < last and spots[i + 1] == spot:
                # Half of Spider's cards can lie out of sight, and painting them delays a start.
                marks = " buried unpainted" if resumed and i < last - 1 else " buried"
            else:
                marks = " dim" if down <= i < dim_until else ""
            if i in folded and i + 1 not in folded:
                marks += " fold"
                element.node.setAttribute("data-fold", spots.count(spot))
            elif down <= i < last and not (i == marked_from - 1 and mark[0] == "held"):
                beneath = spots[i + 1][0] == spot[0]
                if in_column and beneath:
                    marks += " covered"
                elif pile == "w" and not beneath:
                    marks += " fanned"
            if lit and spot in lit and (i == last or spots[i + 1] != spot):
                marks += " lit"
            element.show(card if i >= down else 0, marks, flip=flip, afresh=fresh)
            source = element.pile
            # Whatever lies on a card that has risen must rise too.
            rising = rising or element.place is None or source != pile or element.index != i
            if rising and not (pile == layout.opened and i < down):
                self._layer = element.layer = self._layer + 1
                element.belong(pile, i)
            if rising or element.place != spot:
                turn = self._drawing.turn_home(card, source, pile, i) if source != pile else 0
                flights.append((element, spot, turn or -(source == "s" and in_column)))
        self._describe_slot(pile, spots, targeted=bool(mark[1]) and not cards)

    def _describe_slot(self, pile: str, spots: list[Point], *, targeted: bool) -> None:
        slot, (x, y) = self.slots[pile], self.layout.slots[pile]
        slot.setAttribute("aria-label", read_pile(self.position, pile))
        slot.classList.toggle("target", targeted)
        if self.layout.is_spare(pile):
            slot.classList.toggle("spare", pile not in self._free if pile[0] == "t" else not spots)
        elif pile == "s" and self.position.rules.passes:
            icon = "#icon-close" if self.position.is_last_pass() else "#icon-again"
            slot.querySelector("use").setAttribute("href", icon)
        right, down = spots[-1] if spots else (x, y)
        if pile == "w":
            slot.style.setProperty("--right", f"{right - x}px")
        if pile == "w" or pile[0] == "t":
            slot.style.setProperty("--down", f"{down - y}px")

    def _fly(self, flights: list[Flight]) -> None:
        """Cards go home one after another, lowest first, and a row is dealt from left to right."""
        homing = sorted([(order, i) for i, (_, _, order) in enumerate(flights) if order > 0])
        dealing = sorted([(spot[0], i) for i, (_, spot, order) in enumerate(flights) if order < 0])
        delays = {i: n * 0.14 for n, (_, i) in enumerate(dealing)}
        gap = min(0.4, 7 / max(1, len(homing)))
        delays.update({i: n * gap for n, (_, i) in enumerate(homing)})
        for i, (element, place, _) in enumerate(flights):
            element.move(place, "transition-delay:" + after(delays[i]) if delays.get(i) else "")
        if flights:
            self.settles = len(homing) * gap + 1

    def _deal_out(self, flights: list[Flight]) -> None:
        layout = self.layout
        x, y = layout.slots.get("s") or layout.slots["f0"]
        # Two names in turn, since an animation restarts only when its name changes.
        self._deals += 1
        name = "deal" if self._deals % 2 else "deal-again"
        dom.set_attribute("cards class", name)
        row = len(layout.rules.columns) if self._drawing.deals_by_row else 0
        for element, place, _ in flights:
            timing = _AT_ONCE
            if element.pile != "s":
                turn = element.index * row + int(element.pile[1:] or 0)
                timing += (
                    f";--deck:translate({x}px,{y}px);--lands:{after(turn * 0.06 + 1.2)};"
                    f"animation:{name} {after(1.2)} ease-out {after(turn * 0.06)} backwards,"
                    f"{name}-wait {after(turn * 0.06)}"
                )
            element.move(place, timing)

    def lift(self, pile: str, count: int) -> list[CardElement]:
        """Raise the top cards of a pile for dragging. The next `draw` puts them back in place."""
        held = [self.cards.of[card] for card in self.position.pile(pile)[-count:]]
        for element in held:
            self._layer = element.layer = self._layer + 1
            element.move(element.place or (0, 0), _AT_ONCE)
        return held

    def let_go(self, pile: str, held: list[CardElement]) -> None:
        self._drawn.pop(pile, None)
        for element in held:
            element.place = None

    def stop_celebrating(self) -> None:
        dom.set_attribute("table class", "")

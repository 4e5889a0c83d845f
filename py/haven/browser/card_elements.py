"""One permanent element for each physical card."""

from typing import Any, TypeAlias

from haven.browser import dom
from haven.engine.cards import card_text
from haven.table.measures import FACES

Drawings: TypeAlias = "tuple[str, str]"  # how the address of a face starts, and that of the back

_MARKUP = '<div class="card"><svg viewBox="0 0 100 140"><use/></svg><i></i></div>'
# Each call into JavaScript is slow, and a deal writes a hundred cards.
_set_face = dom.guarded("a.dataset.card = b, a.firstChild.firstChild.setAttribute('href', c)")
_set_pile = dom.guarded("a.dataset.pile = b, a.dataset.index = c")
_set_style = dom.guarded("a.style.cssText = b")


class CardElement:
    """Remembers what it shows, and writes only what differs."""

    def __init__(self, node: Any, drawings: Drawings) -> None:
        self.node = node
        self._drawings = drawings
        self._face = -1  # the card shown, or 0 for the back
        self._classes = "card"
        self.turned = False  # came face up in play, which CSS shows as a flip
        self.pile = ""
        self.index = -1
        self.place: tuple[float, float] | None = None  # None while it is out of place
        self.layer = 0

    def show(self, face: int, marks: str, *, flip: bool, afresh: bool) -> None:
        """A face-down card leaves no trace of its identity in the DOM."""
        if face != self._face or afresh:
            self.turned = flip and face != 0
            self._face = face
            self._write_face()
        classes = ("card turned" if self.turned else "card") + marks
        if classes != self._classes:
            self._classes = self.node.className = classes

    def use(self, drawings: Drawings) -> None:
        self._drawings = drawings
        if self._face >= 0:
            self._write_face()

    def _write_face(self) -> None:
        faces, back = self._drawings
        text = card_text(self._face) if self._face else "#"
        _set_face(self.node, text, faces + text if self._face else back)

    def belong(self, pile: str, index: int) -> None:
        if pile != self.pile or index != self.index:
            self.pile, self.index = pile, index
            _set_pile(self.node, pile, index)

    def move(self, place: tuple[float, float], timing: str) -> None:
        x, y = self.place = place
        _set_style(self.node, f"transform:translate({x}px,{y}px);z-index:{self.layer};{timing}")


class CardElements:
    """Elements are handed out by place in the deal, so their order tells nothing."""

    def __init__(self) -> None:
        # It joins the page with its first cards, since PyScript searches each node that is added.
        self._parent = dom.document.createElement("div")
        self._all: list[CardElement] = []
        self._attached = 0
        self._drawings = ("", "")
        self.of: dict[int, CardElement] = {}

    def choose_drawings(self, face: str, back: str) -> None:
        """By the layout's face and the setting of the back. Call it before the first `assign`."""
        drawings = ("#full-" if face == FACES[0] else "#compact-", "#back-" + back)
        if drawings != self._drawings:
            self._drawings = drawings
            for element in self._all:
                element.use(drawings)

    def assign(self, cards: list[int]) -> None:
        wanted, parent = len(cards), self._parent
        for element in self._all[self._attached : wanted]:
            parent.append(element.node)
        for element in self._all[wanted : self._attached]:
            element.node.remove()
        if wanted > len(self._all):
            parent.insertAdjacentHTML("beforeend", _MARKUP * (wanted - len(self._all)))
            nodes = parent.children
            for i in range(len(self._all), wanted):
                self._all.append(CardElement(nodes.item(i), self._drawings))
        if not self._attached:
            dom.element("cards").append(parent)
        self._attached = wanted
        self.of = dict(zip(cards, self._all))
        for element in self._all:
            element.place = None

"""A game's layout at a glance: a small, self-contained picture of a real deal."""

from markupsafe import Markup

from haven.engine.cards import SUITS, is_red, suit_of
from haven.engine.deal import deal
from haven.engine.position import Position, pile_names
from haven.engine.rules import VARIANTS, Rules
from haven.site.pages.shapes import suit_path
from haven.site.pages.spread import (
    Box,
    cover_top,
    shown_cards,
    slot,
    slot_suit,
    table_height,
    table_width,
)
from haven.site.templates import render

_BORDER = 40
_ROUNDING = 16  # a round-jointed stroke this wide gives a plain rectangle a card's corners
_GAP = 6


def thumbnail(rules: Rules) -> Markup:
    """A deal as a 4:3 `<svg class="game-picture">`, hidden from screen readers."""
    # Games that share their deal numbers would otherwise share their picture.
    position = deal(rules, 1 + VARIANTS.index(rules))
    paths: dict[str, str] = {}
    for pile in pile_names(rules):
        for layer, data in _pile(position, pile):
            paths[layer] = paths.get(layer, "") + data

    width = max(table_width(position), table_height(position) * 4 / 3) + 2 * _BORDER
    width = 4 * round(width / 4)
    height = width * 3 // 4
    left = round((table_width(position) - width) / 2)
    top = round((table_height(position) - height) / 2)
    frame = {"left": left, "top": top, "width": width, "height": height}
    return render("art/thumbnail.svg", paths=paths, rounding=_ROUNDING, **frame)


def _pile(position: Position, pile: str) -> list[tuple[str, str]]:
    """Layers and their path data. A covered card is drawn only as far as it shows."""
    boxes = shown_cards(position, pile)
    if not boxes:
        empty = slot(position, pile)
        parts = [("slot", _block(empty, empty.height))]
        if suit := slot_suit(position, pile):
            parts.append(("sign", _suit(suit, empty, 0.5)))
        return parts
    parts = []
    for index, box in boxes.items():
        card, cover = position.pile(pile)[index], cover_top(position, pile, index)
        height = cover - box.y - _GAP if cover else box.height
        if index < position.face_down(pile):
            thin = height < _ROUNDING
            parts.append(
                ("strip", _bar(box, 3, 0, height)) if thin else ("back", _block(box, height))
            )
        else:
            sign = _bar(box, 32, 15, 13) if cover else _suit(SUITS[suit_of(card)], box, 0.62)
            parts += [("face", _block(box, height)), ("red" if is_red(card) else "black", sign)]
    return parts


def _bar(box: Box, side: float, top: float, height: float) -> str:
    """A rectangle across a card, `side` in from each edge and `top` down."""
    across = round(box.width - 2 * side)
    return f"M{box.x + side:.0f} {box.y + top:.0f}h{across}v{height:.0f}h-{across}z"


def _block(box: Box, height: float) -> str:
    return _bar(box, _ROUNDING / 2 + 2, _ROUNDING / 2, height - _ROUNDING)


def _suit(suit: str, box: Box, share: float) -> str:
    return suit_path(suit, box.x + box.width / 2, box.y + box.height / 2, box.width * share)

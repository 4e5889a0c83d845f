"""The pictures of Learn to play. A text names a position, and the engine plays it out.

    <position game="easthaven" deal="12" moves="t0>t4 deal" arrows="t3>t5x2" marks="AH s"
      alt="What the picture shows">The caption.</position>

`moves` lead from the deal to the position. `arrows` are the next moves, numbered if there are
several; the cards they carry get a ring, as do both of a pair.
`marks` are further cards, or piles, to ring. All three may be left out.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from markupsafe import Markup

from haven.engine.cards import card_text
from haven.engine.deal import deal, parse_number
from haven.engine.moves import COLUMNS, Move, Refusal, play, source_pile
from haven.engine.notation import parse_line
from haven.engine.position import Position, pile_names
from haven.engine.rules import find_rules
from haven.i18n.errors import describe
from haven.site.errors import SiteError
from haven.site.pages.arrows import trace_arrows
from haven.site.pages.shapes import numbers
from haven.site.pages.spread import (
    Box,
    cover_top,
    has_slot,
    shown_cards,
    slot,
    slot_suit,
    spread_of,
    table_height,
    table_width,
)
from haven.site.templates import render

POSITION_TAG = re.compile(r'<position((?:\s+\w+="[^"]*")+)\s*>(.*?)</position>', re.DOTALL)


Ring = tuple[str, range]  # a pile, and the indexes of cards in it


class Scene(NamedTuple):
    """A position, after so many `moves` of a numbered deal."""

    position: Position
    seen: set[int]  # the cards that have been on the waste
    number: int
    moves: int


class _Pile(NamedTuple):
    cards: list[tuple[str, Box]]  # each symbol that shows, and where
    slot: Box | None
    suit: str | None


def draw_figures(text: str) -> Markup:
    """This HTML with each `<position>` drawn. Raises `SiteError` for one that cannot happen."""
    return Markup(POSITION_TAG.sub(lambda tag: _figure(tag_fields(tag[1]), tag[2]), text))


def tag_fields(attributes: str) -> dict[str, str]:
    pairs = re.findall(r'(\w+)="([^"]*)"', attributes)
    return {name: " ".join(value.split()) for name, value in pairs}


@contextmanager
def naming_faults(what: str, fields: dict[str, str]) -> Iterator[None]:
    """Turns whatever is wrong with a tag into a `SiteError` that names it."""
    try:
        yield
    except (KeyError, ValueError, Refusal) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else describe(error)
        named = f"{fields.get('game', 'a game')} deal {fields.get('deal', '?')}"
        raise SiteError(f"The {what} of {named} cannot be drawn: {cause}") from error


def scene_of(fields: dict[str, str]) -> Scene:
    number, moves = parse_number(fields["deal"]), parse_line(fields.get("moves", ""))
    position, seen = deal(find_rules(fields["game"]), number), set[int]()
    for move in moves:
        position = play(position, move)
        seen.update(position.waste)
    return Scene(position, seen, number, len(moves))


def draw_scene(
    scene: Scene,
    alt: str,
    caption: Markup,
    *,
    arrows: list[Move],
    rings: list[Ring],
    worse: list[Move],
    numbered: bool = False,
) -> str:
    """`worse` has a move to cross out, or none. Columns may be `numbered`."""
    position = scene.position
    height = table_height(position) + (spread_of(position).arrow_room if arrows + worse else 0)
    return render(
        "learn/figure.html",
        alt=alt,
        size=numbers(table_width(position), height),
        piles=[_pile(position, pile) for pile in pile_names(position.rules)],
        numbered=[slot(position, pile) for pile in COLUMNS[: len(position.columns) * numbered]],
        veils=_veils(position, arrows + worse, rings),
        rings=[_extent(position, pile, cards) for pile, cards in rings],
        arrows=trace_arrows(position, arrows),
        worse=trace_arrows(position, worse),
        caption=caption,
        rules=position.rules,
        number=scene.number,
        moves=scene.moves,
    ).strip()


def _figure(fields: dict[str, str], caption: str) -> str:
    with naming_faults("picture", fields):
        scene, arrows = scene_of(fields), parse_line(fields.get("arrows", ""))
        marks = [it for mark in fields.get("marks", "").split() for it in marked(scene, mark)]
        rings, text = marks + _carried(scene.position, arrows), Markup(caption.strip())
        return draw_scene(scene, fields["alt"], text, arrows=arrows, rings=rings, worse=[])


def _pile(position: Position, pile: str) -> _Pile:
    cards = [
        ("back" if index < position.face_down(pile) else card_text(position.pile(pile)[index]), at)
        for index, at in shown_cards(position, pile).items()
    ]
    outline = slot(position, pile) if has_slot(position, pile) else None
    return _Pile(cards, outline, slot_suit(position, pile))


def _carried(position: Position, arrows: list[Move]) -> list[Ring]:
    rings = []
    left = {pile: len(position.pile(pile)) for pile in pile_names(position.rules)}
    for move in arrows:
        for pile in filter(None, (source_pile(move.source), move.mate)):
            rings.append((pile, range(left[pile] - move.count, left[pile])))
            left[pile] -= move.count
    return rings


def marked(scene: Scene, mark: str) -> list[Ring]:
    """A pile by its name, or the cards that show a face."""
    position = scene.position
    piles = pile_names(position.rules)
    if mark in piles:
        return [(mark, range(len(position.pile(mark))))]
    found = [
        (pile, range(index, index + 1))
        for pile in piles
        for index in shown_cards(position, pile)
        if index >= position.face_down(pile) and card_text(position.pile(pile)[index]) == mark
    ]
    if not found:
        raise ValueError(f"'{mark}' is neither a pile nor a card that shows")
    return found


def _extent(position: Position, pile: str, cards: range) -> tuple[Box, float]:
    """The corner and height of what shows of these cards, or of the pile's slot if none does."""
    shown = shown_cards(position, pile)
    boxes = [shown[index] for index in cards if index in shown] or [slot(position, pile)]
    cover = cover_top(position, pile, cards.stop - 1)
    return boxes[0], (cover or boxes[-1].y + boxes[-1].height) - boxes[0].y


def _veils(position: Position, arrows: list[Move], rings: list[Ring]) -> list[tuple[Box, float]]:
    """An arrow is lost among many open cards, so the columns that play no part are shaded."""
    involved = {pile for pile, _ in rings} | {it for by in arrows for it in (by.source, by.target)}
    columns = [pile for pile in pile_names(position.rules) if pile[0] == "t"]
    if not (position.rules.face_up or position.rules.shown > 1) or involved.isdisjoint(columns):
        return []
    idle = [pile for pile in columns if pile not in involved and position.pile(pile)]
    return [_extent(position, pile, range(len(position.pile(pile)))) for pile in idle]

"""Which cards stand out: those in hand or hinted, where they may go, and those that are named."""

from typing import TypeAlias

from haven.app.selection import is_deal, source_of
from haven.app.state import App
from haven.coach.destinations import targets
from haven.engine.cards import suit_of
from haven.engine.moves import DEAL, source_pile
from haven.engine.position import Position

Marks: TypeAlias = "dict[str, tuple[str, int]]"  # a pile's mark, and how many of its cards get it
Lit: TypeAlias = "dict[str, list[int]]"  # by pile, the indexes of the cards that a reason names

_MATE = "hinted mate"


def marks(app: App, dragging: tuple[str, int] | None = None) -> Marks:
    """`dragging` is a pile and a count."""
    position = app.position
    if asked := app.mode.asked_pile():
        return {asked: ("target", 1)}
    selection = (source_of(dragging[0]), dragging[1]) if dragging else app.mode.selection
    if selection is not None:
        source, count = selection
        mark = "held" if dragging else "selected"
        return _route(position, source, count, mark, targets(position, source, count))
    move = app.mode.hint
    if move is None:
        return {}
    if move == DEAL:
        return {"s": ("hinted", int(is_deal(position, "s", 1)))}  # or else its button
    if move.mate:
        return {move.source: ("hinted", 1), move.mate: (_MATE, 1)}
    return _route(position, move.source, move.count, "hinted", [move.target])


def lit_cards(app: App) -> Lit:
    why = app.mode.why
    lit: Lit = {}
    for pile, index in why.places if why else ():
        lit[pile] = lit.get(pile, []) + [index]
    return lit


def hinted_route(marked: Marks) -> tuple[str, int, str] | None:
    """A hint's source pile, count and target pile, which is empty for a deal."""
    piles = {mark: (pile, count) for pile, (mark, count) in marked.items()}
    target = piles.get("target") or piles.get(_MATE) or ("", 0)
    return piles["hinted"] + target[:1] if "hinted" in piles else None


def _route(position: Position, source: str, count: int, mark: str, landings: list[str]) -> Marks:
    pile = source_pile(source)
    home = f"f{suit_of(position.pile(pile)[-1]) % (position.rules.foundations or 1)}"
    found = {home if target == "f" else target: ("target", 1) for target in landings}
    found[pile] = (mark, count)
    return found

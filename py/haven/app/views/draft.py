"""A draft as the dialog for entering a position shows it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.app.editor import entry_order
from haven.boards.faults import find_faults, tell_faults
from haven.engine.cards import SUITS, UNSEEN, card_text
from haven.words.catalogue import capital, name_card, say

if TYPE_CHECKING:
    from haven.app.editor import Editor
    from haven.app.view_model import ViewModel

    Chip = tuple[str, str, str, int]

_EVERY_PILE = [f"{kind}{i}" for kind in "tcf" for i in range(10 if kind == "t" else 8)] + ["w", "s"]
# A draft that has only these faults is not wrong, but unfinished.
_UNFINISHED = ("board.lacking", "board.missing", "board.unnamed_t")


def add_draft(view: ViewModel, editor: Editor, *, strict: bool) -> None:
    """A row of `enter-board` is a pile and its chips: text, marks, name and index.

    The text is a card, `?`, or for a gap nothing or its suit.

    Unless `strict`, cards that are still to come are counted, and not blamed.
    """
    draft, faults = editor.draft, find_faults(editor.draft)
    blamed = [fault for fault in faults if strict or fault.code not in _UNFINISHED]
    wrong = {place for fault in blamed for place in fault.places}
    order = entry_order(draft.rules)
    view.rows["enter-board"] = [(pile, _chips(editor, pile, wrong)) for pile in order]
    for pile in _EVERY_PILE:
        view.shown["enter-" + pile] = pile in order
    for group, pile in (("cells", "c0"), ("waste", "w"), ("stock", "s")):
        view.shown["enter-" + group] = pile in order
    view.styles["enter-board"] = f"--columns:{len(draft.rules.columns)}"
    view.texts["enter-stock-count"] = say("holds.cards", count=len(draft.piles.get("s", ())))

    lacking = draft.rules.cards - sum(map(len, draft.piles.values()))
    if blamed and not strict and lacking > 0:
        faults = blamed
    view.texts["enter-error"] = tell_faults(faults, short=True) if blamed else ""
    view.texts["enter-progress"] = "" if blamed else _progress(editor, lacking, ready=not faults)

    view.enabled["enter-undo"] = editor.can_undo
    view.enabled["enter-remove"] = editor.can_remove
    view.enabled["enter-insert"] = editor.can_insert
    view.enabled["enter-turn"] = editor.can_turn
    view.shown["enter-turn"] = editor.can_turn or not draft.rules.face_up
    for suit in SUITS:
        view.shown["enter-unknown-" + suit] = not draft.rules.face_up
        view.enabled["enter-unknown-" + suit] = editor.takes_unknown
    change = editor.stock_to_fit()
    view.shown["enter-rest"] = bool(change) or editor.rest_fits_home()
    if change:
        view.texts["enter-rest"] = say("enter.fit_stock", count=len(draft.piles["s"]) + change)
    else:
        view.texts["enter-rest"] = say("enter.rest_home")


def _progress(editor: Editor, lacking: int, *, ready: bool) -> str:
    if ready:
        unknown = sum([cards.count(UNSEEN) for cards in editor.draft.piles.values()])
        return say("enter.ready_unknown", count=unknown) if unknown else say("enter.ready")
    if editor.pile[0] == "f":
        key = "enter.next_run" if editor.draft.rules.whole_runs_home else "enter.next_home"
    elif editor.draft.rules.face_up and lacking == editor.draft.rules.cards and editor.pile == "t0":
        return say("enter.first")
    else:
        key = "enter.replace" if editor.selected else "enter.next"
    told = capital(say(key, pile=_name(editor, editor.pile)))
    return told + " " + say("enter.to_go", count=lacking) if lacking > 0 else told


def _name(editor: Editor, pile: str) -> str:
    if pile[0] in "sw":
        return say("pile.stock" if pile == "s" else "pile.waste")
    if pile[0] == "f" and not editor.draft.rules.whole_runs_home:
        return say("pile.suit_foundation", suit=say("suit." + SUITS[int(pile[1:])]))
    key = {"t": "pile.column", "c": "pile.cell", "f": "pile.numbered_foundation"}[pile[0]]
    return say(key, number=int(pile[1:]) + 1)


def _chips(editor: Editor, pile: str, wrong: set[tuple[str, int]]) -> list[Chip]:
    """Its cards, the gap at its end, and the one at the cursor."""
    cards, name, whole = editor.cards(pile), _name(editor, pile), editor.draft.piles[pile]
    down = editor.draft.hidden[int(pile[1:])] if pile[0] == "t" else 0
    at = editor.index if pile == editor.pile else -1
    chips = []
    for i, card in enumerate(cards):
        places = range(len(whole)) if pile[0] == "f" else [len(cards) - 1 - i if pile == "s" else i]
        faulty = any((pile, place) in wrong for place in places)
        told = say("enter.unknown") if card == UNSEEN else name_card(card)
        told = say("enter.face_down", name=told) if i < down else told
        told = say("enter.faulty", name=told) if faulty else told
        marks = " down" * (i < down) + " wrong" * faulty + " cursor" * (i == at and editor.selected)
        text = "?" if card == UNSEEN else card_text(card)
        chips.append((text, marks, capital(say("holds.pile", pile=name, contents=told)), i))
    if pile[0] in "tsw" or not cards:
        marks = " cursor" * (at == len(cards))
        is_suits = pile[0] == "f" and not editor.draft.rules.whole_runs_home
        chips.append(
            (
                SUITS[int(pile[1:])] if is_suits else "",
                marks,
                say("enter.add", pile=name),
                len(cards),
            )
        )
    if 0 <= at < len(cards) and not editor.selected:
        chips.insert(at, ("", " cursor", say("enter.insert", pile=name), at))
    return chips

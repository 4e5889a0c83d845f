"""What keeps a draft from being played, and one sentence that says so."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.engine.cards import KING, SUITS, UNSEEN, make_card, suit_of
from haven.engine.position import pile_names
from haven.words.catalogue import capital, listed, name_card, say, short_card

if TYPE_CHECKING:
    from typing import Any

    from haven.boards.draft import Draft

    Place = tuple[str, int]

_MOST_TOLD = 3  # faults in a sentence, and cards in a fault


class Fault:
    """`code` is a key of `haven.words`. `places` are the cards to blame, by pile and index."""

    def __init__(self, code: str, places: list[Place], **arguments: Any) -> None:
        self.code = code
        self.places = places
        self.arguments = arguments  # `cards` holds faces


def find_faults(draft: Draft) -> list[Fault]:
    """Empty exactly when the draft can be played. A fault in the number of cards comes last."""
    rules = draft.rules
    places: dict[int, list[Place]] = {}
    faults = []
    for name in pile_names(rules):
        faults += _pile_faults(draft, name)
        for i, face in enumerate(draft.piles[name]):
            places.setdefault(face, []).append((name, i))
    unknown = places.pop(UNSEEN, [])
    copies = rules.foundations // len(rules.suits)
    for face in sorted(places):
        found = places[face]
        if SUITS[suit_of(face)] not in rules.suits:
            faults.append(Fault("board.foreign", found, cards=[face], game=rules.title))
        elif len(found) > copies:
            code = "board.twice" if len(found) == 2 else "board.too_often"
            code = code if copies == 1 else "board.too_many_copies"
            faults.append(Fault(code, found, cards=[face], count=len(found), copies=copies))
    left = draft.left()
    lacking = rules.cards - sum(map(len, draft.piles.values()))
    if len(unknown) > len(left):
        faults.append(Fault("board.spare_unknown", unknown, count=len(unknown) - len(left)))
    elif left and not unknown:
        code = "board.missing" if len(left) <= _MOST_TOLD else "board.lacking"
        faults.append(Fault(code, [], cards=left, count=len(left)))
    elif lacking > 0:  # Any of those left may be among the unknown ones.
        faults.append(Fault("board.lacking", [], cards=[], count=lacking))
    turned = [(name, i) for name in "sw" for i in range(len(draft.piles.get(name, [])))]
    most = rules.cards - sum(rules.columns)
    if len(turned) > most and not faults:
        code = "board.big_stock_and_waste" if rules.draw else "board.big_stock"
        faults.append(Fault(code, turned[most:], count=len(turned), most=most))
    return faults


def _pile_faults(draft: Draft, name: str) -> list[Fault]:
    rules, cards, kind = draft.rules, draft.piles[name], name[0]
    if kind == "s" or not cards:
        return []
    number = int(name[1:] or 0)
    whole = [(name, i) for i in range(len(cards))]
    if kind == "f":
        suit = suit_of(cards[0]) if rules.whole_runs_home else number
        height = KING if rules.whole_runs_home else min(len(cards), KING)
        if cards == [make_card(rank + 1, suit) for rank in range(height)]:
            return []
        return [Fault("board.part_run" if rules.whole_runs_home else "board.bad_home", whole)]
    if kind == "c" and len(cards) > 1:
        return [Fault("board.full_cell", whole, number=number + 1)]
    down = min(draft.hidden[number], len(cards) - 1) if kind == "t" else 0
    if down and rules.face_up:
        return [Fault("board.all_face_up", whole[:down], game=rules.name, number=number + 1)]
    shown = [place for place in whole[down:] if cards[place[1]] == UNSEEN]
    return [Fault("board.unnamed_" + kind, shown, number=number + 1)] if shown else []


def tell_faults(faults: list[Fault], *, short: bool) -> str:
    """One sentence, which only counts the faults that would make it long."""
    told = faults if len(faults) <= _MOST_TOLD else [faults[0], faults[-1]]
    clauses = []
    for fault in told:
        cards = fault.arguments.get("cards", [])[:_MOST_TOLD]
        names = [
            say("board.the", name=short_card(card) if short else name_card(card)) for card in cards
        ]
        clauses.append(say(fault.code, names=joined(names, "board.and"), **fault.arguments))
    if len(told) < len(faults):
        clauses.append(say("board.more_faults", count=len(faults) - len(told)))
    return capital(say("board.sentence", clauses=joined(clauses, "board.and_also")))


def joined(items: list[str], key: str) -> str:
    """A list whose last item is joined on by the phrase `key`."""
    return say(key, first=listed(items[:-1]), last=items[-1]) if items[1:] else "".join(items)

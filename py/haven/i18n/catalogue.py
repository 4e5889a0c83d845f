"""Looks a sentence up, and fills in its parameters."""

import json
from typing import Any, Callable

from haven.engine.cards import RANKS, SUITS, face_of, rank_of, suit_of

with open(__file__.rpartition("catalogue.")[0] + "en.json", "rb") as _file:
    CATALOGUE: dict[str, Any] = json.loads(_file.read())
_card_names: dict[int, str] = {}


def say(key: str, **arguments: Any) -> str:
    """`count` chooses between plural forms, and a name that ends in `card` holds a card."""
    return _filled(key, arguments, name_card)


def say_short(key: str, **arguments: Any) -> str:
    """The same, with each card as `10♥`."""
    return _filled(key, arguments, short_card)


def _filled(key: str, arguments: dict[str, Any], write_card: Callable[[int], str]) -> str:
    entry = CATALOGUE[key]
    text: str = entry if isinstance(entry, str) else entry[_plural_form(arguments["count"])]
    if not arguments:
        return text
    for name in arguments:
        if name.endswith("card"):
            told, column = write_card(arguments[name]), arguments.get(name + "_column")
            arguments[name] = say("card.in_column", name=told, column=column) if column else told
    return text.format(**arguments)


def _plural_form(count: int) -> str:
    return "one" if count == 1 else "other"


def name_card(card: int) -> str:
    """`seven of hearts`."""
    face = face_of(card)
    if face not in _card_names:
        rank, suit = say("rank." + RANKS[rank_of(card) - 1]), say("suit." + SUITS[suit_of(card)])
        _card_names[face] = say("card.name", rank=rank, suit=suit)
    return _card_names[face]


def short_card(card: int) -> str:
    """`10♥`."""
    return RANKS[rank_of(card) - 1].replace("T", "10") + say("card.sign_" + SUITS[suit_of(card)])


def listed(items: list[str]) -> str:
    return say("list.separator").join(items)


def capital(text: str) -> str:
    """A phrase as it stands at the start of a sentence."""
    return text[:1].upper() + text[1:]

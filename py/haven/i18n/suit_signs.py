"""Finds the cards that a text writes with a suit's sign, so that each can have its colour."""

from haven.engine.cards import RANKS, SUITS
from haven.i18n.catalogue import say


def spell_out(written: str, suit: str) -> str:
    """`ten of hearts`, for `10♥` and its suit's letter. A sign alone is the suit's name."""
    rank, name = written.replace(say("card.sign_" + suit), ""), say("suit." + suit)
    return (
        say("card.name", rank=say("rank." + rank.replace("10", "T")), suit=name) if rank else name
    )


def split_at_cards(text: str) -> list[tuple[str, str]]:
    """The text in parts. A card such as `10♥` comes with its suit's letter, the rest with none."""
    parts = [(text, "")]
    for suit in SUITS:
        sign, found = say("card.sign_" + suit), []
        for part, its_suit in parts:
            pieces = part.split(sign)
            for piece in pieces[:-1]:
                rank = "10" if piece.endswith("10") else piece[-1:] if piece[-1:] in RANKS else ""
                found += [(piece[: len(piece) - len(rank)], ""), (rank + sign, suit)]
            found.append((pieces[-1], its_suit))
        parts = [part for part in found if part[0]]
    return parts

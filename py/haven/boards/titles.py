"""Games by name: those that a title names, and some in a sentence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.boards.faults import joined
from haven.engine.rules import VARIANTS
from haven.words.catalogue import say

if TYPE_CHECKING:
    from haven.engine.rules import Rules

_SAME = {"one": "1", "two": "2", "three": "3", "four": "4", "8": "eight", "turn": "draw"}
# After `2 cells`, these tell how the game stands and not which it is.
_STATES = ("free", "open", "empty", "left", "used", "full", "filled", "taken", "are", "in")


def titled_games(title: list[str]) -> list[Rules]:
    """The variants that some words name.

    Without a level, that is the game's plain variant, or all its levels if it has none.
    """
    words = [_SAME.get(word, word) for each in title for word in each.replace("-", "_").split("_")]
    pairs = zip(words, words[1:], words[2:] + [""])
    found = set(words + [a + b for a, b, c in pairs if b[:4] != "cell" or c not in _STATES])
    found |= {word + "s" for word in found if word.endswith(("suit", "2cell", "3cell"))}
    games = [
        rules
        for rules in VARIANTS
        if rules.id in words or rules.name.lower().replace("'", "").replace(" ", "") in found
    ]
    levels = [e for e in games if e.level and (e.id in words or e.level.replace(" ", "") in found)]
    plain = [each.name for each in games if not each.level]
    return [
        each
        for each in games
        if each in levels
        or not (levels or each.name in plain if each.level else _has_namesake(each, levels))
    ]


def _has_namesake(rules: Rules, others: list[Rules]) -> bool:
    return any(each.name == rules.name for each in others)


def either(variants: list[Rules]) -> str:
    """`Vegas or FreeCell (3 cells or 2 cells)`, with no level where any of a game's will do."""
    names: list[str] = []
    told = []
    for rules in VARIANTS:
        if rules in variants and rules.name not in names:
            names.append(rules.name)
            game = [each for each in VARIANTS if each.name == rules.name]
            levels = [each.level for each in game if each in variants]
            if "" in levels or len(levels) == len(game):
                told.append(rules.name)
            else:
                told.append(say("board.level", game=rules.name, levels=joined(levels, "board.or")))
    return joined(told, "board.or")

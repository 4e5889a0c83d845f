"""The fields of a record, under whatever spelling they were given."""

import re
from typing import Any

from haven.engine.cards import NotationError

_OF_A_RECORD = ("game", "id", "position", "line", "verdict", "notation")
_OF_A_POSITION = ("tableau", "cells", "stock", "waste", "foundations", "pass")
_BLANKS = re.compile("[\\s\u200b\ufeff]")


class JsonObject(dict[str, Any]):
    """An `object_pairs_hook` that also keeps the fields which a repeated name would hide."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def plain(word: str) -> str:
    """In lower case and without spaces."""
    return _BLANKS.sub("", word).lower()


def known_fields(given: JsonObject, names: tuple[str, ...] = _OF_A_RECORD) -> dict[str, Any]:
    """The fields that mean something, by their proper names.

    Raises `NotationError` if one is given twice, with different values.
    """
    fields: dict[str, Any] = {}
    spellings: dict[str, str] = {}
    for spelling, value in given.pairs:
        name = plain(spelling)
        if name not in names:
            continue
        if name == "position" and isinstance(value, JsonObject):
            value = known_fields(value, _OF_A_POSITION)
        first = spellings.setdefault(name, spelling)
        if fields.setdefault(name, value) not in [value]:  # unlike !=, this lets a NaN be itself
            raise NotationError(
                f"'{first}' is given again as '{spelling}', with another value; keep one of them"
            )
    return fields

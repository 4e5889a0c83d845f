"""Why a text cannot be read as a board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.words.catalogue import capital, say

if TYPE_CHECKING:
    from typing import Any


class BoardError(ValueError):
    """`str()` is the whole message: the `line`, if there is one, and the `cause`."""

    def __init__(self, code: str, line: int, **arguments: Any) -> None:
        self.code = code
        self.line = line
        self.cause = say(code, **arguments)
        self.ambiguous = code in ("board.rows_or_columns", "board.not_aligned")
        where = say("board.at_line", line=line, cause=self.cause) if line else self.cause
        super().__init__(capital(say("board.sentence", clauses=where)))

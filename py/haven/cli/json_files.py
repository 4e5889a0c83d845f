"""The JSON values in a text. A damaged value never hides the others."""

import json
import re
from collections.abc import Iterable, Iterator

from haven.cli.fields import JsonObject
from haven.engine.cards import NotationError

# Joined files have byte-order marks inside, and old Windows tools end a file with Ctrl-Z.
CONTENT = re.compile("[^\\s\ufeff\x1a]")
_NEXT_VALUE = re.compile(r"^[{\[]", re.MULTILINE)


def arriving_values(arriving: Iterable[str]) -> Iterator[tuple[int, object]]:
    """As `json_values`, but each as soon as its last line has come."""
    lines: list[str] = []
    first = 1
    for line in arriving:
        lines.append(line)
        is_inner = len(lines) > 1 and line[0] in " \t"
        if not (is_inner or _is_unfinished("".join(lines))):
            yield from json_values("".join(lines), first)
            first, lines = first + len(lines), []
    yield from json_values("".join(lines), first)


def _is_unfinished(text: str) -> bool:
    """Whether nothing is wrong with a value but that it has not ended."""
    try:
        json.loads(text)
    except (ValueError, RecursionError) as error:
        return bool(text.strip()) and getattr(error, "pos", 0) >= len(text.rstrip())
    return False


def json_values(text: str, first_line: int = 1) -> Iterator[tuple[int, object]]:
    """Each value, which may span lines, or the `NotationError` in its place, with its line."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    decoder = json.JSONDecoder(object_pairs_hook=JsonObject)
    number, start, end = first_line, 0, 0
    while found := CONTENT.search(text, end):
        number += text.count("\n", start, found.start())
        start = found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            end = _end_of_damage(text, start)
            value = NotationError(_describe(error, text, start, end, first_line))
        if not isinstance(value, dict | list | NotationError):
            end = _end_of_line(text, start)  # One complaint is enough for a line like `1 2 3`.
        yield number, value


def _end_of_line(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end


def _end_of_damage(text: str, start: int) -> int:
    """Where reading resumes: the next line or, past an indented record, the next record."""
    end = _end_of_line(text, start)
    if text[start:end].strip() not in ("{", "["):
        return end
    following = _NEXT_VALUE.search(text, end)
    return following.start() if following else len(text)


def _describe(error: Exception, text: str, start: int, end: int, first_line: int) -> str:
    if text[start] not in "{[":
        return f"'{text[start : min(end, start + 20)]}' does not start a JSON record"
    if not isinstance(error, json.JSONDecodeError):
        return "the record is nested too deeply, or holds too long a number"
    if error.pos >= end or error.msg.startswith("Unterminated"):
        return "the record is not valid JSON: it ends too soon"
    cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    line = first_line + error.lineno - 1
    return f"the record is not valid JSON: {cause} at line {line}, column {error.colno}"

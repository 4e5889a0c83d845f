"""The envelope around everything that is stored: a format version and a checksum."""

import json
from binascii import crc32
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Data: TypeAlias = "dict[str, object]"

FORMAT = 1
_HEAD = '{"format":' + str(FORMAT) + ',"check":"'
_BODY_START = len(_HEAD) + len('00000000","data":')


class NewerFormatError(Exception):
    """Data that a later release wrote. It must be left as it is."""


def checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def wrap(data: Data) -> str:
    body = json.dumps(data)
    return _HEAD + checksum(body) + '","data":' + body + "}"


def unwrap(text: str) -> Data:
    """Raises `NewerFormatError`, or `ValueError` for damaged text."""
    body = text[_BODY_START:-1]
    if text.startswith(_HEAD + checksum(body) + '","data":') and text.endswith("}"):
        return parse_object(body)
    require_known_format(parse_object(text))
    raise ValueError("the checksum does not match")


def is_newer(text: str) -> bool:
    """Whether a later release wrote it. Of this release's own, only the start is read."""
    try:
        if not text.startswith(_HEAD):
            unwrap(text)
    except (NewerFormatError, ValueError) as error:
        return isinstance(error, NewerFormatError)
    return False


def require_known_format(data: Data) -> None:
    if field(data, "format", int) > FORMAT:
        raise NewerFormatError


def parse_object(text: str) -> Data:
    try:
        data = json.loads(text)
    except RuntimeError:  # nested too deeply
        data = None
    if not isinstance(data, dict):
        raise ValueError("not a JSON object")
    return data


def field(data: Data, name: str, kind: type[T]) -> T:
    """A value of the expected type, or `ValueError`."""
    value = data.get(name)
    if not isinstance(value, kind):
        raise ValueError(f"{name} is missing or of the wrong kind")
    return value


def numbers(data: Data, name: str) -> list[int]:
    """A list of them, which may be left out."""
    return [int(value) for value in field(data, name, list)] if name in data else []


def number_field(data: Data, name: str, lowest: int, highest: int) -> int:
    value = field(data, name, int)
    if not lowest <= value <= highest:
        raise ValueError(f"{name} is out of range")
    return value

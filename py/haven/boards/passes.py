"""Which pass through the stock a text gives."""

from __future__ import annotations

from haven.boards.sheet import Pass
from haven.boards.spelling import is_number

_ORDINALS = {"first": 1, "second": 2, "third": 3, "1st": 1, "2nd": 2, "3rd": 3}
_LAST = ("last", "final")
_NUMBERS = {"no": 0, "none": 0, "one": 1, "two": 2, "three": 3}
_REDEALS = ("redeal", "redeals")
_LEFT = ("left", "remaining")


def find_pass(texts: list[str], line: int) -> Pass | None:
    """From words such as `pass 2 of 3`, `second pass`, `last pass` or `redeals left: 1`."""
    texts = [""] + [text for text in texts if text not in (":", "-", "=")] + ["", "", ""]
    for at, text in enumerate(texts):
        if text == "pass" or (text == "time" and texts[at + 1] == "through"):
            before, number = texts[at - 1], _number(texts[at + 1])
            if before in _ORDINALS:
                return Pass(line, _ORDINALS[before])
            if before in _LAST:
                return Pass(line, 0, to_come=True)
            if number >= 0:
                total = _number(texts[at + 2 + (texts[at + 2] == "of")])
                return Pass(line, number, total=max(total, 0))
        elif text in _REDEALS and texts[at + 1] in _LEFT:
            number = _number(texts[at + 2])
            number = number if number >= 0 else _number(texts[at - 1])
            if number >= 0:
                return Pass(line, number, to_come=True)
    return None


def mentions_passes(texts: list[str]) -> bool:
    """Also in words that could be meant two ways, as `redeals: 1` or `round 2`."""
    return any(text in _REDEALS + ("pass", "passes", "round") for text in texts)


def _number(text: str) -> int:
    """-1 for a word that is none."""
    text = text.lstrip("#")
    if is_number(text) and len(text) < 3:
        return int(text)
    return _NUMBERS.get(text, _ORDINALS.get(text, -1))

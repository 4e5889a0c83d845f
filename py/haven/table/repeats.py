"""Which input counts again when it repeats: a double-click's second click, and a held key."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.table.gestures import DOUBLE_TAP_MS

if TYPE_CHECKING:
    from haven.table.gestures import Press

# What a click is on, where it is not on a button with a command.
PILE = "pile"
ROW_STOCK = "row stock"  # a stock that deals to every column

_STEPS = ("undo", "redo", "step", "one-step", "month", "show-month")
_COUNTS_EVERY_CLICK = _STEPS + ("pace", "enter-edit", "enter-unknown", "enter-point", PILE)
_SCATTER = 30  # pixels between the two taps of an unsteady finger


class Echoes:
    """Many players double-click everything. An echo is a further click that asks for nothing."""

    def __init__(self) -> None:
        self._last: tuple[Press, str, bool] | None = None

    def is_echo(self, press: Press, target: str) -> bool:
        """Note a finished click or tap on `target`, anywhere on the page."""
        echo = False
        if self._last is not None:
            first, first_target, first_was_echo = self._last
            same = target == first_target
            if first_was_echo or not (same and target in _COUNTS_EVERY_CLICK):
                near = press.distance(first) <= _SCATTER or (same and target == ROW_STOCK)
                echo = press.clicks > 1 or (near and press.follows(first, DOUBLE_TAP_MS))
        self._last = (press, target, echo)
        return echo


def held_key_repeats(key: str, command: str | None, *, with_control: bool) -> bool:
    """Only a key that steps, scrolls or edits does. `command` is that of the focused button."""
    if key == "Enter":
        return command in _STEPS
    return key != "Escape" and (len(key) > 1 or with_control or key in "uUyY")

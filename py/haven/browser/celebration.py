"""Throws a won game's cards over the table. delight.css does the flying."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.browser import dom
from haven.browser.table_view import after
from haven.table.celebration import poses

if TYPE_CHECKING:
    from haven.browser.table_view import TableView

_POSE = "translate({:.0f}px,{:.0f}px) rotate({}deg)"
_LEAVING = 4  # how long it takes all of them to leave, in the units of `after`


def celebrate(view: TableView) -> None:
    homes = view.position.foundations
    elements = [view.cards.of[card] for pile in homes for card in pile]
    for i, (element, pose) in enumerate(zip(elements, poses(len(elements), view.layout))):
        depth = 1 - element.index / len(homes[0])  # The kings go first.
        wait = after(view.settles + _LEAVING * depth + i // len(homes[0]) * 0.07)
        thrown, rests = [_POSE.format(*each) for each in pose]
        element.style.cssText += f";--thrown:{thrown};--rests:{rests};--wait:{wait}"
    dom.element("win").style.setProperty("--wait", after(view.settles))
    dom.set_attribute("table class", "celebrating")

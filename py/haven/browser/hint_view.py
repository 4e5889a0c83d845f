"""Draws a hint's arrow, and moves its note beside that."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.browser import dom
from haven.table.hints import arrow_ends, arrow_path, note_place

if TYPE_CHECKING:
    from haven.engine.position import Position
    from haven.table.hints import Route
    from haven.table.measures import Layout


def draw_hint(position: Position, layout: Layout, route: Route, note: str) -> None:
    """`note` is the text of the one that shows, if any."""
    if not dom.differs("arrow", "hint", (position, layout, layout.opened, route, note)):
        return
    start, end = arrow_ends(position, layout, route)
    dom.set_attribute("arrow-path d", arrow_path(start, end, 6 + layout.width * 0.14))
    if note:
        node = dom.element("plan")
        x, y = note_place(position, layout, route, (node.offsetWidth, node.offsetHeight))
        node.style.transform = f"translate({x}px,{y}px)"

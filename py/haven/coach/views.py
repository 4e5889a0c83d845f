"""What the player knew at an entry of a history."""

from haven.engine.view import View
from haven.storage.history import History


def view_at(history: History, index: int) -> View:
    position = history.entries[index].position
    return View(position, position.stock if history.has_seen_stock(index) else ())

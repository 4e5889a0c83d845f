"""Reaching elements by id, and writing to them only what differs.

Each call into JavaScript is slow on MicroPython, so the last value written is remembered here.
"""

from typing import Any

import js

from haven.app.frame.view_model import Element, ViewModel
from haven.i18n.suit_signs import spell_out, split_at_cards

document = js.document
root = document.documentElement

_elements: dict[str, Any] = {}
_written: dict[tuple[str, str], object] = {}
_NOTHING = object()
_NAMES = {"css": "class", "style": "data-style"}  # The page's policy allows no style attribute.
_SIGN_END = "\ufe0e"  # follows a suit's sign, which would otherwise be drawn as an emoji
_CARD = '<b class="card-name ink-{}" role="img" aria-label="{}">{}</b>'
# Every draw compares these with the view models, so each has a table of its own.
_texts: dict[str, str] = {}
_shown: dict[str, bool] = {}
_attributes: dict[str, str] = {}


def guarded(expression: str) -> Any:
    """A JavaScript function of `a`, `b` and `c` that gives None where `expression` throws.

    MicroPython cannot catch a JavaScript exception: it tears through the interpreter.
    """
    return js.Function.new("a", "b", "c", "try { return " + expression + " } catch { return null }")


def element(name: str) -> Any:
    if name not in _elements:
        _elements[name] = document.getElementById(name)
    return _elements[name]


def differs(name: str, aspect: str, value: object) -> bool:
    """Whether `value` is new for this aspect of an element. From now on it is not."""
    if _written.get((name, aspect), _NOTHING) == value:
        return False
    _written[name, aspect] = value
    return True


def set_text(name: str, text: str) -> None:
    if _texts.get(name) != text:
        _texts[name] = text
        if _SIGN_END in text:
            element(name).innerHTML = _as_html(text)
        else:
            element(name).textContent = text


def set_attribute(target: str, value: str) -> None:
    """`target` is an element's id and the attribute, with a space between. Empty removes it."""
    if _attributes.get(target) != value:
        _attributes[target] = value
        name, attribute = target.split()
        if value:
            element(name).setAttribute(attribute, value)
        else:
            element(name).removeAttribute(attribute)


def set_shown(name: str, shown: bool) -> None:
    if _shown.get(name) != shown:
        _shown[name] = shown
        element(name).toggleAttribute("hidden", not shown)


def write(view: ViewModel) -> None:
    for name, items in view.lists.items():
        if _written.get((name, "list")) is not items:
            _written[name, "list"] = items
            _write_list(name, "".join([_as_html(item) for item in items]))
    for name, shown in view.shown.items():
        set_shown(name, shown)
    for name, text in view.texts.items():
        set_text(name, text)
    for name, value in view.attributes.items():
        set_attribute(name, value)
    for name, enabled in view.enabled.items():
        if differs(name, "enabled", enabled):
            element(name).disabled = not enabled
    for name, style in view.styles.items():
        if differs(name, "style", style):
            element(name).style.cssText = style
    for name, value in view.values.items():  # The player changes these too.
        element(name).value = value
    for name, index in view.current.items():
        if differs(name, "current", (index, id(view.lists[name]))):
            _mark_item(element(name), index)


def _write_list(name: str, html: str) -> None:
    if differs(name, "html", html):
        element(name).innerHTML = html
        for node in find_all(f"#{name} [data-style]") if "data-style" in html else ():
            node.style.cssText = node.getAttribute("data-style")


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def _inked(text: str) -> str:
    """A card that is written with its suit's sign gets that suit's ink, and its spoken name."""
    parts = [
        _CARD.format(suit, spell_out(part, suit), part) if suit else _escaped(part)
        for part, suit in split_at_cards(text)
    ]
    return f"<span>{''.join(parts)}</span>"  # The parent may be a grid, which would part them.


def _as_html(item: Element | str) -> str:
    if isinstance(item, str):
        return _inked(item) if _SIGN_END in item else _escaped(item)
    attributes = [
        f' {_NAMES.get(name) or name.replace("_", "-")}="{_escaped(value)}"'
        for name, value in item.attributes.items()
        if value
    ]
    inner = "".join([_as_html(child) for child in item.children])
    return f"<{item.tag}{''.join(attributes)}>{inner}</{item.tag}>"


def _mark_item(items: Any, index: int) -> None:
    if old := items.querySelector("[aria-current]"):
        old.removeAttribute("aria-current")
    if item := items.children.item(index):
        item.setAttribute("aria-current", "step")
        items.scrollTop = item.offsetTop - (items.clientHeight - item.offsetHeight) / 3


def find_all(selector: str) -> list[Any]:
    found = document.querySelectorAll(selector)
    return [found.item(i) for i in range(found.length)]


def open_dialog() -> Any:
    """The dialog that is open, or None."""
    return document.querySelector("dialog[open]")


def close_dialog() -> None:
    if dialog := open_dialog():
        dialog.close()


def show_dialog(name: str) -> None:
    if not element(name).open:
        close_dialog()
        element(name).showModal()

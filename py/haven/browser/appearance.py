"""Settings that are only looks: attributes on <html>, to which the styles respond."""

from typing import Any, Callable

import js

from haven.browser import dom
from haven.browser.fetching import fetch_asset
from haven.browser.runtime import chained
from haven.table.measures import room_for_panels

_AFTER_PAINT_MS = 150


def apply_appearance(chosen: Callable[[str], str]) -> None:
    for name in ("back", "deck", "hand", "speed", "text", "theme"):
        if dom.differs("html", name, chosen(name)):
            dom.root.setAttribute("data-" + name, chosen(name))
            if name == "theme":
                js.setTimeout(_colour_the_browser, _AFTER_PAINT_MS)
            elif name == "text":
                fit_panels()


def fit_panels() -> None:
    rem = float(js.getComputedStyle(dom.root).fontSize[: -len("px")])
    room = room_for_panels(js.innerWidth, js.innerHeight, rem)
    if dom.differs("html", "room", room):
        dom.root.setAttribute("data-room", room)


def _colour_the_browser() -> None:
    """Give the browser's own bars the colour of ours. This forces a style pass."""
    colour = js.getComputedStyle(dom.root).getPropertyValue("--bar")
    dom.set_attribute("theme-colour content", colour)


def load_court_art() -> None:
    dom.root.setAttribute("data-art", "ready")
    for figure in dom.find_all("[data-href]:not([href])"):
        _load_figure(figure)


def _load_figure(figure: Any, *, mended: bool = False) -> None:
    """Only once it has arrived: Chromium paints a failed download as a broken picture."""

    def arrived(_: object) -> None:
        figure.setAttribute("href", picture.src)
        figure.replaceWith(figure.cloneNode())  # or WebKit keeps the stand-in in every <use>

    def mend(_: object) -> None:
        fetched = fetch_asset(picture.src).then(chained(lambda response: response.blob()))
        fetched.then(lambda _: _load_figure(figure, mended=True), lambda _: None)

    picture = js.Image.new()
    picture.onerror = None if mended else mend
    picture.onload = arrived
    picture.src = figure.getAttribute("data-href")

"""Starts the table, and listens to the window. Every listener is attached once."""

import gc
from typing import Any

import js

from haven.app import lifecycle
from haven.app.dispatcher import run
from haven.browser import dom
from haven.browser.appearance import fit_panels, load_court_art
from haven.browser.assets import add_finish
from haven.browser.buttons import Buttons
from haven.browser.crash_mark import look_for_crash
from haven.browser.focus import Focus
from haven.browser.keyboard import Keyboard
from haven.browser.page import Page
from haven.browser.runtime import text_reader

_FIRST_FEATURE = "play"  # The others load once the table is playable.
_SETTLE_MS = 150  # for the first paint, before any download competes with it
# MicroPython's own 16 kB would start nearly every event with a full collection, of 3 to 15 ms.
_COLLECT_AFTER_BYTES = 3_000_000

_decoded_address = text_reader("decodeURIComponent(location.hash.slice(1))")
_raw_address = text_reader("location.hash.slice(1)")
_typed_in = text_reader("a.querySelector('input, textarea').value")
_pasted = text_reader("a.clipboardData.getData('text')")
_saves_data = dom.guarded("navigator.connection.saveData")


def _address() -> str:
    return str(_decoded_address() or _raw_address())


class Window:
    def __init__(self) -> None:
        self.page = Page()
        self.app = self.page.app
        self.focus = Focus(self.page.view)
        Keyboard(self.app, self.page.view, self.page.pointer, self.focus, self._run)

    def open(self, after_crash: bool) -> None:
        app = self.app
        if after_crash:
            app.coach.worker.hold()
        lifecycle.start(app, _FIRST_FEATURE, _address(), saves_data=bool(_saves_data()))
        self.page.show_address()
        dom.element("app").inert = False
        dom.set_shown("loading", False)

        Buttons(self._run, self.page.pointer.echoes)
        for kind, listener in (
            ("change", self._control_changed),
            ("input", self._slid),
            ("submit", self._submitted),
            ("paste", self._pasted),
            ("visibilitychange", lambda _: self._set_visible(not dom.document.hidden)),
        ):
            dom.document.addEventListener(kind, listener)
        dom.document.addEventListener("close", self._dialog_closed, True)  # It does not bubble.
        for kind, listener in (
            ("hashchange", lambda _: self._follow_address()),
            ("online", lambda _: self._back_online()),
            ("resize", lambda _: fit_panels()),
            ("storage", lambda _: lifecycle.storage_changed(app)),
            ("pagehide", lambda _: self._set_visible(False)),
            ("pageshow", lambda _: self._set_visible(not dom.document.hidden)),
        ):
            js.window.addEventListener(kind, listener)
        observer = js.ResizeObserver.new(self._resized)
        observer.observe(dom.element("table"))
        observer.observe(dom.element("dock"))
        app.host.later(_SETTLE_MS, self._fetch_the_rest)

    def _fetch_the_rest(self) -> None:
        load_court_art()
        add_finish()
        lifecycle.load_the_rest(self.app)

    def _back_online(self) -> None:
        load_court_art()
        run(self.app, "back-online")

    def _resized(self, *_: object) -> None:
        if self.page.measure():
            self.app.draw()

    def _follow_address(self) -> None:
        run(self.app, "follow-link", _address())
        self.page.show_address()

    def _run(self, name: str, *values: str) -> None:
        self.page.pointer.let_go()
        run(self.app, name, *values)
        self.focus.rescue(also_from_nowhere=True)

    def _dialog_closed(self, event: Any) -> None:
        """By Esc, or a phone's Back."""
        dialog = self.app.dialog
        if dialog is not None and dialog.name == event.target.id and not event.target.open:
            self.app.close_dialog()

    def _control_changed(self, event: Any) -> None:
        control = event.target
        if name := control.getAttribute("data-setting"):
            value = control.value
            if control.type == "checkbox":
                side = "on" if control.checked else "off"
                value = control.getAttribute("data-" + side) or side
            self._run("set", name + "=" + value)
        elif command := control.getAttribute("data-change"):
            self._run(command, control.value)
        elif command := control.getAttribute("data-file"):
            from haven.browser.files import read_chosen

            run(self.app, command, lambda limit, done: read_chosen(control, limit, done))

    def _pasted(self, event: Any) -> None:
        """The open dialog's command says whether it has taken the text."""
        dialog = dom.document.querySelector("dialog[open][data-paste]")
        if dialog:
            command, into_field = dialog.getAttribute("data-paste"), event.target.matches("input")
            if run(self.app, command, _pasted(event), into_field):
                event.preventDefault()

    def _slid(self, event: Any) -> None:
        if command := event.target.getAttribute("data-input"):
            self._run(command, event.target.value)

    def _submitted(self, event: Any) -> None:
        event.preventDefault()
        form = event.target
        command = (event.submitter or form).closest("[data-submit]").getAttribute("data-submit")
        self._run(command, _typed_in(form))

    def _set_visible(self, visible: bool) -> None:
        if visible != self.app.visible:
            self.page.pointer.cancel()
            lifecycle.set_visible(self.app, visible)


def main() -> None:
    gc.threshold(_COLLECT_AFTER_BYTES)  # type: ignore[attr-defined]
    look_for_crash(Window().open)

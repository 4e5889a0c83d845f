"""The app's `Shell`: one `draw` after every change, and the browser's services."""

from typing import Callable

import js

from haven.app import lifecycle
from haven.app.dispatcher import run
from haven.app.frame.bar import clock, frame
from haven.app.frame.marks import Marks, hinted_route, lit_cards, marks
from haven.app.frame.view_model import Dialog, ViewModel
from haven.app.state import DEALT, REFUSED, WON, App
from haven.browser import assets, dom
from haven.browser.appearance import apply_appearance
from haven.browser.faces import Faces
from haven.browser.host import BrowserHost, LocalStorage
from haven.browser.keyboard import announce_shortcuts
from haven.browser.offline import Offline
from haven.browser.pointer import Pointer
from haven.browser.runtime import on_exception
from haven.browser.solver_link import SolverLink
from haven.browser.sound import Sound
from haven.browser.table_view import TableView
from haven.engine.rules import Rules
from haven.table.hints import Route
from haven.table.layout import lay_table
from haven.table.measures import Layout, is_upright

_set_address = dom.guarded("(history.replaceState(null, '', a), true)")  # Safari limits the rate
_persist = dom.guarded("navigator.storage.persist().catch(() => false)")
_is_firefox = dom.guarded("CSS.supports('-moz-appearance', 'none')")
_is_installed = dom.guarded(
    "navigator.standalone || matchMedia('(display-mode: standalone)').matches"
)


class Page:
    def __init__(self) -> None:
        self.add_markup = assets.add_markup
        self.coach_needs: str = dom.root.getAttribute("data-coach-needs") or ""
        self.installed = bool(_is_installed())
        self.asks_to_persist = bool(_is_firefox())
        visible = not dom.document.hidden
        app = self.app = App(BrowserHost(), LocalStorage(), SolverLink(), self, visible=visible)
        self._offline = Offline(
            lambda cached: run(app, "site-cached", cached), lambda: run(app, "offer-update")
        )
        self.view = TableView()
        self.pointer = Pointer(self.app, self.view)
        # A thumb wants the stock on its own side; a mouse is used to finding it on the left.
        self.handheld = bool(js.matchMedia("(pointer: coarse)").matches)
        self._size = (0.0, 0.0, 0.0, False)
        self._faces: Faces | None = None
        self._layout: tuple[tuple[object, float], Layout] | None = None
        self._note_room = 0.0  # what the cards have given up for a hint's note
        self._frame = ViewModel()  # as last drawn
        self._dialog: Dialog | None = None
        self._sound: Sound | None = None
        self._ticking = self._answers_tabs = False
        self._persists_unasked = not self.asks_to_persist
        on_exception(self._report_exception)
        self.measure()

    def measure(self) -> bool:
        """Note the table's size and shape, and what the dock covers. True if any changed."""
        box = self.view.node.getBoundingClientRect()
        self.pointer.origin = (box.left, box.top)
        dock = dom.element("dock")
        covered = 0 if dock.offsetLeft else dock.offsetHeight  # It may stand beside the table.
        upright = is_upright(js.innerWidth, js.innerHeight)
        before, self._size = self._size, (box.width, box.height, covered, upright)
        if before[:2] != self._size[:2]:
            self.view.stop_celebrating()
        return before != self._size

    def draw(self, effect: str) -> None:
        app, view = self.app, self.view
        if effect and effect != REFUSED:
            self.pointer.table_changed()
            view.stop_celebrating()
        if dom.differs("document", "address", app.link):
            self.show_address()  # First, since the browser then lays out whatever has changed.
        apply_appearance(app.settings.__getitem__)
        announce_shortcuts(app.settings.is_on("shortcuts"), len(app.features))
        before, self._frame = self._frame, frame(app)
        marked = marks(app, self.pointer.dragging)
        layout, lit = self._current_layout(), lit_cards(app)
        view.cards.choose_drawings(layout.face, app.settings["back"])
        view.draw(app.mode.dealt, app.position, layout, marked, lit, deal=effect == DEALT)
        if self.pointer.follow_layout():
            self._frame = frame(app)
        if effect == REFUSED:
            dom.set_text("status", "")  # so that a screen reader repeats the same reason
        for name in before.shown:
            if name not in self._frame.shown:
                dom.set_shown(name, False)
        dom.write(self._frame)
        if self._frame.focus and not before.focus:
            dom.element(self._frame.focus).focus()
        self._draw_extras(marked, effect)
        self._draw_dialog()
        if effect == WON:
            dom.element("win-title").focus()
        if app.settings.is_on("sound"):
            self._play(effect)
        if self._persists_unasked and app.attempt.started:
            self._persists_unasked = False
            _persist()
        if app.store.unsaved and not self._answers_tabs:
            from haven.browser.unsaved import answer_for

            self._answers_tabs = True
            answer_for(app)
        self._keep_ticking()

    def _draw_extras(self, marked: Marks, effect: str) -> None:
        """A hint's arrow, another card face, and the celebration."""
        view, route, faces = self.view, hinted_route(marked), self.app.settings["faces"]
        dom.set_shown("arrow", route is not None)
        dom.set_attribute("plan data-idle", "" if route and not view.layout.opened else "true")
        if route is not None:
            from haven.browser.hint_view import draw_arrow

            draw_arrow(view.position, view.layout, route)
        if not self._frame.shown.get("plan"):
            dom.differs("plan", "place", None)
        elif route is not None and not view.layout.opened:
            self._draw_note(route)
        if self._faces is None and faces != "modern":
            self._faces = Faces(lambda: lifecycle.report_not_loaded(self.app))
        if self._faces is not None:
            self._faces.show(faces)
        if effect == WON:
            from haven.browser.celebration import celebrate

            celebrate(view)

    def _report_exception(self) -> None:
        lifecycle.report_exception(self.app)
        dom.close_dialog()  # It would cover the notice.
        dom.set_text("notice-text", self.app.messages.notices[-1][1])
        dom.set_shown("notice", True)

    def _draw_note(self, route: Route) -> None:
        """Where it finds no free felt, the cards make room, and are drawn again."""
        from haven.browser.hint_view import move_note

        position, texts = self.view.position, self._frame.texts
        words = [texts[name] for name in texts if name.startswith("plan-")]
        if dom.differs("plan", "place", (position, route, words, self._table(), self._size)):
            room = move_note(position, route, self._lay, self._size[2])
            if room != self._note_room:
                self._note_room = room
                self.draw("")

    def _table(self) -> tuple[Rules, float, float, bool, bool, bool]:
        """All that a layout depends on, but for what messages cover."""
        settings, rules = self.app.settings, self.app.position.rules
        width, height, _, upright = self._size
        on_right = (self.handheld or upright) != (settings["hand"] == "left")
        large, for_thumb = settings["ranks"] == "large", upright and self.app.mode.at_play
        return rules, width, height, on_right, large, for_thumb

    def _lay(self, note_room: float) -> Layout:
        rules, width, height, on_right, large, for_thumb = self._table()
        return lay_table(
            rules, width, height, covered=self._size[2] + note_room,
            stock_on_right=on_right, large_ranks=large, for_thumb=for_thumb,
        )  # fmt: skip

    def _current_layout(self) -> Layout:
        if not self._frame.shown.get("plan"):
            self._note_room = 0
        key = (self._table(), self._size[2] + self._note_room)
        if self._layout is None or self._layout[0] != key:
            layout = self._lay(self._note_room)
            # A message that appears in the middle of a drag must not knock the cards loose.
            if self._layout is not None:
                old = self._layout[1]
                if self._layout[0][0] != key[0] and old.slots["t0"] != layout.slots["t0"]:
                    self.pointer.cancel()
                elif self.pointer.dragging:
                    return old
            self._layout = (key, layout)
        return self._layout[1]

    def _draw_dialog(self) -> None:
        dialog = self.app.dialog
        if dialog is self._dialog:
            return
        self._dialog = dialog
        if dialog is None:
            dom.close_dialog()
        else:
            from haven.browser.dialog_view import draw_dialog  # not needed to start a game

            draw_dialog(dialog, self.app, handheld=self.handheld)

    def show_address(self) -> None:
        _set_address("#" + self.app.link)

    def _play(self, effect: str) -> None:
        if self._sound is None:
            self._sound = Sound(self.app.host)
        self._sound.play(effect)

    def _keep_ticking(self) -> None:
        """One timer a second while the clock runs and shows, and none otherwise."""
        app = self.app
        if not self._ticking and app.session.clock_runs and app.settings.is_on("clock"):
            self._ticking = True
            app.host.later(1005 - app.session.milliseconds() % 1000, self._tick)

    def _tick(self) -> None:
        self._ticking = False
        dom.set_text("time", clock(self.app))
        self._keep_ticking()

    def url_of(self, link: str) -> str:
        return str(js.location.href.split("#")[0]) + "#" + link

    def share(self, title: str, url: str, done: Callable[[bool], None], text: str = "") -> None:
        from haven.browser.share import share

        share(title, url, done, text)

    def download(self, name: str, text: str) -> None:
        from haven.browser.files import download

        download(name, text)

    def copy(self, text: str, done: Callable[[bool], None]) -> None:
        from haven.browser.share import copy

        copy(text, done)

    def print_page(self) -> None:
        js.print()

    def choose_file(self, control: str) -> None:
        dom.element(control).click()

    def persist(self, done: Callable[[bool], None]) -> None:
        if asking := _persist():
            asking.then(lambda granted: done(bool(granted)))
        else:
            done(False)

    def cache_site(self, *, with_coach: bool) -> None:
        self._offline.start(with_coach)

    def apply_update(self) -> None:
        self._offline.apply_update()

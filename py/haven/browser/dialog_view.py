"""Draws a dialog, with the lists in it. `haven.app.dialogs` says what a list's rows hold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.browser import dom

if TYPE_CHECKING:
    from typing import Any

    from haven.app.view_model import Dialog
    from haven.player.settings import Settings


def draw_dialog(dialog: Dialog, settings: Settings) -> None:
    for name, rows in dialog.rows.items():
        _LISTS[name](dom.element(name), rows)
    _show_settings(settings)
    dom.write(dialog)
    dom.show_dialog(dialog.name)
    if dialog.focus:
        node = dom.element(dialog.focus)
        node.focus()
        if node.matches("input"):
            node.select()


def _show_settings(settings: Settings) -> None:
    for control in dom.find_all("[data-setting]"):
        value = settings[control.getAttribute("data-setting")]
        if control.type == "radio":
            control.checked = control.value == value
        elif control.type == "checkbox":
            control.checked = value == (control.getAttribute("data-on") or "on")
        else:
            control.value = value


def _games(dialog: Any, rows: list[Any]) -> None:
    for game, note, current in rows:
        button = dialog.querySelector(f'[data-value="{game}"]')
        marks = (
            ("data-note", note),
            ("aria-description", note),
            ("aria-current", current and "true"),
        )
        for attribute, value in marks:
            if value:
                button.setAttribute(attribute, value)
            else:
                button.removeAttribute(attribute)


def _options(choice: Any, rows: list[Any]) -> None:
    if not choice.length:
        for value, text in rows:
            dom.make(choice, "option", text).value = value


def _chart(chart: Any, rows: list[Any]) -> None:
    chart.replaceChildren()
    for column, (kind, height) in enumerate(rows):
        bar = dom.make(chart, "i", css_class=kind)
        bar.style.cssText = f"grid-column:{column + 1};height:{height}%"


def _recent(games: Any, rows: list[Any]) -> None:
    games.replaceChildren()
    for heading, figures, text, name, value in rows:
        row = dom.make(games, "li")
        dom.make(dom.make(row, "span", heading), "small", figures)
        button = dom.make(row, "button", text, "button")
        button.setAttribute("data-do", "play-again")
        button.setAttribute("data-value", value)
        button.setAttribute("aria-label", name)


def _calendar(days: Any, rows: list[Any]) -> None:
    days.replaceChildren()
    for i, (weekday, kind, spoken, today) in enumerate(rows):
        cell = dom.make(days, "li", str(i + 1), kind)
        cell.style.gridColumnStart = weekday
        if spoken:
            dom.make(cell, "span", spoken, "unseen")
        if today:
            cell.setAttribute("aria-current", "date")


_LISTS = {
    "games": _games,
    "statistics-game": _options,
    "chart": _chart,
    "mistakes-chart": _chart,
    "recent": _recent,
    "waiting": _recent,
    "calendar": _calendar,
}

"""The lists in the dialogs that load later. `haven.app.dialogs` says what their rows hold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.browser import dom

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def _options(choice: Any, rows: list[Any]) -> None:
    if not choice.length:
        for value, text in rows:
            dom.make(choice, "option", text).value = value


def _chart(chart: Any, rows: list[Any]) -> None:
    chart.replaceChildren()
    for column, (kind, height) in enumerate(rows):
        bar = dom.make(chart, "i", css_class=kind)
        bar.style.cssText = f"grid-column:{column + 1};height:{height}%"


def _calendar(days: Any, rows: list[Any]) -> None:
    days.replaceChildren()
    for i, (weekday, kind, spoken, today) in enumerate(rows):
        cell = dom.make(days, "li", str(i + 1), kind)
        cell.style.gridColumnStart = weekday
        if spoken:
            dom.make(cell, "span", spoken, "unseen")
        if today:
            cell.setAttribute("aria-current", "date")


def _month(days: Any, rows: list[Any]) -> None:
    days.replaceChildren()
    for i, (weekday, kind, spoken, today, day, name, has_come, chosen) in enumerate(rows):
        cell = dom.make(days, "li")
        cell.style.gridColumnStart = weekday
        button = dom.make_button(cell, str(i + 1), "show-day", day, kind)
        button.setAttribute("aria-label", name + spoken)
        button.setAttribute("aria-pressed", "true" if chosen else "false")
        button.disabled = not has_come
        if today:
            button.setAttribute("aria-current", "date")


def _day_deals(kinds: Any, rows: list[Any]) -> None:
    kinds.replaceChildren()
    for heading, deals in rows:
        dom.make(kinds, "h4", heading)
        group = dom.make(kinds, "ul", css_class="day-deals")
        for name, level, kind, told, value in deals:
            button = dom.make_button(dom.make(group, "li"), "", "play-day", value, kind)
            label = dom.make(button, "span", name + " ")
            dom.make(label, "small", " · ".join([part for part in (level, told) if part]))


def _badges(badges: Any, months: list[str]) -> None:
    badges.replaceChildren()
    for month in months:
        dom.make(badges, "li", month)


def _draft(board: Any, rows: list[Any]) -> None:
    from haven.browser.draft_view import draw_piles  # which arrives with its dialog

    draw_piles(board, rows)


def _table(body: Any, rows: list[list[str]]) -> None:
    body.replaceChildren()
    for heading, *figures in rows:
        row = dom.make(body, "tr")
        dom.make(row, "th", heading).scope = "row"
        for figure in figures:
            dom.make(row, "td", figure)


LISTS: dict[str, Callable[[Any, list[Any]], None]] = {
    "statistics-game": _options,
    "enter-game": _options,
    "enter-board": _draft,
    "chart": _chart,
    "mistakes-chart": _chart,
    "calendar": _calendar,
    "by-game-rows": _table,
    "month-days": _month,
    "day-deals": _day_deals,
    "badges": _badges,
}

"""Opening what follows the `#` of an address."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.app import deals
from haven.engine.errors import CodedError
from haven.player.links import DealLink, Replay, parse_link
from haven.player.start import Entered, Start

if TYPE_CHECKING:
    from haven.app.state import App


def follow_link(app: App, text: str) -> None:
    """Whatever the text holds, there is a game on the table afterwards."""
    app.close_dialog()
    app.note_choice()
    try:
        link = parse_link(text) if text.strip() else None
    except CodedError as error:
        if not app.session.key:
            deals.resume_the_last_game(app)
        app.voice.tell(error.code, passing=True, **error.arguments)
        link = None
    if isinstance(link, Replay):
        from haven.app.looking import open_replay  # not needed to start a game

        if not app.session.key:
            deals.switch_game(app, link.start.rules)
        open_replay(app, link)
    elif isinstance(link, Entered):
        deals.open_deal(app, link)
    elif link is not None:
        _follow_deal_link(app, link)
    elif app.session.key:
        app.draw()
    else:
        deals.resume_the_last_game(app)


def _follow_deal_link(app: App, link: DealLink) -> None:
    rules, number = link.rules, link.number
    if link.daily:
        from haven.app.daily import open_daily

        open_daily(app, rules, number, day=link.day)
    elif number:
        deals.open_deal(app, Start(rules, number))
    else:
        deals.switch_game(app, rules)

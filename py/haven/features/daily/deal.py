"""The daily deal, whose number comes from a list that may have to be fetched."""

from haven.app import games
from haven.app.state import App
from haven.engine.rules import Rules, find_rules
from haven.i18n.figures import name_day
from haven.storage.attempt import is_in_progress
from haven.storage.daily_streak import shift_day
from haven.storage.pools import DAILY_FILE, daily_number
from haven.storage.start import Daily, Entered, Start
from haven.storage.waiting_games import starts_in_progress


def open_daily(
    app: App, rules: Rules, number: int = 0, day: str = "", rival: list[int] | None = None
) -> None:
    """The deal of a day, by default today's, or the daily deal that a link names by its number.

    That may be one that is saved, or tomorrow's from a friend further east. Any other opens as a
    numbered deal.
    """
    today, key = app.host.today(), Daily.key_for(rules)
    days = [day] if day else [today, shift_day(today, 1)]
    if day > shift_day(today, 1):
        if not app.session.key:
            games.switch_game(app, rules)
        app.messages.tell("notice.day_to_come", passing=True, day=name_day(day))
        app.draw()
        return

    def play(start: Start) -> None:
        if rival is None:
            games.open_deal(app, start)
        else:
            games.play_deal(app, start, rival)

    saved = app.store.peek(key) or {}
    known = [start for _, start in starts_in_progress(app.store) if start.save_key == key]
    if isinstance(deal := saved.get("deal"), int):
        known.append(Daily(rules, deal, str(saved.get("day"))))
    for start in known:
        if start.number == number or (not number and start.day == days[0]):
            play(start)
            return

    def arrived(text: str | None) -> None:
        if app.choices != choices:  # The player has moved on.
            return
        app.messages.withdraw("play.fetching_daily")
        if text is None:
            app.messages.tell("notice.no_daily", passing=True)
            app.draw()
            return
        dailies = [Daily(rules, daily_number(text, each), each) for each in days]
        wanted: list[Start] = [each for each in dailies if number in (0, each.number)]
        play(wanted[0] if wanted else Start(rules, number))

    games.fill_the_table(app, rules)
    app.note_choice()
    choices = app.choices
    app.messages.until_moved_on("play.fetching_daily")
    app.show_status("play.fetching_daily")
    app.host.fetch_pool_file(rules.id, DAILY_FILE, arrived)


def leave_the_daily(app: App) -> None:
    """Back to the game that a daily deal interrupted, or to a new deal of its variant."""
    rules = find_rules(app.settings["own_game"])
    key, entered = Start.key_for(rules), Entered.key_for(rules)
    if app.settings.is_on("own_entered") and is_in_progress(app.store.peek(entered)):
        key = entered
    if (app.store.peek(key) or {}).get("counted") or not games.resume(app, key):
        games.deal_afresh(app, rules)

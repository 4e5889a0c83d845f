"""Today: the day's deals, the streak, made-up days, badges and the shared result."""

import pytest

from haven.engine.rules import VARIANTS
from haven.i18n.catalogue import say
from haven.storage.daily_streak import Days
from haven.storage.envelope import wrap
from haven.storage.statistics import Statistics
from tests.support.tab import MemoryStorage, Tab, command_of, texts_of


def tab_on(day, **months_of_games):
    items = {}
    for game, months in months_of_games.items():
        statistics = Statistics()
        statistics.months = {month: marks.ljust(31, ".") for month, marks in months.items()}
        items["haven.statistics." + game] = wrap(statistics.to_data())
    tab = Tab("freecell/7", MemoryStorage(items))
    tab.host.day = day
    return tab


def play_day(tab, day, game="seahaven"):
    return tab.press("open", "today").press("play-day", f"{game}/{day}").settle()


def by_kind(tab):
    """Each deal's texts, and the value of its button."""
    return [
        [(*texts_of(deal), command_of(deal.children[0])[1]) for deal in group.children]
        for group in tab.items("day-deals")[1::2]
    ]


def deals(tab):
    listed = [deal for group in by_kind(tab.press("open", "today")) for deal in group]
    states = {deal[-1].partition("/")[0]: deal[-2].rpartition(" · ")[2] for deal in listed}
    return {game: told for game, told in states.items() if told in ("Won", "Played", "In progress")}


def month_days(tab):
    return [cell.children[0].attributes for cell in tab.items("month-days")]


@pytest.mark.parametrize(
    ("marks", "streak"),
    [("www", 5), ("ww.", 4), ("wwp", 4), ("w..", 0), ("wuw", 1), ("pww", 2)],
)
def test_the_streak_runs_over_games_and_months_and_today_cannot_break_it(marks, streak):
    tab = tab_on("2027-03-03", bakers={"2027-02": "." * 26 + "ww"}, spider1={"2027-03": marks})
    assert tab.press("open", "today").text("streak-days") == str(streak)


def test_today_lists_every_game_with_what_is_done():
    tab = play_day(tab_on("2027-03-02"), "2027-03-02").win_by_hints()
    assert tab.text("win-daily") == say("win.days", count=1, day="2 March 2027")
    play_day(tab, "2027-03-02", "bakers").play("t0>c0")
    assert deals(tab) == {"seahaven": "Won", "bakers": "In progress"}
    listed = [value for group in by_kind(tab) for *_, value in group]
    assert sorted(listed) == sorted(f"{rules.id}/2027-03-02" for rules in VARIANTS)


def test_the_kind_of_the_players_own_game_comes_first_also_during_a_daily_deal():
    tab = play_day(tab_on("2027-03-02"), "2027-03-02", "spider1").press("open", "today")
    kinds = by_kind(tab)
    assert [deals[0][0].strip() for deals in kinds] == [
        "Seahaven Towers",
        "Easthaven",
        "Spider",
        "Pyramid",
    ]
    assert kinds[0][1][:2] == ("FreeCell ", "4 cells")


@pytest.mark.parametrize("rules", VARIANTS, ids=lambda rules: rules.id)
def test_wins_in_any_one_variant_keep_the_streak_and_earn_the_badge(rules):
    days = Days(tab_on("2027-03-01", **{rules.id: {"2027-02": "w" * 28}}).app.store)
    assert (days.streak("2027-03-01"), days.full_months()) == (28, ["2027-02"])


def test_a_missed_day_is_made_up_and_marked_so_and_mends_no_streak():
    tab = tab_on("2027-03-03", bakers={"2027-03": "w.w"})
    play_day(tab, "2027-03-02").play("t0>c2").press("restart").win_by_hints()
    assert tab.text("win-daily") == "You have made up 2 March 2027."
    days = Days(tab.reload().app.store)
    assert (days.months["2027-03"][:3], days.streak("2027-03-03")) == ("wuw", 1)
    row = month_days(tab.press("show-day", "2027-03-02"))[1]
    assert (row["css"], row["aria_label"]) == ("made-up", "2 March 2027, made up")


def test_a_day_that_passes_is_no_loss_and_a_deal_begun_in_time_is_won_in_time():
    tab = play_day(tab_on("2027-03-01"), "2027-03-01").play("t0>c2")
    tab.host.day = "2027-03-02"
    play_day(tab, "2027-03-02")
    assert (tab.totals("seahaven")["played"], Days(tab.app.store).months) == (0, {})
    play_day(tab, "2027-03-01").press("restart").win_by_hints()
    assert Days(tab.app.store).mark("2027-03-01") == "w"


def test_the_last_missing_day_earns_the_months_badge_and_a_backup_keeps_it():
    tab = tab_on("2027-03-05", bakers={"2027-02": "w" * 27, "2027-01": "w" * 30 + "p"})
    assert not tab.press("open", "today").shows("badges-part")
    play_day(tab, "2027-02-28").win_by_hints()
    other = Tab().restore(tab.back_up())
    assert list(map(texts_of, other.press("open", "today").items("badges"))) == [["February 2027"]]


def test_days_and_months_to_come_cannot_be_chosen():
    tab = tab_on("2027-03-02").press("open", "today").press("show-month", "1")
    assert (tab.text("month-title"), tab.enables("month-next")) == ("March 2027", False)
    assert [not day["disabled"] for day in month_days(tab)] == [True] * 2 + [False] * 29
    tab.follow("seahaven/daily/2027-03-09").settle()
    assert (tab.app.link, tab.notices) == ("freecell/7", ["notice.day_to_come"])


@pytest.mark.parametrize("day", ["2027-02-30", "tomorrow", "2027-3", "2027-03-01/x", "0001-01-01"])
def test_a_link_to_no_such_day_says_so(day):
    tab = Tab("freecell/7").follow("seahaven/daily/" + day)
    assert tab.app.link == "freecell/7"
    assert "is not a day that has a deal" in tab.app.messages.notices[-1][1]


def test_a_daily_deal_shows_its_date_and_leads_back_to_the_game_that_it_interrupted():
    tab = tab_on("2027-03-02").play("t0>c0")
    play_day(play_day(tab, "2027-03-01", "bakers"), "2027-03-01").win_by_hints()
    assert (tab.text("deal-day"), tab.text("win-leave")) == ("1 Mar", "Back to FreeCell")
    app = tab.reload().press("leave-daily").app
    assert (app.link, app.history.cursor) == ("freecell/7", 1)


def test_a_shared_day_tells_each_result_and_its_link_opens_that_deal_on_any_later_day():
    tab = tab_on("2027-03-02", spider1={"2027-03": "wp"})
    play_day(tab, "2027-03-02").win_by_hints()
    number, moves = tab.app.start.number, tab.app.history.cursor
    ((text, url),) = tab.press("share-day", "2027-03-02").shell.shared
    assert text.splitlines() == [
        "Haven Solitaire, 2 March 2027",
        "▫️ Spider, 1 suit: played",
        f"✅ Seahaven Towers: won, {moves} moves, {tab.text('win-time')}, with help",
        "🔥 2 days in a row",
    ]
    assert url.endswith("#spider1/daily/2027-03-02")
    start = tab_on("2028-01-01").follow("seahaven/daily/2027-03-02").settle().app.start
    assert (start.number, start.day) == (number, "2027-03-02")


@pytest.mark.parametrize(("count", "lines"), [(10, 11), (11, 3)])
def test_a_shared_day_has_a_line_for_each_mark_once_it_has_many_results(count, lines):
    marks = {rules.id: {"2027-03": "w"} for rules in VARIANTS[1:count]}
    tab = tab_on("2027-03-01", pyramid={"2027-03": "p"}, **marks)
    ((text, _),) = tab.press("share-day", "2027-03-01").shell.shared
    assert len(text.splitlines()) == lines
    assert all(rules.title in text for rules in VARIANTS[1:count])
    if count > 10:
        assert text.splitlines()[1].startswith("✅ Won 10: Klondike, draw 1 · Klondike, draw 3 · ")
        assert text.splitlines()[2] == "▫️ Played 1: Pyramid"


def test_a_shared_day_gives_a_wins_score_and_how_far_a_lost_game_got():
    tab = play_day(tab_on("2027-03-02"), "2027-03-02", "pyramid").win_by_hints()
    score = tab.text("win-score")
    play_day(tab, "2027-03-02", "tripeaks").play("deal").app.session.end()
    ((text, _),) = tab.press("share-day", "2027-03-02").shell.shared
    assert text.splitlines()[1].startswith(f"✅ Pyramid: won, score {score}, ")
    assert text.splitlines()[2] == "▫️ TriPeaks: played, 28 cards left"

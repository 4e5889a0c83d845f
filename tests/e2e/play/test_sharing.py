"""The daily deal, and links to a deal or a replay."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from haven.engine.moves import legal_moves
from haven.storage.links import Replay
from haven.storage.pools import DAILY_FILE, daily_number
from haven.storage.start import Start
from tests.e2e.play.games import WINS, last_move, link, on_the_way
from tests.support.saves import pool_file
from tests.support.table import shown_piles

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copy_link(table, name):
    table.page.get_by_role("button", name=name).click()
    expect(table.page.locator("#share-result")).to_have_text("Link copied.")
    return table.page.evaluate("navigator.clipboard.readText()")


def test_a_friend_watches_a_replay_to_the_same_end_then_tries_the_deal(table_with, new_table):
    attempt = on_the_way("klondike3", 12)
    attempt.milliseconds = 272_000
    table = table_with(attempt, **CLIPBOARD)
    table.press("k")
    address = copy_link(table, "Link to a replay")

    friend = new_table().open(address)
    assert friend.look().piles == shown_piles(attempt.history.entries[0].position)
    expect(friend.page.locator("#viewer-text")).to_contain_text("stopped after 12 moves and 4:")
    friend.page.dblclick("#viewer-pace")
    friend.button("Watch").click()
    expect(friend.page.locator("#moves")).to_have_text("12")
    assert friend.look().piles == table.look().piles

    friend.button("Try this deal").click()
    assert friend.check() == attempt.history.entries[0].position
    assert friend.page.url.endswith(link("klondike3"))


def test_a_win_is_shared_and_compared(table_with):
    table = table_with(on_the_way("freecell", -1), **CLIPBOARD)
    table.drag(last_move("freecell"))
    table.button("Share").click()
    address = copy_link(table, "Link to a replay")

    friend = table_with(on_the_way("freecell", -1))
    friend.follow("#" + address.partition("#")[2])
    friend.page.get_by_role("slider", name="Move").press("End")
    assert friend.look().piles == table.look().piles
    friend.button("Try this deal").click()
    friend.settle().drag(last_move("freecell"))
    moves = len(WINS["freecell"][1]) - 52
    assert friend.text("win-rival").startswith(f"Your friend won in {moves} moves")
    assert friend.text("win-kind").startswith("Practice")


def test_a_damaged_replay_link_gets_a_message_and_the_game_stays(table_with):
    theirs, ours = on_the_way("seahaven", 30), on_the_way("seahaven", 3)
    other = Start(theirs.start.rules, theirs.start.number + 1)
    whole = Replay(theirs.start, 100, theirs.history).link
    table = table_with(ours)
    for damaged, cause in {
        whole[:-20]: "cut off",
        whole.replace("/100/", "/10/"): "damaged",
        whole.replace("replay/1/", "replay/3/"): "newer",
        Replay(other, 100, theirs.history).link: "rules do not allow",
        whole + "x" * 100_000: "at most 8,000 characters",
    }.items():
        table.follow("#" + damaged)
        expect(table.page.locator("#notice")).to_contain_text(cause)
        assert table.check() == ours.history.position
        assert table.page.url.endswith(link("seahaven"))
        table.button("Dismiss").click()

    table.follow("#" + whole).button("Close").click()
    assert table.check() == ours.history.position


def test_a_link_goes_to_the_share_sheet_else_the_clipboard_else_is_shown(new_table, site_url):
    table = new_table(**CLIPBOARD).open("#bakers/112")
    page, address = table.page, site_url + "#bakers/112"
    table.press("k")
    expect(page.locator("#share-replay")).to_be_disabled()
    assert copy_link(table, "Link to this deal") == address

    page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error()) }")
    page.get_by_role("button", name="Link to this deal").click()
    expect(page.locator("#share-result")).to_have_text("Copy this link:")
    expect(page.get_by_role("textbox", name="Link")).to_have_value(address)

    page.evaluate("() => { navigator.share = async (data) => { window.shared = data } }")
    page.get_by_role("button", name="Link to this deal").click()
    assert page.evaluate("shared.url") == address


def test_the_daily_deal_follows_the_local_date_and_forfeits_nothing(table_with):
    own = on_the_way("seahaven", 3)
    table = table_with(own, timezone_id="Pacific/Auckland")
    page, days = table.page, pool_file("seahaven", DAILY_FILE)
    page.clock.set_system_time(datetime(2027, 3, 1, 20, tzinfo=UTC))
    table.press("t")
    table.wait_for(deal=daily_number(days, "2027-03-02"))
    assert table.text("deal-kind") == "Daily deal"
    table.drag(legal_moves(table.check())[-1])
    daily = table.check()
    assert table.reload().check() == daily

    assert table.follow("#seahaven").check() == own.history.position
    table.follow("#seahaven/daily")
    expect(page.locator("#deal-kind")).to_have_text("Daily deal")
    assert table.check() == daily

    page.clock.set_system_time(datetime(2027, 3, 2, 20, tzinfo=UTC))
    table.press("t")
    table.wait_for(deal=daily_number(days, "2027-03-03"))
    table.press("g")
    table.button("Resume: Seahaven Towers, Daily deal of 2 March 2027").click()
    assert table.check() == daily
    table.press("n")
    table.button("Leave and deal").click()
    table.press("s")
    expect(page.locator("#calendar .played")).to_have_text("2, played")
    expect(page.locator("#calendar [aria-current=date]")).to_have_text("3")
    assert table.follow("#" + own.start.link).check() == own.history.position

"""A habit, from the mistake to its page, on a phone and with the real worker."""

from playwright.sync_api import expect

from haven.engine.moves import DEAL
from haven.i18n.catalogue import say
from tests.support.habits import TOO_EARLY
from tests.support.table import PHONE

NAME = "Turn before you deal"


def test_a_player_who_deals_too_early_is_told_so_and_finds_the_idea(new_table):
    table = new_table(solver=True, **PHONE).open("#easthaven/1")
    page = table.page

    def tap(*names):
        for name in names:
            table.button(name).tap()

    for number in (1, 7, 9):
        table.follow(f"#easthaven/{number}").settle().tap(DEAL)
        tap("Menu", "Review")
        expect(page.locator("#mistake-0")).to_contain_text(NAME)
        tap("Close", "New deal", say("instead.new"))

    tap("Menu", "Statistics")
    expect(page.locator("#habit-0-idea")).to_have_text(NAME)
    expect(page.locator("#habit-0-count")).to_contain_text(say("habits.missed_always", times=3))
    tap("See it on the table")
    expect(page.locator("#viewer-text")).to_contain_text(NAME)
    assert table.look().marked("lit")
    tap("Back to Statistics")
    page.get_by_role("link", name="Learn this idea").tap()
    expect(page.locator("#" + TOO_EARLY)).to_be_in_viewport()
    expect(page.locator("#" + TOO_EARLY)).to_contain_text(NAME)

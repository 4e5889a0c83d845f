"""Fair, Strict and Review with the real worker. One page serves several, as it is slow to start."""

import re

from playwright.sync_api import expect

from haven.engine.moves import DEAL
from haven.i18n.catalogue import say
from tests.e2e.play.games import on_the_way
from tests.e2e.play.test_accessibility import SMALL_CONTROLS, violations
from tests.support.fair import BLUNDER, KING_INTO_GAP, planted_blunder
from tests.support.table import PHONE, Box, shown_piles


def chance(table):
    return int(table.page.locator("#table[data-chance]").get_attribute("data-chance"))


def test_a_game_in_fair_shows_a_moving_chance_and_hints_with_plans_also_offline(new_table):
    table = new_table(solver=True, service_workers="allow").open("#easthaven/900001")
    page = table.page
    page.click("#outlook")
    table.button("Fair").click()
    expect(table.button("Fair")).to_have_attribute("aria-pressed", "true")
    table.button("Close").click()
    first = chance(table)
    page.wait_for_selector("html[data-offline=ready]", state="attached")
    page.context.set_offline(True)
    table.reload().wait_for(coach="fair")
    assert chance(table) == first

    chances, plans = set(), set()
    for _ in range(8):
        table.button("Hint").click()
        expect(page.locator("#plan-reason")).to_be_visible()
        plans.add(table.text("plan-0"))
        table.drag(table.settle().look().hint)
        chances.add(chance(table))
        assert table.text("outlook-text") == f"{chance(table)}% to win"
        assert table.look().outlook == "off"
    assert len(chances) > 2
    assert any("→" in plan for plan in plans)
    assert all(0 < each < 100 for each in chances)
    table.check()
    table.follow("#yukon/900001").wait_for(game="yukon")  # Its weights come from the cache.
    assert 0 < chance(table) < 100
    table.press("m")
    table.button("Enter a position").click()
    expect(page.locator("#enter-palette")).to_be_visible()


def test_a_planted_blunder_is_the_first_mistake_and_a_king_into_a_gap_is_none(table_with):
    attempt = planted_blunder()
    table = table_with(attempt, solver=True, **PHONE | {"viewport": {"width": 320, "height": 568}})
    page = table.page
    page.tap("#outlook")
    table.button("Review").tap()
    expect(page.locator("#viewer-text")).to_contain_text("Turn before you deal")
    expect(page.locator("#finding").get_by_role("link")).to_have_text("Turn before you deal")
    listed = page.locator("#findings .mistake:visible [id$=-move]").all_text_contents()
    assert listed[0] == f"Move {BLUNDER}"
    assert f"Move {KING_INTO_GAP}" not in listed
    look = table.settle().look()
    assert look.piles == shown_piles(attempt.history.entries[BLUNDER - 1].position)
    panel = Box(**page.locator("#viewer").bounding_box())
    assert all(box.y + box.height <= panel.y + 1 for pile in look.boxes.values() for box in pile)
    assert page.evaluate("viewer.scrollWidth <= viewer.clientWidth")
    assert (violations(page), page.evaluate(SMALL_CONTROLS)) == ([], [])
    table.button("Graph").tap()
    expect(page.locator("#graph")).to_be_visible()

    table.button("Find it").tap()
    table.settle().tap(DEAL)
    expect(page.locator("#viewer-text")).to_contain_text(re.compile(r"That would take .* to \d+%"))
    table.button("Better plan").tap()
    expect(page.locator("#stage")).to_be_visible()
    while table.settle().look().hint not in (None, DEAL):
        table.button("Next move").tap()
    assert table.look().piles != look.piles
    table.button("Back to the review").tap()
    assert table.look().piles == look.piles
    table.button("Close").tap()
    assert table.check() == attempt.history.position

    table.button("Undo").tap()
    table.button("Hint").tap()
    expect(page.locator("#plan")).to_be_visible()
    assert (violations(page), page.evaluate(SMALL_CONTROLS)) == ([], [])
    table.press("s")
    expect(page.locator("#mistakes-chart i")).to_have_count(1)
    assert violations(page) == []


def test_strict_offers_no_help_until_the_end(table_with):
    table = table_with(on_the_way("easthaven", 0), settings={"coach": "strict"}, solver=True)
    page, line = table.page, on_the_way("easthaven", None).history
    first, *rest = [line.step_to(step)[1] for step in range(1, line.last + 1)]
    table.drag(first)
    table.wait_for(coach="strict", outlook="off")
    for name in ("Undo", "Redo", "Hint"):
        expect(table.button(name)).to_be_disabled()
    table.press("Control+z", "u", "h", "m")
    table.button("Review").click()
    expect(page.locator("#status")).to_have_text(say("play.strict"))
    page.click("#outlook")
    expect(page.locator("#coach .menu button:visible")).to_have_text(["End the game and review"])
    table.button("Close").click()
    look = table.look()
    assert (look.moves, look.hint, page.get_attribute("#table", "data-chance")) == (1, None, None)

    for move in rest:
        table.drag(move)
    assert table.text("win-kind") == say("win.strict")
    expect(page.locator("#win-par")).to_contain_text("without peeking")
    table.button("Review").click()
    expect(page.locator("#viewer-text")).to_contain_text("A win, ")
    page.click("#par")
    expect(page.locator("#viewer-text")).to_contain_text(re.compile("[Ww]ithout peeking"))
    table.press("Escape", "s")
    expect(page.locator("#race-you")).to_have_text("100%")
    assert violations(page) == []

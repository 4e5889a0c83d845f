"""Nudge, Why not this? and the guard on a small phone, with the real worker."""

from playwright.sync_api import expect

from haven.engine.moves import DEAL
from haven.i18n.catalogue import say
from tests.e2e.play.test_accessibility import SMALL_CONTROLS, violations
from tests.e2e.play.test_legible import CUT_OR_OVERLAPPING, NARROW, at_its_tallest
from tests.support.fair import PLANTED, planted_blunder
from tests.support.table import PHONE


def faults(table):
    page = table.settle().page
    return page.evaluate(CUT_OR_OVERLAPPING) + page.evaluate(SMALL_CONTROLS) + violations(page)


def test_a_player_is_nudged_stopped_and_told_why(table_with):
    attempt = planted_blunder(PLANTED.removesuffix(" deal"))
    table = table_with(attempt, settings={"coach": "fair", "guard": "on"}, solver=True, **NARROW)
    page = table.page
    page.wait_for_selector("#table[data-chance]")
    table.button("Nudge").tap()
    expect(page.locator("#nudged-idea")).to_be_visible()
    assert table.look().marked("lit") == []
    table.button("Show the card").tap()
    assert (len(table.look().marked("lit")), table.look().hint) == (1, None)
    assert faults(table) == []
    table.button("Hint").tap()
    expect(page.locator("#plan-reason").get_by_role("img", name=" of hearts").first).to_be_visible()
    assert faults(table) == []

    table.tap(DEAL)
    expect(page.locator("#guard-text")).to_have_text(say("guard.better"))
    assert faults(table) == []
    table.button("Why?").tap()
    expect(page.locator("#weighed-idea")).to_be_visible()
    before = table.settle().look()
    assert before.marked("lit")
    assert faults(table) == []
    page.tap("#side-plan")
    after = table.settle().look()
    assert after.piles != before.piles
    assert [it.count("#") for it in after.piles.values()] == [
        it.count("#") for it in before.piles.values()
    ]
    table.button("Close").tap()
    table.button("Try again").tap()
    assert table.check() == attempt.history.position


def test_the_columns_numbers_can_be_read_cover_no_card_and_move_none(table_with):
    table = table_with(at_its_tallest("spider2"), **NARROW)
    numbers = table.page.locator(".slot .number:visible")
    before = table.look()
    assert numbers.count() == 0
    table.button("Hint").tap()
    expect(numbers).to_have_text([str(n) for n in range(1, 11)])
    look, top = table.settle().look(), table.page.locator("#table").bounding_box()["y"]
    assert look.slots == before.slots
    for i, number in enumerate(numbers.all()):
        box = number.bounding_box()
        assert top <= box["y"] <= look.slots[f"t{i}"].y - box["height"]
        assert box["height"] >= 12


def test_the_largest_text_leaves_a_lessons_cards_in_sight(table_with):
    settings = {"coach": "fair", "text": "largest"}
    table = table_with(planted_blunder(), settings=settings, solver=True, **PHONE)
    page = table.page
    table.press("v")
    expect(page.locator("#show-graph")).to_be_visible()
    assert faults(table) == []
    table.button("Why not?").tap()
    expect(page.locator("#weighed-why")).to_be_visible()
    assert page.locator("#weighed").bounding_box()["y"] > PHONE["viewport"]["height"] / 2
    page.set_viewport_size({"width": 568, "height": 320})
    assert faults(table) == []
    expect(page.locator("#weighed-text")).to_be_in_viewport(ratio=1)


def test_on_a_small_phones_side_a_lesson_covers_no_card_and_its_arrows_stay_put(table_with):
    sideways = NARROW | {"viewport": {"width": 568, "height": 320}}
    table = table_with(planted_blunder(), settings={"coach": "fair"}, solver=True, **sideways)
    page = table.page
    table.press("v")
    expect(page.locator("#finding")).to_be_visible()
    cards = [box for pile in table.settle().look().boxes.values() for box in pile]
    assert max(x + width for x, _, width, _ in cards) <= page.locator("#viewer").bounding_box()["x"]
    expect(table.button("Better plan")).to_be_in_viewport(ratio=1)
    assert faults(table) == []
    table.button("Better plan").tap()
    onward = page.locator('#timeline [data-value="1"]')
    place = onward.bounding_box()
    onward.tap()
    expect(page.locator("#finding")).to_be_hidden()
    assert onward.bounding_box() == place

"""Nudge, Why not this? and the guard on a small phone, with the real worker."""

from playwright.sync_api import expect

from haven.engine.moves import DEAL
from haven.i18n.catalogue import say
from tests.e2e.play.test_accessibility import SMALL_CONTROLS, violations
from tests.e2e.play.test_legible import CUT_OR_OVERLAPPING, NARROW, at_its_tallest
from tests.support.fair import PLANTED, planted_blunder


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

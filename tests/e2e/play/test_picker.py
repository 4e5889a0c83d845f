"""The game picker on the narrowest phone, and by keyboard."""

from playwright.sync_api import expect

from haven.engine.rules import VARIANTS

_MISFITS = """(buttons) => buttons.filter((button) => {
  const { left, right, height } = button.getBoundingClientRect();
  return left < 0 || right > innerWidth || height < 44 || button.scrollWidth > button.clientWidth;
}).map((button) => button.textContent)"""


def test_the_picker_fits_draws_its_pictures_and_leads_back_to_the_last_game(new_table):
    table = new_table(viewport={"width": 320, "height": 568}).open("#freecell/1")
    page = table.page
    page.wait_for_selector("#app[data-code]")
    table.drag("t0>c0")
    table.press("g")
    assert page.locator("#game-list button").count() == len(VARIANTS)
    assert page.locator("#games [data-do=switch]").evaluate_all(_MISFITS) == []
    assert min(page.locator(".game use").evaluate_all("all => all.map((u) => u.getBBox().width)"))
    current = page.get_by_role("button", name="Play FreeCell, 4 cells in progress")
    expect(current).to_have_attribute("aria-current", "true")

    page.get_by_role("button", name="Play Eight Off").press("Enter")
    expect(page.locator("#table")).to_have_attribute("data-game", "eightoff")
    table.press("g")
    page.locator("#shortcuts button").first.press("Enter")
    assert table.look().piles["c0"] == ["6S"]

"""The table fits the window, and settings change it at once."""

from itertools import combinations, pairwise

from playwright.sync_api import expect

from haven.engine.cards import SUIT_NAMES
from tests.e2e.play.games import on_the_way, tall_spider
from tests.e2e.play.screens import SIZES
from tests.support.saves import stacked
from tests.support.table import Box

FRAME = """all => all.filter((each) => each.checkVisibility()).map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [x, y, Math.max(width, each.scrollWidth), height];
})"""
INK = """suit => {
  const probe = document.getElementById("cards");
  probe.style.color = `var(--ink-${suit})`;
  return getComputedStyle(probe).color.match(/\\d+/g).map(Number);
}"""
COUNT_SOUNDS = """() => {
  window.sounds = 0;
  const { start } = AudioScheduledSourceNode.prototype;
  AudioScheduledSourceNode.prototype.start = function (...given) {
    sounds++;
    start.apply(this, given);
  };
}"""


def tall_klondike():
    """The longest column there can be: six face-down cards, and a run from king to ace."""
    run = "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
    return stacked("klondike1", "|" * 6 + "KS", "deal w>t6 " * 12, stock=run)


def inside(box, outer):
    return (
        outer.x - 1 <= box.x <= outer.x + outer.width - box.width + 1
        and outer.y - 1 <= box.y <= outer.y + outer.height - box.height + 1
    )


def apart(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) <= 1


def test_the_longest_column_fits_every_screen_and_no_control_is_covered(table_with):
    games = [tall_spider(), tall_klondike(), stacked("eightoff", "")]
    table = table_with(*games, settings={"score": "on"}, has_touch=True)
    page = table.page
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for attempt in games:
            where = f"{attempt.start.rules.id} at {width} by {height}"
            look = table.follow("#" + attempt.start.rules.id).settle().look()
            felt = Box(**page.locator("#table").bounding_box())
            for pile, boxes in look.boxes.items():
                assert all(inside(box, felt) for box in [*boxes, look.slots[pile]]), where
                assert look.slots[pile].width >= 32, where
                if pile[0] == "t":
                    face_up = boxes[look.piles[pile].count("#") :]
                    steps = [b.y - a.y for a, b in pairwise(face_up)]
                    assert all(step >= 12 or step == 0 for step in steps), where
                    assert (0 in steps) == (pile in look.marked("fold")), where

            parts = page.locator(".bar button, .facts > div, #status, #table").evaluate_all(FRAME)
            parts = [Box(*part) for part in parts]
            assert all(inside(part, Box(0, 0, width, height)) for part in parts), where
            assert [pair for pair in combinations(parts, 2) if not apart(*pair)] == [], where


def test_settings_apply_at_once_and_outlast_a_reload(table_with):
    table = table_with(on_the_way("klondike3", 8), animated=True, settings={"outlook": "on"})
    page = table.page
    table.press("o")

    def style(selector, name):
        node = page.locator(selector).first
        return node.evaluate("(node, name) => getComputedStyle(node).getPropertyValue(name)", name)

    def control(role, name):
        return page.get_by_role(role, name=name).check

    def stock_is_left():
        slots = table.look().slots
        return slots["s"].x < slots["f0"].x

    effects = [
        (control("radio", "Dark"), lambda: style("#app", "background-color")),
        (control("switch", "Large ranks"), lambda: page.get_attribute("#table", "data-face")),
        (control("switch", "Left-handed"), stock_is_left),
        (control("switch", "Show the score"), lambda: page.is_visible("#score")),
        (page.get_by_role("switch", name="the clock").uncheck, lambda: page.is_visible("#time")),
        (
            page.get_by_role("switch", name="Show the outlook").uncheck,
            lambda: table.look().outlook == "off",
        ),
        (
            lambda: page.get_by_label("Animation").select_option("Slow"),
            lambda: style(".card", "--move"),
        ),
    ]
    after = []
    for change, effect in effects:
        before = effect()
        change()
        after.append(effect())
        assert after[-1] != before
    table.reload()
    assert [effect() for _, effect in effects] == after

    page.emulate_media(reduced_motion="reduce")
    assert style(".card", "--move") == "0s"


def test_backs_and_four_colours_are_painted_and_the_red_suits_stay_red(table_with):
    table = table_with(stacked("klondike1", "5C | 5D | 5H | 5S"))
    page = table.page

    def pictures():
        faces = ("5C", "5D", "5H", "5S", "#")
        return {face: page.locator(f'[data-card="{face}"]').last.screenshot() for face in faces}

    def repainted_by(role, name):
        before = pictures()
        table.press("o")
        page.get_by_role(role, name=name).check()
        table.press("Escape")
        return {face for face, picture in pictures().items() if picture != before[face]}

    expect(page.locator("html")).to_have_attribute("data-art", "ready")
    assert "#" in repainted_by("radio", "Garnet")
    assert {"5C", "5D"} <= repainted_by("switch", "Four-colour deck")

    inks = {suit: page.evaluate(INK, suit) for suit in SUIT_NAMES}
    assert len({tuple(ink) for ink in inks.values()}) == 4
    reddish = {suit for suit, (red, green, blue) in inks.items() if red > 2 * max(green, blue)}
    assert reddish == {"diamonds", "hearts"}


def test_one_tap_moves_and_sound_plays_only_once_they_are_chosen(table_with):
    table = table_with(stacked("freecell", "8H | 9C | AD"))
    page, look = table.page, table.look()
    page.evaluate(COUNT_SOUNDS)
    table.click("t0>t1")
    assert (table.look().moves, page.evaluate("sounds")) == (1, 0)

    table.press("o")
    page.get_by_role("switch", name="One tap").check()
    page.get_by_role("switch", name="Sound").check()
    table.press("Escape")
    page.evaluate("sounds = 0")
    page.mouse.click(*look.point("t2"))
    expect(page.locator('[data-card="AD"]')).to_have_attribute("data-pile", "f1")
    page.wait_for_function("sounds > 0")

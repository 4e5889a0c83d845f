"""The table fits the window, and settings change it at once."""

from itertools import combinations, pairwise

from playwright.sync_api import expect

from haven.engine.cards import SUIT_NAMES
from haven.storage.attempt import Attempt
from tests.e2e.play.games import on_the_way, tall_spider
from tests.e2e.play.screens import SIZES
from tests.support.entering import entered
from tests.support.saves import pool_lines, stacked
from tests.support.table import PHONE, Box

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


def test_no_dialog_scrolls_while_it_has_room(table_with):
    table = table_with(on_the_way("klondike3", 3), viewport={"width": 900, "height": 1800})
    for key in "gmcpkose?*":
        table.press(key)
        body = table.page.locator("dialog[open] .dialog-body")
        assert body.evaluate("body => body.scrollHeight - body.clientHeight") == 0, key
        table.press("Escape")


def test_an_empty_waste_has_its_name_and_not_the_look_of_a_foundation(new_table):
    page = new_table().open("#vegas3/6").page
    looks = """slot => [
      getComputedStyle(slot).boxShadow, getComputedStyle(slot, "::before").content
    ]"""
    assert page.locator('[data-slot="w"]').evaluate(looks) == ["none", '"Waste"']
    assert page.locator('[data-slot="f0"]').evaluate(looks)[0] != "none"


def test_the_smallest_phone_makes_room_for_a_hint_and_opens_the_list_of_a_solution(new_table):
    table = new_table(**PHONE | {"viewport": {"width": 320, "height": 568}})
    page = table.open(f"#pyramid/{next(pool_lines('pyramid'))[0]}").page
    table.press("Escape")
    usual = table.settle().look().boxes
    table.press("h")
    expect(page.locator("#plan")).to_be_visible()
    note, boxes = Box(**page.locator("#plan").bounding_box()), table.settle().look().boxes
    assert boxes != usual
    assert all(apart(note, box) for pile in boxes.values() for box in pile)
    table.press("Escape")
    assert table.settle().look().boxes == usual

    table.press("m")
    table.button("Solution").press("Enter")
    page.get_by_text("List", exact=True).tap()
    expect(page.locator("#solution-list [aria-current]")).to_be_in_viewport()


def test_a_card_written_with_its_sign_has_the_ink_of_its_suit_on_white(table_with):
    position = stacked("freecell", "TH | 9S").history.position
    table = table_with(Attempt(entered(position), "tests"), settings={"theme": "dark"})
    table.follow("#klondike3").press("g")
    colours = table.page.locator("#waiting .card-name").evaluate_all(
        "all => all.map((it) => getComputedStyle(it)).map((it) => [it.color, it.backgroundColor])"
    )
    white = "rgb(255, 255, 255)"
    assert colours[:2] == [["rgb(196, 18, 42)", white], ["rgb(21, 24, 31)", white]]


def test_settings_apply_at_once_and_outlast_a_reload(table_with):
    table = table_with(on_the_way("klondike3", 8), animated=True, settings={"outlook": "on"})
    page = table.page
    table.press("o")

    def style(selector, name):
        node = page.locator(selector).first
        return node.evaluate("(node, name) => getComputedStyle(node).getPropertyValue(name)", name)

    def control(role, name):
        return page.get_by_role(role, name=name).check

    def drawing(card):
        """The address of the drawing, which must show."""
        use = page.locator(f".card{card}:not(.unpainted) use").first
        assert use.evaluate("use => use.getBBox().width")
        return use.get_attribute("href")

    def stock_is_left():
        slots = table.look().slots
        return slots["s"].x < slots["f0"].x

    effects = [
        (control("radio", "Dark"), lambda: style("#app", "background-color")),
        (control("switch", "Large ranks"), lambda: drawing(":not([data-card='#'])")),
        (control("radio", "Fern"), lambda: drawing("[data-card='#']")),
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

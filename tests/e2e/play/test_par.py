"""Par, and the review of a game that hides nothing, with the real worker."""

import re

from playwright.sync_api import expect

from haven.engine.cards import card_name
from haven.engine.moves import replay
from tests.support.saves import played
from tests.support.short_wins import (
    NUMBER,
    START,
    can_get_home,
    lifts,
    shortest_win,
    with_detour,
    with_losing_move,
)


def test_a_planted_detour_is_the_waste_of_a_win_and_par_is_on_its_panel(table_with):
    (before, detour, rest), par = with_detour(), lifts(shortest_win())
    table = table_with(played("seahaven", NUMBER, before), solver=True)
    page = table.page
    table.wait_for(par=par)
    for move in detour + rest:
        (table.click if move.target == "f" else table.drag)(move)
    table.wait_for(state="won")
    expect(page.locator("#win")).to_contain_text(re.compile(rf"Moves\s*{par + 3}\s*Par\s*{par}"))

    page.locator("#win").get_by_role("button", name="Review").click()
    won = f"Won in {par + 3} moves, where the coach found a win in {par}."
    expect(page.locator("#viewer-text")).to_have_text(won)
    first = lifts(before) + 1
    expect(page.locator("#findings .mistake:visible small")).to_have_text(
        [f"Moves {first}–{first + 2} 3 wasted"]
    )
    expect(page.locator("#graph")).to_be_visible()
    table.button("Find it").click()
    table.drag(shortest_win()[len(before)])
    expect(page.locator("#viewer-text")).to_contain_text("Yes!")


def test_a_planted_losing_move_is_named_with_a_true_reason(table_with):
    before, move = with_losing_move()
    table = table_with(played("seahaven", NUMBER, before), solver=True)
    table.drag(move)
    table.wait_for(outlook="unwinnable")
    table.button("Review").click()
    lost = f"Move {lifts(before) + 1} lost the game: "
    expect(table.page.locator("#viewer-text")).to_contain_text(lost)
    reason = re.compile(r"whatever you play next, the (.*) can never get home\.")
    expect(table.page.locator("#finding-spoken")).to_contain_text(reason)
    named = reason.search(table.text("finding-spoken"))[1]
    [card] = [card for pile in START.columns for card in pile if card_name(card) == named]
    after = replay(START, [*before, move])
    assert (all(after.cells), can_get_home(after, card)) == (True, False)

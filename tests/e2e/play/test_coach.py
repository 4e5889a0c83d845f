"""The coach, with the real worker unless a test says otherwise."""

import re

from playwright.sync_api import expect

from haven.engine.moves import DEAL
from haven.i18n.catalogue import say
from haven.solver.solve import solve
from tests.e2e.play.games import AFTER_MISTAKE, BEFORE_MISTAKE, MISTAKE, WINS, link, on_the_way
from tests.support.detours import FEW_STATES, detour
from tests.support.saves import played, pool_lines, stored

WAITING = (say("coach.thinking"), say("coach.downloading"))
LOST_DEALS = ["#seahaven/1000040", "#easthaven/1000038", "#klondike3/1000076"]


def ask_for_hint(table):
    table.press("h")
    look = table.look()
    if look.status in WAITING:
        expect(table.page.locator("#status")).not_to_have_text(re.compile("|".join(WAITING)))
        look = table.look()
    return look


def win_by_hints(table):
    for _ in range(600):
        look = ask_for_hint(table)
        if look.state == "won":
            assert table.check().is_won()
            return
        assert look.status.startswith("Hint:"), look.status
        # A plan on show goes on at once, while its line may be refitted to autoplay in slices.
        table.wait_for(outlook="winnable")
        (table.click if look.hint.target == "f" else table.type)(look.hint, look)
    raise AssertionError("The hints go in circles")


def start_show_me(table):
    table.press("w")
    table.button("Show me").click()


def win_by_show_me(table):
    start_show_me(table)
    table.page.dblclick("#viewer-pace")
    table.page.wait_for_selector("#table[data-state=won]", timeout=300_000)
    assert table.check().is_won()
    assert table.text("win-kind") == "The coach moved, so this counts as played, not won."


def test_the_coach_wins_a_pool_deal_after_a_detour(new_table):
    """In two variants. `tests/app/test_coach.py` does it in each."""
    table = new_table(solver=True).open()
    ways = {"easthaven": win_by_show_me, "seahaven": win_by_hints}
    for game, win in ways.items():
        number, moves = detour(game)
        table.follow(f"#{game}/{number}")
        for move in moves:
            table.type(move)
            table.settle()
        assert table.saved().history.last == 3
        table.wait_for(outlook="winnable")
        win(table)


def test_review_names_the_losing_move_and_rewind_leads_on_to_a_win(table_with):
    attempt = on_the_way("seahaven", BEFORE_MISTAKE)
    table = table_with(attempt, solver=True)
    page = table.page
    table.wait_for(outlook="winnable")
    table.drag(MISTAKE)
    table.wait_for(outlook="unwinnable")
    assert table.text("outlook-text") == table.text("spoken-verdict") == "Cannot be won"
    table.button("Play on").click()
    assert ask_for_hint(table).status.startswith("A guess")
    expect(page.locator("#trouble")).to_be_hidden()
    table.drag(AFTER_MISTAKE)
    table.wait_for(state="stuck")
    lost = table.check()

    page.click("#outlook")
    table.button("Review").click()
    finding = "Move 4 lost the game: two of hearts to a free cell."
    expect(page.locator("#viewer-text")).to_contain_text(finding)
    look = table.look()
    assert (look.moves, look.outlook, str(look.hint)[:4]) == (3, "winnable", MISTAKE[:4])
    table.button("Next move").click()
    assert table.look().outlook == "unwinnable"
    table.button("Close").click()
    assert table.check() == lost

    table.button("Rewind").click()
    assert table.check() == attempt.history.position
    table.button("Redo").click()
    assert table.check() == lost
    table.press("b", "o")
    page.get_by_role("switch", name="Autoplay").check()
    table.press("Escape")
    win_by_hints(table)
    assert table.text("win-kind") == "A win with help."
    assert {"hint", "review", "rewind", "cannot be won"} == set(table.saved().help)


def test_deals_that_no_pool_holds_get_the_right_verdict_and_none_is_shown_late(new_table):
    table = new_table(solver=True, viewport={"width": 1280, "height": 800}).open(link("freecell"))
    for game in WINS:
        table.follow(link(game)).wait_for(outlook="winnable")
        assert table.text("badge") in ("Random shuffle", "Microsoft deal")
        assert table.page.is_visible("#outlook-sees") == table.check().has_secrets()
    for lost in LOST_DEALS:
        table.follow(lost).wait_for(outlook="unwinnable")
        assert solve(table.check(), max_states=FEW_STATES).verdict == "unwinnable"
        expect(table.page.locator("#trouble-text")).to_contain_text(say("coach.lost_deal"))
        offered = ["Review"] * ("seahaven" not in lost) + ["New deal", "Play on"]
        expect(table.page.locator("#trouble button:visible")).to_have_text(offered)

    # Each deal is left just as the question about it goes to the worker.
    shown = table.page.evaluate(
        """links => new Promise((done) => {
          const table = document.getElementById("table"), shown = [];
          const post = Worker.prototype.postMessage;
          Worker.prototype.postMessage = function (...given) {
            post.apply(this, given);
            if (links.length) location.hash = links.shift();
          };
          new MutationObserver(() => {
            const { game, deal, outlook } = table.dataset;
            if (outlook !== "thinking") shown.push([`#${game}/${deal}`, outlook]);
            if (outlook !== "thinking" && !links.length) done(shown);
            else if (outlook !== "thinking") location.hash = links.shift();
          }).observe(table, { attributes: true });
          location.hash = links.shift();
        })""",
        [link("seahaven"), LOST_DEALS[0]] * 3 + [link("seahaven")],
    )
    assert shown[-1] == [link("seahaven"), "winnable"]
    assert all((verdict == "unwinnable") == (deal in LOST_DEALS) for deal, verdict in shown)


def test_with_the_workers_download_blocked_play_goes_on_and_retry_works(new_table):
    table = new_table(solver=True, expected_errors="^(?!Uncaught)")
    page = table.page
    page.context.route("**/pyodide*/**", lambda route: route.abort())
    table.open(link("freecell"))
    notice = page.locator("#notice")
    expect(notice).to_contain_text(say("notice.coach_failed"))
    table.wait_for(outlook="unknown")
    table.button("Dismiss").click()

    first, second = ask_for_hint(table), ask_for_hint(table)
    assert first.status.startswith("A guess")
    assert first.hint != second.hint
    table.drag(first.hint)
    assert table.saved().history.last == 1
    expect(notice).to_be_hidden()

    page.context.unroute_all()
    table.press("c")
    table.button("Retry the coach").click()
    table.wait_for(outlook="winnable")


def test_without_the_worker_a_pool_deal_has_true_hints_and_show_me_can_be_taken_over(new_table):
    number, line = next(pool_lines("spider2"))
    table = new_table().seed(stored(autoplay="off")).open(f"#spider2/{number}")
    assert table.look().outlook == "winnable"
    expect(table.page.locator("#badge")).to_have_text(re.compile("Winnable, (easy|medium|hard)"))
    ask_for_hint(table)
    assert table.look().hint == line[0]

    start_show_me(table)
    expect(table.page.locator("#moves")).not_to_have_text("0")
    table.button("Pause").click()
    done = table.look().moves
    table.button("Step").click()
    assert table.check() == played("spider2", number, line[: done + 1]).history.position

    table.click(DEAL)
    expect(table.page.locator("#viewer")).to_be_hidden()
    assert "show me" in table.saved().help

"""The clock, and what the page does while nobody touches it. The tests move time themselves."""

from tests.e2e.play.games import WINS, link
from tests.support.browser import wait_until

COUNT_WORK = """
window.work = { timers: 0, frames: 0, messages: 0 };
const counting = (schedule, kind) => (action, ...rest) =>
  schedule((...given) => { work[kind]++; action(...given); }, ...rest);
// The fake clock's timer ids are too large to come back from MicroPython whole.
const ids = [], set = counting(setTimeout, "timers"), clear = clearTimeout;
window.setTimeout = (...given) => ids.push(set(...given));
window.clearTimeout = (id) => clear(ids[id - 1]);
window.setInterval = counting(setInterval, "timers");
window.requestAnimationFrame = counting(requestAnimationFrame, "frames");
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (...given) { work.messages++; post.apply(this, given); };
"""


def stop_time(page):
    page.clock.pause_at(3600)


def test_the_clock_starts_on_a_move_stops_while_hidden_and_stays_with_its_game(new_table):
    table = new_table()
    clock = table.page.clock
    clock.install(time=0)
    table.open("#freecell/1")
    stop_time(table.page)

    def time_after(seconds):
        clock.run_for(seconds * 1000 + 10)
        return table.text("time")

    assert time_after(30) == "0:00"
    table.drag("t0>c0")
    assert time_after(5) == "0:05"
    table.set_hidden(True)
    time_after(600)
    table.set_hidden(False)
    assert time_after(2) == "0:07"

    table.follow("#bakers/1")
    assert time_after(30) == "0:00"
    table.follow("#freecell")
    assert time_after(1) == "0:08"

    table.press("n")
    table.button("Leave and deal").click()
    assert time_after(30) == "0:00"


def test_an_untouched_page_and_its_worker_do_no_work_but_the_clock(new_table):
    table = new_table(solver=True, animated=True)
    page = table.page
    page.clock.install(time=0)
    page.add_init_script(COUNT_WORK)
    table.open("#freecell/900001").wait_for(outlook="winnable")  # which only the worker knows
    table.follow(link("seahaven")).wait_for(game="seahaven", outlook="winnable")
    assert page.evaluate("work.messages") > 0

    def work_in_a_minute():
        page.clock.run_for(5000)  # for what the last step set off
        page.evaluate("Object.assign(work, { timers: 0, frames: 0, messages: 0 })")
        page.clock.run_for(60_000)
        return page.evaluate("work")

    table.settle().drag(WINS["seahaven"][1][0])
    table.wait_for(outlook="winnable")
    table.settle()  # which an endless animation would never do
    stop_time(page)
    # The worker runs in real time, so its last answers may fall into the first minutes.
    wait_until(page, lambda: work_in_a_minute() == {"timers": 60, "frames": 0, "messages": 0})
    table.set_hidden(True)
    assert work_in_a_minute() == {"timers": 0, "frames": 0, "messages": 0}

"""The app asks whichever adviser it has, and waits for every answer in the same way."""

import pytest

from haven.coach.advice import CHANCES, HINT, OUTLOOK, PAR, VERDICTS, WAY_BACK, Advice, Assessment
from haven.coach.notes import Notes
from haven.coach.review.review import Review
from haven.engine.notation import parse_move
from tests.support.tab import pool_tab


class Dealer:
    """An adviser that looks at no card. It thinks until `finish`, and always advises one move."""

    needs_worker = has_one = False

    def __init__(self, on_news):
        self.on_news = on_news
        self.seeing = self.chores = self
        self.busy = True
        self.questions = None

    def finish(self):
        self.busy = False
        self.on_news()

    def work_on(self, notes, brief):
        self.questions = set(brief.questions)

    def rest(self):
        self.questions = None

    def has_answer(self, notes, question):
        return question == CHANCES

    def assess(self, notes):
        return Assessment("thinking" if self.busy else "unknown")

    def advise(self, notes, guesses_given=0):
        return Advice(parse_move("t2>c2"), ("goal.cells", {"count": 1}), proved=True)

    def way_back(self, notes):
        return 0

    def review(self, notes):
        return Review(Notes(notes.history))

    def progress(self, notes):
        return 0.25


@pytest.fixture
def advised(monkeypatch):
    made = []

    def make(timers, worker, on_news):
        made.append(Dealer(on_news))
        return made[0]

    monkeypatch.setattr("haven.coach.coach.Scheduler", make)
    return pool_tab("freecell")[0].settle().play("t0>c0 t1>c1"), made[0]


def test_the_page_tells_only_what_its_adviser_says_though_the_pool_knows_more(advised):
    tab, adviser = advised
    assert (tab.text("outlook-text"), adviser.questions) == ("Thinking…", {OUTLOOK, PAR})
    adviser.finish()
    assert tab.text("outlook-text") == "Not known"
    assert tab.press("review").text("viewer-text") == "The coach has no verdict on this game."


@pytest.mark.parametrize(
    ("command", "question", "element", "told"),
    [
        ("hint", HINT, "status", "Hint: two of hearts to a free cell."),
        ("rewind", WAY_BACK, "status", "Back 2 moves, to where the game can still be won."),
        ("review", VERDICTS, "viewer-text", "The coach has no verdict on this game."),
    ],
)
def test_a_command_waits_for_the_answer_and_not_while_hidden(
    advised, command, question, element, told
):
    tab, adviser = advised
    tab.press(command).settle()
    assert question in adviser.questions
    tab.set_visible(False)
    adviser.finish()
    assert (adviser.questions, tab.text(element) == told) == (None, False)
    assert tab.set_visible(True).settle().text(element) == told


def test_show_me_waits_for_each_move_and_a_pause_calls_it_off(advised):
    tab, adviser = advised
    tab.press("show-me").press("answer", "yes").settle()
    assert tab.status == "The coach is thinking…"
    tab.press("toggle-playback")
    adviser.finish()
    assert tab.settle().app.history.cursor == 2
    assert tab.press("one-step").app.history.cursor == 3


def test_a_move_calls_a_wait_off(advised):
    tab, adviser = advised
    tab.press("rewind").play("t3>c3")
    adviser.finish()
    assert (tab.app.history.cursor, adviser.questions) == (3, {OUTLOOK, PAR})

"""What the frame, the panels and the viewer show."""

import re

import pytest

from haven.app import lifecycle
from haven.engine.moves import play as play_move
from haven.engine.notation import parse_move
from haven.features.play import taps
from haven.storage.links import Replay
from tests.support.positions import position, sketch
from tests.support.tab import MemoryStorage, Tab, pool_tab

# Sending the jack home leaves too few cards to deal.
DELICATE = position("easthaven", "JC | QD | QH | QS | KD | KH | KS", stock="KC QC")


def lost_but_not_stuck(**settings):
    tab = Tab.showing(sketch("easthaven", "#KD 8H | 9S | #KC 4S | 5D"), **settings).play("t0>t1")
    tab.app.session.notes.learn(1, "unwinnable")
    tab.app.draw()
    return tab


def test_drawing_changes_nothing():
    tab = lost_but_not_stuck()
    stored, timers = dict(tab.storage.items), list(tab.host.timers)
    tab.host.now += 5000
    tab.app.draw()
    assert (tab.storage.items, tab.host.timers, tab.app.attempt.help) == (stored, timers, [])


def test_the_buttons_follow_the_history_and_the_mode():
    def enabled():
        return [name for name in ("undo", "redo", "hint") if tab.enables(name)]

    tab, line = pool_tab("freecell")
    assert enabled() == ["hint"]
    tab.play(line[:2]).press("undo")
    assert enabled() == ["undo", "redo", "hint"]
    tab.press("review")
    assert enabled() == []


def test_a_lost_game_offers_a_way_back_until_the_player_plays_on():
    tab = lost_but_not_stuck()
    assert tab.text("trouble-text") == "This game can no longer be won."
    assert tab.buttons("trouble") == {"rewind", "review", "dismiss"}
    assert not tab.press("play-on").play("t2>t3").shows("trouble")


def test_with_the_outlook_off_a_loss_shows_only_when_asked():
    tab = lost_but_not_stuck(outlook="off")
    assert not tab.shows("trouble")
    assert tab.press("rewind").settle().status.startswith("No earlier position")
    assert tab.press("hint").shows("trouble")


def test_a_dead_end_says_why_and_cannot_be_dismissed():
    tab = Tab.showing(DELICATE).play("t0>f").settle()
    assert tab.text("trouble-text").startswith("Too few cards are left")
    assert tab.buttons("trouble") == {"rewind", "review", "undo", "restart", "new"}


def test_a_hopeless_deal_offers_no_way_back():
    tab = Tab.showing(play_move(DELICATE, parse_move("t0>f"))).settle()
    assert tab.text("trouble-text").endswith("No move of yours is to blame.")
    assert tab.buttons("trouble") == {"review", "new"}


@pytest.mark.parametrize(
    ("help_used", "title", "kind"),
    [
        ([], "You won!", "A clean win, with no help."),
        (["undo"], "You won!", "A win with help."),
        (
            ["show me"],
            "That is how it is won",
            "The coach moved, so this counts as played, not won.",
        ),
    ],
)
def test_the_win_panel_tells_how_it_was_won(help_used, title, kind):
    tab = Tab.showing(position("freecell", "QC KC"))
    tab.app.attempt.help += help_used
    tab.play("t0>c0")
    assert [tab.text("win-" + part) for part in ("title", "kind", "moves")] == [title, kind, "1"]
    assert not tab.press("review").shows("win")


@pytest.mark.parametrize(
    ("rival", "told"),
    [
        ([1, 2, 65], "won in 2 moves and 1:05. You did it faster and in fewer moves."),
        ([1, 1, 65], "won in 1 move and 1:05. You did it faster."),
        ([1, 2, 0], "won in 2 moves and 0:00. You did it in fewer moves."),
        ([1, 1, 0], "won in 1 move and 0:00."),
        ([0, 9, 65], "stopped after 9 moves and 1:05."),
    ],
)
def test_a_win_is_set_beside_a_friends_result(rival, told):
    tab = Tab.showing(position("freecell", "QC KC"))
    tab.app.session.note_rival(rival)
    assert tab.play("t0>c0").text("win-rival") == "Your friend " + told


def test_each_mode_has_its_own_controls():
    tab, line = pool_tab("freecell")
    tab.play(line[:3]).settle()
    assert not tab.shows("viewer")
    assert tab.press("review").settle().buttons("viewer") == {"why-not", "resume", "close"}
    tab.follow(Replay(tab.app.start, 65, tab.app.history).link)
    assert tab.buttons("viewer") == {"toggle", "pace", "review", "try", "close"}
    made = tab.app.history.moves_at(3)
    assert tab.text("viewer-text") == f"A shared game, stopped after {made} moves and 1:05."
    tab.press("close-viewer").press("show-me").press("answer", "yes")
    assert tab.buttons("viewer") == {"toggle", "pace", "one-step", "take-over"}
    assert (tab.text("viewer-toggle"), tab.press("pace").text("viewer-pace")) == (
        "Pause",
        "Speed 3×",
    )
    assert tab.press("open", "menu").text("viewer-toggle") == "Watch"


def test_the_timeline_and_the_marks_show_where_a_game_was_lost():
    tab = Tab.showing(DELICATE, worker=True, outlook="off").play("t1>t6 t6>t1 t0>f t1>f")
    assert "search" in tab.press("review").buttons("viewer")
    styles = tab.settle().shell.view.styles
    spans = [styles["span-" + verdict] for verdict in ("winnable", "unknown", "unwinnable")]
    assert spans == ["flex-grow:3", "flex-grow:0", "flex-grow:2"]
    assert re.fullmatch(
        r"2 of 4, Still winnable, \d+% to win", tab.attribute("viewer-step aria-valuetext")
    )
    assert tab.shell.marks
    assert (tab.press("step", "1").shell.marks, tab.text("outlook-text")) == ({}, "Cannot be won")


def test_a_selection_marks_its_cards_and_where_they_can_go():
    tab = Tab.showing(sketch("easthaven", "9S 8H 7C | 9C | 2S | 2C | 4S | 4C | 6S"))
    taps.tap(tab.app, "t0", 2)
    assert tab.shell.marks == {"t0": ("selected", 2), "t1": ("target", 1)}


def test_data_saver_asks_before_the_coach_is_fetched():
    tab = Tab()
    tab.press("start-downloads")
    assert (tab.buttons("notice"), tab.shell.cached_with_coach) == ({"download"}, False)
    tab.press("allow-download")
    assert (tab.shows("notice"), tab.shell.cached_with_coach, tab.worker.starts) == (False, True, 1)


def test_a_game_that_could_not_be_saved_is_not_left_unasked():
    tab, line = pool_tab("freecell", MemoryStorage(room=0))
    tab.play(line[:1]).press("update")
    assert (tab.attribute("learn-link target"), tab.shell.updated) == ("_blank", False)
    assert tab.press("answer", "yes").shell.updated


def test_ready_offline_is_said_only_while_it_is_so():
    tab = Tab()
    tab.press("site-cached", True)
    assert (tab.status, tab.shows("offline-note")) == ("Ready to play offline.", True)
    tab.press("site-cached", False)
    assert (tab.status, tab.shows("offline-note")) == ("", False)


@pytest.mark.parametrize(("installed", "moves"), [(True, ""), (True, "t0>c0"), (False, "")])
def test_an_empty_start_from_the_home_screen_offers_restore(installed, moves):
    tab = Tab("freecell/1", worker=True).play(moves)
    tab.shell.installed = installed
    tab.press("start-downloads")
    assert tab.buttons("notice") == ({"restore"} if installed and not moves else set())


def test_a_browser_too_old_for_the_coach_is_told_once_and_downloads_nothing():
    storage = MemoryStorage()
    for told in (True, False):
        tab = Tab("freecell/900001", storage)
        tab.shell.coach_needs = "Safari 16.4"
        lifecycle.start(tab.app, "play", "", saves_data=False)
        tab.press("start-downloads")
        tab.press("site-cached", True)
        assert ("needs Safari 16.4" in tab.text("notice-text"), tab.buttons("notice")) == (
            told,
            set(),
        )
        assert (tab.hint() is None, tab.worker.starts, tab.shell.cached_with_coach) == (
            False,
            0,
            False,
        )
        assert not tab.press("dismiss-notice").press("open", "coach").shows("coach-download")

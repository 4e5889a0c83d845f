import pytest

from tests.support.tab import Tab, command_of, pool_tab, texts_of


def test_a_command_on_the_table_closes_its_dialog():
    tab, line = pool_tab("freecell")
    tab.play(line[:2]).press("open", "menu").press("restart")
    assert (tab.app.dialog, tab.app.history.cursor) == (None, 0)


def test_a_question_goes_when_the_table_changes_and_cannot_be_answered_then():
    tab, line = pool_tab("freecell")
    tab.play(line[:2]).press("new-deal").play(line[2:3]).press("answer", "yes")
    assert (tab.app.history.cursor, tab.totals("freecell")["played"]) == (3, 0)


def test_the_picker_marks_games_in_progress_and_the_one_on_the_table():
    tab, line = pool_tab("freecell")
    marks = tab.play(line[:1]).follow("bakers").picker_marks()
    marked = {game: mark for game, mark in marks.items() if any(mark)}
    assert marked == {"freecell": ("in progress", False), "bakers": ("", True)}


def test_the_pickers_shortcuts_are_the_latest_variants_and_then_the_leading_games():
    def shortcuts():
        return [command_of(it)[1] for it in tab.press("open", "games").items("shortcuts")]

    tab = Tab("freecell")
    assert shortcuts() == ["easthaven", "spider1", "seahaven"]
    tab.press("switch", "spider2").press("switch", "bakers")
    assert shortcuts() == ["spider2", "freecell", "easthaven"]
    tab.press("switch", "spider4").press("switch", "eightoff").press("switch", "bakers")
    assert shortcuts() == ["eightoff", "spider4", "spider2"]


def test_a_bad_deal_number_keeps_the_dialog_open_and_says_why():
    tab = Tab("freecell").press("open", "number").press("play-number", "12x")
    assert tab.text("number-error").startswith("'12x' is not a deal number")
    assert (tab.press("play-number", "#1,234").app.link, tab.app.dialog) == ("freecell/1234", None)


@pytest.mark.parametrize(("copied", "told"), [(True, "Link copied."), (False, "Copy this link:")])
def test_a_link_is_called_copied_only_if_it_was(copied, told):
    tab = Tab("freecell/7")
    tab.shell.can_copy = copied
    assert not tab.press("open", "share").enables("share-replay")
    assert tab.press("share-deal").text("share-result") == told
    assert tab.shell.shared == [
        ("FreeCell, deal 7, in Haven Solitaire", "https://haven.test/#freecell/7")
    ]


def test_statistics_show_the_totals_the_games_and_the_calendar():
    tab = Tab("freecell/daily").settle().win_by_hints().press("open", "statistics")
    assert [tab.text("total-" + name) for name in ("won", "rate", "clean")] == ["1", "100%", "0"]
    (bar,), (first, second, *_) = tab.items("chart"), tab.items("calendar")
    assert bar.attributes == {"css": "helped", "style": "grid-column:1;height:100%"}
    assert tab.games("recent")[0][0] == "Won with help, daily deal of 1 March 2027"
    assert first.attributes == {
        "css": "won",
        "aria_current": "date",
        "style": "grid-column-start:1",
    }
    assert (texts_of(first), texts_of(second)) == (["1", ", won"], ["2"])
    days = tab.press("month", "-1").items("calendar")
    assert (tab.text("calendar-month"), len(days)) == ("February 2027", 28)
    assert tab.press("statistics-of", "bakers").text("total-rate") == "–"


def test_a_backup_is_not_said_to_have_arrived():
    told = Tab().press("back-up").text("backup-result")
    assert told.startswith("Your browser was asked to save haven-solitaire-2027-03-01.json.")


@pytest.mark.parametrize("asks", [True, False])
def test_a_browser_that_asks_before_it_keeps_data_is_asked_only_with_an_explanation(asks):
    tab = Tab()
    tab.shell.asks_to_persist = asks
    assert tab.press("open", "backups").shows("persistence") == asks
    assert tab.press("persist").text("backup-result").startswith("The browser will keep")


def test_a_chosen_backup_has_the_dialog_to_itself_and_outlasts_a_no_to_replace():
    tab, text = Tab("freecell/1"), Tab("seahaven/743").play("t0>c2").back_up()
    assert tab.press("choose-backup").shows("backup-start")
    tab.give_file("read-backup", text)
    assert not tab.shows("backup-start")
    assert "made on 1 March 2027." in tab.text("restore-holds")
    assert "danger" in tab.press("restore", "replace").attribute("question-yes class")
    assert tab.press("answer", "no").shows("restore-choice")
    assert tab.press("restore", "merge").app.link == "seahaven/743"
    assert "danger" not in tab.press("new-deal").attribute("question-yes class")
    assert tab.press("answer", "no").app.dialog is None


@pytest.mark.parametrize("pause", [("toggle-playback",), ("open", "menu"), ("one-step",)])
def test_show_me_says_that_the_coach_is_playing_only_while_it_is(pause):
    tab = pool_tab("freecell")[0].press("show-me").press("answer", "yes").settle()
    assert tab.text("viewer-text") == "The coach is playing."
    assert tab.press(*pause).settle().text("viewer-text") == "The coach has paused."


def test_a_replay_warns_of_practice_only_until_it_is_watched():
    sender, line = pool_tab("freecell")
    link = sender.play(line).press("share-replay").shell.shared[0][1]
    tab = Tab(link.partition("#")[2])
    assert "Once you watch it" in tab.text("viewer-text")
    assert "Once you watch it" not in tab.press("step", "1").text("viewer-text")

import pytest

from haven.app.selection import landing_piles
from haven.app.state import WON
from haven.coach.advice import Advice
from haven.engine.moves import DEAL, Move
from haven.features.hints.mode import hinting
from haven.features.play import hand, steps, taps
from haven.i18n.catalogue import say
from tests.support.positions import pile_text, position, sketch
from tests.support.tab import Tab, pool_tab


def hint_at(app, move):
    hinting(app).point_at(Advice(move, ("goal.stock", {}), proved=True))


def table(game, columns, settings=None, **piles):
    return Tab.showing(sketch(game, columns, **piles), **{"autoplay": "off"} | (settings or {})).app


def test_a_tap_selects_and_a_second_places():
    app = table("easthaven", "8H | 9S")
    taps.tap(app, "t0", 1)
    assert app.mode.selection == ("t0", 1)
    taps.tap(app, "t1", 1)
    assert (pile_text(app.position, "t1"), app.mode.selection) == ("9S 8H", None)


def test_a_second_tap_where_it_does_not_fit_says_why_and_selects_that_card():
    app = table("easthaven", "8H | 9D")
    taps.tap(app, "t0", 1)
    taps.tap(app, "t1", 1)
    assert "colours must alternate" in app.messages.status
    assert (app.mode.selection, app.history.cursor) == (("t1", 1), 0)


@pytest.mark.parametrize(
    ("game", "columns", "landing"),
    [
        ("freecell", "KD AH | 2S", "f2"),
        ("freecell", "KD 8H | - | 9S", "t2"),
        ("freecell", "KD 8H | 2S | -", "t2"),
        ("seahaven", "KD 8H | 9S | -", "c0"),
        ("freecell", "8H | 2S | -", "c0"),
        ("spider2", "KS 8H | 9S | 9H", "t2"),
    ],
)
def test_a_double_tap_sends_home_else_to_the_best_column_else_to_a_cell(game, columns, landing):
    app = table(game, columns)
    card = app.position.pile("t0")[-1]
    assert taps.double_tap(app, "t0", 1)
    assert app.position.pile(landing)[-1] == card


def double_click(app, pile, count=1):
    before = app.history.entry
    taps.tap(app, pile, count)
    # After a move, the second click is an echo.
    if app.history.entry is before and not taps.double_tap(app, pile, count):
        taps.tap(app, pile, max(count, 1))


def test_a_selection_that_does_not_fit_never_gets_in_the_way_of_a_double_tap():
    app = table("freecell", "KD 2D | KC 3H", home="2H")
    taps.tap(app, "t0", 1)
    double_click(app, "t1")
    assert [pile_text(app.position, pile) for pile in ("t0", "t1")] == ["KD 2D", "KC"]


@pytest.mark.parametrize("one_tap", ["on", "off"])
@pytest.mark.parametrize(("place", "count"), [("t1", 1), ("t2", 0), ("c0", 0), ("f3", 1)])
def test_a_double_tap_on_a_selections_place_only_puts_it_there(place, count, one_tap):
    app = table("freecell", "KD 5S | KC 6D | -", {"one_tap": one_tap}, home="4S")
    hand.select(app, "t0", 1)
    double_click(app, place, count)
    assert pile_text(app.position, place).endswith("5S")
    assert (app.history.last, app.mode.selection) == (1, None)


@pytest.mark.parametrize(
    "send",
    [
        pytest.param(lambda app: double_click(app, "t0"), id="double-click"),
        pytest.param(lambda app: taps.send_from(app, "t0"), id="F"),
        pytest.param(
            lambda app: app.settings.choose("one_tap", "on") or taps.tap(app, "t0", 1),
            id="one tap",
        ),
    ],
)
@pytest.mark.parametrize("nine", ["t1", "t2"])
def test_hinted_cards_are_sent_to_the_hints_own_target(send, nine):
    app = table("spider2", "KS 9H 8H | 9H | 9H | TH")
    hint_at(app, Move("t0", nine, 1))
    send(app)
    assert pile_text(app.position, nine) == "9H 8H"


def test_a_hint_does_not_steer_other_cards_of_its_column():
    app = table("spider2", "KS 9H 8H | 9H | TH")
    hint_at(app, Move("t0", "t1", 1))
    double_click(app, "t0", 2)
    assert pile_text(app.position, "t2") == "TH 9H 8H"


def test_a_double_tap_takes_a_card_off_a_foundation_only_if_it_is_hinted():
    app = table("klondike1", "KD 3S", home="2H")
    double_click(app, "f2")
    assert (app.history.last, app.mode.selection) == (0, None)
    hint_at(app, Move("fH", "t0", 1))
    double_click(app, "f2")
    assert pile_text(app.position, "t0") == "KD 3S 2H"


@pytest.mark.parametrize(
    "take",
    [
        pytest.param(lambda app: taps.tap(app, "c3", 0), id="an empty pile"),
        pytest.param(steps.redo, id="nothing to redo"),
        pytest.param(steps.auto_finish, id="nothing to finish"),
    ],
)
def test_input_that_only_takes_the_table_is_seen_to_end_show_me(take):
    tab, _ = pool_tab("freecell")
    assert tab.settle().press("show-me").press("answer", "yes").shows("viewer")
    take(tab.app)
    assert not tab.shows("viewer")


@pytest.mark.parametrize(
    "refuse",
    [
        pytest.param(lambda app: taps.drop(app, "t0", 1, "t1"), id="a wrong drop"),
        pytest.param(lambda app: taps.drop(app, "t0", 1, None), id="put back"),
        pytest.param(lambda app: taps.send(app, "t0", 1), id="nowhere to go"),
    ],
)
@pytest.mark.parametrize(
    "go_on",
    [
        pytest.param(lambda app: taps.tap(app, "t1", 1), id="tap"),
        pytest.param(lambda app: taps.choose_pile(app, "t1"), id="key"),
        pytest.param(lambda app: taps.start_drag(app, "t1", 1) and app.draw(), id="drag"),
        pytest.param(hand.put_down, id="let go"),
    ],
)
def test_a_refusal_goes_when_the_player_picks_up_or_lets_go(refuse, go_on):
    tab = Tab.showing(sketch("klondike1", "8H | 2S"))
    refuse(tab.app)
    assert tab.status
    go_on(tab.app)
    assert tab.status == ""


def test_a_refusal_outlasts_the_double_tap_that_earned_it():
    app = table("klondike1", "8H | -")
    taps.tap(app, "t0", 1)
    double_click(app, "t1", 0)
    assert app.messages.status == say("refusal.kings_only")


def test_a_hints_words_stay_while_its_cards_are_picked_up():
    tab, _ = pool_tab("freecell")
    move, words = tab.hint(), tab.status
    taps.tap(tab.app, move.source, move.count)
    assert tab.app.mode.selection is not None
    assert tab.status == words != ""


def test_one_tap_to_move():
    app = table("freecell", "KD AH", {"one_tap": "on"})
    taps.tap(app, "t0", 1)
    assert pile_text(app.position, "f2") == "AH"


def test_a_card_with_nowhere_to_go_says_so():
    app = table("klondike1", "8H | 2S")
    taps.send(app, "t0", 1)
    assert app.messages.status == "The eight of hearts has nowhere to go."


def test_a_pile_chosen_by_key_moves_as_much_of_its_run_as_fits():
    app = table("easthaven", "9S 8H 7C | 8D")
    taps.choose_pile(app, "t0")
    assert app.mode.selection == ("t0", 3)
    taps.choose_pile(app, "t1")
    assert pile_text(app.position, "t1") == "8D 7C"


def test_choosing_a_pile_again_picks_up_fewer_cards_and_then_none():
    app = table("easthaven", "9S 8H")
    counts = []
    for _ in range(3):
        taps.choose_pile(app, "t0")
        counts.append(app.mode.selection and app.mode.selection[1])
    assert counts == [2, 1, None]


def test_any_foundation_takes_a_drop():
    app = table("freecell", "KD AH")
    assert {"f0", "f3"} <= set(landing_piles(app.position, "t0", 1))
    taps.drop(app, "t0", 1, "f0")
    assert pile_text(app.position, "f2") == "AH"


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (
            "t0",
            "The two of spades cannot go home yet: its foundation needs the ace of spades next.",
        ),
        ("f2", "That card is already on its own foundation."),
    ],
)
def test_a_drop_on_the_foundation_of_another_suit_is_told_of_its_own(source, told):
    app = table("klondike1", "KD 2S", home="AH")
    taps.drop(app, source, 1, "f0")
    assert app.messages.status == told


def test_a_run_that_fits_but_lacks_cells_is_not_said_to_have_nowhere_to_go():
    app = table("freecell2", "KD 9S 8H 7S 6H | TD | KC | KH | KS | QC | QH | QS")
    taps.send(app, "t0", 4)
    assert app.messages.status == (
        "The run from the nine of spades is too long: there is room to move only 3 cards."
    )


def test_easthaven_says_once_why_autoplay_waits():
    tab = Tab.showing(sketch("easthaven", "AH 8H | 9S | 9C", stock="KD"))
    assert tab.play("t0>t1").status == say("play.autoplay_waits")
    assert tab.play("t1>t2").status == ""
    assert pile_text(tab.app.position, "t0") == "AH"


@pytest.mark.parametrize("autoplay", ["on", "off"])
def test_auto_finish_is_one_step_and_is_offered_only_once_it_wins(autoplay):
    tab = Tab.showing(position("klondike3", "#KC KD", stock="KH QS KS"), autoplay=autoplay)
    assert not tab.shows("auto-finish")
    before = tab.play("t0>t1").app.position
    tab.press("auto-finish")
    assert (tab.app.position.is_won(), tab.shell.effects[-1]) == (True, WON)
    tab.press("undo")
    assert tab.app.position == before


def test_a_dead_end_is_found_after_painting_and_undo_leaves_it():
    tab = Tab.showing(sketch("easthaven", "2S | 2C | 4S | 4C | 6S | 6C | 8S", stock="KD"))
    assert tab.play([DEAL]).attribute("table data-state") == "playing"
    assert tab.settle().attribute("table data-state") == "stuck"
    tab.press("undo")
    assert tab.settle().attribute("table data-state") == "playing"


def test_a_move_is_told_with_all_that_came_of_it():
    tab = Tab.showing(sketch("klondike1", "#KD #AH 8H | 9S"))
    told = tab.play("t0>t1").app.messages.spoken
    assert told.startswith("Eight of hearts onto the nine of spades.")
    assert "king of diamonds" in told
    assert told.endswith("1 card went home.")

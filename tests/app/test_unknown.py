"""A position that was entered with unknown cards, played beside the real ones."""

import random

import pytest

from haven.coach.views import view_at
from haven.engine.autoplay import sweep
from haven.engine.cards import UNSEEN, card_text
from haven.engine.deal import deal
from haven.engine.moves import DEAL, legal_moves, play
from haven.engine.position import pile_names
from haven.engine.rules import VARIANTS, find_rules
from haven.storage.position_code import pack_position
from haven.storage.start import Entered
from tests.support.entering import RealCards, entered
from tests.support.positions import shaped
from tests.support.saves import pool_lines
from tests.support.tab import Tab, pool_deal
from tests.support.table import shown_piles

HIDING = [rules.id for rules in VARIANTS if not rules.face_up]


def beside(game, **options):
    """A tab, the real cards, and the line that wins them."""
    number, line = pool_deal(game)
    position = deal(find_rules(game), number)
    return Tab(entered(position, blind=True).link, **options), RealCards(position), line


def asks(tab):
    return tab.app.dialog is not None and tab.app.dialog.name == "naming"


def face_up(position):
    piles = shown_piles(position)
    return sorted(
        card for pile in pile_names(position.rules) for card in piles[pile] if card != "#"
    )


def play_both(tab, real, move):
    """No stand-in is ever on show, and afterwards the two tables look alike."""
    known = face_up(real.position)
    cards = real.play(move)
    tab.play([move])
    for card in cards:
        if asks(tab):
            assert set(face_up(tab.app.position)) <= set(known) | set(face_up(real.position))
            assert tab.enables("naming-" + card)
            tab.press("naming-card", card)
    assert not asks(tab)
    assert shown_piles(tab.app.position) == shown_piles(real.position)


def until_a_card_turns(tab, real, line):
    """Plays up to the first move that turns a card in a column, and gives that."""
    for move in line:
        if move != DEAL and RealCards(real.position).play(move):
            return move
        play_both(tab, real, move)
    raise AssertionError("no card turns")


@pytest.mark.parametrize("game", HIDING)
def test_a_deal_is_played_through_and_survives_reloads(game):
    tab, real, line = beside(game)
    for i, move in enumerate(line):
        play_both(tab, real, move)
        if i % 37 == 5:
            tab = tab.reload()
    assert tab.shows("win")
    assert tab.app.history.cursor == len(line), "autoplay would fall out of step with real cards"
    assert not [key for key in tab.storage.items if ".statistics." in key or ".latest." in key]


@pytest.mark.parametrize("game", ["klondike3", "spider2", "easthaven", "pyramid", "tripeaks"])
def test_random_play_with_undo_keeps_in_step(game):
    tab, real, _ = beside(game)
    rng, start = random.Random(game), real.position
    played = []
    for _ in range(70):
        if played and rng.random() < 0.2:
            tab.press("undo")
            played.pop()
            real = RealCards(start)
            for move in played:
                real.play(move)
        elif moves := legal_moves(real.position):
            played.append(rng.choice(moves))
            play_both(tab, real, played[-1])
    assert shown_piles(tab.reload().app.position) == shown_piles(real.position)


def test_the_coach_is_fair_whatever_the_setting_and_gets_no_stand_in():
    tab, real, line = beside("klondike1", worker=True, coach="seeing")
    play_both(tab, real, line[0])
    assert tab.hint()
    assert tab.attribute("table data-coach") == "fair"
    assert 0 < tab.chance < 100
    tab.press("review").settle(5000)
    assert {request["ask"] for request in tab.worker.requests} == {"forecast", "judgement"}
    assert not tab.shows("par")
    tab.press("close-viewer").press("solution")
    assert tab.status.startswith("There is no whole solution")
    tab.press("open", "coach")
    assert [tab.enables("way-" + way) for way in ("seeing", "fair", "strict")] == [0, 1, 0]
    assert not tab.shows("coach-solution")


def test_closing_the_question_takes_the_move_back():
    tab, real, _ = beside("easthaven")
    before, items = tab.app.position, dict(tab.storage.items)
    tab.play([DEAL]).press("naming-card", real.play(DEAL)[0])
    assert tab.text("naming-title") == "Which card fell on column 2?"
    assert tab.shell.marks == {"t1": ("target", 1)}
    tab.press("close")
    assert (tab.app.position, tab.storage.items) == (before, items)
    assert tab.status.startswith("The move was not made")


def test_a_wrong_name_is_put_right_after_undo_and_redo_keeps_a_right_one():
    tab, real, line = beside("klondike1")
    move = until_a_card_turns(tab, real, line)
    (right,) = real.play(move)
    tab.play([move])
    wrong = next(
        name[7:]
        for name, on in tab.app.dialog.enabled.items()
        if on and len(name) == 9 and name[7:] != right
    )
    tab.press("naming-card", wrong)
    assert card_text(tab.app.position.pile(move.source)[-1]) == wrong
    assert (tab.shows("misnamed"), tab.press("undo").shows("misnamed")) == (False, True)
    tab.press("name-again").press("naming-card", right).press("undo").press("redo")
    assert not asks(tab)
    assert shown_piles(tab.app.position) == shown_piles(real.position)


@pytest.mark.parametrize("game", HIDING)
def test_a_named_card_is_not_asked_for_again(game):
    tab, real, line = beside(game)
    for move in line[:25]:
        play_both(tab, real, move)
    first = tab.press("restart").play(line[:1]).press("undo").reload()
    for move in line[:25]:
        assert not asks(first.play([move]))
    assert shown_piles(first.app.position) == shown_piles(real.position)
    for move in line[25:40]:
        play_both(first, real, move)


def test_a_card_that_turns_up_elsewhere_loses_the_place_that_it_was_given():
    tab, real, line = beside("klondike1")
    move = until_a_card_turns(tab, real, line)
    (drawn,) = RealCards(real.position).play(DEAL)
    tab.play([move]).press("naming-card", drawn).press("undo")
    play_both(tab, real, DEAL)
    assert asks(tab.press("undo").play([move]))


def test_typed_cards_are_taken_all_or_none():
    tab, real, _ = beside("klondike3")
    showing = card_text(real.position.columns[0][0])
    first, second, third = real.play(DEAL)
    tab.play([DEAL])
    for typed, cause in {
        f"{first} {showing}": "is elsewhere on the table",
        f"{first} {first}": "is elsewhere on the table",
        f"{first} ??": "must be named",
        f"{first} zz": "zz",
        f"{first} {second} {third} {showing}": "Only 3 cards have turned up",
    }.items():
        tab.press("naming-typed", typed)
        assert cause in tab.text("naming-error")
        assert not tab.app.position.waste
    tab.press("naming-card", second).press("naming-back")
    tab.press("naming-typed", f"{first}, {second} {third}".lower())
    assert shown_piles(tab.app.position) == shown_piles(real.position)


def test_a_pyramids_stock_card_is_asked_for_when_the_one_above_is_paired_off():
    real = RealCards(shaped("pyramid", "0:7H 1:6S 2:KD", stock="2C 9D 7C"))
    tab = Tab(entered(real.position, blind=True).link).play("t1+s>f")
    assert tab.text("naming-title") == "Which card is on the stock?"
    assert (shown_piles(tab.app.position)["s"], tab.app.position.columns[1]) == (["#"] * 2, ())
    assert (tab.enables("naming-9D"), tab.enables("naming-5H")) == (True, False)


@pytest.mark.parametrize(
    ("board", "move", "cards"),
    [
        ("Pyramid\n7H\nStock: 6S ?? ??\nPass 1", "deal", "5H"),
        (
            "TriPeaks\n?? - -\n?? ?? - - - -\n- 8S" + " -" * 7 + "\nStock: -\nWaste: 9C",
            "t10>w",
            "5H AS",
        ),
    ],
    ids=["pyramid", "tripeaks"],
)
def test_any_card_not_yet_seen_can_turn_up_where_those_out_of_play_were_not_entered(
    board, move, cards
):
    tab = Tab().press("enter").press("enter-read", board).press("enter-play").play(move)
    for left, card in zip((50, 49), cards.split()):
        assert sum(on for name, on in tab.app.dialog.enabled.items() if len(name) == 9) == left
        tab.press("naming-card", card)
    tab = tab.reload()
    shown = face_up(tab.app.position)
    assert (tab.app.history.cursor, len(shown)) == (1, 2 + len(cards.split()))
    assert set(cards.split()) < set(shown)
    assert len(view_at(tab.app.history, 1).unseen) == 52 - len(shown)


@pytest.mark.parametrize("game", ["vegas3", "pyramid"])
def test_a_stock_that_is_entered_unknown_on_a_later_pass_is_still_asked_for(game):
    table = deal(find_rules(game), 7)
    while not table.redeals:
        table = play(table, DEAL)
    real, tab = RealCards(table), Tab(entered(table, blind=True).link)
    assert UNSEEN in view_at(tab.app.history, 0).table.stock
    draft = tab.press("enter-check").app.dialog.subject.editor.draft
    assert draft.piles["s"].count(UNSEEN) == table.face_down("s")
    tab.app.close_dialog()
    play_both(tab, real, DEAL)
    assert not [key for key in tab.storage.items if ".balance." in key]


def test_auto_finish_waits_for_an_unknown_stock():
    rules = find_rules("klondike1")
    start = Entered(rules, "000..M.Z.m.w.......")
    assert sweep(start.position())
    assert not Tab(start.link).shows("auto-finish")


def test_a_stock_that_was_named_counts_as_seen():
    position = deal(find_rules("klondike3"), 1)
    down = [card for cards, n in zip(position.columns, position.hidden) for card in cards[:n]]
    tab = Tab(Entered(position.rules, pack_position(position, down)).link, worker=True).settle()
    tab.play([DEAL]).settle().reload().settle()
    assert not asks(tab)
    for request in tab.worker.requests:
        assert "##" not in request["record"]["position"]["stock"]
        assert request["record"]["position"]["tableau"][6][:6] == ["##"] * 6


def test_show_me_stops_for_each_card_and_goes_on():
    tab, real, _ = beside("easthaven", worker=True)
    tab.press("show-me")
    for _ in range(2):
        tab.settle(20_000)
        moves = [entry.moves()[0] for entry in tab.app.history.entries[1:]]
        real = RealCards(deal(real.position.rules, next(pool_lines("easthaven"))[0]))
        for move in moves:
            real.play(move)
        for card in real.play(tab.app.mode.move):
            tab.press("naming-card", card)
        assert tab.app.history.cursor == len(moves) + 1
        assert tab.text("viewer-text") == "The coach is playing."


def test_another_tab_that_names_another_card_is_followed():
    tab, real, _ = beside("klondike1")
    play_both(tab, real, DEAL)
    other = tab.reload().press("undo").press("name-again")
    card = card_text(real.position.stock[0])
    other.press("naming-card", card)
    tab.press("undo")
    assert tab.status.startswith("This game has moved on")
    assert card_text(tab.app.position.waste[-1]) == card

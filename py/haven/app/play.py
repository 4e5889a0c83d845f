"""What a player does at the table: select, move, undo, redo, restart and finish."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.app.modes import Playing, Showing
from haven.app.state import DEALT, MOVED, REFUSED, SWITCHED, WON
from haven.coach.places import Round, best_move, ranked_moves, targets
from haven.engine.autoplay import autoplay_waits, is_safe
from haven.engine.cards import SUITS
from haven.engine.moves import DEAL, Move, Refusal, lift, play, source_pile
from haven.engine.position import pile_names
from haven.engine.rules import PYRAMID, VEGAS
from haven.player.attempt import UNDO
from haven.player.settings import STRICT
from haven.words.catalogue import say
from haven.words.narration import lifted_card, tell_selection, tell_step, won_key

if TYPE_CHECKING:
    from collections.abc import Callable

    from haven.app.state import App
    from haven.engine.position import Position
    from haven.player.start import Start


def catch_up(app: App) -> bool:
    """Adopt another tab's newer save, and say so. True if the table changed."""
    news = app.session.catch_up()
    if news and app.mode.replay is None:
        app.table_changed(SWITCHED, news)
    return bool(news)


def take_the_table(app: App) -> Playing | None:
    """The mode in which the player may act now, if there is one. It takes over from Show me."""
    if isinstance(app.mode, Showing):
        app.enter(Playing())
        app.say("")
    mode = app.mode
    if not isinstance(mode, Playing):
        app.say("play.only_looking")
        return None
    return None if catch_up(app) else mode


def _may_move(app: App) -> bool:
    return app.mode.on_move is not None or take_the_table(app) is not None


def may_have_help(app: App) -> bool:
    """If not, it says why."""
    if app.limits.bars_help:
        app.say("play.strict")
    return not app.limits.bars_help


def ask_to_end(app: App, why: str, then: Callable[[], None]) -> None:
    """With the player's leave, count their game as lost. It stays on the table."""
    attempt = app.attempt

    def end() -> None:
        if not catch_up(app) and app.attempt is attempt:
            app.session.end()
            then()

    cost = say("cost.none" if app.session.is_practice() else "cost.ending")
    app.ask(say("question.end"), say(why) + " " + cost, say("question.end_yes"), end)


def source_of(pile: str) -> str:
    """A pile as a move's source: `f2` is `fH`."""
    return "f" + SUITS[int(pile[1:]) % 4] if pile[0] == "f" else pile


def target_of(pile: str) -> str:
    """A pile as a move's target. Any foundation stands for the card's own."""
    return "f" if pile[0] == "f" else pile


def is_deal(position: Position, pile: str, count: int) -> bool:
    """Whether a press on so many of a pile's cards is one on the stock as a button."""
    return pile == "s" and not (count and position.rules.shape == PYRAMID)


def why_not_lift(app: App, pile: str, count: int) -> Refusal | None:
    """Why the top `count` cards of a pile cannot be picked up, if they cannot."""
    try:
        lift(app.position, source_of(pile), count)
    except Refusal as refusal:
        return refusal
    return None


def _hold(app: App, selection: tuple[str, int] | None) -> None:
    if isinstance(app.mode, Playing) or app.mode.on_move:
        app.mode.select(selection)


def _refuse(app: App, refusal: Refusal) -> None:
    _hold(app, None)
    app.voice.say(refusal.code, **refusal.arguments)
    app.draw(REFUSED)


def perform(app: App, action: Move, status: str = "", **arguments: object) -> bool:
    """Make a move as one step, or say why not. One that turns up unknown cards asks for them."""
    if app.mode.on_move is not None:
        return app.mode.on_move(action)
    if not app.attempt.start.unknown:
        return _make(app, action, status, arguments)

    def name_cards() -> None:
        from haven.app.naming import ask_before

        ask_before(app, action, named)

    def named(start: Start) -> bool:
        if catch_up(app):
            return False
        if start is not app.attempt.start:
            app.session.recast(start)
        return _make(app, action, status, arguments)

    try:
        play(app.history.position, action)
    except Refusal as refusal:
        _refuse(app, refusal)
        return False
    app.when_entering(name_cards)
    return True


def _make(app: App, action: Move, status: str, arguments: dict[str, object]) -> bool:
    history, mode = app.history, app.mode
    before, first = history.position, not app.attempt.started
    autoplay = app.limits.autoplays
    try:
        history.act(action, with_autoplay=autoplay)
    except Refusal as refusal:
        _refuse(app, refusal)
        return False
    if first:
        app.session.note_first_move(strict=app.limits.way == STRICT)
    told = app.settings.is_on("told_why_autoplay_waits")
    if autoplay and not told and autoplay_waits(history.position):
        app.settings.choose("told_why_autoplay_waits", "on")
        status = "play.autoplay_waits"
    app.voice.speak(tell_step(before, action, history.position))
    _stepped(app, status, **arguments)
    if mode.follow_up is not None:
        mode.follow_up()
    return True


def _stepped(app: App, status: str = "", **arguments: object) -> None:
    if app.history.position.is_won():
        app.table_changed(WON, won_key(app.position))
    else:
        app.table_changed(MOVED, status, **arguments)


def landing_piles(position: Position, pile: str, count: int) -> list[str]:
    """The piles that take a drop of these cards. Any foundation takes what its own would."""
    legal = targets(position, source_of(pile), count)
    return [name for name in pile_names(position.rules) if target_of(name) in legal]


def start_drag(app: App, pile: str, count: int) -> bool:
    """Whether these cards may follow the pointer. The caller draws."""
    if why_not_lift(app, pile, count) or not _may_move(app):
        return False
    app.voice.withdraw_refusal()
    return True


def drop(app: App, pile: str, count: int, onto: str | None) -> None:
    """The end of a drag, on a pile or on none."""
    if not _may_move(app):
        return
    _hold(app, None)
    if onto is not None and app.position.rules.shape:
        from haven.app.shapes import put_on

        perform(app, put_on(app.position, pile, target_of(onto)))
    elif onto is not None:
        perform(app, Move(source_of(pile), target_of(onto), count))
    elif refusal := why_not_lift(app, pile, count):
        _refuse(app, refusal)
    else:
        app.say("play.put_back")


def deal_stock(app: App) -> None:
    if _may_move(app):
        perform(app, DEAL)


def select(app: App, pile: str, count: int) -> None:
    """Pick cards up, or say why they cannot be."""
    if refusal := why_not_lift(app, pile, count):
        _refuse(app, refusal)
    else:
        app.voice.withdraw_refusal()
        _pick_up(app, pile, count)


def _pick_up(app: App, pile: str, count: int) -> None:
    position, source = app.position, source_of(pile)
    _hold(app, (source, count))
    app.voice.speak(tell_selection(position, source, count, targets(position, source, count)))
    app.draw()


def put_down(app: App) -> None:
    """Let go of the selection, and of the last refusal."""
    app.voice.withdraw_refusal()
    if app.mode.selection is not None:
        _hold(app, None)
        app.voice.speak(say("spoken.put_down"))
    app.draw()


def tap(app: App, pile: str, count: int, *, by_finger: bool = False) -> None:
    """A tap on the card that is `count` from the top of a pile; 0 where there is no card."""
    if not _may_move(app):
        return
    selection, one_tap = app.mode.selection, app.settings.one_tap(by_finger=by_finger)
    if is_deal(app.position, pile, count):
        perform(app, DEAL)
    elif app.position.rules.shape:
        _choose_card(app, pile, selection[0] if selection else "", eager=one_tap)
    elif selection is not None and source_pile(selection[0]) != pile:
        placed = perform(app, Move(selection[0], target_of(pile), selection[1]))
        if not placed and count and pile[0] != "f" and not why_not_lift(app, pile, count):
            _pick_up(app, pile, count)  # more likely a change of mind than a wrong move
    elif not count or (selection is not None and selection[1] == count):
        put_down(app)
    elif not (one_tap and _play_by_tap(app, pile, count)):
        select(app, pile, count)


def _choose_card(app: App, pile: str, held: str, *, eager: bool) -> None:
    """In a game with a shape. `held` is the pile whose card is picked up, if any."""
    from haven.app.shapes import move_meant

    if pile == held:
        put_down(app)
        return
    try:
        move = move_meant(app.position, pile, held, app.mode.hint, eager=eager)
    except Refusal as refusal:
        _refuse(app, refusal)
        return
    if move is None:
        select(app, pile, 1)
    elif not perform(app, move) and move.mate and not why_not_lift(app, pile, 1):
        _pick_up(app, pile, 1)


def _play_by_tap(app: App, pile: str, count: int) -> bool:
    """To the best place, or to the next if a tap has just played these cards. False if neither."""
    position, source, hinted = app.position, source_of(pile), _hinted(app, pile, count)
    places = None if hinted else app.mode.round
    if places is not None and places.holds(position, pile, count):
        if not places.is_over(position, source):
            _try_next_place(app, places, source)
            return True
        hinted = Move(source, places.moves[0].source, count)
    elif not _may_send(app, pile, count):
        return False
    moves = [] if why_not_lift(app, pile, count) else ranked_moves(position, source, count)
    if hinted:
        moves = [hinted] + [move for move in moves if move != hinted]
    if not moves:
        send(app, pile, count)  # which says why not
        return True
    settled = moves[0].target == "f" and is_safe(position, position.pile(pile)[-1])
    places = Round(position, moves) if len(moves) > 1 and not (settled or app.is_looking) else None
    # A move that asks for a card is made later, and keeps no round.
    untold = places and not (app.settings.is_on("told_of_second_tap") or app.start.unknown)
    if perform(app, moves[0], "play.tap_again" if untold else "") and places:
        _offer_round(app, places)
    return True


def _offer_round(app: App, places: Round) -> None:
    if isinstance(app.mode, Playing) and not app.position.is_won():
        app.mode.offer_round(places)


def _try_next_place(app: App, places: Round, source: str) -> None:
    """In place of the last step. That is an Undo only if a card has turned and no move would do."""
    move, position = places.next_move, app.position
    undoes = position.hidden != places.before.hidden and move.target not in targets(
        position, source, move.count
    )
    if undoes and not may_have_help(app):
        return
    if undoes:
        app.attempt.note_help(UNDO)
    if not app.settings.is_on("told_of_second_tap"):
        app.settings.choose("told_of_second_tap", "on")
    if isinstance(app.mode, Playing):
        app.mode.drop_hint()
    places.advance()
    app.history.undo()
    perform(app, move, "play.tap_undid" if undoes else "")
    _offer_round(app, places)


def _hinted(app: App, pile: str, count: int) -> Move | None:
    """The hint, if it is for exactly these cards."""
    hint = app.mode.hint
    return hint if hint and (hint.source, hint.count) == (source_of(pile), count) else None


def _may_send(app: App, pile: str, count: int) -> bool:
    """Taps alone take a card off a foundation only if it is hinted."""
    return pile[0] != "f" or _hinted(app, pile, count) is not None


def send(app: App, pile: str, count: int) -> None:
    """Send cards where the hint says; else home, else to the best column, else to a cell."""
    if not _may_move(app):
        return
    position, source = app.position, source_of(pile)
    if position.rules.shape:
        _choose_card(app, pile, "", eager=True)
    elif refusal := why_not_lift(app, pile, count):
        _refuse(app, refusal)
    elif move := _hinted(app, pile, count) or best_move(position, source, count):
        perform(app, move)
    else:
        card = lifted_card(position, source, count)
        why = "play.nowhere_better" if targets(position, source, count) else "play.nowhere_to_go"
        _refuse(app, Refusal(why, count=1 if position.rules.lifts_any else count, card=card))


def send_from(app: App, pile: str) -> None:
    """Send what is picked up or hinted there; else the top card home, or the longest run."""
    position, source = app.position, source_of(pile)
    selection, hint = app.mode.selection, app.mode.hint
    if selection is not None and selection[0] == source:
        count = selection[1]
    elif hint is not None and hint.source == source:
        count = hint.count
    elif "f" in targets(position, source, 1):
        count = 1
    else:
        counts = range(1, longest_lift(app, pile) + 1)
        count = max([n for n in counts if best_move(position, source, n)] or [1])
    send(app, pile, count)


def double_tap(app: App, pile: str, count: int, *, moved: bool) -> bool:
    """Send the card that the first tap was on. False if the second is just another tap.

    If the first tap `moved` cards, that was all that the two meant.
    """
    if is_deal(app.position, pile, count) or app.only_looks:
        return False
    if moved:
        return True
    if count and _may_send(app, pile, count):
        send(app, pile, count)
    elif app.mode.selection is not None:
        put_down(app)
    return True


def choose_pile(app: App, pile: str) -> None:
    """A pile pressed by key or screen reader, which point at no one card.

    The first press picks up the longest run, and each further one a card less. A press on another
    pile moves as much of the run as fits there. Where any card lifts, the first press picks up
    the most cards that have somewhere to go.
    """
    if not _may_move(app):
        return
    selection, position = app.mode.selection, app.position
    if is_deal(position, pile, len(position.stock)):
        perform(app, DEAL)
    elif position.rules.shape:
        _choose_card(app, pile, selection[0] if selection else "", eager=False)
    elif selection is None:
        most = longest_lift(app, pile)
        counts = range(1, most + 1 if position.rules.lifts_any else 0)
        select(
            app, pile, max([n for n in counts if targets(position, source_of(pile), n)] or [most])
        )
    elif source_pile(selection[0]) != pile:
        source, most = selection
        target = target_of(pile)
        fitting = [n for n in range(1, most + 1) if target in targets(app.position, source, n)]
        perform(app, Move(source, target, fitting[-1] if fitting else most))
    elif selection[1] > 1:
        select(app, pile, selection[1] - 1)
    else:
        put_down(app)


def lift_more(app: App, pile: str, more: int) -> bool:
    """Pick up a card more (1) or less (-1) of a selection on this pile. False if it cannot."""
    selection = app.mode.selection
    if selection is None or source_pile(selection[0]) != pile:
        return False
    if why_not_lift(app, pile, selection[1] + more):
        return False
    select(app, pile, selection[1] + more)
    return True


def longest_lift(app: App, pile: str) -> int:
    count = 1
    while not why_not_lift(app, pile, count + 1):
        count += 1
    return count


def undo(app: App) -> None:
    history = app.history
    if take_the_table(app) and history.cursor > 0 and may_have_help(app):
        history.undo()
        app.attempt.note_help(UNDO)
        told = "spoken.undone" if history.cursor else "spoken.undone_to_the_deal"
        app.voice.speak(say(told, number=history.cursor))
        app.table_changed(MOVED)


def redo(app: App) -> None:
    history = app.history
    if take_the_table(app) and history.cursor < history.last and may_have_help(app):
        history.redo()
        app.voice.speak(tell_step(*history.step_to(history.cursor)))
        _stepped(app)


def restart(app: App) -> None:
    """Back to the deal. The attempt goes on, unless it already has its result."""
    if not take_the_table(app):
        return
    attempt = app.attempt
    if attempt.counted:
        app.session.begin(attempt.start)
        app.table_changed(DEALT, "play.staked" if _has_stake(app) else "")
    elif app.limits.bars_help and attempt.started:
        why = "question.end_for_stake" if _has_stake(app) else "question.end_for_restart"
        ask_to_end(app, why, lambda: restart(app))
    elif attempt.history.cursor > 0:
        attempt.history.jump(0)
        app.table_changed(MOVED, "play.restarted")


def _has_stake(app: App) -> bool:
    return app.start.rules.scoring == VEGAS and app.start.counts and not app.session.is_practice()


def auto_finish(app: App) -> None:
    if take_the_table(app) and app.finish is not None:
        app.history.sweep(app.finish)
        _stepped(app)

"""Playing a stored line the way a player would get it: through Hint, one move at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.coach.hints.known_lines import recall, stay_on_line
from haven.coach.hints.line_advice import advise_line, advise_onward
from haven.coach.notes import Notes
from haven.engine.deal import deal
from haven.engine.notation import pack_line
from haven.engine.plan import finish
from haven.storage.history import History

if TYPE_CHECKING:
    from haven.engine.moves import Move
    from haven.engine.rules import Rules

_MOST_STEPS = 2000  # more would mean that the hints go in circles


def wins_by_hints(rules: Rules, number: int, line: list[Move], *, autoplay: bool) -> bool:
    """Whether the coach's hints win a deal from its stored line alone, with no solver."""
    return play_by_hints(rules, number, line, autoplay=autoplay).position.is_won()


def play_by_hints(rules: Rules, number: int, line: list[Move], *, autoplay: bool) -> History:
    """The game of a player who follows each hint to its goal, for as long as there is one."""
    history = History(deal(rules, number))
    notes, advice = Notes(history), None
    notes.keep_line(0, pack_line(line))
    while not history.position.is_won() and history.cursor < _MOST_STEPS:
        if not stay_on_line(notes, history.cursor):
            finish(recall(notes, history.cursor, autoplay=autoplay))
        plan = notes.here.plan
        if not plan:
            break
        knows_stock = history.has_seen_stock(history.cursor)
        advice = advice or advise_line(history.position, plan, knows_stock=knows_stock)
        history.act(advice.move, with_autoplay=autoplay)
        advice = advise_onward(history, advice)
    return history

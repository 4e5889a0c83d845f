"""The moves of the latest finished games, each under a key that holds its result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from haven.player.history import unpack_history
from haven.player.results import DAILY, LENGTH, Result, is_result
from haven.player.score import score
from haven.player.sealed import field, seal
from haven.player.start import Start
from haven.player.store import KEPT_KEY

if TYPE_CHECKING:
    from haven.engine.rules import Rules
    from haven.player.attempt import Attempt
    from haven.player.history import History
    from haven.player.sealed import Data
    from haven.player.store import Store

KEPT = 200  # over all variants
_RESERVE = 8000  # characters


def kept_key(game: str, result: Result) -> str:
    return KEPT_KEY + game + "." + result.code


def keep(store: Store, attempt: Attempt, result: Result) -> None:
    """If that leaves room for saves: no notice comes of it.

    A game that was left after Restart keeps its last try.
    """
    history, key = attempt.history, kept_key(attempt.start.rules.id, result)
    others = [each for each in store.keys(KEPT_KEY) if each != key]
    texts: dict[str, str | None] = {}
    if len(others) >= KEPT:
        by_age = sorted([(each[-LENGTH:][11:16], each) for each in others])
        texts = {each: None for _, each in by_age[: 1 - KEPT]}
    steps = history.packed(history.cursor or history.last)
    data: Data = {"steps": steps, "day": attempt.start.day}
    if attempt.start.rules.passes:  # A loss is usual there, so it matters how far the game got.
        data["score"] = score(history, history.cursor)
        data["left"] = sum(map(len, history.position.columns))
    texts[key] = seal(data)
    if store.has_room(len(texts[key] or "") + _RESERVE):
        store.replace(texts)


def load_kept(store: Store, rules: Rules, result: Result) -> History | None:
    start = Start(rules, result.number).position()
    key = kept_key(rules.id, result)
    return store.load(key, lambda data: unpack_history(start, field(data, "steps", str)))


def daily_result(store: Store, game: str, day: str) -> Result | None:
    """The first on a day's deal, if it is still kept."""
    codes = [key[-LENGTH:] for key in store.keys(KEPT_KEY + game + ".")]
    found = [
        (result.minute, result.code)
        for result in [Result(code) for code in codes if is_result(code)]
        if result.flags & DAILY and (store.peek(kept_key(game, result)) or {}).get("day") == day
    ]
    return Result(min(found)[1]) if found else None

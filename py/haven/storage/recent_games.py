"""The moves of the latest finished games, each under a key that holds its result."""

from haven.engine.rules import VARIANTS, Rules
from haven.storage.attempt import Attempt
from haven.storage.envelope import Data, field, numbers, wrap
from haven.storage.history import UNLISTED, History, unpack_history
from haven.storage.results import DAILY, LENGTH, SHOWN, WON, Result, is_result
from haven.storage.score import score
from haven.storage.start import Start
from haven.storage.store import RECENT_KEY, RESERVE, Store
from haven.storage.trail import Line, add_trail, read_trail

RECENT_LIMIT = 200  # over all variants


def recent_key(game: str, result: Result) -> str:
    return RECENT_KEY + game + "." + result.code


def keep(store: Store, attempt: Attempt, result: Result) -> None:
    """If that leaves room for saves: no notice comes of it."""
    history, key = attempt.history, recent_key(attempt.start.rules.id, result)
    others = [each for each in store.keys(RECENT_KEY) if each != key]
    texts: dict[str, str | None] = {}
    if len(others) >= RECENT_LIMIT:
        texts = dict.fromkeys(_by_age(others)[: 1 - RECENT_LIMIT])
    data: Data = {"steps": history.packed(history.reached), "day": attempt.start.day}
    if history.coach_steps:
        data["coach_steps"] = history.coach_steps
    add_trail(data, history.trail_to(history.reached))
    if attempt.start.rules.passes:  # A loss is usual there, so it matters how far the game got.
        data["score"] = score(history, history.reached)
        data["left"] = sum(map(len, history.entries[history.reached].position.columns))
    texts[key] = wrap(data)
    if store.has_room(len(texts[key] or "") + RESERVE):
        store.replace(texts)


def _by_age(keys: list[str]) -> list[str]:
    return [key for _, key in sorted([(key[-LENGTH:][11:16], key) for key in keys])]


def latest_kept(store: Store, most: int) -> list[tuple[Rules, Result]]:
    """The latest first, of the variants that this release knows."""
    variants = {RECENT_KEY + rules.id + ".": rules for rules in VARIANTS}
    return [
        (variants[key[:-LENGTH]], Result(key[-LENGTH:]))
        for key in reversed(_by_age(store.keys(RECENT_KEY))[-most:])
        if key[:-LENGTH] in variants and is_result(key[-LENGTH:])
    ]


def load_lines(store: Store, rules: Rules, result: Result) -> list[Line]:
    """All that were played, but none if the coach's steps cannot be told from the player's."""

    def read(data: Data) -> list[Line]:
        steps, by_coach = field(data, "steps", str), numbers(data, "coach_steps")
        if UNLISTED in by_coach or (result.flags & SHOWN and not (by_coach or "trail" in data)):
            return []
        return read_trail(data).lines(steps.split(".") if steps else [], by_coach)

    return store.load(recent_key(rules.id, result), read) or []


def load_recent(store: Store, rules: Rules, result: Result) -> History | None:
    def read(data: Data) -> History:
        history = unpack_history(Start(rules, result.number).position(), field(data, "steps", str))
        history.coach_steps = numbers(data, "coach_steps")
        return history

    return store.load(recent_key(rules.id, result), read)


def daily_result(store: Store, game: str, day: str) -> Result | None:
    """The first win of a day's deal, or else its first result, of those that are still kept."""
    codes = [key[-LENGTH:] for key in store.keys(RECENT_KEY + game + ".")]
    found = [
        (not result.flags & WON, result.minute, result.code)
        for result in [Result(code) for code in codes if is_result(code)]
        if result.flags & DAILY and (store.peek(recent_key(game, result)) or {}).get("day") == day
    ]
    return Result(min(found)[2]) if found else None

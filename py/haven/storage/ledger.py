"""How a variant's results are stored, so that a new one costs the same however many there are.

A result is first saved under a key of its own, which no other tab writes. Whoever loads the
statistics next files it there. Those keep the totals and the last results; older ones go to
numbered archives, which never change.
"""

from __future__ import annotations

from typing import TypeAlias

from haven.engine.plan import Work, finish
from haven.storage.envelope import Data, field, wrap
from haven.storage.results import LENGTH, Result, is_result
from haven.storage.statistics import Statistics, results_in, salvage_statistics
from haven.storage.store import ARCHIVE_KEY, LATEST_KEY, STATISTICS_KEY, Store

# The results before it, its code, its day, if it replaces one, if it is late, and its score.
Latest: TypeAlias = "tuple[int, str, str, bool, bool, int]"

_UNARCHIVED = 100  # results that stay with the statistics when an archive is made
_ARCHIVED = 400  # results in an archive
_UNSETTLED = 20  # results at most whose own keys are kept, in case another tab overwrites them
_SETTLED_AFTER_MINUTES = 2


def load_statistics(store: Store, game: str) -> Statistics:
    """All the totals, and at least the last results."""
    return _file_latest(store, game)[0]


def load_all_results(store: Store, game: str) -> Statistics:
    statistics, _, whole = _file_latest(store, game)
    return statistics if whole else _with_archives(store, game, statistics)


def record(
    store: Store,
    game: str,
    result: Result,
    day: str,
    *,
    again: bool,
    late: bool = False,
    score: int = -1,
) -> list[str]:
    """Store a result, and name the totals whose record it broke.

    `again` says that its attempt already has a lesser one, and `late` that it makes up its day.
    """
    before = load_statistics(store, game).counted
    data: Data = {"before": before, "result": result.code, "day": day, "again": again}
    data.update(late=late, score=score)
    store.save(latest_key(game, result), data)
    return _file_latest(store, game, result.minute)[1]


def record_day_won(store: Store, game: str, day: str, *, late: bool) -> None:
    """For a daily deal that the player has won, though its attempt's result is no win."""
    statistics = load_statistics(store, game)
    before = dict(statistics.months)
    statistics.mark_day(day, won=True, late=late)
    if statistics.months != before:
        statistics.save(store, game)


def latest_key(game: str, result: Result) -> str:
    return LATEST_KEY + game + "." + result.code


class DealResults:
    """Finds the results of a deal. It searches the archives once, until they change."""

    def __init__(self, store: Store, game: str, number: int) -> None:
        self._store = store
        self._game = game
        self._number = number
        self._archived: list[Result] = []
        self._searched = 0  # how many results the archives held

    def find(self) -> list[Result]:
        """Oldest first."""
        return finish(self.search())

    def search(self) -> Work[list[Result]]:
        """As `find`, with a pause after each archive."""
        statistics = load_statistics(self._store, self._game)
        archived, found = statistics.counted - len(statistics), []
        if self._searched != archived:
            for key in self._store.keys(ARCHIVE_KEY + self._game + "."):
                found += results_in(self._store.peek_text(key) or "", self._number)
                yield
            self._archived, self._searched = found, archived
        return self._archived + results_in(statistics.log, self._number)


def stored_form(store: Store, game: str, whole: Statistics) -> dict[str, str | None]:
    """The writes and removals that leave a variant with exactly these results."""
    old = store.keys(ARCHIVE_KEY + game + ".") + store.keys(LATEST_KEY + game + ".")
    texts: dict[str, str | None] = {key: None for key in old}  # noqa: C420 - typed
    texts.update(_split(game, whole, 0))
    return texts


def _split(game: str, statistics: Statistics, number: int) -> dict[str, str | None]:
    """The statistics, less the archives that they can fill, which start at `number`."""
    log, size = statistics.log.encode(), _ARCHIVED * (LENGTH + 1)  # A slice of text is slow.
    archives = max(0, len(statistics) - _UNARCHIVED) // _ARCHIVED
    texts: dict[str, str | None] = {}
    for i in range(archives):
        results = log[i * size : (i + 1) * size].decode()
        texts[f"{ARCHIVE_KEY}{game}.{number + i:04d}"] = wrap({"results": results + " "})
    data = statistics.to_data()
    data["results"] = log[archives * size :].decode() + " "
    texts[STATISTICS_KEY + game] = wrap(data)
    return texts


def _with_archives(store: Store, game: str, statistics: Statistics) -> Statistics:
    def load(key: str) -> str:
        def salvage(text: str) -> str:
            log = salvage_statistics(text).log
            if store.may_write(key):
                store.replace({key: wrap({"results": log + " "})})
            return log

        return store.load(key, lambda data: field(data, "results", str).rstrip(), salvage) or ""

    statistics.prepend("".join([load(key) for key in store.keys(ARCHIVE_KEY + game + ".")]))
    return statistics


def _read_latest(data: Data) -> Latest:
    code = field(data, "result", str)
    if not is_result(code):
        raise ValueError("not a result")
    before, day, again = (
        field(data, "before", int),
        field(data, "day", str),
        field(data, "again", bool),
    )
    score = field(data, "score", int) if "score" in data else -1
    return before, code, day, again, data.get("late") is True, score


def _file_latest(store: Store, game: str, minute: int = 0) -> tuple[Statistics, list[str], bool]:
    """The statistics with every new result, the records of the last, and if the log is whole."""
    key = STATISTICS_KEY + game
    salvaged = []

    def salvage(text: str) -> Statistics:
        salvaged.append(text)
        whole = _with_archives(store, game, salvage_statistics(text))
        whole.recount()
        return whole

    found = store.load(key, Statistics, salvage)
    statistics = Statistics() if found is None else found
    whole = changed = bool(salvaged)
    read = [store.load(each, _read_latest) for each in store.keys(LATEST_KEY + game + ".")]
    latest = sorted([each for each in read if each is not None])
    records: list[str] = []
    for _, code, day, again, late, score in latest:
        result = Result(code)
        earlier = statistics.result_of(result.identity)
        if earlier is not None and not result.outranks(earlier):
            continue
        if (again or earlier is not None) and not whole:
            statistics, whole = _with_archives(store, game, statistics), True
        records, changed = statistics.add(result, day, late=late, score=score), True

    if changed or len(statistics) >= _UNARCHIVED + _ARCHIVED:
        archives = store.keys(ARCHIVE_KEY + game + ".")
        texts: dict[str, str | None] = {each: None for each in archives if whole}
        texts.update(_split(game, statistics, 0 if whole or not archives else _after(archives)))
        if not (store.may_write(key) and store.replace(texts)):
            return statistics, records, whole
        if len(texts) > 1:
            statistics = Statistics.load(store, game)
    _drop_settled(store, game, [Result(each[1]) for each in latest], minute)
    return statistics, records, False


def _drop_settled(store: Store, game: str, filed: list[Result], minute: int) -> None:
    """Remove the own keys of filed results, once no write that missed them can be on its way."""
    settled: dict[str, str | None] = {}
    for i, result in enumerate(filed):
        key = latest_key(game, result)
        old = minute and abs(minute - result.minute) >= _SETTLED_AFTER_MINUTES
        if old or i < len(filed) - _UNSETTLED or key in store.unsaved:
            settled[key] = None
    store.replace(settled)


def _after(archives: list[str]) -> int:
    return int(archives[-1].rpartition(".")[2]) + 1

"""What shows whether a player improves: strict games, reviews, moves over par, and cells used."""

from __future__ import annotations

from typing import TypeAlias

from haven.engine.rules import Rules
from haven.storage.envelope import Data, field
from haven.storage.history import History
from haven.storage.record import Record
from haven.storage.results import DIGITS, PRACTICE, STRICT, Result, is_result
from haven.storage.statistics import Statistics
from haven.storage.store import ARCHIVE_KEY, PROGRESS_KEY, Store

Review: TypeAlias = (
    "tuple[int, str, int]"  # the minute, the attempt's id, and the points that mistakes cost
)
Win: TypeAlias = "tuple[int, str, int, int]"  # the minute, the attempt's id, its moves, and par

WINS_KEPT = 30


class Progress(Record):
    prefix = PROGRESS_KEY

    def __init__(self, stored: Data | None = None) -> None:
        self.data = data = stored or {"reviews": [], "par_won": [], "par_lost": []}
        self.reviews: list[Review] = [
            (int(minute), str(attempt), int(cost))
            for minute, attempt, cost in field(data, "reviews", list)
        ]
        self.par = {int(number): False for number in field(data, "par_lost", list)}
        self.par.update({int(number): True for number in field(data, "par_won", list)})
        self.wins: list[Win] = [
            (int(minute), str(attempt), int(moves), int(par))
            for minute, attempt, moves, par in (field(data, "wins", list) if "wins" in data else [])
        ]
        self.fewest_cells = field(data, "fewest_cells", int) if "fewest_cells" in data else None

    def fields(self) -> Data:
        data: Data = {
            "reviews": [list(review) for review in self.reviews],
            "par_won": sorted([number for number, won in self.par.items() if won]),
            "par_lost": sorted([number for number, won in self.par.items() if not won]),
        }
        if self.wins:
            data["wins"] = [list(win) for win in self.wins]
        if self.fewest_cells is not None:
            data["fewest_cells"] = self.fewest_cells
        return data

    def add_review(self, minute: int, attempt: str, cost: int) -> None:
        """A game that is reviewed again keeps its place."""
        for i, (first, known, _) in enumerate(self.reviews):
            if known == attempt:
                self.reviews[i] = (first, attempt, cost)
                return
        self.reviews.append((minute, attempt, cost))

    def add_win(self, minute: int, attempt: str, moves: int, par: int) -> None:
        """In order of time. A win that is known keeps its place, and the lower par."""
        for i, known in enumerate(self.wins):
            if known[1] == attempt:
                self.wins[i] = (known[0], attempt, known[2], min(par, known[3]))
                return
        earlier = len([known for known in self.wins if known[0] <= minute])
        self.wins.insert(earlier, (minute, attempt, moves, par))
        self.wins = self.wins[-WINS_KEPT:]

    def add_cells(self, cells: int) -> None:
        if self.fewest_cells is None or cells < self.fewest_cells:
            self.fewest_cells = cells

    def merge(self, other: Progress) -> None:
        super().merge(other)
        known = {attempt for _, attempt, _ in self.reviews}
        if new := [review for review in other.reviews if review[1] not in known]:
            self.reviews = sorted(self.reviews + new)
        for number, won in other.par.items():
            self.par.setdefault(number, won)
        for win in other.wins:
            self.add_win(*win)
        if other.fewest_cells is not None:
            self.add_cells(other.fewest_cells)


def note_review(store: Store, game: str, review: Review) -> None:
    progress = Progress.load(store, game)
    progress.add_review(*review)
    progress.save(store, game)


def note_par(store: Store, game: str, number: int, *, won: bool) -> None:
    progress = Progress.load(store, game)
    progress.par[number] = won
    progress.save(store, game)


def note_win(store: Store, game: str, result: Result, par: int) -> None:
    progress = Progress.load(store, game)
    before = list(progress.wins)
    progress.add_win(result.minute, result.attempt_id, result.moves, par)
    if progress.wins != before:
        progress.save(store, game)


def has_fewest_cells(rules: Rules) -> bool:
    """Not where they all start full."""
    return rules.filled_cells < rules.cells


def cells_used(history: History) -> int:
    """The most that were filled at once up to the cursor, also while a run went through them."""
    most = filled = len([card for card in history.entries[0].position.cells if card])
    for entry in history.entries[1 : history.cursor + 1]:
        for move in entry.moves():
            filled += move.target.startswith("c") - move.source.startswith("c")
            most = max(most, filled)
    return most


def note_cells(store: Store, rules: Rules, history: History) -> bool:
    """Of a win. True if it broke the record, which a first win does not."""
    if not has_fewest_cells(rules):
        return False
    progress = Progress.load(store, rules.id)
    before = progress.fewest_cells
    progress.add_cells(cells_used(history))
    if progress.fewest_cells == before:
        return False
    progress.save(store, rules.id)
    return before is not None


def strict_results(store: Store, game: str, latest: Statistics) -> list[Result]:
    """All but practice. The archives are searched as bytes, and not read."""
    archives = store.keys(ARCHIVE_KEY + game + ".") if len(latest) < latest.counted else []
    texts = [store.peek_text(key) or "" for key in archives] + [latest.log]
    endings = {ord(DIGITS[flags]) for flags in range(STRICT, 2 * STRICT) if not flags & PRACTICE}
    codes = [
        word.decode() for text in texts for word in text.encode().split() if word[-1] in endings
    ]
    return [Result(code) for code in codes if is_result(code)]

"""One try at one game, and its saved form."""

from __future__ import annotations

from typing import Sequence

from haven.engine.rules import VARIANTS, VEGAS
from haven.storage.envelope import Data, field, number_field, numbers
from haven.storage.history import UNLISTED, resume_history, unpack_history
from haven.storage.record import Record
from haven.storage.snapshot import add_snapshot, read_snapshot
from haven.storage.start import Start, read_start
from haven.storage.trail import add_trail, read_trail

# The kinds of help that tell a clean win from a helped one.
UNDO = "undo"
HINT = "hint"
GUARD = "guard"  # a move was made while it watched
REWIND = "rewind"
REVIEW = "review"
SHOW_ME = "show me"
SOLUTION = "solution"  # it was this attempt that made the deal one that has been watched
WARNING = "cannot be won"
LEFT_STRICT = "left strict"
TOLD_BEFORE = "told before"  # the deal had given up secrets outside this attempt
ENDED = "ended"  # it was counted as lost, and stayed on the table
AFTERWARDS = "afterwards "  # before a kind that came once the attempt had its result
TELLING = (HINT, GUARD, REWIND, REVIEW, SHOW_ME, SOLUTION)  # these give a deal's secrets away

_FOR_MONEY = [rules.id for rules in VARIANTS if rules.scoring == VEGAS]

# How a friend's game ended.
STOPPED, WON, WON_BY_COACH = 0, 1, 2


class SavedNotes:
    """What a save keeps for the coach: its two boundaries or -1, and a packed win from one step."""

    par: Sequence[int] = ()  # its moves, and 1 if they are proved the fewest
    par_line = ""

    def __init__(
        self, last_winnable: int = -1, first_lost: int = -1, line_at: int = 0, line: str = ""
    ) -> None:
        self.last_winnable = last_winnable
        self.first_lost = first_lost
        self.line_at = line_at
        self.line = line


class Attempt(Record):
    """A game in play. Restart continues an attempt; only another game or a result ends it."""

    def __init__(self, start: Start, attempt_id: str, steps: str = "") -> None:
        super().__init__()
        self.start = start
        self.id = attempt_id
        self.history = unpack_history(start.position(), steps)
        self.history.knows_stock = start.knows_stock
        self.milliseconds = 0
        self.help: list[str] = []
        self.counted = False  # its one result is in the statistics
        self.practice = False  # and was practice
        self.strict = False  # it was begun without Undo or coach
        self.late = False  # a daily deal that was begun after its day
        self.staked = False  # it has been paid for
        # A friend's result to compare with: its ending, moves, seconds, and the cards it left.
        self.rival: list[int] = []
        self.saved_notes = SavedNotes()  # as last read from a save

    @property
    def started(self) -> bool:
        return self.history.last > 0

    @property
    def in_progress(self) -> bool:
        """An entered position or a paid deal is so from the start, since it cost something."""
        return (self.started or self.staked or not self.start.counts) and not self.counted

    @property
    def awaits_result(self) -> bool:
        return self.started and not self.counted

    @property
    def is_held_strict(self) -> bool:
        """A strict game stays so, whatever the setting, until it ends or is let off."""
        return self.strict and not (self.help or self.counted)

    @property
    def coach_played(self) -> bool:
        return SHOW_ME in self.help or AFTERWARDS + SHOW_ME in self.help

    @property
    def is_own_win(self) -> bool:
        """Whether the table is won with no move of the coach's, whatever the result was."""
        history = self.history
        by_coach = any(step <= history.cursor for step in history.coach_steps)
        return history.position.is_won() and not by_coach

    @property
    def played_on(self) -> bool:
        """Whether it had help after its result, which so says nothing of the steps as they are."""
        return any(kind.startswith(AFTERWARDS) for kind in self.help)

    def note_help(self, kind: str) -> bool:
        """True if this kind is new to the attempt. Reviewing a finished game is none."""
        if self.counted and kind == REVIEW:
            return False
        kind = AFTERWARDS + kind if self.counted else kind
        new = kind not in self.help
        if new:
            self.help.append(kind)
        return new

    def to_data(self, notes: SavedNotes | None = None) -> Data:
        """With the coach's notes as they are now, or else as they were read."""
        data, notes = super().to_data(), notes or self.saved_notes
        data["last_winnable"], data["first_lost"] = notes.last_winnable, notes.first_lost
        data["line_at"], data["line"] = notes.line_at, notes.line
        if notes.par:
            data["par"], data["par_line"] = list(notes.par), notes.par_line
        return data

    def fields(self) -> Data:
        history = self.history
        data: Data = {
            "attempt": self.id,
            "steps": history.packed(),
            "cursor": history.cursor,
            "leap": history.leap,
            "milliseconds": self.milliseconds,
            "help": self.help,
            "counted": self.counted,
            "practice": self.practice,
            "strict": self.strict,
            "late": self.late,
            "staked": self.staked,
            "rival": self.rival[:3],
            "rival_left": self.rival[3:],
            "coach_steps": history.coach_steps,
        }
        data.update(self.start.to_data())
        add_snapshot(data, history.position)
        add_trail(data, history.trail)
        return data

    def is_same_table(self, data: Data) -> bool:
        """Whether saved data shows this very attempt, with these steps, at this cursor."""
        here = [self.id, self.history.cursor, self.history.packed(), self.start.to_data()["order"]]
        return here == [data.get(name) for name in ("attempt", "cursor", "steps", "order")]

    def recast(self, start: Start) -> Attempt:
        """This attempt up to its cursor, from a start that differs only in cards not yet shown."""
        other = Attempt(start, self.id, self.history.packed(self.history.cursor))
        other.milliseconds, other.help, other.counted = self.milliseconds, self.help, self.counted
        other.history.coach_steps = self.history.coach_steps
        other.data = self.data
        return other

    def take_progress(self, data: Data) -> None:
        """Adopt all that saved data holds besides the start and the steps."""
        last, self.data = self.history.last, data
        self.milliseconds = field(data, "milliseconds", int)
        self.help = [str(kind) for kind in field(data, "help", list)]
        self.counted = field(data, "counted", bool)
        self.practice = field(data, "practice", bool)
        self.strict = data.get("strict") is True
        self.late = data.get("late") is True
        self.staked = _is_staked(data)
        self.rival = numbers(data, "rival") + numbers(data, "rival_left")
        unlisted = self.coach_played and "coach_steps" not in data
        self.history.coach_steps = [UNLISTED] if unlisted else numbers(data, "coach_steps")
        self.history.trail = read_trail(data)
        self.history.resume_at(
            number_field(data, "cursor", 0, last), number_field(data, "leap", 0, last)
        )
        self.saved_notes = SavedNotes(
            number_field(data, "last_winnable", -1, last),
            number_field(data, "first_lost", -1, last),
            number_field(data, "line_at", 0, last),
            field(data, "line", str),
        )
        self.saved_notes.par = numbers(data, "par")
        self.saved_notes.par_line = str(data.get("par_line", ""))


def read_attempt(data: Data) -> Attempt:
    """Replay a save through the engine. Raises `ValueError` if it is not a possible game."""
    attempt = Attempt(read_start(data), field(data, "attempt", str), field(data, "steps", str))
    attempt.take_progress(data)
    return attempt


def resume_attempt(data: Data, earlier: Attempt | None = None) -> Attempt:
    """As `read_attempt`, but at once where the save has a snapshot.

    `earlier` may be the same attempt as it stood before.
    """
    start = read_start(data)
    position = read_snapshot(data, start.rules)
    if position is None:
        return read_attempt(data)
    attempt = Attempt(start, field(data, "attempt", str))
    dealt, known = attempt.history.position, earlier.history if earlier else None
    if known is not None and known.entries[0].position != dealt:
        known = None
    steps, cursor = field(data, "steps", str), field(data, "cursor", int)
    attempt.history = resume_history(dealt, steps, cursor, position, known)
    attempt.history.knows_stock = start.knows_stock
    attempt.take_progress(data)
    return attempt


def is_in_progress(data: Data | None) -> bool:
    """`Attempt.in_progress` of a save, without replaying it."""
    begun = data is not None and (data.get("steps") or "position" in data or _is_staked(data))
    return bool(data and begun and not data.get("counted"))


def _is_staked(data: Data) -> bool:
    """A save without the field was paid for when it was dealt."""
    return bool(data.get("staked", data.get("game") in _FOR_MONEY and not data.get("practice")))

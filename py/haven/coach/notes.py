"""What the coach has found out about one history."""

from __future__ import annotations

from typing import Sequence

from haven.engine.moves import Move
from haven.engine.plan import Plan
from haven.storage.attempt import SavedNotes
from haven.storage.history import History

WINNABLE = "winnable"
UNWINNABLE = "unwinnable"
UNKNOWN = "unknown"
OUTSCORED = "outscored"  # of a fair plan that wins, but for fewer points than the known win


class Choice:
    """A fair plan and its chance. It `is_close` if another is about as good."""

    def __init__(self, line: Sequence[Move], chance: int = 0, is_close: bool = False) -> None:
        self.line = line
        self.chance = chance
        self.is_close = is_close


class MovePar:
    """The `moves` of the coach's win, in a game that hides nothing, as the page counts them."""

    def __init__(self, moves: int, line: str = "", *, shortest: bool) -> None:
        self.line = line  # packed
        self.moves = moves
        self.shortest = shortest  # it is proved that no win has fewer


class Note:
    """About one entry. Most never set these fields, so they live on the class until then."""

    plan: Plan | None = None  # a win from here, played through by the engine
    line = ""  # a packed win from here that the engine has yet to play through
    effort = 0  # the states that have gone into making that win short
    recalled = False  # known lines have been tried from here
    searched = 0  # the seconds that the solver has had in vain; it is asked again only with more
    stuck: bool | None = None  # None until looked into
    way_on: Move | None = None  # the first move toward progress, where one was found
    forecast: Choice | None = None  # the fair player's
    forecast_asked = False
    outcome = ""  # the verdict on the position that the forecast's plan leads to, or `OUTSCORED`


class Notes:
    """`notes[i]` is about entry `i`, and goes with it. Two boundaries hold the verdicts."""

    par: MovePar | None = None
    par_sought = False

    def __init__(self, history: History) -> None:
        self.history = history
        self.last_winnable = -1
        self.first_lost: int | None = None
        self._notes: list[Note | None] = [None] * history.last
        self._stepped(history.last)
        history.watch(self._stepped)

    def _stepped(self, index: int) -> None:
        del self._notes[index:]
        self._notes.append(None)
        self.last_winnable = min(self.last_winnable, index - 1)
        if self.first_lost is not None and self.first_lost >= index:
            self.first_lost = None
        if self.history.entries[index].position.is_won():
            self.keep_plan(index, ())

    def __getitem__(self, index: int) -> Note:
        note = self._notes[index]
        if note is None:
            note = self._notes[index] = Note()
        return note

    @property
    def here(self) -> Note:
        return self[self.history.cursor]

    def has_win(self, index: int) -> bool:
        note = self._notes[index]
        return note is not None and (note.plan is not None or bool(note.line))

    def verdict(self, index: int) -> str:
        """Every position before a winnable one is winnable, and each after a lost one is lost."""
        if index <= self.last_winnable:
            return WINNABLE
        return UNWINNABLE if self.first_lost is not None and index >= self.first_lost else UNKNOWN

    def learn(self, index: int, verdict: str) -> None:
        """Record a proved verdict. A win beats a loss, since the engine has played it."""
        if verdict == WINNABLE:
            for note in self._notes[self.last_winnable + 1 : index]:
                if note is not None:
                    note.recalled = False  # there is a later line to join now
            self.last_winnable = max(self.last_winnable, index)
            if self.first_lost is not None and self.first_lost <= index:
                self.first_lost = None
        elif verdict == UNWINNABLE and self.verdict(index) == UNKNOWN:
            self.first_lost = index

    def keep_plan(self, index: int, plan: Plan | None) -> bool:
        """True unless there is none to keep."""
        if plan is not None:
            self[index].plan = plan
            self.learn(index, WINNABLE)
        return plan is not None

    def keep_line(self, index: int, line: str) -> None:
        """A packed win from an entry, which may serve the current one too."""
        self[index].line = line
        self[index].recalled = self.here.recalled = False

    def packed_win(self, index: int) -> str:
        note = self[index]
        return "".join([aim.code for aim in note.plan]) if note.plan else note.line

    def to_save(self) -> SavedNotes:
        """With the win from the last winnable entry, so that hints stay true after a reload."""
        index = max(self.last_winnable, 0)
        lost = -1 if self.first_lost is None else self.first_lost
        saved = SavedNotes(self.last_winnable, lost, index, self.packed_win(index))
        if self.par is not None:
            saved.par, saved.par_line = [self.par.moves, int(self.par.shortest)], self.par.line
        return saved

    def adopt(self, saved: SavedNotes) -> None:
        self.learn(saved.last_winnable, WINNABLE)
        if saved.first_lost >= 0:
            self.learn(saved.first_lost, UNWINNABLE)
        self[saved.line_at].line = saved.line
        if len(saved.par) == 2:
            self.par = MovePar(saved.par[0], saved.par_line, shortest=bool(saved.par[1]))

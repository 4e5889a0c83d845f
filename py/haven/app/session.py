"""The attempt on the table: its save, its clock and its one result."""

from __future__ import annotations

from typing import Callable

from haven.app.ports import Host
from haven.coach.notes import Notes
from haven.coach.time_slices import SlicedTask
from haven.engine.plan import Work, finish
from haven.engine.rules import VEGAS
from haven.storage import results
from haven.storage.attempt import (
    ENDED,
    SHOW_ME,
    SOLUTION,
    TELLING,
    TOLD_BEFORE,
    Attempt,
    resume_attempt,
)
from haven.storage.balance import Balance
from haven.storage.envelope import wrap
from haven.storage.ledger import DealResults, latest_key, load_statistics, record, record_day_won
from haven.storage.recent_games import keep
from haven.storage.results import Result
from haven.storage.score import score, score_to_store
from haven.storage.seen_deals import SeenDeals, note_shown, was_shown
from haven.storage.start import Start
from haven.storage.statistics import DAY_MADE_UP
from haven.storage.store import Store
from haven.storage.waiting_games import other_tries

_AFTER_PAINT_MS = 100


class Session:
    # Set by the first `resume` or `begin`.
    attempt: Attempt
    notes: Notes

    def __init__(self, host: Host, store: Store) -> None:
        self._host = host
        self._store = store
        self.key = ""
        self.records: list[str] = []  # the totals whose record this attempt broke
        self._adopted: object = None  # how the attempt stood when it came from another tab
        self._result_key = ""  # where its result went first
        self._results: DealResults | None = None
        self._text: str | None = None  # the save, as this tab last read or wrote it
        self._streaks: tuple[int, int, bool] | None = None
        self._wins: list[Result] | None = None
        self._noted_par = 0  # that is stored with the attempt's win
        self._stakes = True
        self._balance: Balance | None = None
        self._replaying = SlicedTask(host)
        self._since: int | None = None  # when the clock was last read, while it runs

    def resume(self, key: str) -> bool:
        """Put the game that is saved under a key on the table, if there is one."""
        if key == self.key:
            self.catch_up()
            return True
        attempt = self._store.load(key, resume_attempt)
        if attempt is not None:
            self._take(attempt)
            if attempt.history.position.is_won():
                self.count_result()  # if storage was full at the time
        return attempt is not None

    def begin(self, start: Start) -> None:
        """Start an attempt, in place of the one that is saved under its key."""
        attempt_id = results.pack_number(self._host.below(64**results.ID_LENGTH), results.ID_LENGTH)
        self._take(Attempt(start, attempt_id))

    def recast(self, start: Start) -> None:
        """Go on from a start in which other cards lie in the places that are still unknown."""
        self._read_clock()
        self._take(self.attempt.recast(start))

    def has_finished(self, key: str) -> bool:
        """Whether a key holds the game on the table, and that has its result."""
        return key == self.key and self.attempt.counted and not self._is_stale()

    def let_go(self) -> None:
        """Storage has been rewritten, so the game on the table is no longer any save's."""
        self.key, self._since = "", None

    def _take(self, attempt: Attempt) -> None:
        key = attempt.start.save_key
        if key != self.key:
            self.run_clock(False)
        self.key, self.attempt, self.records, self._since = key, attempt, [], None
        self._adopted, self._result_key, self._results = None, "", None
        self._text = self._store.text(key)
        self._streaks, self._wins, self._noted_par = None, None, 0
        self._replaying.start(attempt.history.play_through(), lambda _: None, _AFTER_PAINT_MS)
        self.notes = Notes(attempt.history)
        self.notes.adopt(attempt.saved_notes)

    def save(self) -> None:
        """Never over another tab's newer save, and not while only following that tab's game."""
        if self._standing() == self._adopted or self._is_stale():
            return
        self._adopted = None
        self._read_clock()
        self._store.retry()
        data = self.attempt.to_data(self.notes.to_save())
        if self._result_key in self._store.unsaved:
            data["counted"] = False  # so that a later visit counts it
        self._text = wrap(data)
        self._store.save_text(self.key, self._text)

    def _is_stale(self) -> bool:
        return self._store.peek_text(self.key) != self._text

    def _standing(self) -> object:
        attempt = self.attempt
        return attempt.history.entry, len(attempt.help), attempt.counted, attempt.rival

    def catch_up(self) -> str:
        """Adopt what another tab has saved. If the table changed, the key of words that say how."""
        store, ours = self._store, self.attempt
        if not self._is_stale():
            return ""
        data = store.peek(self.key)
        self._text = store.text(self.key)
        if self._text is None:  # erased on purpose, so it stays erased
            if not ours.started:
                return ""
            self.begin(ours.start)
            return "play.removed"
        if data is not None and ours.is_same_table(data):
            store.load(self.key, ours.take_progress)
            self.notes.adopt(ours.saved_notes)
            self._adopted = self._standing()
            self._since = None if self._since is None else self._host.ticks()
            return ""
        theirs = store.load(self.key, lambda data: resume_attempt(data, ours))
        self._text = store.text(self.key)  # None, if it was damaged
        if theirs is not None:
            self._take(theirs)
            self._adopted = self._standing()
        return "" if theirs is None else "play.other_tab"

    def run_clock(self, running: bool) -> None:
        if running and self._since is None:
            self._since = self._host.ticks()
        elif not running and self._since is not None:
            self._read_clock()
            self._since = None
            self.save()

    def save_clock(self) -> None:
        """The rest is saved at every step."""
        if self._since is not None:
            self.save()

    @property
    def clock_runs(self) -> bool:
        return self._since is not None

    def _read_clock(self) -> None:
        if self._since is not None:
            now = self._host.ticks()
            self.attempt.milliseconds += max(0, now - self._since)
            self._since = now

    def milliseconds(self) -> int:
        self._read_clock()
        return self.attempt.milliseconds

    def note_first_move(self, *, strict: bool) -> None:
        self._inherit_help()
        self.attempt.strict = strict and self.may_be_strict()
        self.attempt.late = "" < self.attempt.start.day < self._host.today()

    def may_be_strict(self) -> bool:
        """Before the first move: whether there has been no help, and no other try at the deal."""
        attempt, store = self.attempt, self._store
        if attempt.help or self._deal_results() or was_shown(store, attempt.start):
            return False
        return not any(save.get("steps") for save in other_tries(store, attempt.start, attempt.id))

    def note_help(self, kind: str) -> bool:
        """True if the attempt has changed. What it tells of the deal outlasts the attempt."""
        if kind in TELLING:
            note_shown(self._store, self.attempt.start)
        return self.attempt.note_help(kind)

    def is_own(self, start: Start) -> bool:
        """Whether it is the attempt's deal."""
        own = self.attempt.start
        return start.rules is own.rules and start.number == own.number

    def note_win_shown(self, start: Start) -> None:
        """The deal is practice from now on, but the attempt that asked for it is only helped."""
        new = note_shown(self._store, start, won=True)
        if new and self.is_own(start) and not self.attempt.counted and self.note_help(SOLUTION):
            self.save()

    def _inherit_help(self) -> None:
        if not self.attempt.help and was_shown(self._store, self.attempt.start):
            self.attempt.note_help(TOLD_BEFORE)

    def note_rival(self, rival: list[int]) -> None:
        self.attempt.rival = rival

    def note_practice(self) -> bool:
        """Find out whether an attempt that has no result yet is practice."""
        attempt = self.attempt
        if attempt.counted:
            return False
        attempt.practice = self.is_practice()
        return attempt.practice

    def search_results(self) -> Work[list[Result]]:
        """Those of the deal. Once that has been done, nothing else here waits for the archives."""
        start = self.attempt.start
        self._results = self._results or DealResults(self._store, start.rules.id, start.number)
        return self._results.search()

    def _deal_results(self) -> list[Result]:
        return finish(self.search_results())

    def earlier_result(self, results_of_deal: list[Result] | None = None) -> Result | None:
        """This attempt's, if it has one from another tab or from a merged backup."""
        found = self._deal_results() if results_of_deal is None else results_of_deal
        own = [each for each in found if each.attempt_id == self.attempt.id]
        return own[-1] if own else None

    def is_practice(self, results_of_deal: list[Result] | None = None) -> bool:
        """Whether the player had won this deal, or watched it won, outside this attempt."""
        attempt, start = self.attempt, self.attempt.start
        if attempt.counted or not start.counts:
            return attempt.practice
        found = self._deal_results() if results_of_deal is None else results_of_deal
        watched = start.number in SeenDeals.load(self._store, start.rules.id).watched
        return (watched and SOLUTION not in attempt.help) or any(
            each.shows_the_way and each.attempt_id != attempt.id for each in found
        )

    def without_stake(self, bring_game: Callable[[], None]) -> None:
        """A game that only fills the table until another comes is not paid for yet."""
        self._stakes = False
        bring_game()
        self._stakes = True

    @property
    def is_for_money(self) -> bool:
        return self.attempt.start.rules.scoring == VEGAS and self.attempt.start.counts

    def balance(self) -> Balance:
        """Of the variant on the table."""
        game = self.attempt.start.rules.id
        if self._balance is None or self._balance.game != game:
            self._balance = Balance(self._store, game)
        return self._balance

    def settle_balance(self, index: int) -> bool:
        """Count a game for money as it stands at an entry. True if that took its stake.

        A game has no part in it if it is practice, or once it has its result or has been shown.
        """
        attempt = self.attempt
        over = attempt.counted or SHOW_ME in attempt.help
        if over or not (self._stakes and self.is_for_money) or self._is_stale():
            return False
        balance, worth = self.balance(), score(attempt.history, index) or 0
        before = balance.worth(attempt.id)
        attempt.staked = before is not None or not (attempt.practice or self.is_practice())
        if attempt.staked and worth != before:
            won = attempt.history.entries[index].position.is_won()
            if won or self.earlier_result() is None:  # As with results, only a win overrules one.
                balance.settle(attempt.id, worth)
                return before is None
        return False

    def give_up(self) -> None:
        """Count the loss, and leave the deal as it was dealt. An entered position just ends."""
        self.count_result()
        if self.attempt.start.counts:
            self.begin(self.attempt.start)
        self.save()

    def end(self) -> None:
        """Count the loss, and leave the game on the table."""
        if self.attempt.awaits_result:
            self.count_result()
            self.attempt.note_help(ENDED)
            self.save()

    def count_result(self) -> None:
        """Store the attempt's one result: won if the table is, else lost."""
        attempt = self.attempt
        if not attempt.start.counts:
            attempt.counted = True
        elif attempt.awaits_result:
            self._store_result()
        if attempt.start.day and attempt.is_own_win:
            game, day = attempt.start.rules.id, attempt.start.day
            record_day_won(self._store, game, day, late=attempt.late)
        self._streaks = self._wins = None

    def _store_result(self) -> None:
        attempt, start = self.attempt, self.attempt.start
        self.settle_balance(attempt.history.reached)
        self._inherit_help()
        found = self._deal_results()
        attempt.practice = self.is_practice(found)
        shown = SHOW_ME in attempt.help
        won = attempt.history.position.is_won() and not shown
        flags = (
            results.WON * won
            | results.HELPED * bool(attempt.help)
            | results.SHOWN * shown
            | results.PRACTICE * attempt.practice
            | results.DAILY * bool(start.day)
            | results.STRICT * attempt.strict
        )
        result = results.make_result(
            start.number,
            attempt.id,
            minute=self._host.minute(),
            moves=attempt.history.moves_at(attempt.history.reached),
            seconds=self.milliseconds() // 1000,
            flags=flags,
        )
        earlier, game = self.earlier_result(found), start.rules.id
        if earlier is None or result.outranks(earlier):
            self.records = record(
                self._store, game, result, start.day, again=earlier is not None,
                late=attempt.late, score=score_to_store(attempt.history) if won else -1,
            )  # fmt: skip
            self._result_key = latest_key(game, result)
            if self._result_key not in self._store.unsaved:
                keep(self._store, attempt, result)
                if won and start.rules.cells and not attempt.practice:
                    self._note_cells()
        attempt.counted = True

    def _note_cells(self) -> None:
        from haven.storage.progress import note_cells  # not needed to start a game

        if note_cells(self._store, self.attempt.start.rules, self.attempt.history):
            self.records.append("fewest_cells")

    def wins_of_deal(self) -> list[Result]:
        """The player's own, practice included, once the attempt has its result."""
        if self._wins is None:
            found = self._deal_results() if self.attempt.start.counts else []
            self._wins = [each for each in found if each.flags & results.WON]
        return self._wins

    def own_win(self) -> Result | None:
        """The attempt's result, if that is the win on the table."""
        attempt, history = self.attempt, self.attempt.history
        if not (attempt.counted and attempt.is_own_win):
            return None
        table = (attempt.id, history.moves_at(history.cursor))
        own = [each for each in self.wins_of_deal() if (each.attempt_id, each.moves) == table]
        return own[0] if own else None

    def keep_par(self) -> None:
        """Store par beside the attempt's win, whichever came last, once the result has room."""
        par = self.notes.par
        if par is None or par.moves == self._noted_par or self._result_key in self._store.unsaved:
            return
        if win := self.own_win():
            from haven.storage.progress import note_win  # not needed to start a game

            self._noted_par = par.moves
            note_win(self._store, self.attempt.start.rules.id, win, par.moves)

    def streaks(self) -> tuple[int, int, bool]:
        """Wins in a row in this variant; for a daily, days in a row, and if its day is made up."""
        if self._streaks is None:
            start, days, made_up = self.attempt.start, 0, False
            if start.day:
                from haven.storage.daily_streak import Days

                marks = Days(self._store)
                days = marks.streak(self._host.today())
                made_up = marks.mark(start.day) == DAY_MADE_UP
            wins = load_statistics(self._store, start.rules.id).totals["streak"]
            self._streaks = (wins, days, made_up)
        return self._streaks

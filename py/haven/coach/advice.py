"""What the coach is asked, and the data that it answers with."""

from __future__ import annotations

from typing import Sequence, TypeAlias

from haven.coach.notes import UNWINNABLE
from haven.engine.moves import Move
from haven.ideas.why import Why

Reason: TypeAlias = "tuple[str, dict[str, int]]"  # a key of `haven.i18n`, and its arguments
Weighed: TypeAlias = "tuple[int, Reason]"  # an aim, after how well it would do as a goal

THINKING = "thinking"  # in place of a verdict that may yet be found
OFF = "off"  # and of one that is not given

# The questions that it works on.
OUTLOOK = "outlook"  # how the current position stands
MOVE = "move"  # what to play in it
HINT = "hint"  # the same, where a good reason is worth a short wait
LINE = "line"  # the whole win, which is worth a longer wait for a shorter one
WAY_BACK = "way back"  # where to rewind to
PAYOUT = "payout"  # what to play for money, in a game that is lost
VERDICTS = "verdicts"  # until when the game could be won
CHANCES = "chances"  # what each move and each card did to the chance
LENGTHS = "lengths"  # what each move did to the shortest win, where nothing is hidden
PAR = "par"  # the moves of a short win from the start, there too


class Brief:
    """What the coach is to work on. Unless it `sees`, only a review's verdicts may peek.

    `seconds` of search, if given, go to the current position in place of the usual. The first
    `promised` moves of the winning line are on show, and must stay.
    """

    def __init__(
        self,
        questions: list[str],
        *,
        autoplay: bool,
        sees: bool,
        seconds: int = 0,
        promised: int = 0,
    ) -> None:
        self.promised = promised
        self.seconds = seconds
        self.questions = questions
        self.autoplay = autoplay
        self.sees = sees


class Assessment:
    """How a position stands: a verdict, or else the fair chance."""

    def __init__(
        self,
        verdict: str,
        *,
        stuck: bool = False,
        blameless: bool = False,
        chance: int | None = None,
    ) -> None:
        self.verdict = verdict
        self.chance = chance
        self.lost = verdict == UNWINNABLE or stuck
        self.stuck = stuck  # no move gets anywhere
        self.blameless = blameless  # the deal itself could not be won


class Advice:
    """A move to play, or a run to drag. With a `plan` that starts so, `reason` is the plan's goal.

    A plan runs up to its goal, or to the next card seen.
    """

    is_stage = True  # unless the facts of `why` tell of just this plan, and so of its goal
    scores_more = False  # than the plan that looks best, as the hidden cards lie

    def __init__(
        self,
        move: Move,
        reason: Reason,
        *,
        proved: bool,
        plan: Sequence[Move] = (),
        peeks: bool = False,
        reach: int = 1,
        why: Why | None = None,
    ) -> None:
        # The moves of the winning line that it tells of, which must now stand.
        self.reach = max(reach, len(plan))
        self.move = move
        self.reason = reason
        self.why = why  # None if there is nothing to weigh it against
        self.plan = plan
        self.proved = proved
        self.guess = not (proved or plan)
        self.peeks = peeks  # the plan that looks best is proved to lose

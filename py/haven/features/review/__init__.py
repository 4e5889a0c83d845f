"""Review: what each move of a game did, the better plan at a mistake, and the coach's par."""

from haven.app.dispatcher import Commands, in_mode, on_table
from haven.features.review import better_plan, find_it, mode, par
from haven.features.review.branch import Branch
from haven.features.review.mode import Reviewing

COMMANDS: Commands = {
    "review": on_table(mode.start_review),
    "review-replay": mode.review_replay,
    "end-game": on_table(mode.end_and_review),
    "play-from-here": in_mode(Reviewing, Reviewing.play_from_here),
    "pick-lesson": in_mode(Reviewing, Reviewing.pick),
    "show-better": on_table(better_plan.show_better),
    "find-better": on_table(find_it.try_to_find),
    "back-to-review": in_mode(Branch, Branch.back_to_review),
    "watch-par": on_table(par.watch_par),
}

follow = par.follow

"""What the review of a game that hides cards says: its summary, its lessons, and each move."""

from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.coach.review.review import Review
from haven.engine.moves import play
from haven.features.review import graph
from haven.features.review.findings import add_button, add_finding, add_lesson, listed_lessons
from haven.i18n.catalogue import listed, say
from haven.i18n.chances import name_chance, name_fall, name_toll, tell_change
from haven.i18n.narration import name_move
from haven.i18n.review import LOST_DEAL, PLAIN, WON, tell_biggest_lesson, tell_no_lesson
from haven.i18n.shorthand import abridge

_MOST_TOLD = 4  # moves of an obvious play


def sum_up(review: Review, *, alone: bool, sees: bool) -> list[str]:
    """Unless it `sees`, it tells nothing that only the verdicts show."""
    if review.done:
        return [_tell_opening(review, alone=alone, sees=sees)]
    told = [say("review.unfinished" if review.chances else "review.no_chances")]
    if sees:  # The verdicts see every card, so they blame no move.
        key = "review.winnable_until" if review.went_wrong else review.finding
        told.append(say(key, safe=review.safe, lost=review.lost))
    return told


def _tell_opening(review: Review, *, alone: bool, sees: bool) -> str:
    chances, won = review.chances, review.history.entries[-1].position.is_won()
    ending = WON if won else LOST_DEAL if sees and review.lost == 0 else PLAIN
    if review.lessons:
        return tell_biggest_lesson(review.lessons[0], chances, ending)
    if alone or ending == LOST_DEAL:
        return tell_no_lesson(chances, review.total_cost, ending)
    return say("opening.with_coach", start=name_chance(chances[0]), end=name_chance(chances[-1]))


def add_findings(app: App, view: ViewModel, review: Review, index: int) -> None:
    """The graph, the biggest lessons, the best that was found, and par."""
    if not review.chances:
        return
    graph.add_chances(view, review)
    view.shown["findings"] = True
    for i, lesson in enumerate(listed_lessons(review.lessons)):
        step = lesson.steps[0]
        fall = say("review.fall", **name_fall(review.chances[step - 1], lesson.cost))
        move = say("review.move", number=step)
        add_lesson(view, i, lesson, index, move=move, cost=fall * (len(lesson.steps) == 1))
    _add_praise(app, view, review, index)
    _add_par(app, view, review)


def _add_praise(app: App, view: ViewModel, review: Review, index: int) -> None:
    traps = review.traps
    if traps:
        step = min([(-cost, step) for step, (_, cost) in traps.items()])[1]
        add_button(view, "praise", say("review.move", number=step), [step], index)
    if index + 1 in traps:
        (line, cost), table = traps[index + 1], review.history.entries[index].position
        fall, spoken = name_fall(review.chances[index], cost), []
        told = say("review.found", moves=listed(abridge(table, line, _MOST_TOLD)), **fall)
        for move in line:
            spoken.append(name_move(table, move))
            table = play(table, move)
        add_finding(app, view, "", told, say("review.found", moves=listed(spoken), **fall))


def _add_par(app: App, view: ViewModel, review: Review) -> None:
    start, has_par = app.start, app.permissions.has_par(app.start)
    par = app.coach.par(start) if has_par else None
    may_end = app.session.is_own(start) and app.attempt.awaits_result and not start.unknown
    on_offer = review.done and app.coach.worker.can_search and (has_par or may_end)
    view.shown["par"] = par is not None or on_offer
    view.enabled["par"] = par is not None or not has_par
    if par is not None:
        view.texts["par-result"] = say("par.won" if par.won else "par.lost")
    else:
        view.texts["par-result"] = say("par.playing" if has_par else "par.later")


def shown_step(review: Review, index: int) -> int | None:
    """The step whose move is marked on the table."""
    step = index + 1
    return step if review.lesson_at(step) or step in review.traps else None


def tell_place(review: Review, index: int) -> str:
    """The status line: the move that is marked, or else the last move and what it did."""
    history, chances, step = review.history, review.chances, index + 1
    if index >= len(chances):
        return ""
    lesson = review.lesson_at(step)
    if lesson and len(lesson.steps) > 1:
        place, toll = lesson.steps.index(step) + 1, name_toll(lesson.cost)
        return say("review.slip", number=step, place=place, count=len(lesson.steps), toll=toll)
    if lesson:
        before, action, _ = history.step_to(step)
        move = listed(abridge(before, [action] if action else [], _MOST_TOLD))
        return say(
            "review.mistake", number=step, move=move, **name_fall(chances[index], lesson.cost)
        )
    if step in review.traps:
        return say("viewer.step", number=step, move=name_move(*history.step_to(step)[:2]))
    if not index:
        return say("review.as_dealt", chance=name_chance(chances[0]))
    key = "review.coach_step" if index in history.coach_steps else "review.step"
    change = tell_change(chances[index - 1], chances[index], review.step(index).cost)
    return say(key, number=index, move=name_move(*history.step_to(index)[:2]), change=change)

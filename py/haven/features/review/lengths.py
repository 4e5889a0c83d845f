"""What the review of a game that hides nothing says. It has the same functions as `chances.py`."""

from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.app.viewing import step_key
from haven.coach.review.review import Review
from haven.features.review import graph
from haven.features.review.findings import add_button, add_lesson, listed_lessons
from haven.i18n.catalogue import say
from haven.i18n.narration import name_move
from haven.storage.history import History

_GOOD = ("best", "fine")


def sum_up(review: Review, *, alone: bool, sees: bool) -> list[str]:
    history, lengths, safe = review.history, review.lengths, review.safe
    moves, lost = history.moves_at(max(safe, 0)), history.moves_at(review.lost or 0)
    if review.lost == safe + 1 and review.went_wrong:
        move = name_move(*history.step_to(safe + 1)[:2])
        key = "finding.lost_at" if history.is_move(safe + 1) else "finding.lost_home"
        return [say(key, lost=lost, move=move)]
    told = [say(review.finding, safe=moves, first=min(moves + 1, lost), lost=lost)]
    if review.studied is None:
        return told + [say("lengths.unfinished")] * (safe > 0)
    if not lengths.is_graded(1):
        return told
    shortest = lengths.to_go[0]
    wasted = moves + lengths.to_go[safe] - shortest
    if review.finding == "finding.won":
        key = "lengths.needless" if not shortest else "lengths.won"
        return [say(key if wasted else "lengths.won_short", count=moves, shortest=shortest)]
    key = "lengths.wasted_so_far" if wasted else "lengths.none_wasted"
    return [say(key, count=wasted)] if review.finding == "finding.no_mistake" else told


def add_findings(app: App, view: ViewModel, review: Review, index: int) -> None:
    """The graph, the move that lost, the longest detours, and the narrowest place passed."""
    history, lengths = review.history, review.lengths
    if lengths.to_go:
        graph.add_moves_to_go(view, review)
    for i, lesson in enumerate(listed_lessons(review.lessons)):
        step = lesson.steps[0]
        detour = lengths.detour_at(step)
        move = _name_steps(history, step, detour.last if detour else step)
        cost = say("lengths.cost", count=lesson.cost) if detour else say("lengths.lost")
        add_lesson(view, i, lesson, index, move=move, cost=cost)
    found = [
        (kept, -legal, step)
        for step, (kept, legal) in lengths.narrow.items()
        if review.grade(step) in _GOOD and step not in history.coach_steps
    ]
    if found:
        step = min(found)[2]
        add_button(view, "praise", _name_steps(history, step, step), [step], index)


def shown_step(review: Review, index: int) -> int | None:
    return index + 1 if index < review.history.last else None


def tell_place(review: Review, index: int) -> str:
    """The status line: the move that comes next, and its grade."""
    history, step = review.history, index + 1
    if index == history.last:
        return say("lengths.end", count=history.moves_at(index)) if index else ""
    lesson = review.lesson_at(step)
    if lesson and len(lesson.steps) > 1:
        place, count = lesson.steps.index(step) + 1, len(lesson.steps)
        move = _name_steps(history, step, step)
        return say("lengths.slip", move=move, place=place, count=count, wasted=lesson.cost)
    move = name_move(*history.step_to(step)[:2])
    told = [say(step_key(history, step), number=history.moves_at(step), move=move)]
    grade, narrow = review.grade(step), review.lengths.narrow.get(step)
    if grade and not (narrow and grade in _GOOD):
        told.append(say("grade." + grade, count=review.lengths.wasted(step)))
    if narrow:
        praised = grade in _GOOD and step not in history.coach_steps
        key = "lengths.found" if praised else "lengths.narrow"
        told.append(say(key, count=narrow[0], legal=narrow[1]))
    return " ".join(told)


def _name_steps(history: History, first: int, last: int) -> str:
    low, high = history.moves_at(first), history.moves_at(last)
    if low < high:
        return say("lengths.moves", first=low + (not history.is_move(first)), last=high)
    uncounted = "lengths.after" if low else "lengths.start"
    return say("review.move" if history.is_move(first) else uncounted, number=low)

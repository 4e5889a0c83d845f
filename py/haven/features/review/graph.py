"""Review's graph, as SVG paths in a box of 1,000 by 100."""

from typing import Callable, Iterable

from haven.app.frame.view_model import ViewModel
from haven.coach.review.review import Review
from haven.engine.view import CERTAIN, LUCK
from haven.i18n.catalogue import say


def add_chances(view: ViewModel, review: Review) -> None:
    """A mistake is marked where it was made, and luck where it led."""
    chances, known = review.chances, len(review.chances) - 1
    point = _plotter(review, chances, CERTAIN)
    changes = [i for i in range(1, known + 1) if chances[i] != chances[i - 1]]
    lucky = [i for i in changes if abs(chances[i] - chances[i - 1] + review.step(i).cost) >= LUCK]
    corners = sorted(set([0, known] + changes + [i - 1 for i in changes]))
    taught = [step for lesson in review.lessons for step in lesson.steps]
    _draw(view, point, corners, taught, review.mistakes, lucky)
    _add_key(view, say("graph.chance"), say("graph.luck"), say("graph.mistake"))


def add_moves_to_go(view: ViewModel, review: Review) -> None:
    """It ends where the game was lost, and fills in from there back."""
    lengths = review.lengths
    known = [i for i, moves in enumerate(lengths.to_go) if moves >= 0]
    top = max(lengths.to_go + [1])
    wasteful = [i for i in known if lengths.wasted(i)]
    narrow = [step - 1 for step in lengths.narrow if step != review.losing_step]
    taught = [step for lesson in review.lessons for step in lesson.steps]
    _draw(view, _plotter(review, lengths.to_go, top), known, wasteful, taught, narrow)
    _add_key(view, say("graph.to_go", count=top), say("graph.narrow"), say("graph.mistake"))


def _plotter(review: Review, values: list[int], top: int) -> Callable[[int], str]:
    last = max(review.history.last, 1)
    return lambda index: f"{1000 * index // last} {100 - 100 * values[index] // top}"


def _draw(
    view: ViewModel,
    point: Callable[[int], str],
    corners: list[int],
    drops: Iterable[int],
    mistakes: Iterable[int],
    marks: Iterable[int],
) -> None:
    """`drops` and `mistakes` are steps, and the others entries."""
    line = "M" + "L".join([point(i) for i in corners])
    paths = {
        "line": line,
        "area": line + f"V100H{point(corners[0]).split()[0]}Z",
        "marks": "".join([f"M{point(i)}h.01" for i in marks]),
        "drops": "".join([f"M{point(i - 1)}L{point(i)}" for i in drops]),
        "mistakes": "".join([f"M{point(i - 1)}h.01" for i in mistakes]),
    }
    view.shown["graph"] = view.shown["graph-key"] = True
    for name, path in paths.items():
        view.attributes[f"graph-{name} d"] = path


def _add_key(view: ViewModel, scale: str, mark: str, mistake: str) -> None:
    view.texts.update({"key-scale": scale, "key-mark": mark, "key-mistake": mistake})

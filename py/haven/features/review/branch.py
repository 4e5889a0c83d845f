"""What Better plan and Find it share: a history of their own, in which no card turns."""

from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.coach.views import view_at
from haven.features.review.mode import InReview, Reviewing
from haven.storage.history import History


class Branch(InReview):
    def __init__(self, review: Reviewing) -> None:
        super().__init__(review.app, review.notes, History(review.position), 0, review.replay, None)
        self.review = review
        self._view = view_at(review.history, review.index)

    def add_to(self, view: ViewModel) -> None:
        super().add_to(view)
        view.attributes["app class"] += " branching"
        before = self.review.history.moves_at(self.review.index)
        view.texts["moves"] = str(before + self.history.moves_at(self.index))

    def back_to_review(self) -> None:
        self.app.enter(self.review)
        self.review.look_into(None)
        self.review.go_to(self.review.index)


def open_review(app: App) -> Reviewing | None:
    mode = app.mode.review if isinstance(app.mode, Branch) else app.mode
    return mode if isinstance(mode, Reviewing) else None

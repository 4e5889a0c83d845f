"""The panel of a nudge, which leaves the finding to the player: the idea, and then the card."""

from haven.app.frame.ideas import add_idea_link
from haven.app.frame.view_model import ViewModel
from haven.app.state import App
from haven.coach.advice import Advice, Reason
from haven.coach.hints.nudges import kind_of_aim
from haven.coach.views import view_at
from haven.engine.moves import DEAL, Move, lifted_card, source_pile
from haven.engine.position import Position
from haven.features.hints.note import with_caveat
from haven.i18n.catalogue import say, say_short
from haven.i18n.ideas import name_idea, tell_rule
from haven.ideas.why import Why


class Nudge:
    """For one piece of advice, on the table that it is for."""

    def __init__(self, app: App, advice: Advice) -> None:
        self._idea = advice.why.idea if advice.why else ""
        if self._idea:
            told = tell_rule(self._idea)
        else:
            table = view_at(app.history, app.history.cursor).table
            told = say(kind_of_aim(table, advice.plan or [advice.move]))
        self._told = with_caveat(advice, told)
        self._start = _first_card(app.position, advice.move)
        self.card = Why("", [], [_place(app.position, advice.move)])  # which lights it, and no more

    def add_to(self, app: App, view: ViewModel, *, with_card: bool) -> None:
        view.shown["nudged"], view.shown["nudged-card"] = True, with_card
        view.attributes["nudged class"] = "panel with-card" if with_card else "panel"
        add_idea_link(app, view, "nudged-idea", self._idea)
        view.texts["nudged-text"] = self._told
        view.texts["nudged-card"] = say_short(self._start[0], **self._start[1])
        view.texts["nudged-more"] = say("nudge.show_move" if with_card else "nudge.show_card")

    def spoken(self, *, with_card: bool) -> str:
        """A panel that has only just appeared is not read out."""
        if with_card:
            return say(self._start[0], **self._start[1])
        return (
            say("coach.why", idea=name_idea(self._idea), facts=self._told)
            if self._idea
            else self._told
        )


def _place(position: Position, move: Move) -> tuple[str, int]:
    pile, count = ("s", 1) if move == DEAL else (source_pile(move.source), move.count)
    return pile, len(position.pile(pile)) - count


def _first_card(position: Position, move: Move) -> Reason:
    """With its column, since Spider's cards have twins."""
    if move == DEAL:
        return "nudge.start_stock", {}
    card = lifted_card(position, move.source, move.count)
    if move.source[0] == "t" and not position.rules.shape:
        return "nudge.start_in", {"card": card, "column": int(move.source[1:]) + 1}
    return "nudge.start", {"card": card}

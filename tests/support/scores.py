"""The score of a win, as the page would give it."""

from haven.storage.history import History
from haven.storage.score import score


def score_of(start, line, streak=0):
    """In TriPeaks, `streak` cards were played just before."""
    history = History(start)
    history.entry.score = 0, streak
    for move in line:
        history.act(move, with_autoplay=False)
    assert history.position.is_won()
    return score(history, history.cursor)

"""The ideas of Pyramid and TriPeaks."""

from haven.engine.rules import Rules
from haven.ideas.idea import Idea


def ideas_of(rules: Rules) -> list[Idea]:
    return []

"""The ideas of Pyramid and TriPeaks."""

from haven.engine.rules import Rules
from haven.ideas.idea import Idea
from haven.ideas.shapes import peaks, pyramid


def ideas_of(rules: Rules) -> list[Idea]:
    return pyramid.IDEAS if rules.pairs else peaks.IDEAS

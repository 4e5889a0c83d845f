"""Which ideas each game has, the first to learn first."""

from haven.engine.rules import Rules
from haven.ideas import cells, columns, shapes
from haven.ideas.idea import Idea

_known: dict[str, list[Idea]] = {}


def ideas_of(rules: Rules) -> list[Idea]:
    if rules.id not in _known:
        kind = shapes if rules.shape else cells if rules.cells else columns
        _known[rules.id] = kind.ideas_of(rules)
    return _known[rules.id]

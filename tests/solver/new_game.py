"""A game that the project does not ship, for as long as a test needs it."""

import inspect
from contextlib import contextmanager
from unittest.mock import patch

from haven.engine import rules as catalogue


def changed(game, **fields):
    """A variant's rules with some fields replaced."""
    given = vars(catalogue.find_rules(game)) | fields
    taken = inspect.signature(catalogue.Rules).parameters
    rules = catalogue.Rules(**{name: given[name] for name in taken})
    vars(rules).update(fields)
    return rules


@contextmanager
def listed(rules):
    """`find_rules` knows these rules within the block."""
    with patch.dict(catalogue._BY_ID, {rules.id: rules}):
        yield rules

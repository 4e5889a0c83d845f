"""Checks of the facts in reasons. They use the engine, and nothing of `haven.ideas`.

Each module here has `CHECKS`: by a fact's key, a function of the table, the plan, the other line
and the fact's values that says whether it is so.
"""

from importlib import import_module
from pkgutil import iter_modules

from tests.support.facts.columns import breaks_off

_CLAIM_NOTHING = ("fact.close_call", "fact.calculation")

CHECKS = {
    key: check
    for module in iter_modules(__path__)
    for key, check in import_module(f"{__name__}.{module.name}").CHECKS.items()
}


def claims(why):
    """The facts of a reason that say something about the cards."""
    return [(key, values) for key, values in why.facts if key not in _CLAIM_NOTHING]


def refuted(table, plan, why):
    """Those that are not so, or that have no check."""
    return breaks_off(table, why.facts) + [
        (key, values)
        for key, values in claims(why)
        if not (key in CHECKS and CHECKS[key](table, plan, why.against, values))
        or not _lies_where_said(table, values)
    ]


def _lies_where_said(table, values):
    cards = [name for name in values if name + "_column" in values]
    return all(values[it] in table.columns[values[it + "_column"] - 1] for it in cards)

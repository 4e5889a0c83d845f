"""Which rules a search may be trusted with.

A search's states and pruning build in facts about its game. Under other rules it would still run,
and call games lost that can be won. So it lists the values that it supports for every trait of
the rules, and a trait that it does not list is one that it does not support.
"""

from collections.abc import Collection, Mapping

from haven.engine.cards import SUITS
from haven.engine.moves import COLUMNS
from haven.engine.rules import NO_STOCK, ROWS, Rules

Support = Mapping[str, Collection[object]]

EITHER = (False, True)

# Parts that several searches share.
ANY_TABLE: Support = {
    "columns": range(1, len(COLUMNS) + 1),
    "face_up": EITHER,
    "shown": range(1, 105),
}
ONE_DECK: Support = {"decks": [1], "suits": [SUITS]}
NO_CELLS: Support = {"cells": [0], "free_cells": [0], "run_shortcut": [False]}
WITHOUT_STOCK: Support = {"stock": [NO_STOCK], "cards_in_stock": [0], "draw": [0], "passes": [0]}
DEALS_ROWS: Support = {"stock": [ROWS], "cards_in_stock": range(105), "draw": [0], "passes": [0]}

# These name a game, score it or shuffle it. None bears on which moves are legal.
LABELS = {
    "id", "name", "level", "title", "family", "page", "scoring", "microsoft_numbers", "numbers_of",
}  # fmt: skip
# `Rules` works these out from its policies.
READINGS = {
    "has_stock", "deals_rows", "moves_runs", "lifts_any", "run_build", "whole_runs_home",
    "takes_back", "foundations", "cards",
}  # fmt: skip


class UnsupportedRulesError(ValueError):
    """No search can judge games of these rules."""

    @classmethod
    def because(cls, rules: Rules, cause: str) -> "UnsupportedRulesError":
        return cls(f"No search supports the rules of {rules.title}: {cause}")


def faults(support: Support, rules: Rules) -> list[str]:
    """Each trait of `rules` that `support` does not allow, in words."""
    traits = _traits(rules)
    return [
        f"needs {trait} to be {_choices(support[trait])}, not {traits.get(trait)!r}"
        if trait in support
        else f"knows nothing of {trait}"
        for trait in {**traits, **support}
        if traits.get(trait) not in support.get(trait, ())
    ]


def _traits(rules: Rules) -> dict[str, object]:
    """Every policy of the rules, with the deal's shape reduced to counts."""
    if rules.shape:
        return {"shape": rules.shape, "draw": rules.draw, "passes": rules.passes}
    traits = {key: value for key, value in vars(rules).items() if key not in LABELS | READINGS}
    filled = traits.pop("filled_cells")
    return traits | {
        "columns": len(rules.columns),
        "suits": "".join(sorted(rules.suits)),
        "free_cells": rules.cells - filled,
        "cards_in_stock": rules.cards - sum(rules.columns) - filled,
    }


def _choices(values: Collection[object]) -> str:
    if isinstance(values, range):
        return f"from {values[0]} to {values[-1]}"
    return " or ".join(map(repr, values))

"""Why a hint deals, where no idea speaks against the moves on the table."""

from haven.engine.cards import suit_of
from haven.engine.moves import DEAL, Move
from haven.engine.position import Position
from haven.ideas.idea import Contrast, Fact, Outcome
from haven.ideas.next_moves import table_moves
from haven.ideas.temptations import temptations
from haven.ideas.why import Why, why_on


def why_deal(table: Position, no_idea: Fact) -> Why:
    """It speaks of the move that is most tempting."""
    tempting = [move for move in temptations(table) if move != DEAL]
    idle = [move for move in table_moves(table) if move.source[0] != "f"]
    other = (tempting + idle + [DEAL])[0]
    contrast = Contrast(Outcome(table, [DEAL]), Outcome(table, [other]))
    if other == DEAL:
        return why_on(contrast, "", [("fact.no_move", {})])
    card = {"card": contrast.other.card(0)}
    if not tempting:
        return why_on(contrast, "", [("fact.only_idle", card)])
    return why_on(contrast, "", _against(contrast, other, card) or [("fact.left", card), no_idea])


def _against(contrast: Contrast, move: Move, card: dict[str, int]) -> list[Fact]:
    table, other = contrast.table, contrast.other
    if table.rules.draw:
        waits = move.source[0] == "t" and not table.rules.shape
        return [("fact.can_wait", card)] * waits
    onto, turns = other.onto(0), other.end.hidden != table.hidden
    if onto and table.rules.whole_runs_home and suit_of(onto) != suit_of(other.card(0)):
        return [("fact.mixes_in_vain", dict(card, onto_card=onto))] * (not turns)
    return []

"""Checks of the facts about Pyramid and TriPeaks, by the engine alone."""

from haven.engine.cards import KING, UNSEEN, rank_of
from haven.engine.deal import full_deck
from haven.engine.moves import DEAL, legal_moves, loose_cards, play, shape_of
from haven.engine.shapes import are_neighbours


def _place(table, card):
    return table.columns.index((card,))


def _in_places(table):
    return [cards[0] for cards in table.columns if cards]


def _free(table):
    return {card for _, card in loose_cards(table)}


def _cards_of(table, move):
    piles = (move.source, move.mate) if move != DEAL else ()
    return {table.pile(pile)[-1] for pile in piles if pile}


def _is_pair(table, line, *cards):
    """Whether the line starts by pairing these two."""
    return len(set(cards)) == 2 and _cards_of(table, line[0]) == set(cards)


def _lies_over(table, place, other):
    """Whether a stack of overlapping cards leads from one place up to the other."""
    over = shape_of(table.rules).covers[other]
    return any(it == place or _lies_over(table, place, it) for it in over if table.columns[it])


def _goes_before(table, card, other):
    if not {card, other} <= set(_in_places(table)):
        return False
    return _lies_over(table, _place(table, card), _place(table, other))


def _never_together(table, card, other):
    return _goes_before(table, card, other) or _goes_before(table, other, card)


def _partners(table, card):
    """All that may still be in play."""
    named = _in_places(table) + list(table.stock + table.waste)
    left = set(full_deck(table.rules)) - set(table.foundations[0]) if UNSEEN in named else named
    return {it for it in left if rank_of(it) + rank_of(card) == KING}


def _reached(table, card):
    return {it for it in _partners(table, card) if not _never_together(table, card, it)}


def _needs(is_barred):
    def check(table, plan, other, v):
        others = _partners(table, v["card"]) - {v["partner_card"]}
        named = {v[name] for name in ("first_card", "second_card", "third_card") if name in v}
        return (
            _reached(table, v["card"]) == {v["partner_card"]}
            and others == named
            and len(others) == v["count"]
            and all(is_barred(table, v["card"], it) for it in others)
        )

    return check


def _strands(table, plan, other, v):
    after = play(table, other[0])
    return (
        _is_pair(table, other, v["partner_card"], v["mate_card"])
        and v["card"] in _in_places(after)
        and not _reached(after, v["card"])
    )


def _shared(table, plan, other, v):
    both, barred = (v["card"], v["rival_card"]), (v["first_card"], v["second_card"])
    reached = _reached(table, both[0]) | _reached(table, both[1])
    return (
        all(_never_together(table, card, it) for card in both for it in barred)
        and len(reached) == len(set(both)) == 2
        and v["partner_card"] in reached
    )


def _leaves_short(table, plan, other, v):
    after = play(table, other[0])
    return (
        _is_pair(table, other, v["partner_card"], v["mate_card"])
        and {v["card"], v["rival_card"]} <= set(_in_places(after))
        and len(_reached(after, v["card"]) | _reached(after, v["rival_card"])) == 1
    )


def _locks_all(table, plan, other, v):
    after, one, two = play(table, other[0]), v["first_card"], v["second_card"]
    return _is_pair(table, other, v["card"], v["mate_card"]) and all(
        _reached(after, needy)
        and all(_goes_before(after, card, it) for it in _reached(after, needy))
        for card, needy in ((one, two), (two, one))
    )


def _locks(table, plan, other, v):
    after = play(table, other[0])
    return _locks_all(table, plan, other, v) and all(
        _reached(after, v[f"{it}_card"]) == {v[f"{it}_partner_card"]} for it in ("first", "second")
    )


def _takes_from_pyramid(table, plan, other, v):
    if v["mate_card"] not in _in_places(table) or v["card"] not in _free(table):
        return False
    for move in plan[: [*plan, DEAL].index(DEAL)]:
        if _is_pair(table, [move], v["card"], v["mate_card"]):
            return True
        table = play(table, move)
    return False


def _takes_nothing(table, plan, other, v):
    is_same = play(table, other[0]).columns == table.columns
    return is_same and _is_pair(table, other, v["card"], v["mate_card"])


def _frees(table, line, v):
    after = play(table, line[0])
    freed = (_free(after) - _free(table)) & set(_in_places(after))
    return _is_pair(table, line, v["card"], v["mate_card"]) and len(freed) == v["count"]


def _is_spare(table, plan, other, v):
    ranks = {rank_of(v["card"]), rank_of(v["mate_card"])}
    is_wanted = any(rank_of(card) in ranks for card in _in_places(table))
    return _is_pair(table, plan, v["card"], v["mate_card"]) and not is_wanted


def _turn_covers(table, plan, other, v):
    after = play(table, other[0])
    return other[0] == DEAL and table.waste[-1] == v["card"] and after.waste[-1:] != (v["card"],)


def _starts_with(table, line, card):
    return _cards_of(table, line[0]) == {card}


def _chain_ends(table, move):
    """The length and the cards uncovered of each chain from a move, through cards in sight."""
    ends, met = [(play(table, move), 1)], set()
    for position, length in ends:
        for each in legal_moves(position):
            after = play(position, each)
            if each != DEAL and (key := (after.columns, after.waste[-1])) not in met:
                met.add(key)
                ends.append((after, length + 1))
    return [(length, sum(table.hidden) - sum(end.hidden)) for end, length in ends]


def _can_reach(measure):
    def check(table, plan, other, v):
        reached = [end[measure] for end in _chain_ends(table, plan[0])]
        return _starts_with(table, plan, v["card"]) and v["count"] in reached

    return check


def _reaches_only(measure):
    def check(table, plan, other, v):
        most = max(end[measure] for end in _chain_ends(table, other[0]))
        return _starts_with(table, other, v["card"]) and v["count"] == most

    return check


def _holds_back(table, plan, other, v):
    hidden = [place for place, down in enumerate(table.hidden) if down]
    return v["count"] == sum(_lies_over(table, _place(table, v["card"]), it) for it in hidden)


def _is_lower(table, plan, other, v):
    spots = shape_of(table.rules).spots
    low, high = (spots[int(line[0].source[1:])][0] for line in (plan, other))
    return _starts_with(table, plan, v["card"]) and low > high


def _twins(table, card):
    return {it for it in _free(table) - {card} if rank_of(it) == rank_of(card)}


def _has_neighbours(table, card, count):
    left = set(full_deck(table.rules)) - set(table.waste)
    return UNSEEN not in table.waste and count == sum(are_neighbours(card, it) for it in left)


def _fits(table, line, v):
    return _starts_with(table, line, v["card"]) and table.waste[-1] == v["onto_card"]


def _none(check):
    return lambda table, plan, other, v: v["count"] == 0 and check(table, plan, other, v)


def _both(one, two):
    return lambda *given: one(*given) and two(*given)


_LENGTH, _UNCOVERED = 0, 1
CHECKS = {
    "fact.partners_ahead": _needs(lambda table, card, it: _goes_before(table, it, card)),
    "fact.partners_behind": _needs(_goes_before),
    "fact.partners_apart": _needs(_never_together),
    "fact.pair_strands": _strands,
    "fact.pair_instead": lambda table, plan, _, v: _is_pair(table, plan, v["card"], v["mate_card"]),
    "fact.partners_shared": _shared,
    "fact.pair_leaves_short": _leaves_short,
    "fact.pair_locks": _locks,
    "fact.pair_locks_all": _locks_all,
    "fact.takes_from_pyramid": _takes_from_pyramid,
    "fact.turn_buries_waste": _turn_covers,
    "fact.pair_takes_nothing": _takes_nothing,
    "fact.pair_frees": lambda table, plan, _, v: _frees(table, plan, v),
    "fact.pair_frees_fewer": lambda table, _, other, v: _frees(table, other, v),
    "fact.pair_frees_none": _none(lambda table, _, other, v: _frees(table, other, v)),
    "fact.pair_is_spare": _is_spare,
    "fact.two_partners": lambda table, _, __, v: (
        len(reached := _reached(table, v["card"])) == 2 and v["partner_card"] in reached
    ),
    "fact.starts_chain": _both(
        lambda table, plan, _, v: _fits(table, plan, v), _can_reach(_LENGTH)
    ),
    "fact.turn_covers_waste": _turn_covers,
    "fact.card_covers_waste": lambda table, _, other, v: _fits(table, other, v),
    "fact.chain_uncovers": _can_reach(_UNCOVERED),
    "fact.chain_uncovers_fewer": _reaches_only(_UNCOVERED),
    "fact.chain_uncovers_none": _none(_reaches_only(_UNCOVERED)),
    "fact.chain_takes": _can_reach(_LENGTH),
    "fact.chain_takes_fewer": _reaches_only(_LENGTH),
    "fact.holds_back": _both(_is_lower, _holds_back),
    "fact.holds_back_fewer": _holds_back,
    "fact.holds_back_none": _none(_holds_back),
    "fact.has_twin": lambda table, plan, _, v: (
        _starts_with(table, plan, v["card"]) and v["twin_card"] in _twins(table, v["card"])
    ),
    "fact.has_no_twin": lambda table, _, other, v: (
        _starts_with(table, other, v["card"]) and not _twins(table, v["card"])
    ),
    "fact.last_neighbour": lambda table, plan, _, v: (
        _fits(table, plan, v) and _has_neighbours(table, v["card"], 0)
    ),
    "fact.few_neighbours": lambda table, _, __, v: _has_neighbours(table, v["card"], v["count"]),
    "fact.more_neighbours": lambda table, _, __, v: _has_neighbours(table, v["card"], v["count"]),
}

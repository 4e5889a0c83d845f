"""Checks of the facts of the games that hide cards in their columns.

Each asks only the engine. A fact about a move to come is checked by looking for a way to it.
"""

from functools import partial

from haven.engine.cards import KING, UNSEEN, is_red, rank_of, suit_of
from haven.engine.moves import (
    DEAL,
    builds_on,
    legal_moves,
    lifted_card,
    play,
    replay,
    run_length,
)
from tests.support.lines import NEAR, moves_of, played, table_moves, turnings, within


def lands(target, values):
    def is_reached(before, move, card, onto, after):
        return (card, onto, move.target[0]) == (values["card"], values.get("onto_card", 0), target)

    return is_reached


def can_land(target, moves, table, plan, other, values, *, source=""):
    count = values.get("count", moves)
    homes = sum(table.foundations, ())
    lies = {"": True, "stock": values["card"] in table.stock + table.waste}
    lies["home"] = values["card"] in homes or count > 1
    return lies[source] and within(table, plan, count, lands(target, values))


def turns(values):
    column = values["column"] - 1
    return lambda before, move, card, onto, after: after.hidden[column] < before.hidden[column]


def empties(values):
    column = values["column"] - 1
    return lambda before, move, card, onto, after: (
        before.columns[column] and not after.columns[column]
    )


def completes(values):
    def is_reached(before, move, card, onto, after):
        return values["card"] in set(sum(after.foundations, ())) - set(sum(before.foundations, ()))

    return is_reached


def gains(gain, table, plan, other, values):
    """Without a count, the facts before it have told how."""
    return within(table, plan, values.get("count", len(plan) + NEAR), gain(values))


def first(table, other):
    """The move in question, its card, and the card it lands on."""
    return next(played(table, other[:1]), (table, DEAL, 0, 0))[1:]


def is_the_move(table, other, values, target=None):
    move, card, onto = first(table, other)
    is_there = onto == values.get("onto_card", onto) and target in (None, move.target[:1])
    return card == values["card"] and is_there


def plan_lands(table, plan, card, onto):
    return any((card, onto) == it[2:] for it in played(table, plan))


def is_needed(table, plan, other, values):
    return any(values["card"] in it[2:] for it in played(table, plan))


def turns_none(table, plan, other, values):
    return is_the_move(table, other, values) and play(table, other[0]).hidden == table.hidden


def deal_buries(table, plan, other, values):
    after = play(table, DEAL)
    grown = [old for old, new in zip(table.columns, after.columns) if len(new) != len(old)]
    return other[0] == DEAL and any(values["card"] in cards for cards in grown)


def draw_covers(table, plan, other, values):
    covered = values["card"] in play(table, DEAL).waste[:-1]
    return other[0] == DEAL and table.waste[-1] == values["card"] and covered


def spends_pass(table, plan, other, values):
    return other[0] == DEAL and table.rules.passes and play(table, DEAL).redeals > table.redeals


def home_strands(table, plan, other, values):
    needs = plan_lands(table, plan, values["other_card"], values["card"])
    return needs and is_the_move(table, other, values, "f")


def takes_place(table, plan, other, values):
    needs = plan_lands(table, plan, values["other_card"], values["onto_card"])
    return needs and values["other_card"] != values["card"] and is_the_move(table, other, values)


def pins(table, plan, other, values):
    moves = any(
        move.source[0] == "t" and values["onto_card"] in before.pile(move.source)[-move.count :]
        for before, move, _, _ in played(table, plan)
    )
    return moves and is_the_move(table, other, values)


def mixes(table, plan, other, values):
    """They differ in suit, and so cannot be lifted together."""
    after, target = play(table, other[0]), other[0].target
    return (
        is_the_move(table, other, values) and run_length(after, int(target[1:])) == other[0].count
    )


def mixes_in_vain(table, plan, other, values):
    return mixes(table, plan, other, values) and play(table, other[0]).hidden == table.hidden


def spends_gap(table, plan, other, values):
    return is_the_move(table, other, values, "t") and not table.pile(other[0].target)


def takes_room(table, plan, other, values):
    fills = any(move.target != "f" and not onto for _, move, _, onto in played(table, plan))
    return fills and spends_gap(table, plan, other, values)


def gap_stays(table, plan, other, values):
    end = replay(table, plan[:-1] if plan[-1] == DEAL else plan)
    return () in table.columns and () in end.columns


def borrows(table, plan, other, values):
    steps = [it for it in played(table, plan) if it[2] == values["card"]]
    return any(
        move.target != "f" and not onto and any(it[3] for it in steps[i + 1 :])
        for i, (_, move, _, onto) in enumerate(steps)
    )


def twin_is_unseen(table, plan, other, values):
    card, twin = values["card"], values["other_card"]
    seen = sum(table.columns + table.foundations, table.stock + table.waste)
    is_twin = (rank_of(card), is_red(card)) == (rank_of(twin), is_red(twin))
    return is_twin and twin not in seen and can_wait(table, plan, other, values)


def lies_in_stock(table, plan, other, values):
    return values["card"] in table.stock + table.waste and is_needed(table, plan, other, values)


def takes_stock_place(table, plan, other, values):
    is_there = values["other_card"] in table.stock + table.waste
    return is_there and takes_place(table, plan, other, values)


def digs(line_of, table, plan, other, values):
    column = values["column"] - 1
    if line_of == "other" and not is_the_move(table, other, values):
        return False
    end = replay(table, plan if line_of == "plan" else other[:1])
    return table.hidden[column] == values["count"] == end.hidden[column] + 1


def hides_fewer(line_of, table, plan, other, values):
    """ "Only" so many: the other line's column hides more."""
    rival = replay(table, other[:1] if line_of == "plan" else plan)
    more = [down for down, left in zip(table.hidden, rival.hidden) if left < down]
    return digs(line_of, table, plan, other, values) and max(more, default=0) > values["count"]


def joins(build, table, plan, other, values):
    return any(
        builds_on(build or table.rules.build, card, onto)
        for _, _, card, onto in played(table, plan)
    )


def long_run(table, plan, other, values):
    return any(
        run_length(play(before, move), int(move.target[1:])) == values["count"]
        for before, move, _, _ in played(table, plan)
    )


def more_home(table, plan, other, values):
    """After one that the facts name."""
    return sum(move.target == "f" for move in plan) > values["count"]


def takes_queen(table, plan, other, values):
    is_king = rank_of(values["onto_card"]) == KING
    return is_king and plan_lands(table, plan, values["card"], values["onto_card"])


def too_few_left(table, plan, other, values):
    after = play(table, other[0])
    is_few = sum(map(len, after.columns)) < values["count"] == len(table.columns)
    return is_few and bool(after.stock) and is_the_move(table, other, values, "f")


def home_early(table, plan, other, values):
    card, waiting = values["card"], values["other_card"]
    is_home = waiting in table.foundations[suit_of(waiting)]
    fits = builds_on(table.rules.build, waiting, card)
    return fits and not is_home and is_the_move(table, other, values, "f")


def can_wait(table, plan, other, values):
    move, card, onto = first(table, other)
    return card == values["card"] and any(moves_of(replay(table, plan), card, move.target, onto))


def twin_may_need(table, plan, other, values):
    card, twin = values["card"], values["other_card"]
    is_twin = card != twin and (rank_of(card), is_red(card)) == (rank_of(twin), is_red(twin))
    comes_again = card in [it.waste[-1] for it in turnings(play(table, DEAL)) if it.waste]
    is_home = twin in table.foundations[suit_of(twin)]
    return is_twin and comes_again and not is_home and is_the_move(table, other, values)


def no_longer_comes(name, table, plan, other, values):
    now, then = (
        [it.waste[-1] for it in turnings(each) if it.waste]
        for each in (table, play(table, other[0]))
    )
    is_named = other[0] == DEAL if name == "card" else is_the_move(table, other, values)
    return is_named and values[name] in now and values[name] not in then


def only_idle(table, plan, other, values):
    """No move turns a card, sends one home, gains a gap or leaves fewer runs."""

    def standing(it):
        pairs = [pair for cards in it.columns for pair in zip(cards[1:], cards)]
        links = sum(builds_on(it.rules.run_build, *pair) for pair in pairs)
        return -sum(it.hidden), it.cards_home(), it.columns.count(()), links, -len(it.waste)

    now = standing(table)
    gain = [any(map(int.__gt__, standing(play(table, move)), now)) for move in table_moves(table)]
    return not any(gain) and is_the_move(table, other, values)


def can_be_played(table, plan, other, values):
    move = other[0]
    return (
        move in legal_moves(table) and lifted_card(table, move.source, move.count) == values["card"]
    )


def breaks_off(table, facts):
    """The first of the moves that are spelt out which cannot follow the others, if one cannot."""
    before = table
    for key, values in facts:
        landing, _, when = key.removeprefix("fact.").replace("from_stock_", "").partition("_")
        if key in ("fact.waits", "fact.moves_on") or (landing in LANDINGS and when in SPELT_OUT):
            target, onto = "f" if landing == "home" else "t", values.get("onto_card", 0)
            _, after = next(moves_of(table, values["card"], target, onto), (None, None))
            if after is None:
                return [(key, values)]
            table = after
        elif key in GAINS and table is not before:
            return [] if GAINS[key](values)(before, None, 0, 0, table) else [(key, values)]
    return []


LANDINGS, SPELT_OUT = ("onto", "gap", "home", "back"), ("now", "then")
GAINS = {"fact.turns": turns, "fact.completes": completes}
CHECKS = {
    "fact.deal_buries": deal_buries,
    "fact.draw_covers": draw_covers,
    "fact.draw_covers_needed": lambda *facts: draw_covers(*facts) and is_needed(*facts),
    "fact.spends_pass": spends_pass,
    "fact.turns_none": turns_none,
    "fact.covers_unseeing": draw_covers,
    "fact.home_strands": home_strands,
    "fact.takes_place": takes_place,
    "fact.takes_room": takes_room,
    "fact.pins": pins,
    "fact.pins_by_suit": lambda *facts: pins(*facts) and mixes(*facts),
    "fact.mixes": mixes,
    "fact.mixes_in_vain": mixes_in_vain,
    "fact.spends_gap": spends_gap,
    "fact.gap_stays": gap_stays,
    "fact.borrows_later": borrows,
    "fact.other_moves_first": lambda table, plan, *_: len([*played(table, plan)]) > 1,
    "fact.waits": lambda *facts: borrows(*facts) and can_land("t", 1, *facts),
    "fact.moves_on": partial(can_land, "t", 3),
    "fact.deal_buries_needed": deal_buries,
    "fact.home_strands_later": home_strands,
    "fact.takes_place_later": takes_place,
    "fact.twin_is_unseen": twin_is_unseen,
    "fact.may_be_stuck": lies_in_stock,
    "fact.plan_needs": lies_in_stock,
    "fact.ends_in_turn": partial(gains, turns),
    "fact.takes_stock_place": takes_stock_place,
    "fact.digs_deep": partial(digs, "plan"),
    "fact.digs_near": partial(hides_fewer, "plan"),
    "fact.digs_shallow": partial(hides_fewer, "other"),
    "fact.digs_far": partial(digs, "other"),
    "fact.joins": partial(joins, ""),
    "fact.same_suit": partial(joins, "same suit"),
    "fact.long_run": long_run,
    "fact.more_home": more_home,
    "fact.takes_queen": takes_queen,
    "fact.too_few_left": too_few_left,
    "fact.home_early": home_early,
    "fact.unseen_stock": lambda table, plan, other, it: table.stock.count(UNSEEN) == it["count"],
    "fact.can_wait": can_wait,
    "fact.twin_may_need": twin_may_need,
    "fact.shifts": partial(no_longer_comes, "other_card"),
    "fact.passes_by": partial(no_longer_comes, "card"),
    "fact.no_move": lambda table, plan, other, values: not table_moves(table),
    "fact.only_idle": only_idle,
    "fact.left": can_be_played,
}
for when, moves in (("now", 1), ("then", 3), ("later", 0)):
    for landing, target in (("onto", "t"), ("gap", "t"), ("home", "f")):
        check = partial(can_land, target, moves)
        CHECKS[f"fact.{landing}_{when}"] = check
        CHECKS[f"fact.{landing}_from_stock_{when}"] = partial(check, source="stock")
    if moves:
        CHECKS[f"fact.back_{when}"] = partial(can_land, "t", moves, source="home")
for name, gain in (("empties", empties), ("completes", completes)):
    CHECKS[f"fact.{name}"] = CHECKS[f"fact.{name}_later"] = partial(gains, gain)
CHECKS["fact.turns"] = partial(gains, turns)

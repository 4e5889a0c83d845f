"""Looks for a way to something among a plan's moves, any of which may be left out. Engine only."""

from haven.engine.moves import DEAL, builds_on, can_deal, legal_moves, lifted_card, play

FEW = 5  # moves
NEAR = 5  # moves, which need not be the plan's
TABLES = 1500


def played(table, line):
    """Each move but a deal, as the table before it, the move, its card and the card it lands on."""
    for move in line:
        if move != DEAL:
            below = table.pile(move.target)[-1:] if move.target != "f" else ()
            yield table, move, lifted_card(table, move.source, move.count), (*below, 0)[0]
        table = play(table, move)


def turnings(table):
    """The table, and those that turning a stock onto its waste leads to."""
    met = [table]
    while table.rules.draw and can_deal(table) and (table := play(table, DEAL)) not in met:
        met.append(table)
    return met


def moves_of(table, card, target, onto):
    """The tables after the card has gone there, with the move. The stock is turned as needed."""
    for each in turnings(table) if card in table.stock + table.waste else [table]:
        for move in legal_moves(each):
            if move != DEAL and lifted_card(each, move.source, move.count) == card:
                ends = (0, *each.pile(move.target))[-1] if move.target != "f" else 0
                if move.target[0] == target[0] and ends == onto:
                    yield move, play(each, move)
                    return


def way_to(table, steps, is_reached):
    """The steps that it takes to reach something, or None. Those that fail are left out."""
    made = []
    for card, target, onto in steps:
        for move, after in moves_of(table, card, target, onto):
            made.append((card, target, onto))
            if is_reached(table, move, card, onto, after):
                return made
            table = after
    return None


def within(table, plan, count, is_reached):
    """Whether at most so many of the plan's moves, in their order, reach something.

    A few are looked for in every way. Of many, each that can be done without is dropped.
    """
    steps = [(card, move.target, onto) for _, move, card, onto in played(table, plan)]
    is_found = (
        any_way(table, steps, count, is_reached)
        if count <= FEW
        else thins_to(table, steps, count, is_reached)
    )
    return is_found or (
        table.rules.deals_rows and by_any_moves(table, min(count, NEAR), is_reached)
    )


def by_any_moves(table, count, is_reached):
    met, tables = {table}, [table]
    for _ in range(count):
        steps = [step for it in tables for m in table_moves(it) for step in played(it, [m])]
        steps = [it for it in steps if not splits_a_run(*it[:3])]
        tables = []
        for before, move, card, onto in steps:
            after = play(before, move)
            if is_reached(before, move, card, onto, after):
                return True
            if after.hidden == table.hidden and after not in met and len(met) < TABLES:
                met.add(after)
                tables.append(after)
    return False


def splits_a_run(table, move, card):
    below = table.pile(move.source)[: -move.count][-1:] if move.target != "f" else ()
    return any(builds_on(table.rules.run_build, card, it) for it in below)


def thins_to(table, steps, count, is_reached):
    steps, at = way_to(table, steps, is_reached) or [], 0
    while len(steps) > count and at < len(steps):
        shorter = way_to(table, steps[:at] + steps[at + 1 :], is_reached)
        steps, at = (shorter, 0) if shorter else (steps, at + 1)
    return 0 < len(steps) <= count


def any_way(table, steps, count, is_reached):
    return count > 0 and any(
        is_reached(table, move, card, onto, after)
        or any_way(after, steps[at + 1 :], count - 1, is_reached)
        for at, (card, target, onto) in enumerate(steps)
        for move, after in moves_of(table, card, target, onto)
    )


def table_moves(table):
    return [move for move in legal_moves(table) if move != DEAL and move.source[0] != "f"]

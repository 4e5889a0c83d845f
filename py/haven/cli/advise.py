"""`haven advise`: the fair player's chance and line, for a numbered deal, records or a board."""

import argparse

from haven.cli import sources
from haven.cli.errors import printable
from haven.cli.output import indented_line, print_record
from haven.cli.record_files import RecordReader
from haven.coach.hints.line_advice import advise_choice
from haven.coach.notes import Choice
from haven.engine.deal import deal
from haven.engine.moves import replay
from haven.engine.plan import finish
from haven.engine.position import Position
from haven.engine.steps import count_moves
from haven.engine.view import CERTAIN, View
from haven.fair.decision import Decision
from haven.fair.player import think
from haven.i18n.catalogue import say
from haven.i18n.chances import name_chance
from haven.i18n.ideas import name_idea, tell_advice
from haven.ideas.student import student_for
from haven.solver.searches import SEARCHES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = f"{sources.USAGE} [--student] [--json]"
    sources.add_arguments(parser)
    parser.add_argument("--student", action="store_true", help="play by the named ideas alone")
    parser.add_argument("--json", action="store_true", help="print one answer a position")


def run(args: argparse.Namespace) -> int:
    if not sources.are_files(args):
        rules, number = sources.numbered_deal(args)
        _advise(f"{rules.id}-{number}", View(deal(rules, number)), args)
        return 0
    reader = RecordReader(args.file, live=True, boards=sources.choices(args))
    for record in reader:
        with reader.reporting(record):
            view = record.view()
            record.tell_notes(aside=args.json)
            _advise(record.id, view, args)
    return 2 if reader.problems else 0


def _advise(name: str | int, view: View, args: argparse.Namespace) -> None:
    table, rules = view.table, view.table.rules
    if args.student:
        decision = Decision(0, tuple(student_for(table).plan(table)), known=False)
    else:
        decision = finish(think(view, SEARCHES))
    idea, reason = _explain(table, decision)
    if args.json:
        chance = decision.parts / CERTAIN if decision.known else None
        found = {"chance": chance, "line": list(map(str, decision.line)), "idea": idea or None}
        print_record({"id": name, "game": rules.id, **found, "reason": reason})
    else:
        told = f"{name_chance(decision.parts)} to win" if decision.known else "chance not known"
        head = f"{printable(str(name))}: {'by the ideas' if args.student else told} ({rules.title})"
        print("\n".join([f"{head}. {reason}", *indented_line(decision.line)]), flush=True)


def _explain(table: Position, decision: Decision) -> tuple[str, str]:
    """The idea's id, if there is one, and the reason."""
    if table.is_won():
        return "", say("plan.won")
    if not decision.line:
        return "", say("plan.lost" if decision.proved else "plan.nothing")
    choice = Choice(decision.line, is_close=decision.is_close)
    advice = advise_choice(table, choice, proved=decision.proved)
    idea = advice.why.idea if advice.why else ""
    reason = tell_advice(advice.reason, advice.why, is_stage=advice.is_stage, spoken=True)
    if idea:
        reason = say("coach.why", idea=name_idea(idea), facts=reason)
    if not replay(table, decision.line).is_won():
        return idea, reason
    # Only with cells is the count the same whatever autoplay does.
    count = finish(count_moves(table, decision.line)) if table.rules.cells else 0
    wins = say("plan.wins_in", count=count) if count else say("plan.wins")
    return idea, f"{wins} {reason}" if idea else wins

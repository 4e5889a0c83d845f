"""`haven ideas`: the ideas that the coach teaches in a game."""

import argparse
import textwrap

from haven.cli.deal import GAME_HELP
from haven.cli.output import print_record
from haven.engine.rules import find_rules
from haven.i18n.ideas import name_idea, tell_rule
from haven.ideas.games import ideas_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=GAME_HELP)
    parser.add_argument("--json", action="store_true", help="print one record an idea")


def run(args: argparse.Namespace) -> int:
    for idea in ideas_of(find_rules(args.game)):
        name, rule = name_idea(idea.id), tell_rule(idea.id)
        if args.json:
            print_record({"id": idea.id, "name": name, "rule": rule})
        else:
            print(f"{name} ({idea.id})")
            print(textwrap.fill(rule, 80, initial_indent="  ", subsequent_indent="  "))
    return 0

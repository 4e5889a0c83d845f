"""The arguments of a command that takes either a numbered deal or files."""

import argparse

from haven.boards.sheet import COLUMNS, ROWS
from haven.cli.board_files import Choices
from haven.cli.deal import GAME_HELP, NUMBER_HELP
from haven.cli.errors import UsageError
from haven.engine.deal import parse_number
from haven.engine.rules import Rules, find_rules

USAGE = "%(prog)s (GAME NUMBER | --file FILE [--game GAME] [--layout LAYOUT])"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # With nargs="?", argparse would reject an option between GAME and NUMBER.
    parser.add_argument("game", metavar="GAME", help=GAME_HELP).required = False
    parser.add_argument("number", metavar="NUMBER", help=NUMBER_HELP).required = False
    add = parser.add_argument
    add(
        "--file", action="append", help="a board, records, or - for standard input; may be repeated"
    )
    add("--game", dest="variant", metavar="GAME", help="the file's game (default: by its shape)")
    add(
        "--layout", choices=(COLUMNS, ROWS), help="what a board's lines are (default: by its shape)"
    )


def are_files(args: argparse.Namespace) -> bool:
    if args.file and args.game is not None:
        raise UsageError("Give either GAME NUMBER or --file FILE, not both")
    if not args.file and (args.variant is not None or args.layout):
        raise UsageError("--game and --layout go with --file FILE; a deal is GAME NUMBER")
    return bool(args.file)


def choices(args: argparse.Namespace) -> Choices:
    return Choices(None if args.variant is None else find_rules(args.variant), args.layout or "")


def numbered_deal(args: argparse.Namespace) -> tuple[Rules, int]:
    if args.number is None:
        example = f"haven {args.command} freecell 1"
        raise UsageError(f"Give a game and a deal number, as in '{example}', or --file")
    rules = find_rules(args.game)
    return rules, parse_number(args.number, rules)

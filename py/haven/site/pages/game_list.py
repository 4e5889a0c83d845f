"""What the table's page says of each game: its entry in the picker, and its idea."""

from markupsafe import Markup

from haven.engine.rules import ALTERNATE, SAME_SUIT, Rules
from haven.site.pages.games import games
from haven.site.templates import render

_RUNS = {ALTERNATE: ("9S", "8H", "7C"), SAME_SUIT: ("9H", "8H", "7H")}


def picker() -> Markup:
    """One `<li class="game">` for each game, with a button for each of its variants."""
    return render("parts/picker.html", games=games(), run=_run)


def _run(rules: Rules) -> tuple[str, ...]:
    """Three cards that show how the game builds."""
    return _RUNS.get(rules.build, ("9S", "8S", "7S"))


def ideas() -> Markup:
    return render("parts/ideas.html", games=games())

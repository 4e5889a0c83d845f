"""What the table's page says of each game: its entry in the picker, its picture, and its idea."""

from collections.abc import Collection

from markupsafe import Markup

from haven.engine.rules import Rules
from haven.site.pages.games import games, games_by_kind
from haven.site.templates import render


def picker() -> Markup:
    """A `<section>` for each kind of game, with a button for each variant."""
    return render("parts/picker.html", kinds=games_by_kind())


def pictures() -> Markup:
    """The symbols that the picker draws, which a first visit does not wait for."""
    return render("parts/pictures.html", games=games())


def ideas(variants: Collection[Rules]) -> Markup:
    """Of the games that begin with one of these variants."""
    return render("parts/ideas.html", games=[it for it in games() if it.variants[0] in variants])

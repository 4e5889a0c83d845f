"""Learn to play: static pages, put together from the texts and templates in web/learn."""

import hashlib
import re

from markupsafe import Markup

from haven.site.pages.faces import FACES, eager_sprite
from haven.site.pages.figures import draw_figures
from haven.site.pages.games import TEXTS, Game, games, games_by_kind
from haven.site.pages.ideas import teach_ideas
from haven.site.pages.pool_record import pool_record
from haven.site.pages.thumbnail import thumbnail
from haven.site.paths import WEB
from haven.site.templates import render, render_text

_STYLES = (WEB / "styles" / "cards.css", TEXTS / "learn.css", TEXTS / "figures.css")
_HEADING = re.compile(r"<h2>(.*?)</h2>")
_INDEX_DESCRIPTION = "Rules, strategy and pictures from real deals for {} solitaires."
_NAMED = 5  # games in that description, which search engines cut short
_CHANCE_DESCRIPTION = (
    "What the coach's chance to win means, why it rises and falls, and how to read a review."
)


def learn_files(art_url: str, head: Markup) -> dict[str, bytes]:
    """Every file under `learn/`, by its path in the site.

    `art_url` is relative to the site's root, and `head` goes into each page's `<head>`.
    Raises `SiteError` if a text, a picture or a pool is missing or wrong.
    """
    styles = "\n".join(path.read_text(encoding="utf-8") for path in _STYLES)
    stylesheet = f"learn.{hashlib.sha256(styles.encode()).hexdigest()[:10]}.css"

    def page(title: str, description: str, content: Markup) -> str:
        faces = [face for face in FACES if f'"#card-{face}"' in content]
        return render(
            "learn/page.html",
            title=title,
            description=description,
            head=head,
            stylesheet=stylesheet,
            content=Markup(_HEADING.sub(lambda h2: _with_anchor(h2[1]), content)),
            sprite=eager_sprite(f"../{art_url}", faces),
        )

    every = games()
    names = ", ".join(game.name for game in every[:_NAMED]) + f" and {len(every) - _NAMED} more"
    index = render("learn/index.html", kinds=games_by_kind(), thumbnail=thumbnail)
    files = {
        stylesheet: styles,
        "index.html": page("Learn to play solitaire", _INDEX_DESCRIPTION.format(names), index),
        "chance.html": page(
            "What the chance means", _CHANCE_DESCRIPTION, render("learn/chance.html")
        ),
    }
    for game in every:
        title = f"How to play {game.name}: rules and strategy"
        files[f"{game.slug}.html"] = page(title, game.description, _guide(game))
    return {f"learn/{name}": text.encode() for name, text in files.items()}


def _guide(game: Game) -> Markup:
    records = [pool_record(rules) for rules in game.variants]
    hides_cards, drags_runs = not game.variants[0].face_up, game.variants[0].run_shortcut
    origin = f"web/learn/games/{game.slug}.html"
    text = render_text(
        game.body, origin, records=records, hides_cards=hides_cards, drags_runs=drags_runs
    )
    body = teach_ideas(draw_figures(text))
    contents = [(_anchor(heading), Markup(heading)) for heading in _HEADING.findall(body)]
    return render("learn/game.html", game=game, contents=contents, body=body)


def _with_anchor(heading: str) -> str:
    return render("learn/heading.html", anchor=_anchor(heading), heading=Markup(heading)).strip()


def _anchor(heading: str) -> str:
    return "-".join(re.findall(r"\w+", heading.lower()))

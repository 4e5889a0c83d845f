"""Every card as an SVG symbol, 100 by 140 units, with a full and a compact face.

cards.css colours the parts and shows one face. A face is a few flat paths rather than nested
`<use>` elements, because the browser copies and styles the whole tree of each one that is used.
For that reason the table uses no symbol but just one drawing in it: `#full-AC`, `#compact-AC` or
`#back-harbour`.
"""

from collections.abc import Iterable

from markupsafe import Markup

from haven.engine.cards import RANKS, SUITS
from haven.site.pages import backs
from haven.site.pages.courts import COURT_RANKS, art_name
from haven.site.pages.shapes import RANK_STROKES, suit_path
from haven.site.templates import render

FACES = tuple(rank + suit for suit in SUITS for rank in RANKS)

# Pips by rank: the rows that hold a pair, then the rows that hold one in the middle.
# A row runs from 0 at the top of the field to 12 at the bottom.
_PIP_ROWS = {
    "2": ((), (1, 11)),
    "3": ((), (0, 6, 12)),
    "4": ((1, 11), ()),
    "5": ((0, 12), (6,)),
    "6": ((0, 6, 12), ()),
    "7": ((0, 6, 12), (3,)),
    "8": ((0, 6, 12), (3, 9)),
    "9": ((0, 4, 8, 12), (6,)),
    "T": ((0, 4, 8, 12), (2, 10)),
}

# What a court card shows until its figure arrives: a cap, a coronet and a crown.
_HEADWEAR = {
    "J": "M31 66q-3-16 17-16 8 0 13 3 3-10 15-11-1 11-10 15 4 4 3 9zm0 3h38v5H31z",
    "Q": "M32 66l-5-16 11 8 2-13 6 11 4-15 4 15 6-11 2 13 11-8-5 16zm0 3h36v5H32z",
    "K": "M31 66l-5-19 14 9 8-10v-3h-4v-3h4v-4h4v4h4v3h-4v3l8 10 14-9-5 19zm0 3h38v5H31z",
}


def sprite(art_url: str) -> Markup:
    """A hidden `<svg>` of `#card-AC` to `#card-KS`, `#card-back` and `#suit-C` to `#suit-S`.

    Browsers fetch even a hidden `<image>`, so each figure's address waits in `data-href`.
    The page should copy it to `href` only once the file has loaded, because Chromium paints a
    failure as a broken picture, and then insert the element afresh, because WebKit does not pass
    a new `href` on to the cards that already show.
    """
    return _sheet(FACES, art_url, "data-href")


def classic_sprite(art_url: str) -> Markup:
    """The same symbols as a traditional pack: serif ranks, two corners, and whole figures."""
    return _sheet(FACES, art_url, "data-href", "art/classic.svg")


def eager_sprite(art_url: str, faces: Iterable[str]) -> Markup:
    """The same for a page without script: only these faces, and their figures load at once."""
    return _sheet(faces, art_url, "href")


def _sheet(
    names: Iterable[str], art_url: str, link: str, template: str = "art/modern.svg"
) -> Markup:
    return render(
        template,
        faces=map(_Face, names),
        backs=backs.DESIGNS,
        suits=SUITS,
        suit_path=suit_path,
        art_url=art_url,
        link=link,
    )


class _Face:
    """What the template needs to know of a card such as `QH`. The drawings are path data."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.rank, self.suit = name[0], name[1]
        self.is_court = self.rank in COURT_RANKS
        self.art = art_name(name)
        self.strokes = RANK_STROKES[self.rank]
        self.headwear = _HEADWEAR.get(self.rank)

    def pips(self, top: float, step: float, apart: float, few: float, many: float) -> str:
        """Rows from `top` on, with a pair `apart` from the middle. Up to six are of size `few`."""
        pairs, singles = _PIP_ROWS[self.rank]
        places = [(x, row) for x in (-apart, apart) for row in pairs] + [(0, r) for r in singles]
        size = few if len(places) <= 6 else many
        return "".join(
            suit_path(self.suit, 50 + x, top + step * row, size, inverted=row > 6)
            for x, row in places
        )

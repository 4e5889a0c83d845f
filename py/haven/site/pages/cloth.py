"""The felt's texture: a tile of short fibres, light and dark, that suits any colour."""

from math import cos, pi, sin
from random import Random

from markupsafe import Markup

from haven.site.pages.shapes import numbers
from haven.site.templates import render

_TILE = 128
_FIBRES = 1100  # of each shade


def felt() -> Markup:
    random = Random(1)
    light, dark = ("".join(_fibre(random) for _ in range(_FIBRES)) for _ in range(2))
    return render("art/felt.svg", size=_TILE, light=light, dark=dark)


def _fibre(random: Random) -> str:
    x, y = random.randrange(_TILE), random.randrange(_TILE)
    angle, length = random.uniform(0, 2 * pi), random.uniform(1.5, 4)
    return f"M{x} {y}l{numbers(length * cos(angle), length * sin(angle))}"

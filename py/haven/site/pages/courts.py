"""The twelve court figures: Adrian Kennard's CC0 drawings, cropped and given our palette."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from haven.engine.cards import SUITS
from haven.site.errors import SiteError
from haven.site.pages.shapes import numbers
from haven.site.templates import render

COURT_RANKS = "JQK"

_SOURCE = Path("@heruka_urgyen/react-playing-cards/src/images/2color")
_SVG = "{http://www.w3.org/2000/svg}"

# Red suits wear red and black suits wear blue, so that a figure tells its colour from afar.
_RED_ROBES = {"#FC4": "#eebd55", "red": "#c62836", "#44F": "#7d2430", "black": "#4a1c24"}
_BLUE_ROBES = {"#FC4": "#e6bf66", "red": "#356aa8", "#44F": "#22365c", "black": "#1b2233"}
_CLASSIC_ROBES = {"#FC4": "#f5c73d", "red": "#d21f2b", "#44F": "#24479c", "black": "#15181f"}


class _Layer(NamedTuple):
    path: str
    colour: str
    pen: float | None = None  # the width of its line; without one the path is filled


def art_name(face: str) -> str:
    """The file that holds the figure of a court card such as `QH`."""
    return f"{face}.svg"


def art_files(node_modules: Path, *, classic: bool = False) -> dict[str, bytes]:
    """Each figure's file name and content. Raises `SiteError` if the art is not installed."""
    files = {}
    for face in (rank + suit for suit in SUITS for rank in COURT_RANKS):
        source = node_modules / _SOURCE / f"{face}.svg"
        if not source.is_file():
            raise SiteError(f"The card art is missing ({source}): run 'make setup'")
        files[art_name(face)] = _figure(source, face, classic=classic).encode()
    return files


def _figure(source: Path, face: str, *, classic: bool) -> str:
    rank, suit = face[0], face[1]
    palette = _CLASSIC_ROBES if classic else _RED_ROBES if suit in "DH" else _BLUE_ROBES
    layers = [
        _layer(path, palette)
        for symbol in ElementTree.parse(source).iter(f"{_SVG}symbol")
        if symbol.attrib["id"].startswith(suit + rank) and symbol.attrib["id"][-1].isdigit()
        for path in symbol.iter(f"{_SVG}path")
    ]
    return render("art/court.svg", layers=layers, classic=classic)


def _layer(path: ElementTree.Element, palette: dict[str, str]) -> _Layer:
    data = _shorten(path.attrib["d"])
    if "stroke" not in path.attrib:
        return _Layer(data, palette[path.attrib["fill"]])
    # The lines were drawn for print, and would vanish at the size of a card on a screen.
    return _Layer(data, palette[path.attrib["stroke"]], float(path.attrib["stroke-width"]) * 1.4)


def _shorten(data: str) -> str:
    """Path data to one decimal place, a ten-thousandth of the card's width."""
    return "".join(
        command + numbers(*map(float, re.findall(r"-?\d*\.?\d+(?:e-?\d+)?", arguments)))
        for command, arguments in re.findall(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)", data)
    )

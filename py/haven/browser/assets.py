"""What `haven build` published for the page: its archives, and the pools' files."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

import js

from haven.browser.dom import guarded

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FETCH_LIMIT_MS = 30_000
# MicroPython takes bytes from JavaScript one call at a time, and text all at once.
_as_hex = guarded("Array.from(new Uint8Array(a), (b) => b.toString(16).padStart(2, 0)).join('')")

pool_files_used: set[str] = set()
"""The path of each one that this tab has had. The service worker may have come too late for it."""


def packed_text(name: str) -> str:
    """A data file from the page's archive."""
    with open("data/" + name) as file:
        return file.read()


def published(key: str) -> Any:
    """`pools` gives each pool's folder, `later` the later code, and `worker` its settings."""
    return json.loads(packed_text("site.json"))[key]


def absolute_url(path: str) -> str:
    """The address of a path from the site's root, where every page that runs Python is."""
    return str(js.URL.new(path, js.document.baseURI).href)


def pool_index(game_id: str) -> str:
    """The text of a pool's index.json. Raises `OSError` for a game without a pool."""
    return packed_text("pool-" + game_id + ".json")


def fetch_pool_file(game_id: str, name: str, done: Callable[[str | None], None]) -> None:
    """Calls `done` once, and never before returning, with the file's text or else None."""
    folder = published("pools").get(game_id)
    if folder is None:
        js.setTimeout(lambda: done(None), 0)
        return

    def arrived(text: object = None) -> None:
        if isinstance(text, str):
            pool_files_used.add(folder + name)
        done(text if isinstance(text, str) else None)

    js.fetch(folder + name, giving_up_after(_FETCH_LIMIT_MS)).then(
        lambda response: response.text() if response.ok else None
    ).then(arrived, lambda _: done(None))


def fetch_later_code(done: Callable[[bool], None]) -> None:
    """Unpacks the page's second archive. `done` hears whether it came."""

    def arrived(content: object = None) -> None:
        if content:
            from __main__ import unpack  # web/unpack.py

            with open("later.tar.gz", "wb") as file:
                file.write(bytes.fromhex(_as_hex(content)))
            unpack("later.tar.gz")
        done(bool(content))

    options, later = giving_up_after(_FETCH_LIMIT_MS), published("later")
    options.integrity = later["integrity"]  # A network's sign-in page is not to be unpacked.
    js.fetch(later["path"], options).then(lambda response: response.arrayBuffer()).then(
        arrived, lambda _: done(False)
    )


def giving_up_after(milliseconds: int) -> Any:
    """Options for `fetch`."""
    options = js.Object.new()
    if hasattr(js.AbortSignal, "timeout"):  # Safari has it from version 16.
        options.signal = js.AbortSignal.timeout(milliseconds)
    return options

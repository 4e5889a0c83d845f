"""The built site in Chromium, with the probes in its page."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, BrowserContext, Page, ViewportSize

from benchmarks.empty_page import empty_page_files
from haven.engine.moves import Move, source_pile
from haven.site.assemble import build_site
from haven.storage.attempt import Attempt
from haven.storage.envelope import wrap
from tests.support.browser import chromium, system_chromium, watch_errors
from tests.support.hosts import Host

SLOWED = 4  # times, to stand in for a phone

_WINDOW: ViewportSize = {"width": 1440, "height": 900}
_PATIENCE_MS = 120_000
_SCRIPTS = ("probe.js", "coach_probe.js", "stopwatch.js")


@dataclass(frozen=True)
class Stage:
    browser: Browser
    url: str

    @contextmanager
    def profile(self) -> Iterator[BrowserContext]:
        """A new profile, with its caches on disk like a player's. A page error fails the run."""
        with (
            TemporaryDirectory() as folder,
            self.browser.browser_type.launch_persistent_context(
                folder, executable_path=system_chromium(), viewport=_WINDOW, base_url=self.url
            ) as context,
        ):
            context.set_default_timeout(_PATIENCE_MS)
            for name in _SCRIPTS:
                context.add_init_script(path=Path(__file__).with_name(name))
            errors = watch_errors(context, expected="favicon")  # The empty page has none.
            yield context
            if errors:
                raise RuntimeError(f"The page reported errors: {errors}")

    @contextmanager
    def table(self) -> Iterator[Page]:
        """The page with everything cached and the coach's worker running."""
        with self.profile() as context:
            page = context.new_page()
            page.goto("./")
            page.wait_for_selector("html[data-offline=ready]", state="attached")
            page.evaluate("coachProbe.workerReady()")
            yield page


@contextmanager
def open_stage() -> Iterator[Stage]:
    site = build_site()
    with Host(site | empty_page_files(site)) as host, chromium() as browser:
        yield Stage(browser, host.url)


@contextmanager
def slow_down(page: Page, times: int) -> Iterator[None]:
    """Chromium's own throttle, which slows the main thread and no worker."""
    processor = page.context.new_cdp_session(page)
    processor.send("Emulation.setCPUThrottlingRate", {"rate": times})
    yield
    processor.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def store_only(page: Page, items: dict[str, str]) -> None:
    """Leaves the table for a page that runs no Python, and replaces all of localStorage."""
    page.goto("learn/index.html")
    page.evaluate("items => { localStorage.clear(); Object.assign(localStorage, items) }", items)


def key_of(attempt: Attempt) -> str:
    return attempt.start.save_key


def put_on_table(page: Page, attempt: Attempt) -> None:
    """Without a reload, so the worker stays warm."""
    address = "#" + attempt.start.link
    page.evaluate("game => probe.adopt(game)", [key_of(attempt), wrap(attempt.to_data()), address])
    expect_moves(page, attempt.history.moves_at(attempt.history.cursor))


def expect_moves(page: Page, moves: int) -> None:
    shown = page.evaluate("document.getElementById('moves').textContent")
    if shown != str(moves):
        status = page.text_content("#status")
        raise RuntimeError(f"{page.url} has {shown} moves, not {moves}. It says: {status}")


def piles_of(move: Move) -> tuple[str, str, int]:
    """A move as `probe.drag` takes it."""
    target = move.mate or ("f0" if move.target == "f" else move.target)
    return source_pile(move.source), target, move.count

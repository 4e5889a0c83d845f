"""Finds and starts Chromium, for the tests and the benchmarks."""

import os
import re
import shutil
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The shell comes first: the full browser spends a second on the window of each new profile.
NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


def system_chromium():
    """$CHROMIUM, or the first one on the PATH. None leaves the choice to Playwright."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def chromium():
    """A headless Playwright `Browser`."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=system_chromium())
        try:
            yield browser
        finally:
            browser.close()


def wait_until(page, condition, seconds=60):
    """Waits for something outside the page, while Playwright goes on handling events."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The condition never held"
        page.wait_for_timeout(50)


def watch_errors(context, expected=None):
    """A list that gains each console error and uncaught exception that `expected` does not match.

    An uncaught exception starts with "Uncaught", and a console error ends with its address.
    """
    errors = []

    def note(text):
        if not (expected and re.search(expected, text)):
            errors.append(text)

    def on_console(message):
        if message.type == "error":
            note(f"{message.text} ({message.location['url']})")

    context.on("console", on_console)
    context.on("weberror", lambda event: note(f"Uncaught {event.error}"))
    return errors

"""The link to the real worker, driven by a script that stands in for the page's own."""

import pytest

from haven.site.worker_code import pack
from tests.support.browser import wait_until
from tests.support.hosts import Host

PROBE = """
import js
from haven.browser.solver_link import SolverLink
link = SolverLink()
js.heard = js.Array.new()
def hear(text):
    js.heard.push(text)
js.start = lambda: link.start(lambda: hear("ready"), lambda: hear("failed"))
js.ask = lambda request: link.ask(request, hear)
"""
SOLVER = b"""
import os
def ask_for_weights(request, games):
    return None
def think(request):
    if request == "out of memory":
        raise MemoryError
    if request == "crash":
        os.abort()
    while request == "hang":
        pass
    return request.upper()
"""
ANY_BUT_UNCAUGHT = "^(?!Uncaught)"


def with_solver(files, source):
    archive = next(name for name in files if name.startswith("assets/worker-"))
    return files | {archive: pack({"haven/solver/service.py": source})}


@pytest.fixture
def host(site_files):
    page = site_files["index.html"].decode().replace("\nmain()\n", PROBE)
    with Host(with_solver(site_files, SOLVER) | {"index.html": page.encode()}) as host:
        yield host


@pytest.fixture
def probe(new_context, host):
    page = new_context(expected_errors=ANY_BUT_UNCAUGHT).new_page()
    page.clock.install()
    page.goto(host.url)
    page.wait_for_function("() => window.ask")
    return page


def after(page, call):
    """What the link says next."""
    page.evaluate(call)
    page.wait_for_function("() => heard.length")
    return page.evaluate("heard.splice(0)")


def assert_no_worker_is_left(page):
    wait_until(page, lambda: not page.workers)


def test_a_solver_that_fails_is_ended_and_can_be_started_again(probe):
    for request in ("out of memory", "crash"):
        assert after(probe, "start()") == ["ready"]
        assert probe.evaluate("Object.keys(localStorage)") == []  # A crash now is not the start's.
        assert after(probe, "ask('ace ♠')") == ["ACE ♠"]
        assert after(probe, f"ask('{request}'); ask('{request}')") == ["failed"]
        assert_no_worker_is_left(probe)


def test_silence_is_a_failure_but_not_after_sleep_or_while_idle(probe):
    assert after(probe, "start()") == ["ready"]
    probe.clock.run_for("30:00")
    probe.evaluate("ask('hang')")
    probe.clock.fast_forward("08:00:00")
    assert probe.evaluate("heard") == []
    probe.clock.run_for("01:00")
    assert probe.evaluate("heard") == ["failed"]
    assert_no_worker_is_left(probe)


@pytest.mark.parametrize("file", ["watchdog", "asm.js", "asm.wasm", "stdlib", "-lock", "worker-"])
def test_a_download_that_breaks_off_is_reported_without_a_wait(probe, host, file):
    host.cut_off = [file]
    assert after(probe, "start()") == ["failed"]
    assert_no_worker_is_left(probe)
    assert probe.locator(".py-error").count() == 0


def test_a_browser_that_refuses_the_worker_is_reported(probe):
    probe.add_init_script("Worker = class { constructor() { throw new Error('Refused'); } }")
    probe.reload()
    probe.wait_for_function("() => window.ask")
    assert after(probe, "start()") == ["failed"]


def test_a_solver_that_cannot_be_imported_is_never_ready(probe, host):
    host.files = with_solver(host.files, b"import missing")
    assert after(probe, "start()") == ["failed"]
